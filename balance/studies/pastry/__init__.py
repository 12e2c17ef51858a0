"""Pastry Shop: exact models, and the charts of its balance notebooks."""
