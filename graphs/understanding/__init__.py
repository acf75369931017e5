"""The one reader: from a message and the tools' signatures to steps, with no model."""
