"""Where a draft begins. None of these needs a model."""
