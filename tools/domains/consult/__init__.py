"""The clinic consultation assistant's data and tools."""
