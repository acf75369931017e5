"""The back ends of the bundled assistants."""
