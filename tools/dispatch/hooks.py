"""The one rule for hooks: all that are declared run, sync or async, and only a clear pass is a pass."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NoReturn

from pydantic import BaseModel

from ..definition.outcomes import Misread, Refused, Result, ToolError
from ..definition.records import Record
from ..definition.tool import Hook, Offer, Tool
from ..errors import DefinitionError
from ..faults import log_fault
from .running import in_thread

Runner = Callable[[Callable[..., Any], Mapping[str, Any]], Awaitable[Any]]


class Verdict(BaseModel):
    """What is known against a call before it is made."""

    stop: Result | None = None
    revised: dict[str, Any] = {}
    reread: list[str] = []
    """Those of `revised` that no check returned, but the read that their records came from."""
    undermined: bool = False
    """A condition or filter that the write was asked for on holds no more."""
    needs_approval: bool = False
    preview: Any = None
    times_done: int = 0
    """How often this user has had this very write done."""
    settled: str = ""
    """The last one's outcome, if staff had to find it out: the user may still think that it was lost."""
    done: list[str] = []
    """The parts that staff found done, if the last attempt left others undone."""
    seconds: float = 0


class UnclearAnswer(TypeError):
    """A hook returned something that is neither a pass nor a refusal."""


class TermsToCome:
    """`ctx.terms` before the preview has run. None would let a test of them pass unnoticed."""

    def _refuse(self, *_: Any) -> NoReturn:
        raise DefinitionError(
            "A check or preview read ctx.terms, which are worked out after it. Test them in the preview "
            "itself, or in an approval hook."
        )

    __getattr__ = __bool__ = __iter__ = _refuse


async def check(tool: Tool, available: Mapping[str, Any], run: Runner) -> dict[str, Any]:
    """The current values that the checks returned. Each check sees those of the ones before it."""
    revised: dict[str, Any] = {}
    for hook in tool.hooks_of("check"):
        answer = await run(hook.function, {**available, **revised})
        if isinstance(answer, Mapping) and answer.keys() <= tool.params.keys():
            revised |= {name: tool.params[name].adapter.validate_python(v) for name, v in answer.items()}
        else:
            _must_pass(hook, answer)
    return revised


async def needs_approval(tool: Tool, available: Mapping[str, Any], run: Runner) -> bool:
    answers = [await run(hook.function, available) for hook in tool.hooks_of("approval")]
    return any(answer is not False for answer in answers)


async def preview(tool: Tool, available: Mapping[str, Any], run: Runner) -> BaseModel | None:
    """The write's terms, or None if it has no preview."""
    for hook in tool.hooks_of("preview"):
        if not (tool.terms and isinstance(terms := await run(hook.function, available), tool.terms)):
            raise UnclearAnswer(f"{hook} must return what it is annotated with")
        return terms
    return None


async def ensure(tool: Tool, available: Mapping[str, Any], run: Runner) -> None:
    """The call has been made by now, so not even a `Refused` from here may say that nothing happened."""
    for hook in tool.hooks_of("ensure"):
        try:
            answer = await run(hook.function, available)
        except ToolError as error:
            raise ValueError(f"the result does not meet {hook}") from error
        if answer is not True:
            raise ValueError(f"the result does not meet {hook}, which must return True")


async def offers(tool: Tool, available: Mapping[str, Any], run: Runner) -> list[Offer]:
    offered: list[Any] = []
    for hook in tool.hooks_of("offers"):
        answer = await run(hook.function, available)
        answer = await in_thread(list, answer) if inspect.isgenerator(answer) else answer
        offered += [offer async for offer in answer] if inspect.isasyncgen(answer) else answer or ()
        if not all(isinstance(offer, Offer) for offer in offered):
            raise UnclearAnswer(f"{hook} must return Offers")
    return offered


async def objection(
    tool: Tool, name: str, args: Mapping[str, Any], index: int, record: Record, run: Runner
) -> Result | None:
    """Why `record` may not stand at this place in this parameter, given the arguments before it."""
    partner = {"partner": args[other][index]} if (other := tool.paired_with(name)) else {}
    try:
        for hook in tool.hooks_of("rule", name):
            async with asyncio.timeout(tool.timeout):
                _must_pass(hook, await run(hook.function, {**args, "record": record, **partner}))
    except Refused as refused:
        return refused.ending
    except Exception as error:
        log_fault(f"a rule for {name} of {tool.name}", error)
        return Result(outcome="failed")
    return None


async def broken_rule(tool: Tool, args: Mapping[str, Any], run: Runner) -> Result | None:
    for name, param in tool.params.items():
        if not tool.hooks_of("rule", name) or args[name] is None:
            continue
        if (other := tool.paired_with(name)) and len(args[name]) != len(args[other] or ()):
            return unpaired(name, other)
        for index, record in enumerate(param.each(args[name])):
            if stop := await objection(tool, name, args, index, record, run):
                return stop
    return None


def unpaired(name: str, other: str) -> Result:
    return Misread(f"{name} needs one entry for each of {other}, in the same order").ending


def _must_pass(hook: Hook, answer: Any) -> None:
    if answer is False:
        raise Refused
    if answer is not None and answer is not True:
        raise UnclearAnswer(f"{hook} returned a {type(answer).__name__}; return None, or raise Refused")
