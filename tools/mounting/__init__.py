"""Somebody else's tools as ordinary tools: an OpenAPI service's, LangChain's, and with `..mcp` a server's."""

from .mount import Mounted
from .openapi import OpenAPI
from .toolkit import Toolkit
from .use import Use

__all__ = ["Mounted", "OpenAPI", "Toolkit", "Use"]
