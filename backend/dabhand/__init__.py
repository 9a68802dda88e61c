"""Dabhand: a chat agent that writes reports you can check."""
