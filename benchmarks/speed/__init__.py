"""Handrail beside a tuned LangChain agent, on the same tools, conversations and model server."""
