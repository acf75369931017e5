"""Whole conversations with examples/airline, from the tasks of τ²-bench's airline domain."""
