"""Saving a finished chat as a workflow, which makes the same report with no model in charge."""
