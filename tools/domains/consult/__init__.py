"""The clinic consultation assistant's data and tools."""

from . import offers as _offers  # noqa: F401  It attaches the tap answers to the searches.
from .requests import list_requests, request_booking, withdraw_request
from .searches import (
    list_catalogue,
    search_clinics,
    search_doctors,
    search_menus,
    search_procedures,
    search_reviews,
)

SEARCHES = (search_procedures, search_clinics, search_menus, search_doctors, search_reviews)

__all__ = [
    "SEARCHES",
    "list_catalogue",
    "list_requests",
    "request_booking",
    "search_clinics",
    "search_doctors",
    "search_menus",
    "search_procedures",
    "search_reviews",
    "withdraw_request",
]
