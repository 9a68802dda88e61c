"""A conversation's figures, and where each came from."""
