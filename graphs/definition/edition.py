"""An assistant as one turn sees it: at one version of its prompts and tools, and in one language."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import tzinfo
from functools import cached_property

from ...tools import Tool
from ..budget import Budget
from ..understanding.vocabulary import Vocabulary
from .assistant import Declaration
from .place import Place
from .wording import Wording

NO_MODEL = "none"


@dataclass(frozen=True)
class Edition:
    assistant: Declaration
    versions: Mapping[str, str]
    """By name: the model, the prompt set and the tool set. Prompts that are gone give way to the first."""
    language: str
    zone: tzinfo | None
    """The business's own, if one is set."""
    turn_seconds: float | None = None
    place: Place = field(default_factory=Place)

    @cached_property
    def locale(self) -> str:
        return self.place.localised(self.language)

    @cached_property
    def prompts(self) -> str:
        sets = self.assistant.prompt_sets
        return name if (name := self.versions.get("prompts", "")) in sets else next(iter(sets))

    @cached_property
    def words(self) -> Wording:
        return self.words_in(self.language)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return self.assistant.vocabulary(self.prompts, self.versions.get("tools", ""), self.locale)

    @cached_property
    def tools(self) -> Mapping[str, Tool]:
        """By name. It is empty if the tool set is gone."""
        return self.assistant.registry.get(self.versions.get("tools", ""), {})

    @cached_property
    def budget(self) -> Budget:
        budget = self.assistant.budget
        return replace(budget, seconds=self.turn_seconds) if self.turn_seconds else budget

    @property
    def has_model(self) -> bool:
        return self.versions.get("model", NO_MODEL) != NO_MODEL

    @property
    def labels(self) -> dict[str, str]:
        """Each version's name, with a hash of its content where it has one."""
        return {axis: self.assistant.version_labels.get((axis, n), n) for axis, n in self.versions.items()}

    def words_in(self, language: str) -> Wording:
        return self.assistant.words(language, self.prompts, self.zone, self.place)

    def subset(self, intent: str) -> dict[str, Tool]:
        """The only tools that may run for an intent."""
        declared = self.assistant.by_name.get(intent)
        return {tool.name: self.tools[tool.name] for tool in declared.tools} if declared else {}

    def can_write(self, intent: str) -> bool:
        return any(tool.writes for tool in self.subset(intent).values())

    def writes(self, name: str) -> bool:
        """A tool that is gone may have written, so it counts as one that does."""
        return name not in self.tools or self.tools[name].writes


def version_names(labels: Mapping[str, str]) -> dict[str, str]:
    """Recorded labels without their hashes."""
    return {
        axis: label if axis == "model" else label.rpartition("@")[0] or label
        for axis, label in labels.items()
    }
