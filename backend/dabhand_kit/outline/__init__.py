"""A document's content as JSON, and what every format that lays it out has in common."""
