"""Speaking MCP. It is imported late, since the `mcp` package takes a second to load."""
