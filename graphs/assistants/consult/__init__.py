"""The clinic consultation assistant."""
