"""MCP over stdio: the protocol and the tools."""
