"""Laying text out on pages, with Typst, which shapes any script."""
