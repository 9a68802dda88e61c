"""Reading an address, and fetching what it names."""
