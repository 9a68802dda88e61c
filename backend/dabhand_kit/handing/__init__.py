"""Surveying a file that is handed over or verified, and filling in its references."""
