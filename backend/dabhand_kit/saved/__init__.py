"""Saving a chat as a workflow: rewriting what the model typed, and what the saved steps use."""
