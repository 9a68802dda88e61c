"""The packages and programs that an imported skill needs."""
