"""From a message to a checked plan, with a model or without one."""
