"""From the recorded state of a turn to the words that a customer reads."""
