"""What a server's CapabilityStatement says it can do."""

from typing import Literal

from pydantic import BaseModel

from ..resources import KINDS


class _Interaction(BaseModel):
    code: str = ""


class _Parameter(BaseModel):
    name: str = ""


class Support(BaseModel):
    type: str = ""
    interaction: list[_Interaction] = []
    versioning: str | None = None
    conditionalCreate: bool = False
    referencePolicy: list[str] = []
    searchInclude: list[str] = []
    searchParam: list[_Parameter] = []


class _Rest(BaseModel):
    mode: str = "server"
    resource: list[Support] = []
    interaction: list[_Interaction] = []


class Capabilities(BaseModel):
    """Where a server lists nothing, its single requests are tried, and no Bundle is sent."""

    fhirVersion: str = ""
    rest: list[_Rest] = []

    @property
    def resources(self) -> dict[str, Support]:
        return {one.type: one for rest in self.rest if rest.mode == "server" for one in rest.resource}

    def takes(self, bundle: str) -> bool:
        return any(
            one.code == bundle for rest in self.rest if rest.mode == "server" for one in rest.interaction
        )

    def can(self, kind: str, *interactions: str) -> bool:
        if (support := self.resources.get(kind)) is None:
            return not self.resources
        return not support.interaction or {one.code for one in support.interaction} >= set(interactions)

    def searches(self, kind: str, parameter: str) -> bool:
        names = [one.name for one in self.resources.get(kind, Support()).searchParam]
        return self.can(kind, "search-type") and (not names or parameter in names)

    def includes(self, kind: str, parameter: str) -> bool:
        listed = self.resources.get(kind, Support()).searchInclude
        return not {"*", f"{kind}:{parameter}", f"{kind}.{parameter}"}.isdisjoint(listed)

    def allows_logical(self, kind: str) -> bool:
        return "logical" in self.resources.get(kind, Support()).referencePolicy

    def checks_versions(self, kind: str) -> bool:
        return self.can(kind, "update") and self.resources.get(kind, Support()).versioning != "no-version"

    def creates_once(self, kind: str) -> bool:
        return self.resources.get(kind, Support()).conditionalCreate

    @property
    def gives_encounters(self) -> Literal["bundled", "included", "never"]:
        """How the encounters of a patient's orders can be had with no further request for each message."""
        if self.can("Encounter", "search-type") and (self.takes("batch") or self.takes("transaction")):
            return "bundled"
        return "included" if self.includes("MedicationRequest", "encounter") else "never"

    @property
    def books(self) -> bool:
        return self.can("Appointment", "create") and self.checks_versions("Slot")

    @property
    def callback(self) -> str | None:
        """The kind of resource that a request for a call becomes."""
        return next((kind for kind in ("CommunicationRequest", "Task") if self.can(kind, "create")), None)

    @property
    def scopes(self) -> str:
        """SMART scopes for what the assistant does on this server, and nothing else."""
        rights = dict.fromkeys(KINDS, "rs") | {"Appointment": "crus", "Slot": "rus"}
        rights |= {self.callback: "cs"} if self.callback else {}
        return " ".join(f"system/{kind}.{rights[kind]}" for kind in rights if self.can(kind))
