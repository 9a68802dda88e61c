"""Finding what a skill needs, installing it, and running code with it."""
