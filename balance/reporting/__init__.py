"""The report: what is wrong with a design, and what to change."""
