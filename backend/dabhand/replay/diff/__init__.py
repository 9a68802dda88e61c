"""Where two runs part, and what came out differently."""
