"""What a person decides where a value is missing, unclear or disputed."""
