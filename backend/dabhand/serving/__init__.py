"""Published skills as tools for other agents. `dabhand mcp` is their door."""
