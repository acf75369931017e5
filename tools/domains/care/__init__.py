"""The care assistant's records and tools."""
