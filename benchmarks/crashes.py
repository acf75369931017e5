"""Crash trials: the care assistant's HTTP service, broken part-way through conversations that write.

A trial is one conversation and one fault: SIGKILL, a PostgreSQL restart, a failing audit store, or a model or
receiver that stalls. The trials are shared among four sites: SQLite with one worker and PostgreSQL with two,
each with a receiver that honours idempotency keys and with one that does not. With --fhir the records are on
a FHIR server, which takes transactions at two of the sites.
"""

import argparse
import json
import os
import sys
import time
from collections import Counter
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import httpx2
from handrail.app.audit.chain import verify

from .crash.customer import PATIENCE_SECONDS, Customer
from .crash.judge import BROKEN_PROMISES, effects_of, judge
from .crash.site import Site
from .crash.trial import FAULTS, Trial, draw

SITES = [(postgres, keys) for keys in (False, True) for postgres in (False, True)]

_lengths: dict[tuple[str | None, str, str | None], dict[str, int]] = {}


def run(work: Sequence[tuple[Site, Sequence[Trial]]]) -> dict[str, Any]:
    """Hold each site's trials, the sites side by side, and report on them all."""
    started = time.monotonic()
    with ThreadPoolExecutor(len(work)) as pool:
        ends = list(pool.map(lambda pair: _hold(*pair), work))
    verdicts = [verdict for _, found in ends for verdict in found]
    kills = [kill for site, _ in work for kill in site.kills]
    return {
        "trials": len(verdicts),
        **{name: sum(verdict["broken"].get(name, 0) for verdict in verdicts) for name in BROKEN_PROMISES},
        "audit_verifies": all(verified for verified, _ in ends),
        "effects": sum(verdict["effects"] for verdict in verdicts),
        "writes": dict(Counter(state for verdict in verdicts for state in verdict["writes"])),
        "faults": dict(sum((site.faults for site, _ in work), Counter())),
        "kills": {
            name: dict(Counter(kill[at] for kill in kills).most_common())
            for at, name in enumerate(("by_step", "by_last_node", "by_point"))
        },
        "seconds": round(time.monotonic() - started),
        "failures": [verdict for verdict in verdicts if verdict["broken"]][:20],
    }


def _hold(site: Site, trials: Sequence[Trial]) -> tuple[bool, list[dict[str, Any]]]:
    # No connection is reused, since its worker may be dead. Plain HTTP needs no certificates.
    limits = httpx2.Limits(max_keepalive_connections=0)
    with site, httpx2.Client(timeout=PATIENCE_SECONDS, limits=limits, verify=False, trust_env=False) as http:
        customers = []
        for trial in trials:
            customers.append(Customer(site, http, trial, _rehearse(site, http, trial)))
            customers[-1].talk()
            if len(customers) % 50 == 0:
                print(f"{len(customers)} of a site's {len(trials)} trials", file=sys.stderr)
        # Judged at the end, so that an effect which comes late still counts.
        return verify(site.store).ok, [_verdict(customer) for customer in customers]


def _rehearse(site: Site, http: httpx2.Client, trial: Trial) -> dict[str, int]:
    """How many points each step of such a conversation passes when nothing goes wrong."""
    if (kind := (site.fhir, trial.talk, trial.answer)) not in _lengths:
        customer = Customer(site, http, Trial(f"before-{trial.patient}", *kind[1:], fault=None), {})
        customer.talk()
        if any(judge(customer)[0].values()) or bool(effects_of(customer)) != (
            trial.answer not in ("no", None)
        ):
            raise RuntimeError(f"With no fault at all: {_verdict(customer)}\n{site.log.read_text()[-3000:]}")
        _lengths[kind] = customer.lengths
    return _lengths[kind]


def _verdict(customer: Customer) -> dict[str, Any]:
    counts, writes = judge(customer)
    return {
        "broken": {name: count for name, count in counts.items() if count},
        "trial": vars(customer.trial),
        "postgres": customer.site.on_postgres,
        "effects": effects_of(customer).total(),
        "writes": writes,
        "transcript": [f"{message['role']}: {message['text']}" for message in customer.transcript],
    }


def isolate() -> None:
    """Keep the workers from this machine's own settings, and to one thread of arithmetic each."""
    for name in [name for name in os.environ if name.startswith(("HANDRAIL_", "OPENAI_", "OTEL_"))]:
        if name != "HANDRAIL_EMBEDDER":
            del os.environ[name]
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1", LANGSMITH_TRACING="false")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trials", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--fault", choices=list(FAULTS), help="use only this one")
    parser.add_argument("--without-ledger", action="store_true", help="show that the trials can fail")
    parser.add_argument("--fhir", action="store_true", help="keep the records on the tests' FHIR server")
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args()
    if options.trials < 1:
        parser.error("--trials must be at least 1")
    isolate()
    sites = [site for site in SITES if site[0] or options.fault != "database_restart"][: options.trials]
    work, with_ledger = [], not options.without_ledger
    for at, (postgres, keys) in enumerate(sites):
        # A write that waits for approval is a row of the ledger, and a pair is judged by its rows.
        how = {"postgres": postgres, "only": options.fault, "approvals": with_ledger, "fhir": options.fhir}
        trials = [draw(options.seed, number, **how) for number in range(at, options.trials, len(sites))]
        fhir = ("transaction" if postgres == keys else "order") if options.fhir else None
        work.append((Site(postgres=postgres, keys=keys, with_ledger=with_ledger, fhir=fhir), trials))
    report = run(work)
    lines = (f"{name}: {value}" for name, value in report.items())
    print(json.dumps(report, indent=2) if options.json else "\n".join(lines))
    raise SystemExit(bool(report["failures"]) or not report["audit_verifies"])


if __name__ == "__main__":
    main()
