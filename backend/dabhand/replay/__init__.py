"""Doing a run again from its record, and comparing two runs."""
