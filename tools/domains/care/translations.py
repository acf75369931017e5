"""FHIR's translation extension, which is how a record gives the same text in Korean."""

from typing import Any

URL = "http://hl7.org/fhir/StructureDefinition/translation"


def translated(field: str, text: str | None, korean: str | None) -> dict[str, Any]:
    """The JSON members for a text field and its Korean form."""
    members: dict[str, Any] = {field: text} if text else {}
    if text and korean:
        parts = [{"url": "lang", "valueCode": "ko"}, {"url": "content", "valueString": korean}]
        members[f"_{field}"] = {"extension": [{"url": URL, "extension": parts}]}
    return members


def korean(element: dict[str, Any], field: str) -> str | None:
    """The Korean form of `element[field]`, if the record has one."""
    member = element.get(f"_{field}", {})
    for extension in [] if isinstance(member, list) else member.get("extension", []):
        parts = {part.get("url"): part for part in extension.get("extension", [])}
        language = parts.get("lang", {}).get("valueCode", "")
        if extension.get("url") == URL and language.partition("-")[0] == "ko":
            content = parts.get("content", {})
            return content.get("valueString") or content.get("valueMarkdown")
    return None
