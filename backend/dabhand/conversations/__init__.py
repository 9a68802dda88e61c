"""Messages, as a tree, and each conversation's files."""
