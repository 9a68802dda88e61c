"""What a model adds to a draft. Nothing that it says sets a capability."""
