"""Tools that a team adds: Python functions and HTTP endpoints."""
