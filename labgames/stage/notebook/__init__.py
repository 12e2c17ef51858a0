"""The stage as a notebook's widget."""
