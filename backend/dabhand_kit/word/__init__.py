"""Finding, filling and sourcing the figures in a Word file, whatever made it."""
