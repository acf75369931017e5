"""The desk and the replay page in a real Chromium, with what a customer sees of them."""

import re
from importlib import import_module

import pytest
import yaml
from playwright.sync_api import expect

from tests.app.web.acts import (
    MARKUP,
    PHONE,
    agree,
    control,
    fits,
    is_text,
    replies,
    say,
    tap,
    write,
)
from tests.support.people import Customer, Operator
from tests.support.pharmacy import sent


@pytest.fixture
def desk(visit, service):
    return lambda ticket="", **options: visit(
        f"/desk#ticket={ticket}&operator={service.token('kim', 'operator')}", **options
    )


@pytest.fixture
def replay(visit, service):
    return lambda thread, **options: visit(
        f"/replay#thread={thread}&token={service.token('tester', 'tester')}", **options
    )


def test_a_lost_resend_goes_through_the_desk_and_back_to_the_assistant(visit, service, gateway):
    tokens = (
        f"token={service.token('demo', 'customer', 'tester')}&operator={service.token('kim', 'operator')}"
    )
    patient = visit(f"/#assistant=care&{tokens}")
    expect(say(patient, "Resend my metformin prescription")).to_contain_text("Please confirm")
    expect(tap(patient, "Yes")).to_contain_text("Outcome unknown")
    expect(patient.locator(".banner")).to_contain_text("waiting for our staff")

    operator = patient.context.new_page()
    operator.goto("/desk")  # signed in by the other tab
    operator.get_by_role("link", name=re.compile("Kim Minji.*result was lost")).click()
    expect(operator.get_by_role("log")).to_contain_text("Resend my metformin prescription")
    expect(operator.locator(".not_done li")).to_have_count(1)
    expect(control(operator, "It happened")).to_be_disabled()
    control(operator, "Claim").click()
    expect(control(operator, "Hand back")).to_be_disabled()
    write(operator, "Did a text message reach you?")
    expect(patient.locator(".message.operator")).to_contain_text("Did a text message reach you?")
    expect(patient.locator(".banner")).to_contain_text("talking with a member of our staff")
    write(patient, "Yes, it came just now")
    expect(operator.get_by_role("log")).to_contain_text("Yes, it came just now")
    agree(operator, "It happened")
    expect(patient.get_by_role("log")).to_contain_text("this did go through")
    control(operator, "Hand back").click()
    expect(patient.get_by_role("log")).to_contain_text("handed you back")

    expect(patient.locator(".banner")).to_be_empty()
    assert replies(patient).count() == 2
    expect(say(patient, "Show my prescriptions")).to_contain_text("Amlodipine")
    assert len(gateway.posts) == 2  # one SMS and one push


def test_peoples_text_stays_text_on_every_page_and_each_fits_a_phone(chat, desk, replay, service, user):
    customer = Customer(service, user)
    customer.say(f"{MARKUP} {'w' * 200}")
    ticket = customer.ask_for_a_person()

    operator = desk(ticket, **PHONE)
    control(operator, "Claim").click()
    expect(control(operator, "Hand back")).to_be_visible()
    fits(operator)
    control(operator, "Conversation").click()
    write(operator, MARKUP)
    is_text(operator.locator(".message.user").first)
    fits(operator)
    operator.get_by_role("link", name="Back to the tickets").click()
    expect(operator.get_by_role("link", name=user)).to_be_visible()

    page = chat("assistant=grocery", "customer", "tester", "operator", **PHONE)
    say(page, "Bulgogi for 3")
    fits(page)
    control(page, "Conversations").click()
    page.get_by_role("navigation", name="Conversations").get_by_role("link", name=MARKUP).click()
    is_text(page.locator(".message.operator"))
    fits(page)

    tester = replay(customer.id, **PHONE)
    is_text(tester.locator(".asked").first)
    fits(tester)


