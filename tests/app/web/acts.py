"""What a person does on a page."""

import os

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
DESKTOP = {"width": 1280, "height": 720}
MARKUP = '<img src=x onerror=alert(1)><b id="planted">bold</b> &amp;'


def control(page, name):
    return page.get_by_role("button", name=name, exact=True)


def write(page, text):
    box = page.locator(".composer textarea")
    box.fill(text)
    expect(page.locator(".composer button")).to_be_enabled()
    box.press("Enter")


def replies(page):
    return page.locator(".message.assistant")


def answered(page, act):
    """Do something, and return the reply that it brings."""
    expect(page.locator(".messages > *").first).to_be_visible()
    before = replies(page).count()
    act()
    expect(replies(page)).to_have_count(before + 1)
    return replies(page).nth(before)


def say(page, text):
    return answered(page, lambda: write(page, text))


def tap(page, label):
    return answered(page, control(page, label).click)


def agree(page, label):
    """Press a button, and again in the dialog that asks whether you are sure."""
    control(page, label).click()
    control(page.get_by_role("dialog"), label).click()


def freeze(page):
    """Stop the page's clock, after a jump too short to end a stream, which would move what is on screen."""
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 15)


def is_text(place):
    expect(place).to_contain_text(MARKUP)
    assert place.page.locator("#planted, img[src=x]").count() == 0


def shoot(page, name):
    if folder := os.environ.get("SCREENSHOTS"):
        page.screenshot(path=f"{folder}/{name}.png")


def fits_both(page):
    """The screen fits as it is, and on the other kind of device."""
    own = page.viewport_size
    for size in (DESKTOP if own == PHONE["viewport"] else PHONE["viewport"], own):
        page.set_viewport_size(size)
        fits(page)


def fits(page):
    """Nothing needs scrolling sideways, and every control has a name for a screen reader."""
    wide = "nodes => nodes.filter(node => node.scrollWidth > node.clientWidth).map(node => node.className)"
    assert page.locator("html, main, .bar, .log, .summary, .side, .card").evaluate_all(wide) == []
    lines = [line.strip() for line in page.locator("body").aria_snapshot().splitlines()]
    assert not [
        line for line in lines if line.rstrip(":") in ("- button", "- link", "- textbox", "- combobox")
    ]
