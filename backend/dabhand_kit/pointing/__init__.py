"""For review: where in a document a person can point, and what label that teaches."""
