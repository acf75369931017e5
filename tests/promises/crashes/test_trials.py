import pytest

from benchmarks import crashes
from benchmarks.crash.judge import BROKEN_PROMISES
from benchmarks.crash.site import Site
from benchmarks.crash.trial import WORDY_YES, Trial, draw

# Together these land before, between and after the two sends that a yes brings about.
SWEEP = [Trial(f"sweep-{n}", share=n / 24, resends=n % 2 == 0) for n in range(6, 14)]


@pytest.fixture(autouse=True)
def one_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")


@pytest.mark.usefixtures("postgres")  # for its skip
def test_no_fault_breaks_a_promise():
    on_sqlite = [*SWEEP, Trial("approved", "approval", step="approval", share=0.4)]
    on_sqlite += [
        Trial(f"pair-{n}", "pair", answer, share=0.6) for n, answer in enumerate(("yes", WORDY_YES))
    ]
    on_postgres = [draw(3, n, postgres=True, only="kill") for n in range(5)] + [
        Trial("restarted", fault="database_restart", step="request", share=0.2),
        Trial("unaudited", fault="audit_failure", share=0.4),
        Trial("declined", answer="no"),
    ]
    report = crashes.run(
        [(Site(postgres=False, keys=False), on_sqlite), (Site(postgres=True, keys=True), on_postgres)]
    )
    assert {name: report[name] for name in BROKEN_PROMISES if report[name]} == {}, report["failures"]
    assert report["audit_verifies"]
    assert report["faults"].keys() == {"kill", "database_restart", "audit_failure"}
    assert report["faults"]["kill"] >= 15
    assert report["writes"]["ok"] and report["writes"]["unknown"]


def test_without_the_ledger_the_same_kills_send_twice():
    report = crashes.run([(Site(postgres=False, keys=False, with_ledger=False), SWEEP)])
    assert report["duplicate_effects"] > 0
