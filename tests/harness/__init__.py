"""What the tests stand on: a real server, a scripted model, and sample files."""
