import os
import shutil
import uuid

import pytest
from handrail.app.assistants import BUNDLED, load_assistant
from playwright.sync_api import expect, sync_playwright

from tests.support.pharmacy import pharmacy
from tests.support.receiver import DROP, receiver
from tests.support.server import Served

PATIENCE = 60_000
PROGRAMS = ("chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


# Not for the whole session: while it runs, Playwright's event loop keeps async tests from starting theirs.
@pytest.fixture(scope="module")
def browser():
    program = next(filter(None, map(shutil.which, PROGRAMS)), None)
    if program is None:
        if os.environ.get("CI"):
            pytest.fail("CI must run the browser tests, but chromium is not on PATH.")
        pytest.skip("Chromium is not installed.")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture(scope="module")
def gateway():
    """An SMS and push gateway that takes each message and hangs up without answering."""
    with receiver(lambda _: DROP) as server:
        yield server


@pytest.fixture(scope="module")
def service(browser, gateway, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PHARMACY_FOLDER", str(tmp_path_factory.mktemp("pharmacy")))
        patch.setenv("HANDRAIL_NOTIFY_URL", gateway.url)
        assistants = [pharmacy, *map(load_assistant, BUNDLED)]
        with Served(assistants, home=tmp_path_factory.mktemp("home")) as served:
            yield served


@pytest.fixture
def user():
    return f"patient-{uuid.uuid4().hex[:8]}"


@pytest.fixture
def visit(browser, service):
    """Open a page in a fresh profile. A script error, policy breach or outside request fails the test."""
    contexts, problems = [], []

    def watch(page, origin):
        page.on("pageerror", lambda error: problems.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and problems.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(origin) or problems.append(sent.url))

    def visit(address, *, on=service, clock=False, **options):
        contexts.append(context := browser.new_context(base_url=on.url, **{"locale": "en-GB", **options}))
        context.set_default_timeout(PATIENCE)
        context.on("page", lambda page: watch(page, on.url))
        page = context.new_page()
        if clock:
            page.clock.install()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not problems


@pytest.fixture
def chat(visit, service, user):
    def chat(where="assistant=pharmacy", *roles, **options):
        return visit(f"/#{where}&token={service.token(user, *roles)}", **options)

    return chat
