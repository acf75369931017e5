"""Review search on a Bedrock Knowledge Base, through `Retrieve` only. Chunk text is dropped here."""

import os
from collections.abc import Sequence
from functools import cache
from typing import Any

CHUNKS_PER_REVIEW = 4
MAX_PAGES = 3
VECTOR, MANAGED = "vectorSearchConfiguration", "managedSearchConfiguration"

_managed: set[str] = set()
"""The bases that have said that they are managed. Asking beforehand would take another permission."""


@cache
def client() -> Any:
    # Built on first use, because building a client looks for credentials.
    import boto3
    from botocore.config import Config

    # The tool's own failure policy does the retrying.
    config = Config(connect_timeout=2, read_timeout=5, retries={"total_max_attempts": 1})
    # boto3 itself reads only AWS_DEFAULT_REGION.
    return boto3.Session(region_name=os.environ.get("AWS_REGION") or None).client(
        "bedrock-agent-runtime", config=config
    )


def search(
    base_id: str, query: str, clinic_ids: Sequence[str] | None, procedure_id: str | None, limit: int
) -> list[str]:
    """The `review_id` metadata of the nearest chunks, each review once."""
    wanted = {"clinic_id": list(clinic_ids or ()), "procedure_id": [procedure_id] if procedure_id else []}
    # Not every vector store takes `in`, so one value goes as `equals`.
    filters = [
        {"in": {"key": key, "value": values}}
        if len(values) > 1
        else {"equals": {"key": key, "value": values[0]}}
        for key, values in wanted.items()
        if values
    ]
    options: dict[str, Any] = {"numberOfResults": min(100, limit * CHUNKS_PER_REVIEW)}
    if filters:
        # `andAll` is refused with fewer than two members.
        options["filter"] = {"andAll": filters} if len(filters) > 1 else filters[0]
    request: dict[str, Any] = {"retrievalQuery": {"text": query}}
    ids: dict[str, None] = {}
    for _ in range(MAX_PAGES):
        page = _retrieve(base_id, options, request)
        for chunk in page["retrievalResults"]:
            if (found := chunk.get("metadata", {}).get("review_id")) is not None:
                # A numeric attribute comes back as a float.
                ids[f"{found:.0f}" if isinstance(found, float) else str(found)] = None
        if len(ids) >= limit or not page.get("nextToken"):
            break
        request["nextToken"] = page["nextToken"]
    return list(ids)[:limit]


def _retrieve(base_id: str, options: dict[str, Any], request: dict[str, Any]) -> dict[str, Any]:
    kind = MANAGED if base_id in _managed else VECTOR
    try:
        return client().retrieve(knowledgeBaseId=base_id, retrievalConfiguration={kind: options}, **request)
    except client().exceptions.ValidationException as error:
        if kind == MANAGED or "managed knowledge base" not in str(error):
            raise
    _managed.add(base_id)
    return _retrieve(base_id, options, request)
