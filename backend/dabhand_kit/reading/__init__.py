"""Reading users' files: their text, and the labelled values in it."""
