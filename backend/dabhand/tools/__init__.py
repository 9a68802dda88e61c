"""The registry of tools, and the one gate that every call passes. It knows no feature."""
