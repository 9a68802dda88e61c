"""The drive, and reading files."""
