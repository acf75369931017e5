"""The errors that a developer must mend before anything runs. Each message says what to do."""


class DefinitionError(TypeError):
    """A tool, intent or assistant is declared wrongly."""


class SetupError(Exception):
    """Something about the installation is wrong."""


class StorageUnavailable(SetupError):
    """The database cannot be opened for now."""
