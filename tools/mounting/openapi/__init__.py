"""Mounting the operations of an OpenAPI document."""

from .service import OpenAPI

__all__ = ["OpenAPI"]
