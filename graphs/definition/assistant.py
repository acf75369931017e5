"""Defining an assistant: its intents, their tools, its wording and its data."""

import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import tzinfo
from functools import cache, cached_property, lru_cache
from pathlib import Path
from typing import Any, Literal

import sqlalchemy as sa

from ... import prompts as bundled
from ...prompts.languages import folders, translated
from ...prompts.loader import language_tag
from ...tools import Contact, DefinitionError, Record, Tool
from ...tools.definition.records import private_record_types
from ...tools.digest import digest
from ...tools.dispatch.receipt_branches import Branching
from ...tools.dispatch.results import ResultUse
from ...tools.documents import Library
from ..budget import Budget
from ..reading.languages import language_of_examples
from ..reading.phrasebook import phrasebook
from ..reply import Card
from ..understanding.vocabulary import Vocabulary
from .checks import check_contact, check_function, check_texts, warn_of_missing_listing
from .clocks import Clocks
from .data import Data
from .place import Place, check_place, country_of
from .plans import ProseCheck
from .request import DeclaredPlan
from .templates import keywords_in, names_in, tested_parts
from .wording import Customs, Wording

ENDINGS = ("answer", "replan", "ask", "handover", "urgent")
STATUS, WITHDRAW, DOCUMENTS = "did_it_go_through", "take_it_back", "from_documents"
FIRST_VERSION = "v1"


