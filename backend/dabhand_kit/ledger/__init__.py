"""What `dabhand_kit.figures` is made of: figures, and the source tables that give them."""
