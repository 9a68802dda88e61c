"""Proof before publishing: the tests that a skill carries, and running them."""
