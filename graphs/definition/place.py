"""Where an assistant and its customer are."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from babel.core import get_global
from babel.numbers import is_currency

from ...prompts.loader import language_tag
from ...tools import DefinitionError

EMERGENCY_NUMBERS = ("medical", "police", "crisis")


@dataclass(frozen=True)
class Place:
    """What a caller has said of themselves. Either may be empty."""

    timezone: str = ""
    locale: str = ""

    @classmethod
    def of(cls, timezone: object, locale: object) -> "Place":
        """From someone else's values, such as a token's claims. One that makes no sense is left out."""
        return cls(
            str(timezone) * is_zone(str(timezone)), language_tag(locale) if isinstance(locale, str) else ""
        )

    @property
    def zone(self) -> ZoneInfo | None:
        return ZoneInfo(self.timezone) if self.timezone else None

    def is_outside(self, country: str) -> bool:
        """Whether the caller is known to be elsewhere. A zone says more about that than a locale does."""
        own = country_of(self.timezone) or next(iter(re.findall(r"-([A-Z]{2})\b", self.locale)), "")
        return bool(country and own) and own != country

    def localised(self, language: str) -> str:
        """The language in the caller's own variety, if it is theirs: es-MX for es."""
        return self.locale if self.locale.partition("-")[0] == language.partition("-")[0] else language


def country_of(zone: str) -> str:
    """Its ISO code, or "" for a zone such as UTC."""
    country = get_global("zone_territories").get(get_global("zone_aliases").get(zone, zone), "")
    return country if country.isalpha() else ""


def is_zone(name: object) -> bool:
    return isinstance(name, str) and name in _zones()


def place_problem(timezone: str, locale: str) -> str:
    if timezone and not is_zone(timezone):
        return f"timezone must be an IANA name such as 'Europe/Madrid', and was {timezone!r:.80}"
    if locale and not (isinstance(locale, str) and language_tag(locale)):
        return f"locale must be a tag such as 'es' or 'es-MX', and was {locale!r:.80}"
    return ""


def check_place(timezone: str, currency: str, region: str, emergency: Mapping[str, str]) -> None:
    if problem := place_problem(timezone, ""):
        raise DefinitionError(f"An assistant's {problem}.")
    if currency and not is_currency(currency):
        raise DefinitionError(f"currency must be an ISO code such as 'EUR', and was {currency!r:.80}.")
    if region and region not in get_global("territory_currencies"):
        raise DefinitionError(f"region must be a country's ISO code such as 'ES', and was {region!r:.80}.")
    if not isinstance(emergency, Mapping) or not all(
        name in EMERGENCY_NUMBERS and isinstance(number, str) and re.search(r"\d", number)
        for name, number in emergency.items()
    ):
        names = ", ".join(EMERGENCY_NUMBERS)
        raise DefinitionError(f"emergency takes numbers as text, under {names}: {{'medical': '112'}}.")


_zones = cache(available_timezones)