@dataclass(frozen=True, eq=False)
class Intent:
    """One kind of request, and the only tools that may serve it."""

    name: str
    """Lower-case letters, digits and _. Its texts are named after it."""
    description: str = ""
    """One line, from which a model tells this intent from the others."""
    tools: Sequence[Tool] = ()
    """The only tools that may run for it. A listing runs by itself when a step selects from it."""
    examples: Sequence[str] = ()
    """Messages that ask for it, from which the router learns."""
    instructions: str = ""
    """Further guidance for the model."""
    plan: DeclaredPlan | Tool | None = None
    """A function of the `Request`, or the tool to propose. By default, its one write or first read."""
    catalogue: Sequence[Tool] = ()
    """Public reads without parameters. Their records sit in the cached prompt and may be selected."""
    prose: bool | Sequence[ProseCheck] = False
    """Let the model write to the customer, optionally behind further checks."""
    handover: bool = False
    """The intent asks for a person, so it opens a ticket."""
    ahead_of: Sequence[str] = ()
    """The intents that give way to this one, when a clause of its own holds one of this one's aliases."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]*", self.name) or self.name in ENDINGS:
            raise self.mistake(f"needs a lower-case name that is none of {', '.join(ENDINGS)}")
        if strays := [item for item in (*self.tools, *self.catalogue) if not isinstance(item, Tool)]:
            raise self.mistake(
                f"lists {strays[0]!r:.80}, which is not a tool; decorate it with @tool(...), or use Toolkit"
            )
        if isinstance(self.plan, Tool) and self.plan not in self.tools:
            raise self.mistake(f"plans {self.plan.name}, which is not among its tools")
        if not isinstance(self.plan, Tool | None):
            check_function(self.plan, f"The plan of intent {self.name!r}", "request")
        if not isinstance(self.prose, bool | list | tuple):
            raise self.mistake("needs prose=True, or a list of checks: prose=[my_check]")
        for check in () if isinstance(self.prose, bool) else self.prose:
            check_function(check, f"A prose check of intent {self.name!r}", "draft", may_wait=True)
        for tool in self.catalogue:
            if tool.writes or tool.params or tool.sensitivity != "public":
                raise self.mistake(
                    f"has {tool.name} as a catalogue, which must be a public read with no parameters"
                )

    def mistake(self, problem: str) -> DefinitionError:
        return DefinitionError(f"Intent {self.name!r} {problem}.")


@dataclass(frozen=True, eq=False)
class Declaration:
    """All that an `Assistant` declares."""

    name: str
    """Lower-case letters, digits and _. Threads, tickets and the audit trail carry it."""
    description: str
    """What it is, for the model, as in "a library's help desk" or "a shop's customer service"."""
    intents: Sequence[Intent]
    """The kinds of request that it serves."""
    prompts: Path | None = None
    """A folder with a subfolder of YAML texts for each version."""
    texts: Mapping[str, Any] = field(default_factory=dict)
    """Texts by name, as in `{"intents.renew.title": "Renew a book"}`. Files override them."""
    budget: Budget = field(default_factory=Budget)
    """The most that one turn may spend."""
    data: Data | None = None
    """Its own tables, with their revisions, seed, import, export and erasure."""
    toolsets: Mapping[str, Sequence[Tool]] = field(default_factory=dict)
    """Further versions of the tool set: each lists the tools that it replaces, by name."""
    fill: Mapping[str, Callable[[sa.Connection, Sequence[Card], str], Sequence[Card]]] = field(
        default_factory=dict
    )
    """By card type, a function that completes cards as they are shown. What it adds is never stored."""
    after_ticket: Sequence[str] = ()
    """Intents to offer when a ticket is opened, such as a callback."""
    remembers: Sequence[str] = ()
    """Parameters, by name, that keep their last value in a thread when a plan leaves them out."""
    documents: str | Path | None = None
    """A folder or file of the business's own text, from which questions are answered."""
    contact: Callable[..., Contact | Awaitable[Contact | None] | None] | None = None
    """Tells staff who a customer is. It takes `user_id`, and `db` or `database` as a tool may."""
    queues: Sequence[str] = ()
    """The teams to which staff can pass a ticket, besides those that already have one."""
    aliases: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """What people also call an intent, tool, parameter, keyword, record kind or word in a record."""
    currency: str = ""
    """The ISO code of its money. An amount in any other currency is asked for again."""
    screen: bool | Literal["general", "health"] = True
    """A "general" urgency screen catches plain danger, and "health" symptoms too. True goes by its words."""
    region: str = ""
    """The ISO code of the country in which a phone number with no country code is dialled."""
    timezone: str = ""
    """The IANA name of the business's own time zone. HANDRAIL_TIMEZONE replaces it."""
    emergency: Mapping[str, str] = field(default_factory=dict)
    """The numbers that guidance gives, under "medical", "police" and "crisis". None is ever assumed."""
    languages: Sequence[str] = ()
    """The tags of those that it speaks, its usual one first. By default, those that it is written in."""

    def __post_init__(self) -> None:
        if not re.fullmatch(r"[a-z][a-z0-9_]{0,39}", self.name) or self.name == "core":
            raise DefinitionError(f"Assistant name {self.name!r} must be lower-case letters, digits and _.")
        if not self.intents or len({intent.name for intent in self.intents}) != len(self.intents):
            raise DefinitionError(
                f"Assistant {self.name!r} needs at least one intent, each named differently."
            )
        if unknown := set(self.after_ticket) - self.by_name.keys():
            raise DefinitionError(f"after_ticket names {unknown.pop()!r}, which is not an intent.")
        for intent in self.intents:
            self._check(intent)
            own = [*intent.tools, *intent.catalogue]
            warn_of_missing_listing(intent.name, own, self.registry[FIRST_VERSION].values())
        for kind, fill in self.fill.items():
            check_function(fill, f"The fill for {kind!r}", "db", "cards", "language")
        if self.contact is not None:
            check_contact(self.contact)
        if self.screen not in (True, False, "general", "health"):
            raise DefinitionError(
                f'screen takes True, "health" or False, or else "general", and was given {self.screen!r:.80}.'
            )
        if isinstance(self.queues, str):
            raise DefinitionError(f"queues takes a list: queues=[{self.queues!r}].")
        check_place(self.timezone, self.currency, self.region, self.emergency)
        for version, texts in self.prompt_sets.items():
            for tools in self.registry.values():
                check_texts(version, texts, tools, self.records)

    @cached_property
    def by_name(self) -> dict[str, Intent]:
        """The declared intents, and then those that are built in."""
        own = {intent.name: intent for intent in self.intents}
        return own | {intent.name: intent for intent in self.built_in if intent.name not in own}

    @cached_property
    def built_in(self) -> Sequence[Intent]:
        return ()

    @cached_property
    def library(self) -> Library | None:
        return None if self.documents is None else Library(self.documents)

    @cached_property
    def registry(self) -> dict[str, dict[str, Tool]]:
        """Every tool, by tool-set version and then by name."""
        first: dict[str, Tool] = {}
        for tool in (tool for intent in self.by_name.values() for tool in (*intent.tools, *intent.catalogue)):
            if first.setdefault(tool.name, tool) is not tool:
                raise DefinitionError(f"Two different tools are named {tool.name!r}.")
        versions = {FIRST_VERSION: first}
        for version, tools in self.toolsets.items():
            if strays := [tool.name for tool in tools if tool.name not in first]:
                raise DefinitionError(f"Tool set {version!r} replaces {strays[0]!r}, which no intent has.")
            versions[version] = first | {tool.name: tool for tool in tools}
        return versions

    @cached_property
    def every_tool(self) -> list[Tool]:
        """The tools of every version."""
        return [tool for tools in self.registry.values() for tool in tools.values()]

    @cached_property
    def scopes(self) -> list[str]:
        """Every scope that one of its tools needs."""
        return sorted({scope for tool in self.every_tool for scope in tool.scopes})

    @cached_property
    def records(self) -> dict[str, type[Record]]:
        kinds: dict[str, type[Record]] = {}
        for tool in self.every_tool:
            for kind, record in tool.yields.items():
                if kinds.setdefault(kind, record) is not record:
                    raise DefinitionError(f"Two different record types are of kind {kind!r}.")
        return kinds

    @cached_property
    def prompt_sets(self) -> dict[str, bundled.Texts]:
        """Each version's texts: Handrail's own, then those given in code, then the assistant's files."""
        core = translated(_core_texts(), "texts", list(self.spoken))
        return {version: core | texts for version, texts in self._own_texts.items()}

    @cached_property
    def spoken(self) -> tuple[str, ...]:
        """The languages in which it replies, its usual one first."""
        if isinstance(self.languages, str):
            raise DefinitionError(f"languages takes a list: languages=[{self.languages!r}].")
        if strays := [tag for tag in self.languages if not language_tag(str(tag))]:
            raise DefinitionError(f"languages takes tags such as 'es' or 'pt-BR', and has {strays[0]!r:.80}.")
        if self.languages:
            return tuple(dict.fromkeys(map(language_tag, self.languages)))
        texts = next(iter(self._own_texts.values()))
        tags = list(dict.fromkeys(tag for forms in texts.values() for tag in forms if tag))
        examples = [forms[""] for name, forms in texts.items() if name.endswith(".examples") and "" in forms]
        written_in = language_of_examples(examples, list(folders()))
        if not written_in and set(tags) <= set(bundled.LANGUAGES):
            return bundled.LANGUAGES
        return tuple(dict.fromkeys([*([written_in or "en"] if examples else []), *tags]))

    @cached_property
    def _own_texts(self) -> dict[str, bundled.Texts]:
        inline: dict[str, Any] = {"description": self.description}
        for intent in self.intents:
            given = {name: getattr(intent, name) for name in ("description", "examples", "instructions")}
            inline |= {f"intents.{intent.name}.{name}": text for name, text in given.items() if text}
        for tool in self.registry[FIRST_VERSION].values():
            inline |= {f"tools.{tool.name}.{name}": text for name, text in tool.texts.items()}
        inline |= {f"aliases.{name}": words for name, words in self.aliases.items()}
        base = bundled.flatten(inline) | bundled.flatten(self.texts)
        files = bundled.load_versions(self.prompts) if self.prompts else {FIRST_VERSION: {}}
        return {version: base | texts for version, texts in files.items()}

    @cached_property
    def private_kinds(self) -> frozenset[str]:
        """The kinds of record that some tool declares private, of which a model learns nothing."""
        private = (tool for tool in self.every_tool if tool.sensitivity == "private")
        marked = (record.kind for tool in self.every_tool for record in private_record_types(tool.returns))
        return frozenset([*marked, *(kind for tool in private for kind in tool.yields)])

    def words(
        self,
        language: str,
        version: str | None = None,
        zone: tzinfo | None = None,
        place: Place | None = None,
    ) -> Wording:
        """A version's texts in one language, for a business in `zone`. The default version is the first."""
        return _wording(self, version or next(iter(self.prompt_sets)), language, zone, place or Place())

    def vocabulary(self, prompts: str, tools: str, language: str = "en") -> Vocabulary:
        return _vocabulary(self, prompts, tools, language if phrasebook(language) else "en")

    @cached_property
    def version_labels(self) -> dict[tuple[str, str], str]:
        """A version's name with a hash of its content, so that an edit in place still shows."""
        contents = {("prompts", name): texts for name, texts in self.prompt_sets.items()}
        contents |= {
            ("tools", name): [t.version for t in tools.values()] for name, tools in self.registry.items()
        }
        return {key: f"{key[1]}@{digest(content, length=6)}" for key, content in contents.items()}

    def examples(self, intent: str, version: str) -> list[str]:
        forms = self.prompt_sets[version].get(f"intents.{intent}.examples", {})
        return [line for text in forms.values() for line in text.splitlines() if line.strip()]

    def hints(self, language: str = "") -> list[str]:
        """Messages to suggest, in every language: the assistant's own, or else an example of each intent."""
        version, texts = next(iter(self.prompt_sets.items()))
        written = [line for text in texts.get("hints", {}).values() for line in text.splitlines()]
        words = self.words(language or self.spoken[0], version)
        return written or [words.first_line(f"intents.{intent.name}.examples") for intent in self.intents[:4]]

    def _check(self, intent: Intent) -> None:
        for version, texts in self.prompt_sets.items():
            if not self.examples(intent.name, version) or f"intents.{intent.name}.description" not in texts:
                raise intent.mistake(
                    "needs a description, and example messages for the router to learn from. Give them as "
                    f"arguments, or as the texts intents.{intent.name}.description and .examples in {version}"
                )
            for tool in (tools[t.name] for tools in self.registry.values() for t in intent.tools):
                if missing := tool.selects.keys() - self.records.keys():
                    raise intent.mistake(
                        f"has {tool.name}, which takes a {missing.pop()} that no tool returns"
                    )
                for name in ("confirm", "receipt") if tool.writes else ():
                    if f"tools.{tool.name}.{name}" not in texts:
                        raise DefinitionError(f"Tool {tool.name!r} writes, so it needs a {name} text.")

    @cached_property
    def result_use(self) -> ResultUse:
        receipts = {
            tool.name: [
                self._receipt(source)
                for texts in self.prompt_sets.values()
                for source in texts.get(f"tools.{tool.name}.receipt", {"": ""}).values()
            ]
            for tool in self.every_tool
            if tool.writes and not (tool.origin or tool.hooks_of("ensure"))
        }
        published = {tool.name for each in self.built_in if each.name == DOCUMENTS for tool in each.tools}
        taken = {kind for tool in self.every_tool for kind in tool.selects}
        return ResultUse(taken, receipts, published)

    def _receipt(self, source: str) -> Branching:
        def outline(values: Mapping[str, Any]) -> str:
            return self.words(self.spoken[0]).outline(source, values)

        shows, tested = "result" in names_in(source), tested_parts(source, "result")
        return Branching(shows, None in tested, outline, keywords_in(source))


