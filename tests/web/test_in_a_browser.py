"""The live table in Chromium, on a real port."""

import signal
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from gamemaster.testing.rehearsal import AS_SHIPPED
from gamemaster.web.guard import COOKIE
from tests.support.web import Visitor, link_in, served

OVERFLOW = "document.documentElement.scrollWidth - document.documentElement.clientWidth"
POSITION = """
game = "illuminati"
turn = "BAVA"
uncontrolled = ["YUPP", "MAFI"]
seat = [{ illuminati = "BAVA", money = 18 }, { illuminati = "GNOM", money = 0 }]
"""
expect.set_options(timeout=30_000)


@pytest.fixture
def table():
    with served(**AS_SHIPPED | {"pictures": False}) as both:
        yield both


def sign_in(page, club, url):
    page.goto(f"{url}/")
    page.get_by_role("link", name="friday").click()
    page.get_by_role("link", name="Sign in").click()
    page.get_by_label("Your mail address").fill("ann@example.org")
    page.get_by_role("button", name="Mail me a link").click()
    expect(page.get_by_role("heading")).to_have_text("Look in your mail")
    for _ in range(600):  # the letter is written after the answer has left
        if "Sign in" in club.inbox("ann")[-1].subject:
            break
        page.wait_for_timeout(50)
    page.goto(link_in(club.inbox("ann")[-1]))
    page.get_by_role("button", name="Sign in as Ann").click()
    page.wait_for_url(f"{url}/games/friday")


def hurried(context):
    """A page whose timers run ten times as fast, so that no test waits long for a refresh."""
    context.add_init_script("{const wait = setTimeout; setTimeout = (f, ms) => wait(f, ms / 10)}")
    return context.new_page()


@pytest.mark.parametrize(
    ("width", "scheme", "scripts"),
    [(390, "dark", True), (1280, "light", False)],
)
def test_a_player_signs_in_plays_a_turn_and_sees_the_board_change(
    browser, table, width, scheme, scripts
):
    club, url = table
    club.new_game("illuminati", ["ann", "bot:easy"], position=POSITION, seed="web")
    size = {"width": width, "height": 800}
    with browser.new_context(
        viewport=size, color_scheme=scheme, java_script_enabled=scripts
    ) as context:
        page, complaints, requests = context.new_page(), [], []
        page.on("console", lambda message: complaints.append(message.text))
        page.on("pageerror", complaints.append)
        page.on("request", requests.append)
        sign_in(page, club, url)
        board = page.locator(".board svg")
        expect(page.get_by_role("heading", level=1)).to_contain_text("Your turn")
        expect(board).not_to_contain_text("Yuppies")

        club.dice.extend([1, 1])
        page.get_by_role("textbox").fill("I'll take over the Yuppies with my Bavarians")
        page.get_by_role("button", name="Send").click()
        expect(page.get_by_role("status")).to_contain_text("Attack to control Yuppies")
        page.get_by_role("button", name="Spend nothing").click()
        page.get_by_role("button", name="Place Yuppies").first.click()
        expect(board).to_contain_text("Yuppies")

        board.get_by_role("link", name="Yuppies").click()
        expect(page.get_by_role("complementary")).to_contain_text("Resistance 4 · Income 5")
        page.get_by_role("link", name="Close").click()
        expect(page.get_by_role("complementary")).to_have_count(0)

        assert page.evaluate(OVERFLOW) == 0 and board.bounding_box()["width"] > 350

        page.get_by_role("link", name="History").click()
        page.get_by_role("link", name="Step 1 ").click()
        expect(board).not_to_contain_text("Yuppies")
        page.get_by_role("link", name="Latest").click()
        expect(board).to_contain_text("Yuppies")

        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_role("link", name="Sign in")).to_be_visible()
        assert complaints == []
        assert all(request.url.startswith(url) for request in requests)
        assert not [x for x in requests if "/club" in x.headers.get("referer", "")]


def test_a_page_refreshes_itself_but_never_under_a_pen(browser, table):
    club, url = table
    club.new_game("time-cube", ["ann", "bob"])
    with browser.new_context() as theirs, browser.new_context() as hers:
        watcher, page = hurried(theirs), hurried(hers)
        Visitor(club).admit("ann")
        hers.add_cookies([{"name": COOKIE, "value": "ann", "url": url}])
        page.goto(f"{url}/games/friday")
        page.get_by_role("textbox").fill("Rant half a thou")
        watcher.goto(f"{url}/games/friday")
        club.pass_deadline()
        expect(watcher.get_by_role("heading", level=1)).to_have_text("Round 2 of 5")

        fresh = page.get_by_role("button", name="The table has changed")
        expect(fresh).to_be_visible()
        expect(page.get_by_role("heading", level=1)).to_have_text("Round 1 of 5")
        fresh.click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Round 2 of 5")
        expect(page.get_by_role("textbox")).to_have_value("Rant half a thou")
        page.get_by_role("textbox").press("Control+Enter")
        expect(page.get_by_role("status")).to_contain_text("Accepted")

        page.get_by_role("textbox").fill("Bet 7")
        club.mail("ann", "NEW KEY")
        fresh.click()
        expect(page.get_by_role("link", name="Sign in")).to_be_visible()
        expect(page.get_by_role("textbox")).to_have_value("Bet 7")


def test_a_tap_shows_the_table_as_it_stands_and_not_as_it_was_last_fetched(browser, table):
    club, url = table
    club.new_game("time-cube", ["ann", "bob"])
    Visitor(club).admit("ann")
    with browser.new_context() as context:
        context.add_cookies([{"name": COOKIE, "value": "ann", "url": url}])
        context.add_init_script("setTimeout = () => 0")  # it looks only when it is told to
        page = context.new_page()
        page.goto(f"{url}/games/friday")
        page.get_by_role("textbox").fill("Rant half a thou")
        with club.table() as friday:
            reminder = friday.row.wake_at
        club.wait_until(reminder)
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        fresh = page.get_by_role("button", name="The table has changed")
        expect(fresh).to_be_visible()

        club.pass_deadline()
        fresh.click()
        expect(page.get_by_role("heading", level=1)).to_have_text("Round 2 of 5")
        expect(page.get_by_role("textbox")).to_have_value("Rant half a thou")


def test_the_demo_seats_a_newcomer_and_shows_their_letters(browser):
    command = [sys.executable, "-m", "gamemaster", "demo", "time-cube", "--web"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, **pipes) as demo, browser.new_context() as context:
        try:
            page = hurried(context)
            page.goto(next(line for line in demo.stdout if "http://127.0.0.1:" in line).strip())
            page.get_by_role("link", name="To the table").click()
            page.locator("#buttons button").first.click()
            expect(page.get_by_role("heading", level=1)).to_have_text("Round 2 of 5")

            page.get_by_role("link", name="Letters").click()
            letter = page.frame_locator("iframe")
            expect(letter.locator("body")).to_contain_text("Round 2 of 5")
            expect(letter.locator("img")).not_to_have_js_property("naturalWidth", 0)
            page.get_by_role("button", name="Let the deadline pass").click()
            expect(page.get_by_role("heading", level=1)).to_have_text("Round 3 of 5")
        finally:
            demo.send_signal(signal.SIGINT)
        assert demo.communicate(timeout=60)[1] == ""
    assert demo.returncode == 0
