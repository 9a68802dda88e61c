"""What runs inside a sandbox. Scripts may use its modules `figures`, `script` and `values`."""

from dabhand_kit.tools import tool

__all__ = ["tool"]
