"""Designs as files: finding, reading and saving them."""
