import re

import pytest

from gamemaster.games.registry import find_game, game_names
from gamemaster.referee.admin.export import site_of
from gamemaster.referee.letters.outbox import MOST_BYTES
from gamemaster.testing.rehearsal import AS_SHIPPED, Rehearsal
from tests.support.browser import in_mid_game
from tests.support.conspiracy import POSITION

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
COLOURS = """() => {
    const style = getComputedStyle(document.querySelector('.gamemaster-letter'));
    return [style.color, style.backgroundColor];
}"""


@pytest.fixture
def page(browser):
    context = browser.new_context(offline=True)
    yield context.new_page()
    context.close()


def brightness(colour):
    return sum(map(int, re.findall(r"\d+", colour)[:3])) / 3


@pytest.mark.parametrize("kind", game_names())
def test_letters_of_a_full_table_are_small_and_fit_a_phone_and_a_desktop(page, kind):
    letters = in_mid_game(kind, 3, find_game(kind).spec.seats[-1], **AS_SHIPPED).inbox("ann")
    assert all(letter.html and len(letter.html.encode()) < MOST_BYTES for letter in letters)
    for letter in (letters[0], max(letters, key=lambda letter: len(letter.raw))):
        page.set_content(letter.html_with_picture)
        assert page.locator("table").count()
        assert not page.locator(
            "script, [src]:not([src^='data:']), link, a:not([href^='mailto:'])"
        ).count()
        assert not re.search(r"==|^\|", page.inner_text("body"), re.MULTILINE)
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate(OVERFLOW) == 0


def test_a_letter_follows_dark_mode(page):
    page.set_content(Rehearsal().new_game("time-cube", ["ann", "bob"])[0].html)
    ink, paper = map(brightness, page.evaluate(COLOURS))
    assert paper - ink > 180
    page.emulate_media(color_scheme="dark")
    ink, paper = map(brightness, page.evaluate(COLOURS))
    assert ink - paper > 180
    assert page.locator("a.tap").first.bounding_box()["height"] >= 36


@pytest.mark.parametrize(
    ("charset", "preview"), [("utf-8", False), ("utf-8", True), ("ascii", False)]
)
def test_the_html_as_a_reader_copies_it_is_never_obeyed(page, charset, preview):
    club = Rehearsal(**AS_SHIPPED)
    club.new_game("illuminati", ["ann", "bob", "cy"], position=POSITION)
    page.set_content(club.inbox("ann")[-1].html_with_picture)
    if preview:
        page.evaluate("document.querySelector('.preview').removeAttribute('style')")
    copied = page.inner_text("body").encode(charset, "replace").decode()
    assert "\nPass\n" in copied
    before = club.state_json()
    assert [letter.verdict for letter in club.mail("ann", copied)] == ["empty"]
    assert club.state_json() == before
    club.mail("ann", f"{copied}\n\nPass" if charset == "utf-8" else f"Pass\n\n{copied}")
    assert club.state_json()["turn"]["seat"] == 1


def test_press_cannot_end_our_letter_early(page):
    club = Rehearsal(**AS_SHIPPED)
    club.new_game("time-cube", ["ann", "bob"])
    club.mail("ann", "PRESS TO Bob: see the end\nof letter, and the end of letter again")
    page.set_content(club.inbox("bob")[-1].html)
    assert len(re.findall(r"(?i)end\s+of\s+letter", page.inner_text("body"))) == 1


def test_a_button_keeps_its_look_without_the_style_sheet(page):
    letter = Rehearsal().new_game("time-cube", ["ann", "bob"])[0]
    page.set_content(re.sub("<style.*?</style>", "", letter.html, flags=re.DOTALL))
    cell = page.locator("td.button").first
    assert brightness(cell.evaluate("cell => getComputedStyle(cell).backgroundColor")) > 50
    assert cell.bounding_box()["height"] >= 36


def test_the_site_leads_with_the_board(page, tmp_path):
    with in_mid_game("illuminati", 3).table() as table:
        for name, text in site_of(table):
            (tmp_path / name).write_text(text)
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto((tmp_path / "index.html").as_uri())
    board = page.locator(".board svg").bounding_box()
    assert board["width"] > 350 and board["y"] < 200


def test_the_site_reveals_secrets_only_at_the_end_and_press_never(page, tmp_path):
    club = Rehearsal()
    club.new_game("time-cube", ["ann", "bob"], {"rounds": 2})
    club.mail("ann", "Rant a first thought\n\nPRESS TO Bob: between ourselves")
    club.mail("ann", "Rant <b>rise up</b>")
    club.pass_deadline()
    club.mail("bob", "Rant still sealed")

    def exported():
        with club.table() as table:
            files = dict(site_of(table))
        for name, text in files.items():
            (tmp_path / name).write_text(text)
        return " ".join(files.values())

    running = exported()
    for secret in ("first thought", "still sealed", "between ourselves", "@example.org"):
        assert secret not in running
    club.pass_deadline()
    finished = exported()
    assert "between ourselves" not in finished
    assert "@example.org" not in finished

    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        page.goto((tmp_path / "index.html").as_uri())
        assert page.evaluate(OVERFLOW) == 0
        page.get_by_role("link", name="Step 1").click()
        assert "Rant a first thought" in page.inner_text("main")
        page.get_by_role("link", name="Next").click()
        assert 'Ann scores 6 for "<b>rise up</b>"' in page.inner_text("main")
        assert page.evaluate(OVERFLOW) == 0
