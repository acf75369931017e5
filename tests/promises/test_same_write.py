"""A write in doubt is not repeated, however its arguments are put and whatever it commits."""

from datetime import datetime
from decimal import Decimal

import pytest
import sqlalchemy as sa
from handrail import Refused, tool
from handrail.tools import Composed
from handrail.tools.digest import digest
from handrail.tools.dispatch.sameness import essence

from tests.support import depot
from tests.support.talk import outcomes, plan

ASK = "Send me the return label at 21 Elm St for 5 or 6, at 15:00Z or 10:00-05:00"
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal", "receipt": "Sent."}
FIRST = {"street": "21 Elm St", "amount": "5", "at": "2027-01-08T15:00:00Z", "note": "broken lid"}


@pytest.fixture
def send(start, model, world):
    def begin(*, fails=False, approved=False):
        @tool(**WRITE, confirm="{{ street }}, {{ amount }}, {{ at }}, {{ note }}?")
        def collect(street: str, amount: Decimal, at: datetime, note: Composed) -> None:
            """Collect a parcel."""
            world.effects.append(note)
            if fails:
                raise TimeoutError

        collect.approval(lambda: approved)
        talk = start(depot.assistant(collect), model=model)

        def ask(**changes):
            model.add(plan({"tool": "collect", **FIRST, **changes}))
            return talk(ASK)

        ask()
        talk("yes")
        return ask, talk

    return begin


@pytest.mark.parametrize(
    "change",
    [
        {"note": "damaged top"},
        {"street": "21 ELM st"},
        {"amount": "5.00"},
        {"at": "2027-01-08T10:00:00-05:00"},
    ],
    ids=str,
)
@pytest.mark.parametrize(("state", "reason"), [("fails", "unsettled"), ("approved", "already_awaiting")])
def test_an_open_write_is_known_however_it_is_put(send, change, state, reason):
    ask, _ = send(**{state: True})
    assert [action.reason for action in ask(**change).actions] == [reason]


def test_another_write_is_not_held_up_by_one_in_doubt(send):
    ask, _ = send(fails=True)
    assert ask(amount="6").status == "needs_confirmation"


def test_new_words_after_a_write_that_is_done_make_a_new_request(send, world):
    ask, talk = send()
    ask(note="also the box")
    assert outcomes(talk("yes")) == [("collect", "ok")] and world.effects == ["broken lid", "also the box"]


@pytest.mark.parametrize(
    ("error", "outcome", "rows"),
    [(None, "ok", 1), (Refused("Sold out."), "refused", 0), (OSError(), "unknown", 0)],
)
def test_a_tool_that_commits_by_itself_takes_effect_with_its_ledger_entry(start, model, error, outcome, rows):
    @tool(**WRITE | {"effect": "idempotent_write"}, confirm="Go?")
    def stamp(db: sa.Connection) -> None:
        """Stamp a parcel."""
        db.execute(sa.text("insert into stamps values (1)"))
        db.commit()
        if error:
            raise error

    talk = start(depot.assistant(stamp), model=model)
    with talk.chat.store.db.write() as db:
        db.execute(sa.text("create table stamps (n int)"))
    model.add(plan({"tool": "stamp"}))
    talk(ASK)
    assert outcomes(talk("yes")) == [("stamp", outcome)]
    with talk.chat.store.db.read() as db:
        assert db.scalar(sa.text("select count(*) from stamps")) == rows


def test_a_whole_number_is_the_same_with_a_decimal_point_at_any_depth():
    @tool(scopes=["send"], effect="write", sensitivity="personal", confirm="{{ sizes }}?", receipt="Done.")
    def cut(sizes: list[int | float]) -> None:
        """Cut lengths."""

    assert essence(cut, {"sizes": [2.0, 3]}) == essence(cut, {"sizes": [3.0, 2]})
    assert digest(essence(cut, {"sizes": [2.0]})) == digest(essence(cut, {"sizes": [2]}))
