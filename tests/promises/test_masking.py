"""Private numbers stay out of storage and prompts, and masking never changes what a tool receives."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Annotated

import pytest
from handrail import Assistant, Intent, Offer, Record, tool
from handrail.app.replay import replay
from handrail.graphs.reading import mask
from handrail.tools.masking import Vault
from pydantic import AfterValidator, BaseModel, Field, PlainSerializer, field_validator

from tests.support import depot
from tests.support.talk import labels, outcomes, plan, without_ids

ASK = "Send me the return label"
CARD = "4111 1111 1111 1111"
WRITE = {"scopes": ["send"], "effect": "write", "sensitivity": "personal"}


class Voucher(Record):
    code: str


def vouchers(world, code):
    @tool(scopes=["read"], effect="read", sensitivity="personal")
    def list_vouchers() -> list[Voucher]:
        """List vouchers."""
        return [Voucher(id="v", code=code)]

    @tool(**WRITE, confirm="Redeem {{ voucher.code }}?", receipt="Redeemed …{{ result.code[-4:] }}.")
    def redeem(voucher: Voucher) -> Voucher:
        """Redeem a voucher."""
        world.effects.append(voucher.code)
        return voucher

    @tool(**WRITE, confirm="Use {{ code }}?", receipt="Used.")
    def use(code: str) -> None:
        """Use a code."""
        world.effects.append(code)

    redeem.check(lambda voucher: voucher.code == code)
    redeem.ensure(lambda result: result.code == code)
    return depot.assistant(list_vouchers, redeem, use)


def stored(talk, model):
    return repr([talk.audit(), talk.checkpoints(), model.requests])


@pytest.mark.parametrize(
    "code",
    ["9400 1118 9922 3197 4284 90", "1234-5678-9012-3456", "8801043014809", "２０２７０１０２１２３４５６"],
)
def test_a_long_number_in_a_record_is_shown_and_passed_on_whole(start, model, world, code):
    talk = start(vouchers(world, code), model=model)
    model.add(plan({"tool": "redeem", "voucher": None}))
    assert talk(ASK).text == f"Redeem {code}?"
    assert (outcomes(talk("yes")), world.effects) == ([("redeem", "ok")], [code])


def test_a_card_number_in_a_record_reaches_only_the_tool(start, model, world):
    assistant = vouchers(world, CARD)
    talk = start(assistant, model=model)
    model.add(plan({"tool": "list_vouchers"}, then="replan"), plan({"tool": "redeem", "voucher": "#1"}))
    asked, done = talk(ASK), talk("yes")
    assert (asked.text, done.text, world.effects) == ("Redeem •••• 1111?", "Redeemed …1111.", [CARD])
    assert "4111" not in without_ids(stored(talk, model) + repr([asked, done]))
    assert "[card-number]" in repr(model.requests) and "card-number" not in repr([asked, done])
    assert replay(talk.thread_id, assistant, store=talk.chat.store).identical


def test_an_offer_that_holds_a_card_number_shows_its_last_digits_and_passes_it_on(start, model, world):
    assistant = vouchers(world, CARD)
    listing, _, use = assistant.intents[0].tools
    listing.offers(lambda result: [Offer(f"Use {result[0].code}", [use.step(code=result[0].code)])])
    talk = start(assistant, model=model)
    model.add(plan({"tool": "list_vouchers"}))
    assert labels(talk(ASK)) == ["Use •••• 1111"]
    talk("1"), talk("yes")
    assert world.effects == [CARD] and CARD not in stored(talk, model)


@pytest.mark.parametrize("code", [CARD, "1234-5678-9012-3456", "help@example.com"])
def test_a_placeholder_that_a_model_copies_from_a_record_is_undone(start, model, world, code):
    talk = start(vouchers(world, code), model=model)
    model.add(plan({"tool": "list_vouchers"}, then="replan"), plan({"tool": "use", "code": mask(code).text}))
    talk(ASK), talk("yes")
    assert world.effects == [code]


@pytest.mark.parametrize("code", [CARD, "1234-5678-9012-3456", "900101-1234567", "me@example.com"])
def test_a_typed_value_that_was_masked_is_asked_for_by_itself(start, model, world, code):
    talk = start(vouchers(world, "none"), model=model)
    model.add(plan({"tool": "use", "code": mask(code).text}))
    assert "send it by itself" in talk(f"{ASK} with {code}").text
    assert talk(code).status == "needs_confirmation"
    assert (outcomes(talk("yes")), world.effects) == ([("use", "ok")], [code])
    assert "@" in code or code not in stored(talk, model)


@pytest.mark.parametrize("tidy", [str.upper, lambda text: "".join(filter(str.isdigit, text))])
def test_a_fields_own_validator_does_not_spoil_its_number(start, model, world, tidy):
    class Card(Record):
        number: Annotated[str, AfterValidator(tidy)]

    @tool(scopes=["read"], effect="read", sensitivity="personal")
    def list_cards() -> list[Card]:
        """List cards."""
        return [Card(id="c", number=CARD)]

    @tool(**WRITE, confirm="Freeze {{ card }}?", receipt="Frozen.")
    def freeze(card: Card) -> None:
        """Freeze a card."""
        world.effects.append(card.number)

    talk = start(depot.assistant(list_cards, freeze), model=model)
    model.add(plan({"tool": "list_cards"}, then="replan"), plan({"tool": "freeze", "card": "#1"}))
    talk(ASK), talk("yes")
    assert world.effects == [tidy(CARD)] and "4111" not in without_ids(repr(model.requests))


def digits(text):
    return "".join(filter(str.isdigit, text))


NUMBERS = {
    "validator": Annotated[str, AfterValidator(digits)],
    "pattern": Annotated[str, Field(pattern=r"^[\d -]{16,19}$"), AfterValidator(digits)],
    "serializer": Annotated[str, AfterValidator(digits), PlainSerializer(lambda n: f"{int(n[:8])} {n[8:]}")],
}


def leaks(talk, model, number):
    return number[:8] in stored(talk, model).replace(" ", "").replace("-", "")


@pytest.mark.parametrize("kind", NUMBERS)
def test_a_number_that_its_type_rewrites_or_checks_is_still_stored_sealed(start, model, world, kind):
    number = NUMBERS[kind]

    @dataclass
    class Spare:
        code: number

    class Card(Record):
        code: number
        spares: list[Spare]
        rate: Decimal

        @field_validator("code")
        @classmethod
        def long_enough(cls, code):
            assert len(code) == 16
            return code

    class Terms(BaseModel):
        charged: number

    card = Card(id="c", code=CARD, spares=[{"code": CARD}], rate=Decimal("0.5555555555554444"))

    @tool(scopes=["read"], effect="read", sensitivity="personal")
    def list_cards() -> list[Card]:
        """List cards."""
        return [card]

    @tool(**WRITE, confirm="{{ card.code }} at {{ card.rate }}?", receipt="Froze {{ result.code }}.")
    def freeze(card: Card) -> Card:
        """Freeze a card."""
        world.effects.append(card)
        return card

    @freeze.preview
    def terms(card: Card) -> Terms:
        return Terms(charged=card.code)

    freeze.check(lambda: {"card": card})
    freeze.rule("card")(lambda record: record.id == "c")
    assistant = depot.assistant(list_cards, freeze)
    talk = start(assistant, model=model)
    model.add(plan({"tool": "list_cards"}, then="replan"), plan({"tool": "freeze", "card": "#1"}))
    asked, done = talk(ASK), talk("yes")
    assert asked.text == "•••• 1111 at 0.5555555555554444? (charged: •••• 1111)"
    assert (done.text, world.effects) == ("Froze •••• 1111.", [card])
    assert not leaks(talk, model, digits(CARD)) and "card-number" not in repr([asked, done])
    assert replay(talk.thread_id, assistant, store=talk.chat.store).identical


@pytest.mark.parametrize(
    ("kind", "code"), [*((kind, CARD) for kind in NUMBERS), ("pattern", "1234-5678-9012-3456")]
)
def test_a_parameters_own_validator_gets_the_typed_number_and_it_stays_sealed(
    start, model, world, kind, code
):
    @tool(**WRITE, confirm="Use {{ code }}?", receipt="Used {{ result }}.")
    def use(code: NUMBERS[kind]) -> str:
        """Use a code."""
        world.effects.append(code)
        return code

    use.check(lambda code: {"code": code})
    talk = start(depot.assistant(use), model=model)
    model.add(plan({"tool": "use", "code": None}))
    talk(ASK)
    assert talk(code).text.endswith(f"Use •••• {code[-4:]}?")
    assert (talk("yes").text, world.effects) == (f"Used •••• {code[-4:]}.", [digits(code)])
    assert not leaks(talk, model, digits(code))


def test_a_sealed_number_that_its_parameter_rejects_is_refused_before_any_question(start, model, world):
    @tool(**WRITE, confirm="Use {{ code }}?", receipt="Used.")
    def use(code: Annotated[str, Field(pattern="^5")]) -> None:
        """Use a code."""
        world.effects.append(code)

    talk = start(depot.assistant(use), model=model)
    model.add(plan({"tool": "use", "code": None}))
    talk(ASK)
    reply = talk(CARD)
    assert (reply.status, reply.ticket_id, world.effects) == ("refused", None, [])


@pytest.mark.parametrize(
    "number", [4111111111111111, 4111111111111111.0, Decimal(4111111111111111), 9001011234567]
)
def test_a_private_number_that_is_no_text_is_sealed_too(start, model, world, number):
    kind = type(number)

    class Card(Record):
        number: kind

    cards = [Card(id="c", number=number), Card(id="d", number=7)]

    @tool(scopes=["read"], effect="read", sensitivity="personal")
    def list_cards() -> list[Card]:
        """List cards."""
        return cards

    @tool(**WRITE, confirm="Freeze {{ card }}?", receipt="Froze {{ result }}.")
    def freeze(card: Card) -> kind:
        """Freeze a card."""
        world.effects.append(card.number)
        return card.number

    assistant, shown = depot.assistant(list_cards, freeze), "•••• ****" if number < 10**13 else "•••• 1111"
    talk = start(assistant, model=model)
    model.add(plan({"tool": "list_cards"}, then="replan"), plan({"tool": "freeze", "card": "#1"}))
    asked, done = talk(ASK), talk("yes")
    assert (asked.text, done.text) == (f"Freeze {shown}?", f"Froze {shown}.")
    assert [(type(each), each) for each in world.effects] == [(kind, number)]
    assert str(number)[:4] not in without_ids(stored(talk, model) + repr([asked, done]))
    assert replay(talk.thread_id, assistant, store=talk.chat.store).identical


@pytest.mark.parametrize("ending", ["number % 10000", "(number | string)[-4:]", "(number | upper)[-4:]"])
def test_a_card_number_that_is_typed_for_an_integer_reaches_the_tool(start, model, world, ending):
    @tool(**WRITE, confirm=f"Use …{{{{ {ending} }}}}?", receipt="Used {{ number | upper }}.")
    def use(number: int) -> None:
        """Use a card."""
        world.effects.append(number)

    talk = start(depot.assistant(use), model=model)
    model.add(plan({"tool": "use", "number": None}))
    talk(ASK)
    assert talk(CARD).text == "Use …1111?"
    assert (talk("yes").text, world.effects) == ("Used •••• 1111.", [int(digits(CARD))])
    assert "4111" not in without_ids(stored(talk, model))


def test_prose_that_names_a_sealed_field_shows_its_last_digits(start, model, world):
    listing = vouchers(world, CARD).intents[0].tools[0]
    intent = Intent("codes", "Vouchers.", [listing], [ASK], prose=True)
    model.add(plan({"tool": "list_vouchers"}, then="replan"), plan(say="Do you mean {#1.code}?"))
    assert start(Assistant("shop", "a shop", [intent]), model=model)(ASK).text == "Do you mean •••• 1111?"


def test_an_account_that_only_looks_like_a_card_is_shown_whole(start, tmp_path):
    iban = "DE89 4111 1111 1111 1111 00"
    assert Vault(b"key").seal(iban) == iban
    (page := tmp_path / "pay.md").write_text(f"# Bank transfer\n\nPay by bank transfer to account {CARD}.")
    assert CARD in repr(start(replace(depot.depot, documents=page))("Can I pay by bank transfer?").cards)


def test_a_labelled_code_reaches_no_model_store_or_tool(start, model, world):
    talk = start(vouchers(world, "a"), model=model)
    model.add(plan({"tool": "use", "code": "[passport-number]"}))
    assert talk(f"{ASK}, passport M7654321Z, CVV: 7-3-7").status == "needs_input"
    assert "M7654321Z" not in stored(talk, model) and "CVV: 7" not in stored(talk, model)
    assert world.effects == []
