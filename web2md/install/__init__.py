"""Installing, upgrading and removing the bridge: browsers, the launcher and MCP clients."""
