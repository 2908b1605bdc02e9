from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from auditor.audit import Audit
from auditor.cli.example import audit_example
from auditor.judging.rules import Level
from auditor.reports import html, ruling, summary
from tests.browser import PHONE, chromium, scrolls_sideways, watched_page
from tests.reports.fights import HOSTILE, ogre_fight


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def show(browser, tmp_path):
    with ExitStack() as pages:

        def show(audit, character=None, **options):
            html.write(audit, tmp_path / "report.html", character)
            page = pages.enter_context(watched_page(browser, **options))
            page.goto((tmp_path / "report.html").as_uri())
            return page

        yield show


def visible_findings(page):
    return [finding.get_attribute("data-finding-id") for finding in page.locator(".finding:visible").all()]


@pytest.mark.parametrize("viewport", [PHONE, {"width": 1280, "height": 720}], ids=["phone", "desktop"])
def test_the_first_screen_gives_the_verdict(show, viewport):
    page = show(ogre_fight(), viewport=viewport)
    for words in ("1 violation was found, and it changed the outcome.", "3 of 4", "Mira would have stood"):
        expect(page.locator("header").get_by_text(words)).to_be_in_viewport(ratio=1)
    assert page.locator(".tile").all_inner_texts()[0].split() == ["Violations", "1"]


def test_filters_by_player_level_and_rule(show):
    page = show(ogre_fight())
    for name, choice, shown in (
        ("player", "Mira", "00000003"),
        ("level", "note", "00000001"),
        ("rule", "arithmetic", "00000002"),
    ):
        page.select_option(f"select[name={name}]", choice)
        assert visible_findings(page) == [shown]
        expect(page.get_by_role("status")).to_have_text("Showing 1 of 3 findings.")
        page.select_option(f"select[name={name}]", "")
    assert len(visible_findings(page)) == 3


def test_a_real_audit_lists_its_findings_at_a_glance_and_fits_a_phone(show):
    audit = audit_example("rankdice")
    page = show(audit, viewport=PHONE)
    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    assert not scrolls_sideways(page)
    assert page.locator("#transcript [id^=L]").count() == len(audit.transcript.lines)
    finding = audit.standing(Level.VIOLATION)[-1]
    page.select_option("select[name=rule]", finding.rule.name)
    assert page.locator(".glance li:visible").count() == len(visible_findings(page))
    page.locator(".glance li:visible a.violation").last.click()
    expect(page.locator(f"#F{finding.id}")).to_be_in_viewport()


def test_a_finding_and_its_line_link_to_each_other_past_a_filter(show):
    page = show(ogre_fight())
    page.locator("#F00000002 .meta").get_by_role("link", name="7", exact=True).click()
    expect(page.locator("#L7")).to_be_in_viewport()
    page.get_by_role("link", name="Queries").click()
    assert visible_findings(page) == ["00000003"]
    page.locator("#L7").get_by_role("link", name="arithmetic").click()
    expect(page.locator("#F00000002")).to_be_in_viewport()


def test_every_link_arrives_and_no_id_is_used_twice(show):
    page = show(ogre_fight(split_at=5), "Mira")
    ids = page.eval_on_selector_all("[id]", "all => all.map(one => '#' + one.id)")
    links = page.eval_on_selector_all("a", "all => all.map(one => one.getAttribute('href'))")
    assert len(ids) == len(set(ids))
    assert set(links) <= set(ids)
    expect(page.locator("#F00000002 .meta")).to_contain_text("line 2 of two.txt")
    expect(page.locator("#appeal").get_by_text("Mira took 2 HP too many")).to_be_visible()


def test_the_ruling_is_copied_by_keyboard(show):
    audit = ogre_fight()
    page = show(audit, permissions=["clipboard-read", "clipboard-write"])
    page.get_by_role("navigation").get_by_role("link", name="Ruling").press("Enter")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Copied")).to_be_focused()
    assert page.evaluate("navigator.clipboard.readText()") == ruling.render(audit, ruling.BBCODE)


def test_it_is_readable_with_scripts_off(show):
    page = show(ogre_fight(), java_script_enabled=False)
    assert len(visible_findings(page)) == 3
    assert page.locator("select:visible, button:visible").count() == 0
    page.get_by_text("Round by round").click()
    page.locator("#characters summary").first.click()
    text = page.inner_text("body")
    for words in ("Old Ogre hits Mira for 12.", "Took 9 from Old Ogre", "unexplained", "damage bonus 2", "ab" * 32):
        assert words in text
    assert text.count(summary.CAVEAT) == 1
    assert page.get_by_role("img", name="from 21 to 0 hit points as played, and to 2 by the rules").is_visible()


def test_text_from_a_log_stays_text_and_fits_a_phone(show):
    name = HOSTILE + "w" * 200
    page = show(ogre_fight(name=name, aside=f" {name}", path="<b>" + "x" * 200), name, viewport=PHONE)
    page.eval_on_selector_all("details", "all => all.forEach(one => one.open = true)")
    assert page.evaluate("[window.ran, document.scripts.length, document.images.length]") == [None, 1, 0]
    expect(page.locator("#F00000003 h3")).to_contain_text(HOSTILE)
    assert not scrolls_sideways(page)
    page.select_option("select[name=player]", name)
    assert visible_findings(page) == ["00000003"]


def test_dark_mode_is_for_the_screen_and_print_opens_what_is_folded(show):
    page = show(ogre_fight(), color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(23, 23, 26)")
    page.emulate_media(media="print")
    expect(page.locator("body")).to_have_css("background-color", "rgb(255, 255, 255)")
    assert "Took 9 from Old Ogre" in page.inner_text("#characters")
    expect(page.get_by_role("navigation")).to_be_hidden()


def test_an_unaudited_log_shows_its_cause_and_no_counts(show):
    page = show(Audit("a.txt", error="no combat was found"))
    expect(page.locator("header")).to_contain_text("no combat was found")
    assert page.locator(".tile").count() == 0
