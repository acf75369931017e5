"""Declaring an assistant. Nothing here imports the machinery that runs one."""
