"""An operator's day in a real Chromium, in both languages. Each screen must fit a desktop and a phone."""

from types import SimpleNamespace

import pytest
from handrail.app.assistants import load_assistant
from handrail.app.web import WORDS
from playwright.sync_api import expect

from tests.app.web.acts import MARKUP, PHONE, agree, control, fits_both, freeze, is_text, shoot, write
from tests.support.people import Customer, Operator
from tests.support.pharmacy import reception
from tests.support.receiver import receiver
from tests.support.server import Served

EMERGENCY = "I have crushing chest pain and cannot breathe"
SCREENS = {"en-desk": {}, "ko-phone": PHONE, "ko-desk": {}, "en-phone": PHONE}
crossed = pytest.mark.parametrize("day", ["ko-desk", "en-phone"], indirect=True)
straight = pytest.mark.parametrize("day", ["en-desk", "ko-phone"], indirect=True)


@pytest.fixture(scope="module")
def service(browser, tmp_path_factory):
    """Its gateway sends each SMS, and loses the answer to each push."""
    answers = {"sms": 204, "push": 504}
    with (
        receiver(lambda post: answers[post.body["channel"]]) as gateway,
        pytest.MonkeyPatch.context() as patch,
    ):
        patch.setenv("HANDRAIL_NOTIFY_URL", gateway.url)
        with Served([load_assistant("care"), reception], home=tmp_path_factory.mktemp("home")) as served:
            yield served


@pytest.fixture
def day(request, visit, service, unhurried):
    language, screen = request.param[:2], SCREENS[request.param]

    def words(name, /, **values):
        return WORDS[name][language].format(**values)

    def open_page(address):
        return visit(address, clock=True, locale=language, timezone_id="UTC", **screen)

    def show(page, tab):
        if screen:
            control(page, words(f"desk.{tab}")).click()

    token = service.token("kim", "operator", name="Park Hana")
    return SimpleNamespace(
        language=language,
        is_phone=bool(screen),
        words=words,
        show=show,
        open_page=open_page,
        desk=lambda ticket="": open_page(f"/desk#ticket={ticket}&operator={token}"),
        patient=lambda user: Customer(service, user, assistant="care"),
    )


def soon(page, locator, text):
    """The page's clock is hurried on, so that nobody waits for its next poll."""
    for _ in range(200):
        if locator.filter(has_text=text).count():
            return
        page.clock.fast_forward(5000)
        page.wait_for_timeout(100)
    expect(locator).to_contain_text(text)


def press(page, label):
    page.clock.fast_forward(1000)  # past the pause of a control that has just appeared
    control(page, label).click()


@straight
def test_an_emergency_shows_through_any_filter_and_ends_only_on_purpose(day, service):
    page, words = day.desk(), day.words
    press(page, words("desk.views.closed"))
    ticket = (patient := day.patient("demo2")).say(EMERGENCY)["ticket_id"]
    alert = page.get_by_role("list", name=words("desk.alerts.title")).locator(f"[href$='={ticket}']")
    soon(page, alert, f"Daniel Reed: {EMERGENCY}")
    expect(page.locator("[aria-live=assertive]")).to_contain_text(str(ticket))
    assert "!)" in page.title()
    fits_both(page)
    alert.click()
    expect(page.locator(".pinned")).to_contain_text(EMERGENCY)
    expect(page.locator(".pinned a")).to_have_attribute("href", "tel:01000000102")
    assert page.locator(".pinned").bounding_box()["height"] < 110

    claim = control(page, words("desk.claim"))
    expect(claim).to_be_enabled()
    expect(page.locator(".offline")).to_be_empty()
    freeze(page)
    box = claim.bounding_box()
    for _ in range(2):
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        expect(control(page, words("desk.hand_back"))).to_be_visible()
    assert page.get_by_role("dialog").count() == 0
    page.clock.resume()
    fits_both(page)

    press(page, words("desk.close"))
    expect(page.get_by_role("dialog")).to_contain_text(words("desk.ending.urgent"))
    assert Operator(service, ticket).read()["status"] == "claimed"
    press(page, words("common.cancel"))
    agree(page, words("desk.close"))
    press(page, words("desk.reopen"))
    expect(control(page, words("desk.hand_back"))).to_be_visible()
    patient.say("I am at the hospital, write to dan@example.org")
    expect(page.get_by_role("log")).to_contain_text("write to dan@example.org")
    Operator(service, ticket, "kim").do("close")


