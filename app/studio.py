"""The graphs that `langgraph dev` serves. A run that names no user is the demo user."""

from .assistants import load_assistant

care = load_assistant("care").compile(None, demo=True)
consult = load_assistant("consult").compile(None, demo=True)
grocery = load_assistant("grocery").compile(None, demo=True)
