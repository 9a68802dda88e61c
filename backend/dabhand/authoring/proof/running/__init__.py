"""Running tests, each in a test chat of its own."""