@crossed
def test_a_ticket_is_found_noted_and_passed_to_a_colleague(day, service, user):
    patient, words = day.patient(user), day.words
    patient.say(f"{user} {MARKUP}")
    ticket = patient.ask_for_a_person()
    colleague = Operator(service, ticket, "lee", "Lee Jiwon")
    colleague.read()
    page = day.desk()
    press(page, words("desk.views.mine"))
    page.get_by_role("searchbox").fill(f"{user} bold")
    soon(page, page.locator("a.ticket"), user)
    page.locator("a.ticket").click()
    press(page, words("desk.claim"))
    day.show(page, "conversation")
    page.get_by_placeholder(words("desk.write.messages")).fill("A draft for the patient")
    press(page, words("desk.modes.notes"))
    write(page, MARKUP)
    is_text(page.locator(".message.internal"))
    page.locator(".composer textarea").fill("Half a note")
    page.reload()
    day.show(page, "conversation")
    expect(page.get_by_placeholder(words("desk.write.notes"))).to_have_value("Half a note")
    press(page, words("desk.modes.messages"))
    expect(page.locator(".composer textarea")).to_have_value("A draft for the patient")

    press(page, words("desk.transfer.title"))
    dialog = page.get_by_role("dialog")
    dialog.get_by_label(words("desk.queue_name")).first.select_option("pharmacist")
    dialog.get_by_label(words("desk.transfer.colleague")).select_option(label="Lee Jiwon")
    fits_both(page)
    control(dialog, words("desk.transfer.title")).click()
    day.show(page, "details")
    expect(page.locator(".history")).to_contain_text(words("desk.acts.transferred", name="Park Hana"))
    colleague.do("notes", text="I will take it")
    expect(page.locator(".history")).to_contain_text(words("desk.acts.noted", name="Lee Jiwon"))
    assert (colleague.read()["queue"], colleague.read()["operator"]) == ("pharmacist", "lee")
    assert patient.texts("operator") == []


@straight
def test_a_send_is_settled_part_by_part_and_nobody_elsewhere_is_missed(day, service, user):
    patient, other, words = day.patient("demo"), day.patient(user), day.words
    drug = {"en": "Metformin", "ko": "Amlodipine"}[day.language]
    patient.say(f"Resend my {drug} prescription")
    lost, held = patient.say("yes")["ticket_id"], Operator(service, other.ask_for_a_person(), "kim")
    held.claim(), held.do("messages", text="How can I help?")
    chat = day.open_page(f"/#assistant=care&token={service.token('demo')}")
    expect(chat.get_by_role("textbox")).to_be_visible()

    page = day.desk(lost)
    press(page, words("desk.claim"))
    expect(page.get_by_role("group", name="SMS")).to_contain_text(words("outcomes.ok"))
    expect(page.get_by_role("group", name="push").locator("code")).to_contain_text("-push")
    fits_both(page)
    agree(page, words("desk.decide_part.did_not_happen"))
    expect(page.locator(".tally.not_done")).to_contain_text("Done: SMS. Not done: push.")
    other.say("Are you still there?")
    soon(page, page.locator(".alerts a.info"), f"{user}: Are you still there?")
    held.do("messages", text="Yes, and that is all."), held.do("close")  # a phone shows only the longest wait

    soon(chat, chat.locator(".news a"), drug)
    fits_both(chat)
    chat.locator(".news a").click()
    expect(chat.locator(".message.notice").last).to_contain_text(drug)
    expect(chat.locator(".news a", has_text=drug)).to_have_count(0)


@crossed
def test_a_false_alarm_that_was_waved_off_says_so(day, service, user):
    patient = Customer(service, user, assistant="reception")
    reply = patient.say(EMERGENCY)
    patient.say(reply["choices"][-1]["label"])
    page = day.desk(reply["ticket_id"])
    expect(page.locator(".pinned .warn")).to_contain_text(day.words("desk.no_longer_urgent"))
    expect(page.locator(".note").nth(1)).to_contain_text(day.words("reasons.waved_off"))
    fits_both(page)


@pytest.mark.parametrize("day", ["en-phone", "ko-desk"], indirect=True)
def test_a_crowd_of_emergencies_is_counted_and_leaves_room_to_talk(day, service, user):
    held, other = (Customer(service, f"{user}-{n}", assistant="reception").ask_for_a_person() for n in "ab")
    Operator(service, held, "kim").claim(), Operator(service, other, "kim").claim()
    crowd = [
        Customer(service, f"{user}-{n}", assistant="reception").say(EMERGENCY)["ticket_id"] for n in range(4)
    ]
    pressing = service.client("kim", "operator").get("/v1/tickets/overview").json()["pressing"]
    page = day.desk(held)
    alerts, fold = page.locator(".alerts a"), page.locator(".alerts .fold button")
    expect(alerts).to_have_count(1 if day.is_phone else 4)
    urgent = [ticket["id"] for ticket in pressing if ticket["urgent"]]
    expect(alerts.first).to_have_attribute("href", f"#ticket={min(urgent)}")
    expect(fold).to_contain_text(
        day.words("desk.alerts.more_urgent", count=len(urgent) - (1 if day.is_phone else 3))
    )
    expect(page.locator(".alerts")).to_contain_text(day.words("desk.alerts.waiting"), ignore_case=True)
    day.show(page, "conversation")
    expect(page.locator(".message time").first).to_contain_text("GMT+9")
    shoot(page, f"{day.language}-crowd")
    if day.is_phone:
        page.locator(".composer textarea").focus()
        page.set_viewport_size({"width": 320, "height": 380})
        shoot(page, "keyboard")
        assert page.get_by_role("log").bounding_box()["height"] > 120
    page.clock.fast_forward(1000)
    fold.click()
    expect(alerts).to_have_count(len(pressing) - 1)
    for ticket in (held, other, *crowd):
        (operator := Operator(service, ticket, "kim")).claim(), operator.do("close")
