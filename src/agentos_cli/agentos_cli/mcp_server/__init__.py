"""The robot as an MCP server: it can be asked, instructed and stopped, but not approved."""
