"""Local classifiers that read a message before any model does."""
