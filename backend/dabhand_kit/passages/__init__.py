"""A file as passages, for search."""
