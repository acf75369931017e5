"""The router and the urgency screen, made once for each embedder and run off the event loop."""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC
from functools import cached_property, lru_cache
from threading import Lock
from typing import TypeVar

from cachetools import LRUCache
from langchain_core.embeddings import Embeddings

from ...prompts import LANGUAGES
from ...tools.embedder import default_embedder
from ...tools.faults import contained, log_fault
from ..definition.assistant import FIRST_VERSION, STATUS, WITHDRAW, Declaration
from ..definition.edition import Edition
from ..reading.phrasebook import phrasebook
from ..routing.health import is_about_health
from ..routing.router import Ranking, Router
from ..routing.urgency import Scope, UrgencyScreen, Verdict
from ..speech.claims import ClaimCheck

T = TypeVar("T")

# Calls to a database that has gone away can fill the default executor.
_threads = ThreadPoolExecutor(4, "handrail-screen")


class Classifiers:
    def __init__(self, embedder: Embeddings | None = None) -> None:
        self._embedder = embedder
        self.router = lru_cache(maxsize=64)(self._train)
        self.screen = lru_cache(maxsize=64)(self._teach)
        # The way in and the first node both ask, and many messages are just "yes".
        self._verdicts, self._verdicts_lock = LRUCache[tuple[Declaration, str, bool], Verdict](512), Lock()

    @cached_property
    def _bundled_screen(self) -> UrgencyScreen:
        return UrgencyScreen.load(self._embedder or default_embedder())

    @cached_property
    def claim_check(self) -> ClaimCheck:
        return ClaimCheck.load(self._embedder or default_embedder())

    async def warm(self) -> None:
        """Load the bundled embedder, if it is the one in use, so that no customer waits for that."""
        if self._embedder is None:
            await _screening(lambda: default_embedder().embed_query(""), None)

    async def route(
        self, assistant: Declaration, prompts: str, text: str, *, built_in: bool = False
    ) -> Ranking:
        """Among the declared intents, or with `built_in` among those about past writes as well."""
        work = contained()(lambda: self.router(assistant, prompts, built_in).route(text))
        return await asyncio.to_thread(work)

    @contained()
    def claims(self, text: str, slack: float = 0) -> bool:
        """Whether the text says that something was done. It blocks."""
        return self.claim_check.claims(text, slack)

    async def verdict(self, assistant: Declaration, text: str, *, at_a_glance: bool = False) -> Verdict:
        """What the assistant's screen makes of the text. The plainest emergencies need no embedder."""
        if not assistant.screen:
            return Verdict()
        key = assistant, text, at_a_glance
        with self._verdicts_lock:
            verdict = self._verdicts.get(key)
        if verdict is None and (verdict := await _screening(lambda: self._check(*key), None)):
            with self._verdicts_lock:
                self._verdicts[key] = verdict
        return verdict or Verdict()

    async def without_names(self, assistant: Declaration, text: str, names: Sequence[str]) -> str:
        return await _screening(lambda: self.screen(assistant).without_names(text, names), text)

    async def passage(self, text: str) -> str:
        """The part of a long text that is most worth screening."""
        return await _screening(lambda: self._bundled_screen.passage(text), "")

    def _check(self, assistant: Declaration, text: str, at_a_glance: bool) -> Verdict:
        return self.screen(assistant).check(text, at_a_glance=at_a_glance)

    def _teach(self, assistant: Declaration) -> UrgencyScreen:
        return self._bundled_screen.taught(scope_of(assistant), sorted(_examples(assistant)))

    def _train(self, assistant: Declaration, prompts: str, built_in: bool) -> Router:
        names = [intent.name for intent in assistant.intents] + [STATUS, WITHDRAW] * built_in
        examples = {name: assistant.examples(name, prompts) for name in names}
        for name in (STATUS, WITHDRAW) * built_in:
            examples[name] += _naming_the_write(assistant, prompts, name)
        small_talk = [text for book in map(phrasebook, assistant.spoken) if book for text in book.small_talk]
        return Router.train(examples, self._embedder or default_embedder(), out_of_scope=small_talk)


DEFAULT = Classifiers()


@lru_cache(maxsize=64)
def scope_of(assistant: Declaration) -> Scope:
    """The screen that an assistant names, or else the one that its own words call for."""
    if isinstance(assistant.screen, str):
        return assistant.screen
    intents = assistant.intents
    texts = {each.description for each in intents} | {tool.name for each in intents for tool in each.tools}
    about = f"{assistant.name} {assistant.description}"
    return "health" if is_about_health(about, texts | _examples(assistant)) else "general"


def _examples(assistant: Declaration) -> set[str]:
    return {
        text
        for version in assistant.prompt_sets
        for intent in assistant.by_name
        for text in assistant.examples(intent, version)
    }


def _naming_the_write(assistant: Declaration, prompts: str, intent: str) -> list[str]:
    """Examples such as "Did my order go through?", made from the names of this assistant's own writes."""
    examples = []
    for language in assistant.spoken:
        words = Edition(assistant, {"prompts": prompts, "tools": FIRST_VERSION}, language, UTC).words
        frames = words.lines(f"intents.{intent}.frames")
        names = dict.fromkeys(
            name
            for each in assistant.intents
            for tool in each.tools
            if tool.writes
            for name in (
                each.name.replace("_", " "),
                words.title(tool.name),
                *map(words.noun, tool.selects | tool.yields),
            )
            if language not in LANGUAGES or name.isascii() == (language == "en")
        )
        # Each name takes a few frames in turn, so that these do not drown the declared intents.
        examples += [
            frames[(3 * at + n) % len(frames)].replace("…", name)
            for at, name in enumerate(names)
            for n in range(4)
        ]
    return examples


async def _screening(work: Callable[[], T], otherwise: T) -> T:
    try:
        return await asyncio.get_running_loop().run_in_executor(_threads, contained()(work))
    except Exception as error:  # the router needs the same embedder, so the turn will end with a person
        log_fault("the urgency screen", error)
        return otherwise
