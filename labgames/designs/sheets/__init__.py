"""Designs as CSV and Excel sheets."""
