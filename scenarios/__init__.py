"""The scenarios that ship with the bundled assistants, as YAML files."""
