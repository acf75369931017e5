"""The procedures, the clinic and the list that a message is about, in the light of the searches before it."""

from typing import Any

from ....tools import Selector
from ....tools.domains.consult.records import Clinic, Doctor, Menu, Procedure, Review
from ....tools.domains.consult.searches import SEARCHES, clinic_name, search_procedures, search_reviews
from .said import Said

_TOOLS = {tool.name: tool for tool in SEARCHES}
_LISTS = {"search_clinics": Clinic, "search_menus": Menu, "search_doctors": Doctor}


class Focus:
    def __init__(self, said: Said) -> None:
        self.said, request = said, said.request
        recent = [step for step in request.recent() if step["tool"] in _TOOLS]
        # Of several searches that were asked for together, the first is the one whose question is open.
        held = [step for step in recent if request.pending(_TOOLS[step["tool"]]) is not None]
        self.step, self.waiting = held[-1] if held else next(iter(recent), {}), bool(held)
        self.tool = _TOOLS.get(self.step.get("tool", ""))
        self.listing = self.tool if self.step.get("tool") in _LISTS else None
        listed = next((step for step in recent if step["tool"] != search_reviews.name), {})
        kind = None if self.waiting else _LISTS.get(listed.get("tool", ""))
        self.shown: list[Any] = request.records(kind) if kind else []
        self.listed = list(dict.fromkeys(clinic_name(request.language, item) for item in self.shown))
        # Several clinics' reviews are a list of their own. One clinic's leave the earlier list standing.
        apart = not kind or self.step.get("among") or self.step.get("procedure") != listed.get("procedure")
        if self.tool is search_reviews and not self.step.get("name") and apart:
            self.shown = self.shown if kind and said.has("clinic", "menu") else request.records(Review)
        self.picked = said.at_position(self.shown)
        self.earlier = self._earlier(recent)
        self.procedures, self.clinic = said.fitting.quickest(self._procedures()), self._clinic()

    def _earlier(self, recent: list[dict[str, Any]]) -> list[Procedure]:
        step = next((s for s in recent if s.get("procedure") or s["tool"] == search_procedures.name), {})
        if id := Selector.model_validate(step.get("procedure") or {}).record_id:
            return [one for one in self.said.request.catalogue(Procedure) if one.id == id]
        return self.said.request.records(Procedure)

    def _procedures(self) -> list[Procedure]:
        kept = self.said.fitting.beside(self.earlier)
        if self.said.procedures:
            return kept
        by_price = sorted((one for one in kept if one.price_from), key=lambda one: one.price_from or 0)
        chosen = not self.shown and self.said.at_position(by_price if self.said.has("cheapest") else kept)
        return [chosen] if chosen else kept

    def _clinic(self) -> str | None:
        """The clinic that the message names, points at, or goes on talking about."""
        said, chosen = self.said, self.step.get("name")
        if said.clinics or said.has("not_clinic"):
            return next(iter(said.clinics), None)
        about_one = said.has("review", "doctor", "address", "contact")
        if self.picked and (about_one or not said.has("cheapest")):
            return clinic_name(said.request.language, self.picked)
        narrows = about_one or said.has("there", "menu", "book")
        widens = "area" in said.wishes or (said.has("clinic", "cheapest") and not narrows)
        if widens or self.tool is search_procedures:
            return None
        # A new budget or procedure stays with a clinic only if the customer chose that clinic.
        stays = (chosen or said.has("there") or not said.searches) and self.tool is not search_reviews
        return self.listed[0] if stays and len(self.listed) == 1 else chosen
