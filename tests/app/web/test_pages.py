"""The customer's chat page in a real Chromium."""

import pytest
from handrail.graphs import Assistant, Intent
from handrail.graphs.llm import ScriptedModel
from handrail.tools.domains.consult.tables import reviews
from playwright.sync_api import expect

from tests.app.web.acts import (
    MARKUP,
    PHONE,
    answered,
    control,
    freeze,
    is_text,
    replies,
    say,
    tap,
    write,
)
from tests.support.people import Customer
from tests.support.pharmacy import sent, trouble
from tests.support.server import Served

STREAM = "**/messages/stream"


def test_a_confirmation_and_a_draft_survive_a_reload_and_a_double_click_sends_once(chat, user):
    page = chat()
    tap(page, "Resend my lisinopril")
    page.get_by_role("textbox").fill("half a thought")
    page.reload()
    expect(page.get_by_role("textbox")).to_have_value("half a thought")
    assert "token" not in page.url
    reply = answered(page, control(page, "Yes").dblclick)
    expect(reply.locator(".badge")).to_have_text("Done")
    expect(control(page, "Yes")).to_have_count(0)
    expect(control(page, "Inside this turn")).to_have_count(0)
    assert sent(user) == ["Lisinopril"]


def test_a_yes_on_an_outdated_page_cannot_confirm_a_later_question(chat, service, user):
    elsewhere = Customer(service, user)
    elsewhere.say("Resend my oxycodone")
    page = chat(f"thread={elsewhere.id}")
    page.route("**/events?*", lambda route: route.abort())
    page.reload()
    expect(page.locator(".confirmation.open")).to_contain_text("Oxycodone")
    elsewhere.say("Resend my lisinopril")
    control(page, "Yes").click()
    expect(replies(page).last).to_contain_text("no longer open")
    expect(page.locator(".confirmation.open")).to_contain_text("Lisinopril")
    assert sent(user) == []


def test_a_message_whose_reply_was_dropped_is_resent_under_the_same_key(chat, user):
    page, keys = chat(), []

    def drop_the_reply(route):
        keys.append(route.request.headers["idempotency-key"])
        if len(keys) > 1:
            return route.continue_()
        route.fetch()
        return route.abort("connectionreset")

    page.route("**/events?*", lambda route: route.abort())
    say(page, "Resend my lisinopril")
    page.route(STREAM, drop_the_reply)
    expect(tap(page, "Yes")).to_contain_text("Lisinopril was sent.")
    assert keys == [keys[0]] * 2
    assert page.locator(".message.user").count() == 2
    assert sent(user) == ["Lisinopril"]


def test_a_message_written_offline_is_sent_after_a_reload(chat):
    page = chat()
    page.route(STREAM, lambda route: route.abort("internetdisconnected"))
    write(page, "Show my prescriptions")
    expect(page.get_by_text("Trying again")).to_be_visible()
    page.unroute(STREAM)
    page.reload()
    expect(replies(page)).to_contain_text("Lisinopril")
    assert page.locator(".message.user").count() == 1


def test_a_refused_or_overlong_message_is_not_lost(chat):
    page = chat()
    box = page.get_by_role("textbox")
    write(page, "\u200b")
    control(page, "Edit").click()
    expect(box).to_have_value("\u200b")
    box.fill("a" * 4002)
    box.press("Enter")
    expect(page.get_by_text("That is too long.")).to_be_visible()
    control(page, "Edit").click()
    expect(box).to_have_value("a" * 4002)


@pytest.mark.parametrize(
    ("route", "status"), [(STREAM, 0), (STREAM, 503), (STREAM, 422), (STREAM, 401), ("**/v1/threads", 500)]
)
def test_a_message_that_cannot_be_delivered_shows_whom_to_call(chat, route, status):
    page = chat()
    line = page.get_by_role("alert").filter(has_text="call your local emergency number")
    expect(page.get_by_role("textbox")).to_be_focused()
    expect(line).to_have_count(0)
    page.route(route, lambda sent: sent.fulfill(status=status) if status else sent.abort())
    write(page, "Show my prescriptions")
    expect(line).to_contain_text("응급 번호")
    page.unroute(route)
    page.reload()
    expect(replies(page)).to_contain_text("Lisinopril")
    expect(line).to_have_count(0)


@pytest.mark.parametrize("route", ["**/v1/threads?*", "**/v1/threads/*"])
def test_a_chat_that_cannot_be_opened_shows_whom_to_call(chat, service, user, route):
    page = chat(f"thread={Customer(service, user).id}")
    page.route(route, lambda sent: sent.fulfill(status=503))
    page.reload()
    expect(page.get_by_text("call your local emergency number")).to_be_visible()


def test_progress_shows_while_a_write_is_in_flight(chat, user):
    page = chat()
    say(page, "Resend my lisinopril")
    trouble(user, "stalled")
    control(page, "Yes").click()
    expect(page.locator(".progress")).to_have_text("Working on it…")
    trouble(user, "")
    expect(replies(page).last).to_contain_text("was sent")
    expect(page.locator(".progress")).to_have_count(0)


