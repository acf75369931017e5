"""Running scenarios, each in a throwaway store and out of reach of the live settings."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from pathlib import Path

from langchain_core.embeddings import Embeddings

from ...graphs import Settings
from ...graphs.definition.assistant import Declaration
from ...graphs.runtime.blocking import wait
from ...tools.storage.store import Store
from ..assistants import BUNDLED, load_assistant, locate, remember
from ..replay.recordings import Player
from ..replay.stand_ins import Recorded, Staged, Variant, check_versions
from .playthrough import Playthrough, Run
from .scenario import Scenario, ScenarioError

# Where the embedder is has no bearing on live data.
_HARMLESS = "HANDRAIL_EMBEDDER"


class Runner(ExitStack):
    """Runs scenarios one at a time. It hides HANDRAIL_ settings from any whose code it runs or loads."""

    def __init__(
        self,
        assistant: Declaration | str | None = None,
        *,
        keep: Path | None = None,
        embedder: Embeddings | None = None,
    ) -> None:
        """`assistant` overrides each scenario's own. Under `keep`, each run's data is kept to replay."""
        super().__init__()
        self._assistant, self._keep, self._embedder = assistant, keep, embedder
        self._home = Settings.load().home
        self._scratch = self.enter_context(tempfile.TemporaryDirectory(prefix="handrail-"))
        self._templates: dict[tuple[object, ...], Path] = {}

    def run(self, scenario: Scenario, variant: Variant | None = None, *, url: str | None = None) -> Run:
        """With `url`, a throwaway PostgreSQL database stands in for SQLite."""
        variant = variant or Variant()
        if self._keep:
            self._keep.mkdir(mode=0o700, parents=True, exist_ok=True)
        home = Path(tempfile.mkdtemp(prefix="run-", dir=self._keep or self._scratch))
        try:
            runs_no_code = scenario.is_recorded and isinstance(self._assistant, Declaration)
            with nullcontext() if runs_no_code else _isolated(home):
                assistant = self._load(scenario)
                remember(assistant, home)
                shutil.copytree(self._template(scenario, assistant), home, dirs_exist_ok=True)
                with closing(Store(home, url)) as store:
                    if url:
                        _seed(scenario, assistant, store)
                    services = _services(scenario, assistant, store, variant, self._embedder)
                    run = wait(Playthrough(scenario, services, variant.names).play())
        except ValueError as error:
            raise ScenarioError(f"{scenario.file}, scenario {scenario.name!r}: {error}") from error
        finally:
            if not self._keep:
                shutil.rmtree(home)
        return run.model_copy(update={"home": str(home) if self._keep else None})

    def _load(self, scenario: Scenario) -> Declaration:
        """A file is run afresh each time, which resets any data that it keeps in memory."""
        if isinstance(self._assistant, Declaration):
            return self._assistant
        name = self._assistant or scenario.assistant
        if not self._assistant and name not in BUNDLED:
            name = str(scenario.file.parent / name) if ":" in name else locate(name, self._home)
        return load_assistant(name)

    def _template(self, scenario: Scenario, assistant: Declaration) -> Path:
        """A seeded store to copy, since seeding takes longer than most scenarios."""
        data = (scenario.clock, scenario.settings.get("timezone"), scenario.load and scenario.file)
        key = () if scenario.is_recorded else (assistant.name, scenario.load, *data)
        if key not in self._templates:
            home = Path(tempfile.mkdtemp(dir=self._scratch))
            with closing(Store(home)) as store:
                _seed(scenario, assistant, store)
            self._templates[key] = home
        return self._templates[key]


def _seed(scenario: Scenario, assistant: Declaration, store: Store) -> None:
    if scenario.is_recorded:
        return
    services = Staged(assistant, store)
    services.configure(scenario.clock, scenario.settings)
    services.prepare_data()
    if scenario.load:
        if assistant.data is None or assistant.data.load is None:
            raise ScenarioError(f"{assistant.name} has no data to load")
        assistant.data.load(store.db, scenario.file.parent / scenario.load)


def _services(
    scenario: Scenario, assistant: Declaration, store: Store, variant: Variant, embedder: Embeddings | None
) -> Staged:
    for message in scenario.messages:
        check_versions(assistant, {**message.versions, **variant.names})
    if scenario.is_recorded:
        player = Player([message.recorded or [] for message in scenario.messages], roams=True)
        return Recorded(assistant, store, player, variant.live_model, embedder)
    if any("model" in message.versions for message in scenario.messages):
        raise ScenarioError("only a recorded scenario may name its model; use --model")
    return Staged(assistant, store, variant.live_model, embedder)


@contextmanager
def _isolated(home: Path) -> Iterator[None]:
    """Tools read the notifier's address, and the like, from the environment. So they must not find it."""
    ours = [name for name in os.environ if name.upper().startswith("HANDRAIL_") and name != _HARMLESS]
    hidden = {name: os.environ.pop(name) for name in ours}
    os.environ["HANDRAIL_HOME"] = str(home)
    try:
        yield
    finally:
        del os.environ["HANDRAIL_HOME"]
        os.environ.update(hidden)