@cache
def _core_texts() -> bundled.Texts:
    return bundled.load_versions(bundled.folder("core"))[FIRST_VERSION]


@lru_cache(maxsize=256)
def _wording(
    assistant: Declaration, version: str, language: str, zone: tzinfo | None, place: Place
) -> Wording:
    texts, locale = assistant.prompt_sets[version], place.localised(language)
    # An assistant's own formats hold for everyone. Otherwise the caller's country has its way.
    is_own = any(name in assistant._own_texts[version] for name in ("formats.date", "formats.time"))
    is_written = locale in texts["formats.date"]
    country = assistant.region or country_of(str(zone))
    customs = Customs(
        Clocks(zone, place.zone),
        assistant.currency,
        assistant.emergency,
        abroad=country * place.is_outside(country),
        local_formats=not (is_own or is_written),
    )
    return Wording(texts, language, locale, customs)


@lru_cache(maxsize=256)
def _vocabulary(assistant: Declaration, prompts: str, tools: str, language: str) -> Vocabulary:
    texts, registry = assistant.prompt_sets[prompts], assistant.registry.get(tools, {})
    intents = {
        name: [registry[t.name] for t in intent.tools if registry]
        for name, intent in assistant.by_name.items()
    }
    return Vocabulary(texts, intents, assistant.currency, assistant.region, language)
