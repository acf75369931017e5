"""Trains the router on labelled messages and scores it on others."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated, Any

from pydantic import BaseModel, StringConstraints, ValidationError

from ...graphs.routing.router import Router
from ...tools.embedder import default_embedder

WORST = 10
_Words = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class _Line(BaseModel):
    text: _Words
    intent: _Words | None


def evaluate_routing(examples: Path, cases: Path) -> dict[str, Any]:
    """Train on one JSON Lines file of `text` and `intent` (null for out of scope) and score on another.

    Returns what `score_routing` does. A bad file or line raises ValueError, which names it.
    """
    by_intent: dict[str | None, list[str]] = {}
    for line in _read(examples).values():
        by_intent.setdefault(line.intent, []).append(line.text)
    known = {intent: texts for intent, texts in by_intent.items() if intent is not None}
    if not known:
        raise ValueError(f"{examples}: every intent is null. Give some examples of each intent.")
    lines = _read(cases)
    for number, line in lines.items():
        if line.intent is not None and line.intent not in known:
            raise ValueError(
                f"{cases}, line {number}: intent {line.intent!r} has no examples in {examples}. "
                "Add some, or use null if the message is out of scope."
            )
    router = Router.train(known, default_embedder(), out_of_scope=by_intent.get(None, ()))
    return score_routing(router, [(line.text, line.intent) for line in lines.values()])


def score_routing(router: Router, cases: Iterable[tuple[str, str | None]]) -> dict[str, Any]:
    """Score (text, intent) cases. A share of no cases is None.

    - `accuracy`: in-scope cases whose best guess is right.
    - `coverage`: in-scope cases that the router decides alone.
    - `precision`: those of the latter that are right.
    - `out_of_scope_accepted`: out-of-scope cases that it decides alone.
    - `confusions`: the commonest mistakes, with how many of each were decided alone, and an example.
    """
    routed = [(text, intent, router.route(text)) for text, intent in cases]
    inside = [(route.intent == intent, route.sure) for _, intent, route in routed if intent is not None]
    outside = [route.sure for _, intent, route in routed if intent is None]
    mistakes: dict[tuple[str | None, str], list[tuple[str, bool]]] = {}
    for text, intent, route in routed:
        if route.intent != intent and (intent is not None or route.sure):
            mistakes.setdefault((intent, route.intent), []).append((text, route.sure))
    confusions = []
    for (expected, got), made in sorted(mistakes.items(), key=lambda item: -len(item[1]))[:WORST]:
        counts = {"count": len(made), "alone": sum(sure for _, sure in made)}
        confusions.append({"expected": expected, "got": got, **counts, "example": made[0][0]})
    return {
        "accuracy": _share([right for right, _ in inside]),
        "coverage": _share([sure for _, sure in inside]),
        "precision": _share([right for right, sure in inside if sure]),
        "out_of_scope_accepted": _share(outside),
        "in_scope_cases": len(inside),
        "out_of_scope_cases": len(outside),
        "confusions": confusions,
    }


def _share(hits: list[bool]) -> float | None:
    return sum(hits) / len(hits) if hits else None


def _read(path: Path) -> dict[int, _Line]:
    try:
        content = path.read_text("utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise ValueError(f"{path}: cannot be read ({error}). Give a UTF-8 JSON Lines file.") from error
    lines: dict[int, _Line] = {}
    for number, raw in enumerate(content.split("\n"), start=1):
        try:
            if raw.strip():
                lines[number] = _Line.model_validate_json(raw)
        except ValidationError as error:
            first = error.errors()[0]
            raise ValueError(
                f"{path}, line {number}: {': '.join([*map(str, first['loc']), first['msg']])}. "
                'Write each line as {"text": "...", "intent": "..."}, with a null intent for out of scope.'
            ) from error
    if not lines:
        raise ValueError(f'{path}: is empty. Write one {{"text": "...", "intent": "..."}} on each line.')
    return lines
