"""Whole dialogues of the Schema-Guided Dialogue data set (Rastogi et al., CC BY-SA 4.0)."""
