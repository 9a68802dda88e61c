"""What no workflow may go past. The manual states each."""

MOST_CHARACTERS = 500_000
MOST_GRAPH_CHARACTERS = 3_000_000
MOST_NESTING = 40
MOST_FAULTS = 500
MOST_ATTEMPTS = 10
MOST_SECONDS = 24 * 3600
MOST_CALL_DEPTH = 8
MOST_STEPS = 100_000
"""With those of a called skill counted for each call, and a loop's counted once."""
