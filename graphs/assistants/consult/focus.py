"""What a conversation has been about, for a message that does not say."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

from ....tools import Selector, Tool
from ....tools.domains.consult import searches
from ....tools.domains.consult.records import Clinic, Doctor, Menu, Procedure
from ... import Request
from .message import Stated

T = TypeVar("T")
Step = Mapping[str, Any]

_BY_NAME = {tool.name: tool for tool in searches.SEARCHES}
_LISTS = {"search_clinics": Clinic, "search_menus": Menu, "search_doctors": Doctor}


@dataclass(frozen=True)
class Focus:
    step: Step
    """The latest search, or an empty step if there has been none."""
    waiting: bool
    """That search still waits for an answer."""
    procedures: list[Procedure]
    shown: Sequence[Clinic | Menu | Doctor]
    clinics: list[str]
    """The name of the clinic on each of the cards shown."""
    has_area: bool
    """The thread remembers an area, so a search need not ask for one."""

    @property
    def tool(self) -> Tool | None:
        return _BY_NAME.get(self.step.get("tool", ""))

    @property
    def listing(self) -> Tool | None:
        """The latest search, if it is one that names candidates."""
        return self.tool if self.step.get("tool") in _LISTS else None

    def procedures_meant(self, stated: Stated) -> list[Procedure]:
        if not stated.procedures:
            kept = [procedure for procedure in self.procedures if procedure.id not in stated.unwanted]
            by_price = sorted((one for one in kept if one.price_from), key=lambda one: one.price_from or 0)
            chosen = None if self.shown else at(by_price if stated.has("cheapest") else kept, stated.position)
            return [chosen] if chosen else kept
        # After the eye procedures, "filler" means the one among them.
        among = [procedure for procedure in stated.procedures if procedure in self.procedures]
        return among if among and stated.by_alias else stated.procedures

    def clinic_meant(self, stated: Stated) -> str | None:
        """The clinic that the message names, points at by position, or goes on talking about."""
        if stated.clinics:
            return stated.clinics[0]
        if stated.has("not_clinic"):
            return None
        about_one = stated.has("reviews", "doctors", "address", "contact")
        if (about_one or not stated.has("cheapest")) and (chosen := at(self.clinics, stated.position)):
            return chosen
        widens = stated.has("clinics", "cheapest") and not (about_one or stated.has("there", "menus", "book"))
        if "area" in stated.wishes or widens:
            return None
        only = self.clinics[0] if len(set(self.clinics)) == 1 and not self.waiting else None
        if self.tool is searches.search_reviews:
            only = self.step.get("name") or only
        if stated.wishes or (stated.procedures and not stated.has("there")):
            # A new budget or procedure stays with a clinic only if the user chose that clinic.
            return self.step.get("name") and (only or self.step["name"])
        return only or (self.step.get("name") if self.waiting or self.clinics else None)


def focus_of(request: Request) -> Focus:
    recent = [step for step in request.recent() if step["tool"] in _BY_NAME]
    # Of several searches that were asked for together, the first is the one whose question is open.
    held = [step for step in recent if request.pending(_BY_NAME[step["tool"]]) is not None]
    latest, waiting = held[-1] if held else next(iter(recent), {}), bool(held)
    by_id = {procedure.id: procedure for procedure in request.catalogue(Procedure)}
    procedures: list[Procedure] = []
    for step in recent:
        if step["tool"] == "search_procedures":
            procedures = [by_id[found.id] for found in request.records(Procedure) if found.id in by_id]
            break
        if (id := Selector.model_validate(step.get("procedure") or {}).record_id) in by_id:
            procedures = [by_id[id]]
            break
    # Reviews name no candidates, so "the second one" still means the list before them.
    listed = next((step["tool"] for step in recent if step["tool"] != "search_reviews"), "")
    shown = request.records(_LISTS[listed]) if listed in _LISTS and not waiting else []
    clinics = [searches.clinic_name(request.language, item) for item in shown]
    return Focus(latest, waiting, procedures, shown, clinics, bool(request.notes.get("area")))


def at(items: Sequence[T], position: int | None) -> T | None:
    return items[position] if position is not None and -len(items) <= position < len(items) else None
