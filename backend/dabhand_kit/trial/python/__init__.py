"""Watching a Python script from within."""
