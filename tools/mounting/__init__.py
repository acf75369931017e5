"""Somebody else's tools as ordinary tools."""
