"""Checking a file again later, against the one that was handed over."""
