"""The widget in a real Chromium, on a site at another loopback origin."""

import json
import re

import pytest
from handrail.app.server.settings import ServerSettings
from handrail.tools import SetupError
from playwright.sync_api import expect

from tests.app.web.acts import MARKUP, PHONE, answered, control, fits, is_text, replies, say, tap, write
from tests.support.loopback import Loopback
from tests.support.people import Customer, Operator
from tests.support.pharmacy import pharmacy, sent
from tests.support.server import Served, until

PAGE = """<!doctype html><html lang="{lang}"><meta name="viewport" content="width=device-width">
<link rel="stylesheet" href="/site.css"><h1>A shop</h1><input aria-label="Search" autofocus>
<script src="{service}/web/widget.js" data-assistant="{assistant}" data-token-url="/token"></script>"""
OVERBEARING = """html { font-size: 40px } body { transform: scale(1); min-height: 300vh }
* { color: red !important; line-height: 3 !important } button, dialog, iframe { display: none !important }
handrail-chat { opacity: 0.1 } input { width: 100px }"""


class Shop(Loopback):
    """A site with a strict policy and overbearing styles. `token()` is its answer to the widget."""

    def __init__(self):
        super().__init__(self._respond)
        self.url = f"http://localhost:{self.server_port}"

    def _respond(self, request):
        status, kind, body = 200, "html", PAGE.format(**self.page)
        if request.target == "/token":
            token = self.token()
            status, kind, body = (
                token if isinstance(token, int) else 200,
                "json",
                json.dumps({"token": token}),
            )
        elif request.target == "/site.css":
            kind, body = "css", OVERBEARING
        allowed = self.page["service"]
        policy = f"default-src 'self'; script-src {allowed}; frame-src {allowed}"
        return status, body.encode(), {"Content-Type": f"text/{kind}", "Content-Security-Policy": policy}


@pytest.fixture(scope="module")
def shop():
    with Shop() as server:
        yield server


@pytest.fixture(scope="module")
def service(browser, shop, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHARMACY_FOLDER", str(tmp_path_factory.mktemp("pharmacy")))
        with Served([pharmacy], home=tmp_path_factory.mktemp("home"), cors_origins=f"{shop.url}/") as served:
            yield served


@pytest.fixture
def site(shop, service, user):
    shop.token = lambda: service.token(user)
    shop.page = {"service": service.url, "assistant": "pharmacy", "lang": "en"}
    return shop


@pytest.fixture
def browse(browser, site):
    contexts, problems = [], []

    def browse(address=site.url, before="", **options):
        contexts.append(context := browser.new_context(**options))
        context.add_init_script(before)
        page = context.new_page()
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.goto(address)
        return page

    yield browse
    for context in contexts:
        context.close()
    assert not problems


def launcher(page):
    return page.locator("handrail-chat > button")


def opened(page):
    launcher(page).click()
    return page.frame_locator("iframe")


def test_a_write_is_confirmed_by_keyboard_and_the_chat_follows_to_the_next_page(browse, user, site):
    page = browse()
    expect(launcher(page)).to_have_accessible_name("Open the chat")
    chat = page.frame_locator("iframe")
    expect(chat.locator(".welcome")).to_be_attached()
    expect(page.get_by_label("Search")).to_be_focused()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(chat.locator("textarea")).to_be_focused()
    page.keyboard.type("Resend my lisinopril")
    expect(answered(chat, lambda: page.keyboard.press("Enter"))).to_contain_text("Please confirm")
    page.keyboard.type("A draft")
    until(lambda: "A draft" in page.evaluate("JSON.stringify(sessionStorage)"))

    page.goto(f"{site.url}/basket")
    expect(chat.locator("textarea")).to_have_value("A draft")
    expect(control(chat, "Yes")).to_be_visible()
    expect(page.get_by_label("Search")).to_be_focused()
    expect(answered(chat, lambda: control(chat, "Yes").press("Enter"))).to_contain_text("was sent")
    assert sent(user) == ["Lisinopril"]

    steps = page.evaluate("history.length")
    control(chat, "Conversations").click()
    chat.get_by_role("link", name="Pharmacy", exact=True).press("Enter")
    expect(chat.locator(".welcome")).to_be_visible()
    assert page.evaluate("history.length") == steps
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).to_be_hidden()
    expect(launcher(page)).to_be_focused()


def test_the_sites_styles_and_the_widgets_leave_each_other_alone(browse):
    page = browse()
    chat = opened(page)
    assert launcher(page).bounding_box() == {"x": 1204, "y": 644, "width": 56, "height": 56}
    expect(page.locator("handrail-chat")).to_have_css("opacity", "1")
    expect(launcher(page)).to_have_css("color", "rgb(255, 255, 255)")
    expect(chat.locator(".welcome h2")).to_have_css("font-size", "24px")
    assert page.evaluate("document.styleSheets.length + document.adoptedStyleSheets.length") == 1


