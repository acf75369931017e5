"""The reads that a step needs before it can select its records."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...tools import Record, Tool
from ...tools.dispatch.binding import selectors
from ...tools.dispatch.steps import Step
from ..definition.edition import Edition
from ..state import Memory, Task
from ..understanding.choosing import source_of


@dataclass(frozen=True)
class Listings:
    task: Task
    memory: Memory
    edition: Edition
    catalogue: Sequence[Record]

    def needed(self, tool: Tool, step: Step, earlier: Sequence[Step]) -> list[Step]:
        """The listings that `step` selects from and the plan left out. Those it has now feed it."""
        added, seen = list[Step](), self.memory.seen
        for _, param, given in tool.slots(step.args):
            if param.record is None or param.mark == "latest" or not (param.required or given is not None):
                continue
            kind = param.record.kind
            feeding = [each for each in (*earlier, *added) if self._reads(each.tool, kind)]
            for read in feeding:
                read.purpose = "feed"
            source = source_of(kind, (self.edition.tools[name] for name in self.task.tools))
            if feeding or source is None or source is tool or any(r.kind == kind for r in self.catalogue):
                continue
            if all(seen.handle(kind, s.record_id or "") for s in selectors(param, given)):
                continue
            if self._just_listed(source):
                continue
            # A full listing is always worth refreshing. A search would replace the one that the user means.
            if not source.params or not any(entry.kind == kind for entry in seen.entries):
                added.append(Step(tool=source.name, purpose="feed"))
        return added

    def unsearched(self, tool: Tool, step: Step, planned: Sequence[Step]) -> str:
        """A filter on records that nothing has searched for would be reported as matching none."""
        if not (tool.writes and self.edition.assistant.by_name[self.task.intent].prose):
            return ""
        ran = {*self.memory.last, *(each.tool for each in (*self.task.steps, *planned))}
        for _, param, given in tool.slots(step.args):
            if not (given and (record := param.record)):
                continue
            reads = (name for name in self.task.tools if self._reads(name, record.kind))
            searches = [name for name in reads if self.edition.tools[name].params]
            filters = [each for each in selectors(param, given) if each.where]
            if not (filters and searches and ran.isdisjoint(searches)):
                continue
            known = [each for each in self.catalogue if each.kind == record.kind]
            known += [each for _, each in self.memory.seen.load({record.kind: record})]
            if not all(each.filter(known) for each in filters):
                return f"no {record.kind} has been searched for yet, so run {' or '.join(searches)} first"
        return ""

    def _reads(self, name: str, kind: str) -> bool:
        tool = self.edition.tools[name]
        return kind in tool.yields and not tool.writes

    def _just_listed(self, source: Tool) -> bool:
        """Whether the task has read this listing, and written nothing since."""
        ran = [s for s in self.task.steps if s.tool == source.name or self.edition.writes(s.tool)]
        return bool(ran and ran[-1].tool == source.name and not source.params and ran[-1].found)
