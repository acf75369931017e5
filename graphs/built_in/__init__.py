"""Intents that an assistant gets without declaring them."""