def test_staff_reach_a_customer_whose_chat_is_closed(browse, service, user):
    operator = Operator(service, Customer(service, user).ask_for_a_person())
    page = browse()
    expect(page.frame_locator("iframe").locator(".banner")).to_contain_text("waiting for our staff")
    operator.claim()
    operator.do("messages", text=MARKUP)
    expect(launcher(page)).to_have_accessible_name(re.compile("New messages: [12]"))
    chat = opened(page)
    is_text(chat.locator(".message.operator"))
    expect(launcher(page).locator("b")).to_be_hidden()
    write(chat, "Thank you")
    until(lambda: "Thank you" in [message["text"] for message in operator.read()["messages"]])

    control(chat, "Conversations").click()
    chat.get_by_role("link", name="Pharmacy", exact=True).press("Enter")
    expect(chat.locator(".welcome")).to_be_visible()
    launcher(page).click()
    operator.do("messages", text="One more thing")
    expect(launcher(page).locator("b")).to_have_text("1")


def test_a_token_that_expires_is_renewed_unnoticed(browse, site, service, user, monkeypatch):
    monkeypatch.setattr("handrail.app.server.identity.GRACE_SECONDS", 0)
    given = []
    site.token = lambda: given.append(service.token(user, seconds=3600 if given else 3)) or given[-1]
    page = browse()
    chat = opened(page)
    say(chat, "Resend my lisinopril")
    until(lambda: page.wait_for_timeout(50) or len(given) > 1)  # the live stream ends with its token
    expect(tap(chat, "Yes")).to_contain_text("was sent")
    assert (sent(user), len(given)) == (["Lisinopril"], 2)
    stored = page.evaluate("JSON.stringify([sessionStorage, localStorage])") + page.frames[1].url
    assert not any(token in stored for token in given)


def test_a_message_is_never_sent_under_the_next_persons_token(browse, site, service, user):
    page = browse()
    chat = opened(page)
    expect(chat.locator(".welcome")).to_be_visible()
    site.token = lambda: service.token(f"after-{user}")
    page.route("**/v1/threads", lambda route: route.fulfill(status=401), times=1)
    with page.expect_event("framenavigated"):
        write(chat, "Resend my oxycodone")
    say(chat, "Show my prescriptions")
    threads = service.client(f"after-{user}").get("/v1/threads").json()
    assert [thread["title"] for thread in threads] == ["Show my prescriptions"]


def test_it_follows_the_sites_signing_in_and_out(browse, site, service, user):
    site.token = lambda: 401
    page = browse()
    chat = opened(page)
    expect(chat.locator("main")).to_contain_text("Please sign in to this site")
    page.evaluate("token => Handrail.signIn(async () => token)", service.token(user))
    say(chat, "Show my prescriptions")
    chat.locator("textarea").fill("A private draft")
    until(lambda: "private" in page.evaluate("JSON.stringify(sessionStorage)"))
    page.evaluate("Handrail.signOut()")
    expect(chat.locator("main")).to_contain_text("Please sign in to this site")
    assert "private" not in page.evaluate("JSON.stringify(sessionStorage)")


def test_a_token_address_that_fails_is_asked_again(browse, site, service, user):
    answers = [service.token(user), 503]
    site.token = answers.pop
    expect(opened(browse()).locator(".hints")).to_be_visible()


def test_a_site_that_is_not_allowed_gets_no_chat_and_is_told_why(browse, site):
    asked = []
    site.token = lambda: asked.append(1)
    page = browse("about:blank")
    page.clock.install()
    page.goto(f"http://127.0.0.1:{site.server_port}")
    with page.expect_console_message(lambda line: "HANDRAIL_CORS_ORIGINS" in line.text):
        page.clock.fast_forward(11_000)
    expect(launcher(page)).to_be_hidden()
    assert not asked


def test_an_assistant_that_is_not_served_is_not_replaced_by_another(browse, site):
    site.page["assistant"] = "pharmasy"
    expect(opened(browse()).locator("main")).to_contain_text(re.compile("could not be found.*emergency"))


def test_it_fills_a_phone_in_the_sites_language_with_no_storage(browse, site, user):
    site.page["lang"] = "ko-KR"
    denied = """for (const name of ["sessionStorage", "localStorage"])
        Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } })"""
    page = browse(before=denied, **PHONE)
    chat = opened(page)
    assert page.locator("iframe").bounding_box() == {"x": 0, "y": 0, **PHONE["viewport"]}
    expect(say(chat, "Resend my lisinopril")).to_contain_text("확인해 주세요")
    fits(chat)
    control(chat, "채팅 닫기").tap()
    page.reload()
    chat = opened(page)
    expect(replies(chat)).to_have_count(1)
    tap(chat, "Yes")
    assert sent(user) == ["Lisinopril"]


def test_only_the_widget_may_be_framed_and_only_by_the_listed_sites(service, site):
    def ancestors(path):
        policy = service.client(None).get(path).headers["Content-Security-Policy"]
        return policy.partition("frame-ancestors ")[2]

    assert ancestors("/widget") == site.url
    assert {ancestors(path) for path in ("/", "/desk", "/replay", "/web/widget.js")} == {"'none'"}


def test_an_origin_is_read_as_a_browser_writes_it():
    settings = ServerSettings.load(cors_origins="HTTPS://Shop.example:443/, http://localhost:3000")
    assert settings.cors_origins == ["https://shop.example", "http://localhost:3000"]
    for wrong in ("shop.example", "https://shop.example/help", "https://a.example; script-src *"):
        with pytest.raises(SetupError, match="not an origin"):
            ServerSettings.load(cors_origins=wrong)