def test_an_emergency_stands_out_and_heads_the_queue(chat, desk, service, user):
    Customer(service, f"before-{user}").ask_for_a_person()
    operator, page = desk(), chat("assistant=care")
    say(page, "I have crushing chest pain and I can't breathe")
    expect(page.get_by_role("region", name="Get help now")).to_contain_text("119")
    expect(page.locator("[aria-live=assertive]")).to_contain_text("119")
    expect(operator.locator("a.ticket").first).to_contain_text(re.compile(f"^{user}.*chest pain.*Urgent"))


@pytest.mark.parametrize(("decision", "effect"), [("Approve", ["Oxycodone"]), ("Decline", [])])
def test_an_operator_decides_on_a_write_and_closes(desk, service, user, decision, effect):
    page = desk(Customer(service, user).resend("oxycodone")["ticket_id"])
    expect(page.locator(".write")).to_contain_text("Resend Oxycodone?")
    control(page, "Claim").click()
    control(page, "Approve").click()
    page.keyboard.press("Enter")  # on Cancel
    agree(page, decision)
    control(page, "Close ticket").click()
    expect(page.get_by_placeholder("This ticket is closed")).to_be_disabled()
    assert sent(user) == effect
    control(page, "Closed").click()
    expect(page.get_by_role("link", name=user)).to_contain_text("Closed")


def test_another_teams_write_links_to_its_ticket_and_does_not_block_closing(desk, service, user):
    customer = Customer(service, user)
    general, approval = customer.ask_for_a_person(), customer.resend("oxycodone")["ticket_id"]
    page = desk(general)
    control(page, "Claim").click()
    expect(control(page, "Close ticket")).to_be_enabled()
    expect(control(page, "Approve")).to_have_count(0)
    page.get_by_role("link", name=f"This is decided on ticket {approval}.").click()
    control(page, "Claim").click()
    expect(control(page, "Approve")).to_be_enabled()
    expect(control(page, "Close ticket")).to_be_disabled()


def test_a_colleagues_claim_shows_at_once(desk, service, user):
    page = desk(ticket := Customer(service, user).ask_for_a_person())
    expect(control(page, "Claim")).to_be_visible()
    Operator(service, ticket, "lee").claim()
    expect(page.get_by_placeholder("lee has this ticket")).to_be_disabled()
    expect(control(page, "Claim")).to_have_count(0)


def test_a_thread_is_replayed_forked_and_exported(replay, service, user, monkeypatch):
    (customer := Customer(service, user)).resend()
    page = replay(customer.id)
    expect(page.get_by_role("heading", name="Identical")).to_be_visible()
    expect(page.locator(".asked")).to_have_text(["Resend my lisinopril", "yes"])
    page.locator(".checkpoints > li", has_text="execute → ask_user").get_by_role("button").click()
    page.get_by_label("Inject a fault into").select_option("resend")
    control(page, "Run the fork").click()
    expect(page.get_by_role("article", name="Original")).to_contain_text("Lisinopril was sent.")
    page.reload()
    expect(page.get_by_role("article", name="Fork")).to_contain_text("Outcome unknown")
    assert sent(user) == ["Lisinopril"]
    control(page, "Export this fork").click()
    expect(page.get_by_role("heading", name="The scenario passes")).to_be_visible()
    with page.expect_download() as download:
        control(page, "Download").click()
    asked, confirmed = yaml.safe_load(download.value.path().read_bytes())["messages"]
    assert asked["say"].startswith("Resend my ") and "lisinopril" not in str(asked).lower()
    assert confirmed["expect"]["writes"][0]["outcome"] == "unknown"
    control(page, "Close").click()

    monkeypatch.setattr(import_module("handrail.graphs.nodes.ask_user"), "yes_or_no", lambda *_, **__: False)
    control(page, "Replay").click()
    expect(page.get_by_role("heading", name="First difference, at message 2")).to_be_visible()
    page.get_by_label("Thread id").fill("no such/thread")
    page.get_by_label("Thread id").press("Enter")
    expect(page.get_by_text("No thread has that id")).to_be_visible()
