"""Keeping a good trial run as a test."""
