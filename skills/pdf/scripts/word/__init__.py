"""A Word file, laid out again by Typst."""
