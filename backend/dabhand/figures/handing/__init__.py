"""Filling in, tracing and delivering files and answers."""
