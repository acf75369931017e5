"""An answer that is more, or less, than a yes runs no write, even if the model plans the very same again."""

from pathlib import Path
from typing import Literal

import pytest
import yaml
from handrail import Money, ScriptedModel, tool

from tests.support import depot, ferry
from tests.support.talk import Talk, plan

ANSWERS = yaml.safe_load(Path(__file__).with_name("doubtful_answers.yaml").read_text("utf-8"))
Account = Literal["savings", "checking"]


@tool(
    scopes=["send"],
    effect="write",
    sensitivity="personal",
    confirm="Move ${{ amount }} from {{ source }} to {{ target }}?",
    receipt="Moved.",
)
def move_money(amount: Money, source: Account, target: Account) -> None:
    """Move money between accounts."""
    depot.world.effects.append(("move_money", amount))


THREE = [ferry.step("cancel", "Jeju"), ferry.step("upgrade", "Mokpo"), ferry.step("cancel", "Busan")]
ASKED = {
    "several": (ferry.ferry, THREE),
    "priced": (ferry.ferry, [ferry.step("upgrade", "Mokpo")]),
    "counted": (
        depot.assistant(depot.order_boxes),
        [{"tool": "order_boxes", "count": 3, "day": "2031-03-04"}],
    ),
    "directed": (
        depot.assistant(move_money),
        [{"tool": "move_money", "amount": 50, "source": "savings", "target": "checking"}],
    ),
}


def runs(chat, answer):
    talk, before = Talk(chat, f"user-{answer.encode().hex()[:100]}", depot.CUSTOMER), len(depot.world.effects)
    assert talk("I need a label" if answer.isascii() else "이것 좀 도와주세요").status == "needs_confirmation"
    talk(answer)
    return len(depot.world.effects) > before


@pytest.mark.parametrize("kind", ASKED)
def test_a_doubt_change_condition_or_question_runs_no_write(start, kind):
    assistant, steps = ASKED[kind]
    chat = start(assistant, model=ScriptedModel(*[plan(*steps)] * 400)).chat
    assert [answer for answer in ANSWERS[kind] if runs(chat, answer)] == []
    assert runs(chat, "Yes, I understand and accept all of that.")
