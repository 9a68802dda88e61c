"""Trigger tuning: a request that went to the wrong skill becomes a test and a rewording."""
