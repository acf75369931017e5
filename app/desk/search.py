"""Finding tickets by their number, their customer, or what people wrote on them."""

import re
import unicodedata
from functools import reduce
from typing import Any, cast

import sqlalchemy as sa

from ...tools import Contact
from ...tools.storage.tables import ledger, messages, ticket_history, tickets

MAX_CHARACTERS = 200
_NUMBER = re.compile(r"(#?)(\d{1,9})")
_PHONE = re.compile(r"\+?(?:[ ().-]{0,2}\d){4,}")
_APOSTROPHES = "'\u2019"
_NO_APOSTROPHES = str.maketrans("", "", _APOSTROPHES)
_UNPUNCTUATED = reduce(
    lambda text, mark: sa.func.replace(text, mark, "", type_=sa.Text),
    _APOSTROPHES,
    cast(Any, tickets.c.keywords),
)


def keywords(contact: Contact) -> str:
    """A customer's details in the form that `matching` looks for."""
    details = (contact.name, contact.email, _digits(contact.phone or ""), *contact.details.values())
    return _folded("\n".join(filter(None, details)))


def ticket_number(text: str) -> int:
    """The ticket that the text could name, or 0."""
    return int(found[2]) if (found := _NUMBER.fullmatch(text)) else 0


def matching(text: str, operator: str) -> sa.ColumnElement[bool]:
    """The tickets on which every word of the text occurs."""
    numbered = tickets.c.id == ticket_number(text)
    if text.startswith("#") and ticket_number(text):
        return numbered
    found = numbered | sa.and_(*(_has(word, operator) for word in dict.fromkeys(text.split())))
    if _PHONE.fullmatch(text):  # by its end, which is the same with a country code and without
        found |= tickets.c.keywords.contains(_digits(text)[-9:])
    return found


def _has(word: str, operator: str) -> sa.ColumnElement[bool]:
    def within(column: sa.ColumnElement[str]) -> sa.ColumnElement[bool]:
        return column.icontains(word, autoescape=True)

    typed = within(messages.c.text)
    if "@" in word:
        typed |= within(sa.cast(messages.c.emails, sa.Text))
    written = sa.exists().where(
        messages.c.thread_id == tickets.c.thread_id,
        messages.c.role.in_(("user", "operator")),  # the assistant's advice names every symptom
        typed,
        (tickets.c.status != "closed") | (messages.c.at <= tickets.c.updated_at),
    )
    noted = sa.select(ticket_history.c.ticket_id).where(within(ticket_history.c.text))
    # A part's key is usually its write's, with a suffix.
    keyed = sa.select(ledger.c.thread_id).where(ledger.c.key == word.partition("-")[0])
    return sa.or_(
        _UNPUNCTUATED.contains(_folded(word).translate(_NO_APOSTROPHES) or word, autoescape=True),
        within(tickets.c.user_id),
        tickets.c.thread_id == word,
        tickets.c.thread_id.in_(keyed),
        tickets.c.id.in_(noted) & (tickets.c.user_id != operator),
        written,
    )


def _digits(text: str) -> str:
    return re.sub(r"\D", "", text)


def _folded(text: str) -> str:
    """Without case or accents."""
    letters = (each for each in unicodedata.normalize("NFKD", text) if not unicodedata.combining(each))
    return unicodedata.normalize("NFC", "".join(letters)).casefold()
