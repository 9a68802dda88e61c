"""Imported skills: their versions, their quarantine and what they were granted."""
