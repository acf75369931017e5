"""Keeping private numbers from models and from storage."""

from .numbers import PLACEHOLDER, UUID, Vault, each_text, is_sealed, kind_of_number, last_digits, mask_numbers

__all__ = [
    "PLACEHOLDER",
    "UUID",
    "Vault",
    "each_text",
    "is_sealed",
    "kind_of_number",
    "last_digits",
    "mask_numbers",
]
