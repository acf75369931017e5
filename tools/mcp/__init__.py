"""Mounting an MCP server's tools. The SDK is imported when a server is first contacted."""

from ..mounting import Mounted, Use
from .mount import Server

__all__ = ["Mounted", "Server", "Use"]
