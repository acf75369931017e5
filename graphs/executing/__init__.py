"""From a checked plan to recorded steps: dispatching them, and asking for what they need."""
