"""Reading a checkpoint's state, whichever version wrote it, and writing it back. Only this file knows how."""

from collections.abc import Mapping
from typing import Any

from ...tools import SetupError
from ..state import Memory, Turn

FORMAT = 2


def load(values: Mapping[str, Any]) -> tuple[Turn, Memory]:
    current = upgraded(values)
    return Turn.model_validate(current["turn"]), Memory.model_validate(current["memory"])


def dump(turn: Turn, memory: Memory) -> dict[str, Any]:
    parts = {"turn": turn, "memory": memory}
    return {
        k: {"format": FORMAT, **v.model_dump(mode="json", exclude_defaults=True)} for k, v in parts.items()
    }


def upgraded(values: Mapping[str, Any]) -> dict[str, Any]:
    """The values with `turn` and `memory` in today's format. The first format had no number."""
    turn, memory = values.get("turn") or {}, values.get("memory") or {}
    if (newest := max(turn.get("format", 1), memory.get("format", 1))) > FORMAT:
        raise SetupError(f"This thread was written by a newer version (format {newest}). Upgrade Handrail.")
    return {
        **values,
        "turn": turn if "format" in turn or not turn else _turn_from_1(turn, values),
        "memory": memory if "format" in memory or not memory else _memory_from_1(memory),
    }


def _memory_from_1(old: dict[str, Any]) -> dict[str, Any]:
    taps = old.get("taps", [])
    warned = any(tap.get("screened") for tap in taps)
    return {name: value for name, value in old.items() if name in Memory.model_fields} | {
        "seen": old.get("known", {}),
        "offers": [_offer(tap) for tap in taps],
        "last_reply": "guidance" if warned else "invitation" if old.get("invited") else "plain",
    }


def _turn_from_1(old: dict[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    turn = {name: value for name, value in old.items() if name in Turn.model_fields and name != "tapped"}
    if "text" not in old:  # it has ended
        return turn
    text, intent, steps = old["text"], old.get("intent", ""), old.get("steps", [])

    def task(name: str, how: str, own: list[dict[str, Any]]) -> dict[str, Any]:
        return {
            "text": old.get("clauses", {}).get(name, text),
            "route": {"intent": name, "how": how},
            "steps": [_step(step) for step in own],
            "rounds": max((step.get("round", 0) for step in own), default=0),
            "misses": old.get("misses", 0),
        }

    served = dict.fromkeys(s["intent"] for s in steps if s.get("intent", intent) != intent)
    turn["tasks"] = [
        task(name, "sure", [s for s in steps if s.get("intent") == name]) | {"ending": {"to": "answer"}}
        for name in served
    ]
    current = task(
        intent, "sure" if old.get("sure") else "unsure", [s for s in steps if s.get("intent") not in served]
    )
    current["route"] |= {name: old[name] for name in ("confidence", "likely", "guesses") if name in old}
    speech = {"text": old.get("say", ""), "kind": "prose" if old.get("prose") else "plain"}
    turn["tasks"].append(
        current
        | {name: old[name] for name in ("tools", "catalogue", "rounds") if name in old}
        | {"tried": old.get("visited", []), "ending": _ending(old)}
        | {"speech": speech | {"offers": [_offer(tap) for tap in old.get("taps", [])]}}
    )
    turn["waiting"] = [task(name, "next_request", []) for name in old.get("waiting", [])]
    turn["remarks"] = [{"text": note} for note in old.get("notes", [])]
    turn["remarks"] += [{"kind": "refusal"}] * old.get("refused", False)
    turn["warned"], turn["handover"] = old.get("screened", False), _handover(old)
    if carried := old.get("carried"):
        turn["set_aside"] = task(carried[0]["intent"], "sure", carried)
    if old.get("tapped"):
        turn["tapped"] = {"label": text, "steps": old.get("preset") or [{}]}
    if question := old.get("question"):
        step = steps[question["step"]]
        place = sum(each.get("intent") not in served for each in steps[: question["step"]])
        terms = [_terms(question, step, values)] if question["kind"] == "confirmation" else []
        turn["question"] = {**question, "steps": [place], "terms": terms}
    return turn


def _step(old: dict[str, Any]) -> dict[str, Any]:
    state: dict[str, Any] = {
        "name": "proposed" if old.get("bound") is None else "bound",
        "args": old.get("bound"),
    }
    if old.get("result"):
        state |= {"name": "told" if old.get("told") else "done", "result": old["result"]}
        state["found"] = old.get("found", [])
    elif old.get("confirmed"):  # its words were not kept, so unless it has begun it is asked about again
        state |= {"name": "confirmed", "terms": {"digest": old["confirmed"], "question": ""}}
    kept = {name: old[name] for name in ("tool", "args", "round") if name in old}
    return {**kept, "purpose": "feed" if old.get("quiet") else "answer", "state": state}


def _terms(question: dict[str, Any], step: dict[str, Any], values: Mapping[str, Any]) -> dict[str, Any]:
    given = (
        item for value in step["bound"].values() for item in (value if isinstance(value, list) else [value])
    )
    ids = {item.get("id") for item in given if isinstance(item, dict)}
    cards = [card for card in (values.get("reply") or {}).get("cards", ()) if card["id"] in ids]
    lines = [line for card in cards for line in (card["label"], *card["details"])]
    return {"digest": question["digest"], "question": question["text"], "cards": lines}


def _ending(old: dict[str, Any]) -> dict[str, Any]:
    then = old.get("then", "answer")
    if old.get("problem"):
        return {"to": "replan", "problem": old["problem"]}
    return {"to": "handover", "reason": "person"} if then == "handover" else {"to": then}


def _handover(old: dict[str, Any]) -> dict[str, Any] | None:
    ticket = {"ticket": old.get("ticket")}
    if old.get("urgent"):
        return {"reason": "urgent", "queue": "urgent", "danger": old["urgent"], **ticket}
    if old.get("handover") or old.get("ticket"):
        return {
            "reason": old.get("handover") or "needs_approval",
            "queue": old.get("queue", "support"),
            **ticket,
        }
    return None


def _offer(tap: dict[str, Any]) -> dict[str, Any]:
    return {name: tap[name] for name in ("label", "intent", "steps") if name in tap} | {
        "message": tap.get("text", "")
    }
