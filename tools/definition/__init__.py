"""Declaring a tool: its signature, records, hooks and outcomes."""
