"""Checks on what a model says to a customer: that it claims no action and invents no figure."""
