"""Measures an assistant: its routing and its conversations."""
