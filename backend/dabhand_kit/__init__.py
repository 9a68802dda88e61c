"""What runs inside a sandbox. Scripts may use `dabhand_kit.figures` and `dabhand_kit.script`."""
