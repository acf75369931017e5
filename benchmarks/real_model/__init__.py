"""Conversations with a real model: Handrail with it, Handrail without it, and LangChain's `create_agent`."""
