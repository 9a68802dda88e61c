"""The editor: starters, the form for front matter, live checks, and trying things out."""
