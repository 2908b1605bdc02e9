import pytest

from tests.archive.fights import aol, fight, pidgin, run, save
from tests.browser import PHONE, chromium, scrolls_sideways, watched_page

HOSTILE = "<img src=x onerror=alert(1)>.log"


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="module")
def index(tmp_path_factory):
    folder = tmp_path_factory.mktemp("archive")
    logs = {
        "2005/quest.log": pidgin(fight(1, mistakes=[2], rounds=110), day="2005-05-01"),
        "2006/quest.log": pidgin(fight(2, ("Zoë", "Bo"), mistakes=range(1, 11), rounds=11), day="2006-02-03"),
        "2006/zoe's copy.log": aol(fight(2, ("Zoë", "Bo"), mistakes=range(1, 11), rounds=11)),
        "a_very_long_name_" * 6 + ".log": aol(fight(3, mistakes=[1, 2])),
        HOSTILE: "",
    }
    save({folder / "logs" / name: text for name, text in logs.items()})
    run("audit", folder / "logs", "--html", folder / "site")
    return (folder / "site" / "index.html").as_uri()


def column(page, number):
    return page.locator(f"#log-table tbody tr:visible > :nth-child({number})").all_inner_texts()


def test_from_the_index_to_a_player_a_finding_and_back(browser, index):
    with watched_page(browser) as page:
        page.goto(index)
        assert page.text_content("h1") == "13 violations in 3 logs. 1 more file could not be audited."
        page.get_by_role("link", name="Ana", exact=True).click()
        assert page.inner_text("h1") == "Ana"
        assert page.locator("svg").count() >= 1
        page.get_by_role("link", name="arithmetic").first.click()
        assert page.locator(":target").get_attribute("data-rule") == "arithmetic"
        page.get_by_role("link", name="All logs").click()
        page.get_by_role("link", name="Duplicate").click()
        assert "Duplicate of 2006/quest.log" in page.inner_text(":target")
        page.locator("#unaudited").get_by_role("link", name=HOSTILE).click()
        assert "the file is empty" in page.inner_text("body")


def test_sorting_by_mouse_and_keyboard(browser, index):
    with watched_page(browser) as page:
        page.goto(index)
        page.locator("#log-table").get_by_role("button", name="Violations").click()
        assert column(page, 4) == ["10", "10", "2", "1", ""]
        page.keyboard.press("Enter")
        assert column(page, 4) == ["1", "2", "10", "10", ""]
        page.get_by_role("button", name="Date").click()
        assert column(page, 2)[:3] == ["2005-05-01", "2006-02-03", ""]


def test_searching_and_filtering(browser, index):
    with watched_page(browser) as page:
        page.goto(index)
        search = page.get_by_role("searchbox").first
        search.fill("zoe arithmetic 2006-02")
        assert column(page, 2) == ["2006-02-03"]
        assert page.inner_text("#log-table-shown") == "Showing 1 of 5."
        page.get_by_label("Result").select_option("unaudited")
        assert page.inner_text("#log-table-shown") == "Nothing matches."
        search.fill("")
        assert column(page, 1) == [HOSTILE]


@pytest.mark.parametrize("scripts", [True, False])
def test_it_fits_a_phone_with_or_without_scripts(browser, index, scripts):
    with watched_page(browser, viewport=PHONE, java_script_enabled=scripts, color_scheme="dark") as page:
        page.goto(index)
        assert len(column(page, 1)) == 5
        assert page.locator("input").first.is_visible() == scripts
        assert not scrolls_sideways(page)
        page.get_by_role("link", name="Ana", exact=True).click()
        assert not scrolls_sideways(page)
