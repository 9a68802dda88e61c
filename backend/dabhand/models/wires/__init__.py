"""What is particular to each provider's protocol."""
