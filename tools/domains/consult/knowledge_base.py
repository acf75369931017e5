"""Review search on a Bedrock Knowledge Base, through `Retrieve` only. Chunk text is dropped here."""

from collections.abc import Sequence
from functools import cache
from typing import Any

CHUNKS_PER_REVIEW = 4
MAX_PAGES = 3


@cache
def client() -> Any:
    # Built on first use, because building a client looks for credentials.
    import boto3
    from botocore.config import Config

    # The tool's own failure policy does the retrying.
    config = Config(connect_timeout=2, read_timeout=5, retries={"total_max_attempts": 1})
    return boto3.Session().client("bedrock-agent-runtime", config=config)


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
    request = {
        "knowledgeBaseId": base_id,
        "retrievalQuery": {"text": query},
        "retrievalConfiguration": {"vectorSearchConfiguration": options},
    }
    ids: dict[str, None] = {}
    for _ in range(MAX_PAGES):
        page = client().retrieve(**request)
        for chunk in page["retrievalResults"]:
            if (found := chunk.get("metadata", {}).get("review_id")) is not None:
                # A numeric attribute comes back as a float.
                ids[f"{found:.0f}" if isinstance(found, float) else str(found)] = None
        if len(ids) >= limit or not page.get("nextToken"):
            break
        request["nextToken"] = page["nextToken"]
    return list(ids)[:limit]
