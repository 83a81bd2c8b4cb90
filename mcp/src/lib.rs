//! Lienzo's MCP server: the tool catalog and the composer.
