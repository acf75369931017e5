"""Crash trials of previews, conditions and nested parameters, on the tests' ferry desk and SQLite.

A trial is one conversation whose process gets SIGKILL at a seeded commit, checkpoint or effect. A new process
then sends every message again under the same ids. In half of the trials, a fare has risen meanwhile.
"""

import argparse
import gc
import json
import multiprocessing
import random
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from decimal import Decimal
from multiprocessing.connection import Connection
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from handrail import Chat, Reply, ScriptedModel, Settings
from handrail.graphs.runtime import blocking
from handrail.tools.dispatch import ledger
from handrail.tools.embedder import default_embedder

from tests.support import depot, ferry
from tests.support.talk import Talk, plan

from .probe import Probe

ASK = "Add Mina and Joon, $12.50 on Visa and $7.25 on Amex. Upgrade Jeju if it is under $70"
BORN = "1992-06-02"
LIMIT, FARE = 70, 120
ADDED = "add Mina 1990-05-01, Joon 1992-06-02 on visa 12.50, amex 7.25"
NESTED = [
    *("travellers.0.name=Mina", "travellers.0.born=1990-05-01", "travellers.1.name=Joon"),
    *("payments.0.card=Visa", "payments.0.amount=12.50", "payments.1.card=Amex", "payments.1.amount=7.25"),
]
UPGRADE = {"tool": "upgrade", "with": ["crossing=Jeju"]}
UNDER = {"tool": "only-if", "with": [f"upgrade.total<{LIMIT}"]}
ADD = {"tool": "add_travellers", "with": [*NESTED, f"travellers.1.born={BORN}"]}
TALKS = {
    "preview": [UPGRADE],
    "condition": [UNDER, UPGRADE],
    "field_by_field": [{"tool": "add_travellers", "with": NESTED}],
    "together": [ADD, UNDER, UPGRADE],
}
BROKEN_PROMISES = (
    *("duplicate_effects", "unconfirmed_effects", "stale_prices", "broken_conditions", "altered_arguments"),
    *("lost_writes", "false_receipts", "unknowns_with_no_ticket", "stuck_threads"),
)
MOST_MESSAGES = 5
PATIENCE_SECONDS = 120
_FORKS = multiprocessing.get_context("fork")


@dataclass(frozen=True)
class Trial:
    user: str
    talk: str
    kills: tuple[int, ...] = ()
    """For each process in turn, the point at which it dies."""
    later_fare: int = FARE
    recovers: bool = False
    """Whether a new process runs recovery before the customer writes again."""


@dataclass(frozen=True)
class Effects:
    """Stands for the ferry's list of effects, in a file that outlasts the process."""

    file: Path
    probe: Probe

    def append(self, effect: tuple[Any, ...]) -> None:
        if effect[0] == "add":
            people = ", ".join(f"{each.name} {each.born}" for each in effect[1])
            what = f"add {people} on {', '.join(f'{card} {amount:.2f}' for card, amount in effect[2])}"
        else:
            what = f"upgrade {effect[2]} of {ferry.FARES['Jeju']}"
        self.probe.point("before an effect")
        with self.file.open("a") as file:
            file.write(f"{what}\n")
        self.probe.point("after an effect")


def converse(home: Path, trial: Trial, life: int, line: Connection, with_ledger: bool) -> None:
    """The whole conversation, as the trial's first, second or third process holds it."""
    if not with_ledger:
        ledger.claim = ledger.find = lambda *_, **__: None
        ledger.attempts = lambda *_: []
        ledger.move = lambda *_: True
    ferry.FARES["Jeju"] = str(trial.later_fare if life else FARE)
    points = SimpleNamespace(passed=0, stop_at=[*trial.kills, 0][life])
    model = ScriptedModel(*[plan(*TALKS[trial.talk])] * MOST_MESSAGES)
    with Chat(ferry.ferry, model=model, settings=Settings(home=home)) as chat:
        talk, replies = Talk(chat, trial.user, depot.CUSTOMER), list[Reply]()
        talk.thread_id, probe = trial.user, Probe(points, line)
        depot.world.effects = Effects(home / trial.user, probe)  # pyright: ignore
        probe.install()
        if life and trial.recovers:
            blocking.wait(chat.recover())
        text = ASK
        while text and len(replies) < MOST_MESSAGES:
            replies.append(reply := talk(text, message_id=f"m{len(replies)}"))
            text = reply.question_id and ("yes" if reply.status == "needs_confirmation" else BORN)
        line.send({"replies": replies, "tickets": len(talk.tickets()), "points": points.passed})


