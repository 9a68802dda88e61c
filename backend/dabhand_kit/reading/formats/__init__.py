"""One module a file format, each of which turns bytes into lines."""
