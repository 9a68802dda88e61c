"""What no workflow may go past. The manual states each."""

MOST_CHARACTERS = 500_000
MOST_GRAPH_CHARACTERS = 30_000_000
MOST_REWRITTEN_CHARACTERS = 2 * MOST_CHARACTERS
"""Of the text that a graph is loaded as, which is more widely spaced than its source may be."""
MOST_NESTING = 40
MOST_STATEMENTS = 20_000
"""Each is counted once for every block that holds it, since its name is carried out of each."""
MOST_NAME_CHARACTERS = 200
MOST_FAULTS = 500
MOST_ATTEMPTS = 10
MOST_SECONDS = 24 * 3600
MOST_CALL_DEPTH = 8
MOST_STEPS = 100_000
"""With those of a called skill counted for each call, and a loop's counted once."""
