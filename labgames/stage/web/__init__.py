"""The stage in a web page, where Python runs in the browser. `page/` is the rest of it."""