def test_enter_while_composing_hangul_does_not_send(chat):
    page = chat(locale="ko-KR")
    box = page.get_by_role("textbox", name="메시지를 입력하세요")
    expect(box).to_be_focused()
    box.fill("내 처방 목록 보여")
    method = page.context.new_cdp_session(page)
    method.send("Input.imeSetComposition", {"text": "줘", "selectionStart": 1, "selectionEnd": 1})
    method.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 13})
    method.send("Input.insertText", {"text": "줘"})
    # Safari's order: the composition has ended before the key's event.
    method.send(
        "Input.dispatchKeyEvent", {"type": "rawKeyDown", "key": "Enter", "windowsVirtualKeyCode": 229}
    )
    assert box.input_value() == "내 처방 목록 보여줘"
    answered(page, lambda: box.press("Enter"))
    expect(page.locator(".message.user .bubble")).to_have_text(["내 처방 목록 보여줘"])
    control(page, "English").click()
    expect(page.get_by_role("textbox", name="Write a message")).to_be_visible()


def test_an_order_is_placed_by_keyboard_and_a_tester_sees_inside_the_turn(chat, service, user):
    page = chat("assistant=grocery", "customer", "tester")
    table = say(page, "Kimchi stew for 4").get_by_role("table")
    http = service.client(user)
    [thread] = http.get("/v1/threads").json()
    [quote] = http.get(f"/v1/threads/{thread['id']}").json()["messages"][-1]["reply"]["cards"]
    amounts = [*(line["subtotal"] for line in quote["lines"]), quote["total"]]
    expect(table.locator("td:last-child")).to_have_text([f"₩{amount:,}" for amount in amounts])
    panel = page.get_by_role("complementary", name="Inside this turn")
    expect(panel.locator(".plan")).to_contain_text("make_quote")
    expect(panel.locator(".meter").first).to_contain_text("1 / ")

    for label in ("Order this", "Yes"):
        for _ in range(5):
            if page.locator(":focus").inner_text() != label:
                page.keyboard.press("Shift+Tab")
        reply = answered(page, lambda: page.keyboard.press("Enter"))
    expect(reply).to_contain_text("is recorded")
    expect(panel.locator(".path")).to_contain_text("ask_user")
    expect(page.get_by_role("textbox")).to_be_focused()


def test_review_text_stays_text_and_is_read_afresh_after_a_reload(chat, service):
    page = chat("assistant=consult")
    expect(say(page, "Show me reviews of jaw botox").locator("blockquote").first).to_be_visible()
    with service.worker.store.db.write() as connection:
        connection.execute(reviews.update().values(text=MARKUP))
    page.reload()
    is_text(page.locator("blockquote").first)


def test_a_models_text_stays_text(visit):
    talker = Assistant("talker", "a chat", [Intent("talk", "Chat.", examples=["Say something"], prose=True)])
    model = ScriptedModel({"steps": [], "then": "answer", "say": MARKUP, "choices": [MARKUP[:28]]})
    with Served([talker], model=model) as served:
        page = visit(f"/#token={served.token('ada', 'tester')}", on=served)
        is_text(say(page, "Say something"))
        expect(control(page, MARKUP[:28])).to_be_visible()
        page.get_by_role("link", name="Replay this thread").click()
        is_text(page.locator(".result"))
        page.close()


def test_an_emergency_at_the_end_of_an_overlong_message_gets_its_guidance(chat):
    page = chat("assistant=care")
    say(page, "The weather was fine all week. " * 150 + "I have crushing chest pain and I can't breathe")
    expect(page.get_by_role("region", name="Get help now")).to_contain_text("119")


def test_a_deleted_thread_leaves_the_list(chat, service, user):
    page = chat()
    say(page, "Show my prescriptions")
    control(page, "Delete this conversation").click()
    control(page, "Delete").click()
    expect(page.get_by_text("Your conversations will appear here")).to_be_visible()
    assert service.client(user).get("/v1/threads").json() == []


def test_signing_in_and_out(visit, service, user):
    page = visit("/#token=expired")
    expect(page.get_by_text("expired or is not valid")).to_be_visible()
    page.get_by_label("Token or link").fill(service.token(user))
    page.keyboard.press("Enter")
    page.get_by_role("textbox", name="Write a message").fill("something private")
    other = page.context.new_page()
    other.goto("/desk")
    expect(other.get_by_text("needs the operator role")).to_be_visible()
    control(other, "Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()
    assert page.evaluate("sessionStorage.length + localStorage.length") == 0


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["mouse", "touch"])
def test_a_control_that_appears_under_the_pointer_ignores_the_next_click(chat, user, screen):
    page = chat(**screen)
    press = page.touchscreen.tap if screen else page.mouse.click
    control(page, "Resend my lisinopril").click(trial=True)
    # Every answer is drawn in one place, as happens by chance when a reply is as tall as the last.
    page.evaluate(
        "document.styleSheets[0].insertRule('.hint:nth-child(2), .choices .primary "
        "{position: fixed; top: 120px; left: 100px; width: 120px; z-index: 5}')"
    )
    page.clock.install()
    freeze(page)
    press(150, 135)
    expect(page.locator(".confirmation.open")).to_be_visible()
    press(155, 138)
    assert (page.locator(".message.user").count(), sent(user)) == (1, [])
    page.clock.run_for(1000)
    answered(page, lambda: press(215, 135))
    assert sent(user) == ["Lisinopril"]
