"""What the bundled PDF skills share."""
