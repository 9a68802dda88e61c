"""What a list of sources says in every format."""

Citation = tuple[str, str]
"""What was read, and where it stands in its file."""

INTRODUCTION = "What was read from each file, and where to find it there."
"""It is by this sentence that the list is known again."""
