"""Durable runs and their event logs. It knows no feature."""
