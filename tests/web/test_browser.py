import tomllib

import pytest
from playwright.sync_api import expect

from auditor.systems import NAMES
from auditor.web import guard
from tests.browser import PHONE, chromium, scrolls_sideways, watched_page
from tests.selfcheck.fights import CRITICAL, ROLLED, ROSTER, ROUND_ONE

expect.set_options(timeout=15_000)
DROP = """([name, text]) => {
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([text], name));
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
}"""


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, url):
    with watched_page(browser, (url, f"blob:{url}"), viewport=PHONE) as page:
        page.goto(url)
        yield page
        assert not scrolls_sideways(page)


def downloaded(page, button):
    with page.expect_download() as download:
        page.get_by_role("button", name=button).click()
    return download.value.path().read_text(encoding="utf-8")


def test_a_wrong_turn_is_corrected_and_then_passes(page):
    page.get_by_label("Your post or turn").fill(CRITICAL + "9 + 5 + 2 = 16 damage")
    expect(page.locator(".corrected code")).to_have_text("9 x 2 + 5 weapon + 2 = 25 damage")
    page.get_by_role("button", name="Use this line").click()
    expect(page.locator("#answer .clean .verdict")).to_contain_text("Nothing is wrong")
    assert page.locator("#draft").input_value().endswith("= 25 damage")


def test_markup_in_a_post_stays_text(page):
    page.locator("#draft").fill(CRITICAL + "<img src=x> 9 + 5 + 2 = 16")
    expect(page.locator(".quoted")).to_contain_text("<img src=x>")


def test_the_fight_so_far_counts(page):
    page.evaluate(DROP, ["roster.toml", ROSTER])
    page.evaluate(DROP, ["tonight.txt", ROUND_ONE + ROLLED])
    expect(page.locator("#so-far-state")).to_have_text("tonight.txt, roster.toml")
    expect(page.locator("#answer")).to_contain_text("2 Rend = 11")
    page.locator("#draft").fill("11 damage")
    expect(page.locator("#answer .right")).to_contain_text("The damage, 11")
    expect(page.locator("#answer .left")).to_contain_text("0 of 2 CMs")


@pytest.mark.parametrize("game", NAMES)
def test_each_game_has_examples(page, game):
    page.locator("#draft").fill("my own words")
    page.locator(f"[data-example=check][data-game={game}]").click()
    expect(page.locator("#answer .verdict")).to_have_text("1 thing to fix before you send it.")
    page.get_by_role("button", name="Back to mine").click()
    expect(page.locator("#draft")).to_have_value("my own words")
    page.get_by_role("link", name="Audit a log").click()
    page.locator(f"[data-example=audit][data-game={game}]").click()
    expect(page.frame_locator("#report").locator("h1")).to_contain_text("violation")


def test_a_character_is_filled_in_kept_used_and_exported(page):
    page.get_by_role("link", name="My character").click()
    page.get_by_label("Paste it").fill("State: Tamsin - Jade Defender - 2d54 - 32 HP - 14 DDC")
    page.get_by_role("button", name="Fill in the form").click()
    form = page.locator("form[data-game=rankdice]")
    expect(form.get_by_label("Rank dice", exact=True)).to_have_value("2d54")
    form.get_by_label("Strength", exact=True).fill("two")
    expect(page.locator("#character-state")).to_contain_text("Strength: it should be a whole number")
    form.get_by_label("Strength", exact=True).fill("2")
    form.get_by_role("button", name="Add weapon").click()
    form.locator(".row [data-key=name]").fill("cutlass")
    form.locator(".row [data-key=kind]").select_option("melee")
    form.locator("[data-rows=abilities]").get_by_label("I have none").check()

    page.reload()
    [entry] = tomllib.loads(downloaded(page, "Save as roster.toml"))["character"]
    assert (entry["name"], entry["strength"], entry["abilities"], entry["draft"]) == ("Tamsin", 2, [], True)
    assert not scrolls_sideways(page)
    page.get_by_role("link", name="Check a post").first.click()
    page.locator("#draft").fill(CRITICAL)
    expect(page.locator("#answer .next")).to_contain_text("+ 2 Strength = 25")


def test_the_form_follows_the_game(page):
    page.get_by_role("link", name="My character").click()
    page.get_by_role("radio", name="Star dice").check()
    expect(page.get_by_label("Combat Prowess")).to_be_visible()
    expect(page.get_by_label("Quickness", exact=True)).to_be_hidden()


def test_a_dropped_log_is_decided_by_clicking_and_saved(page):
    page.get_by_role("link", name="Audit a log").click()
    page.evaluate(DROP, ["quest.txt", ROUND_ONE + "rook77: ::cuts at the ogre::\nrook77: 17 to hit\n"])
    report, verdict = page.frame_locator("#report"), page.locator("#audit-verdict")
    expect(verdict).to_contain_text("1 violation")
    report.locator("article.violation").get_by_label("Your reason").fill("Agreed at the table")
    report.get_by_role("button", name="Dismiss").click()
    expect(verdict).to_contain_text("1 query needs an answer")
    expect(report.locator("article.dismissed")).to_contain_text("Agreed at the table")
    report.get_by_role("button", name="It broke the rule").click()
    expect(verdict).to_contain_text("1 violation")
    report.locator("article.violation").get_by_role("button", name="Take the decision back").click()
    expect(verdict).to_contain_text("1 query needs an answer")
    decisions = tomllib.loads(downloaded(page, "Save decisions"))["decision"]
    assert [decision["action"] for decision in decisions] == ["dismiss", "uphold", "withdraw"]
    saved = downloaded(page, "Save report")
    assert "Agreed at the table" in saved
    assert "deciding" not in saved
    report.get_by_role("link", name="Transcript").click()
    expect(report.locator("#transcript")).to_be_in_viewport()


def test_a_log_that_is_too_large_is_refused_before_it_is_sent(page):
    page.get_by_role("link", name="Audit a log").click()
    page.evaluate(f"({DROP})(['huge.txt', 'x'.repeat({guard.REQUEST_BYTES + 1})])")
    expect(page.locator("#audit-problem")).to_have_text(guard.TOO_LARGE)
