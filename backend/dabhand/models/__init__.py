"""Providers, and the one wrapper round every model call."""
