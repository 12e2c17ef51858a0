"""Findings, charts and wording."""
