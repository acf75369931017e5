"""A tester's day on the replay page, in each language, on a desk's screen and on a phone's."""

import pytest
import yaml
from handrail.app.web import WORDS
from playwright.sync_api import expect

from tests.app.web.acts import MARKUP, PHONE, control, fits_both, is_text, shoot

SAID = {
    "en": ("This is Grace Young. Resend my amoxicillin", "yes", "Resend my amlodipine"),
    "ko": ("저는 이지은입니다. 아목시실린 처방전 다시 보내줘", "네", "암로디핀 처방전 다시 보내줘"),
}


def converse(service, user, assistant, *said):
    http = service.client(user)
    thread = http.post("/v1/threads", json={"assistant": assistant}).json()["id"]
    for text in said:
        http.post(f"/v1/threads/{thread}/messages", json={"text": text}).raise_for_status()
    return thread


@pytest.mark.parametrize(("language", "screen"), [("en", {}), ("ko", PHONE)], ids=["en-desk", "ko-phone"])
def test_a_conversation_is_found_forked_and_exported(visit, service, gateway, user, language, screen):
    def t(name):
        return WORDS[name][language]

    def shown(name, part=None):
        if part:
            part.scroll_into_view_if_needed()
        shoot(page, f"{language}-{name}")
        fits_both(page)

    asked, yes, other = SAID[language]
    converse(service, user, "pharmacy", f"Show my prescriptions {MARKUP}")
    thread = converse(service, "demo", "care", asked, "no")
    taken = len(gateway.posts)
    page = visit(f"/replay#token={service.token('qa', 'tester')}", locale=language, **screen)
    rows = page.locator(".found .row")
    is_text(rows.filter(has_text=user))
    shown("found")

    page.get_by_label(t("find.user")).fill(user)
    control(page, t("find.apply")).click()
    expect(rows).to_have_count(1)
    control(page, t("find.clear")).click()
    expect(rows.first).to_contain_text("demo")
    page.get_by_role("link", name=t("report.title"), exact=True).click()
    figure = page.locator(".figures", has_text=t("assistants.care")).get_by_label("declared resend")
    expect(figure).to_be_visible()
    shown("report", figure)
    figure.click()
    expect(rows.filter(has_text=user)).to_have_count(0)
    expect(page.get_by_role("link", name="plans/declared/resend")).to_be_visible()
    shown("figure")

    rows.filter(has_text=asked).click()
    expect(page.get_by_role("heading", name=t("replay.identical"))).to_be_visible()
    assert thread in page.url
    shown("timeline")
    page.locator(".checkpoints button").first.click()
    page.get_by_label(t("fork.say")).fill(f"{other}\n{yes}\n")
    shown("fork-form")
    control(page, t("fork.run")).click()
    effects = page.locator(".effects li")
    expect(effects).to_have_count(1)
    expect(effects).to_contain_text('resend_prescription(prescription="rx-1002")')
    expect(page.locator(".events li:has(.badge.live)").first).to_contain_text("guard check")
    expect(page.get_by_text(t("fork.held_back"))).to_be_visible()
    assert len(gateway.posts) == taken
    shown("fork", page.get_by_text(t("fork.held_back")))

    page.get_by_role("link", name=t("replay.timeline")).click()
    control(page, t("replay.export")).click()
    expect(page.get_by_role("heading", name=t("export.passes"))).to_be_visible()
    file, medicine = page.get_by_role("region", name=t("export.file")), "Amoxicillin"
    for personal in (medicine, "아목시실린", "Grace", "이지은", "Sinus"):
        expect(file).not_to_contain_text(personal, ignore_case=True)
    shown("export")
    page.get_by_label(t("export.keep")).fill(medicine)
    expect(control(page, t("export.download"))).to_be_disabled()
    control(page, t("export.again")).click()
    expect(file).to_contain_text(medicine)
    with page.expect_download() as download:
        control(page, t("export.download")).click()
    assert yaml.safe_load(download.value.path().read_bytes()) == yaml.safe_load(file.text_content())
    control(page, t("common.close")).click()
    page.get_by_role("link", name=t("find.back")).click()
    expect(page.get_by_role("link", name="plans/declared/resend")).to_be_visible()


def test_a_period_that_is_refused_stays_in_the_form(visit, service):
    page = visit(f"/replay#since=2027-02-01&until=2027-01-01&token={service.token('qa', 'tester')}")
    expect(page.get_by_text("must begin before it ends")).to_be_visible()
    expect(page.get_by_label("From")).to_have_value("2027-02-01")


@pytest.mark.parametrize("left", [{}, {"versions": []}], ids=["some", "all"])
def test_the_report_says_how_many_blocks_are_damaged(visit, service, user, left):
    def damaged(route):
        route.fulfill(json=route.fetch().json() | left | {"damaged_blocks": 3})

    converse(service, user, "pharmacy", "Show my prescriptions")
    page = visit(f"/replay#token={service.token('qa', 'tester')}")
    page.route("**/v1/**/report*", damaged)
    page.get_by_role("link", name=WORDS["report.title"]["en"], exact=True).click()
    expect(page.get_by_text(WORDS["report.damaged"]["en"].format(blocks=3))).to_be_visible()
