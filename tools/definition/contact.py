"""Who a customer is, as an assistant tells its staff."""

from pydantic import BaseModel, ConfigDict


class Contact(BaseModel):
    """Only the desk asks for this. No model, reply or export gets it."""

    model_config = ConfigDict(extra="forbid", json_schema_serialization_defaults_required=True)

    name: str | None = None
    phone: str | None = None
    email: str | None = None
    details: dict[str, str] = {}
    """Anything else that staff should know, by its label, such as a membership number."""
