"""Mounting an MCP server's tools. The SDK is imported when a server is first contacted."""

from .mount import Mounted, Server
from .mount_terms import Use

__all__ = ["Mounted", "Server", "Use"]