def hold(home: Path, trial: Trial, counts: Counter[str], with_ledger: bool = True) -> dict[str, Any]:
    """Run processes until one reaches the conversation's end, and return what it saw."""
    (home / trial.user).touch()
    for life in range(len(trial.kills) + 1):
        line, theirs = _FORKS.Pipe()
        process = _FORKS.Process(target=converse, args=(home, trial, life, theirs, with_ledger))
        process.start()
        theirs.close()
        try:
            heard = line.recv() if line.poll(PATIENCE_SECONDS) else None
        except EOFError:
            heard = None
        process.kill()
        process.join()
        if not isinstance(heard, tuple):
            return heard or {"replies": [], "tickets": 0}
        counts["kills"] += 1
        counts[f"kills {heard[1]}"] += 1
    raise AssertionError("The last process is never stopped.")


def judge(trial: Trial, effects: list[str], replies: list[Reply], tickets: int) -> Counter[str]:
    asked = [reply.text for reply in replies if reply.status == "needs_confirmation"]
    actions = [action for reply in replies for action in reply.actions]
    unknown = sum(action.outcome == "unknown" for action in actions)
    found = Counter(effects=len(effects), unknown=unknown, unknowns_with_no_ticket=unknown * (not tickets))
    found["stuck_threads"] += not replies or bool(replies[-1].question_id)
    found["asked_again_at_a_new_price"] += len(asked) > 1
    conditional = UNDER in TALKS[trial.talk]
    for tool in (step["tool"] for step in TALKS[trial.talk] if step is not UNDER):
        done = [effect for effect in effects if tool.startswith(effect.split()[0])]
        told = [action.reason or action.outcome for action in actions if action.tool == tool]
        outcomes = {action.outcome for action in actions if action.tool == tool}
        found["duplicate_effects"] += len(done) > 1
        found["false_receipts"] += "unknown" not in outcomes and ("ok" in outcomes) != bool(done)
        stopped = "condition" in told and trial.later_fare >= 2 * LIMIT
        found["stopped_by_the_condition"] += stopped
        found["lost_writes"] += not (done or stopped or (unknown and told))
    for effect in effects:
        if effect.startswith("add"):
            found["altered_arguments"] += effect != ADDED
            found["unconfirmed_effects"] += not any("Joon" in text and "7.25" in text for text in asked)
        else:
            price, fare = map(Decimal, effect.split()[1::2])
            found["unconfirmed_effects"] += not any(f"Upgrade Jeju for ${price}?" in text for text in asked)
            found["stale_prices"] += price != fare / 2
            found["broken_conditions"] += conditional and price >= LIMIT
    return found


def run(trials: int, seed: int, with_ledger: bool) -> dict[str, Any]:
    counts, failures = Counter(dict.fromkeys(BROKEN_PROMISES, 0)), list[str]()
    with tempfile.TemporaryDirectory(prefix="handrail-crashes-") as folder:
        home = Path(folder)
        _warm(home)
        lengths = {talk: hold(home, Trial(talk, talk), Counter())["points"] for talk in TALKS}
        for number in range(trials):
            rng = random.Random(f"{seed}/{number}")
            talk = rng.choice(list(TALKS))
            # Most kills come in the second half, where the yes is.
            first = rng.randint(rng.choice((1, lengths[talk] // 2, lengths[talk] // 2)), lengths[talk])
            kills = (first, *[rng.randint(1, lengths[talk] // 2)] * (rng.random() < 0.15))
            trial = Trial(
                f"user-{number}", talk, kills, rng.choice((FARE, FARE, 130, 200)), rng.random() < 0.5
            )
            end = hold(home, trial, counts, with_ledger)
            found = judge(trial, (home / trial.user).read_text().splitlines(), end["replies"], end["tickets"])
            counts.update(found)
            if broken := [name for name in BROKEN_PROMISES if found[name]]:
                failures.append(f"{trial}: {broken} {[reply.text for reply in end['replies']]}")
            print(f"{number + 1} of {trials}", dict(+counts), *failures[-1:] * bool(broken), file=sys.stderr)
    return {"trials": trials, **dict(sorted(counts.items())), "failures": failures[:20]}


def _warm(home: Path) -> None:
    """Make the tables, and load in this process all that every fork would."""
    model = ScriptedModel(*(plan(*steps) for steps in TALKS.values()))
    with Chat(ferry.ferry, model=model, settings=Settings(home=home)) as chat:
        for name in TALKS:
            talk = Talk(chat, f"warm-{name}", depot.CUSTOMER)
            if talk(ASK).status == "needs_input":
                talk(BORN)
            talk("yes")
    # A fork has none of these threads, so it must start its own.
    blocking._loop.cache_clear()
    for pool in (each for each in gc.get_objects() if type(each) is ThreadPoolExecutor):
        pool.shutdown()
        pool.__init__(pool._max_workers, pool._thread_name_prefix)
    default_embedder()._loaded = None
    gc.collect()
    gc.freeze()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--without-ledger", action="store_true", help="a control, which must find duplicates")
    args = parser.parse_args()
    print(json.dumps(run(args.trials, args.seed, not args.without_ledger), indent=1))


if __name__ == "__main__":
    main()
