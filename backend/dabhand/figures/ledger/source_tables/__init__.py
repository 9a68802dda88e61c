"""Tables in people's files as sources, and the figures that are worked out from their rows."""
