"""MCP servers, whose tools join the catalogue."""
