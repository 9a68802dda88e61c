"""Judging what a run produced: by code where a check is exact, and else by a model."""
