"""Telling a person, by webhook, by email or on the page."""
