"""The one way from a planned step to a tool and back."""
