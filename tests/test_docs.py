"""Every example in the manual is run, and every link leads somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from typer.main import get_command

from gamemaster.cli import app
from gamemaster.config import load
from gamemaster.games.registry import game_names
from gamemaster.mail import client as mail
from gamemaster.referee.commands.parse import parse
from gamemaster.referee.table.options import TableOptions
from gamemaster.testing import run_scenario
from gamemaster.testing.rehearsal import Rehearsal

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
COMMANDS = get_command(app).commands
# These need mail servers, and have tests of their own that supply them.
RUN_ELSEWHERE = {"init", "doctor", "sign-in", "run", "demo", "copy-to"}


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def pages_with(language):
    pages = [page for page in PAGES if blocks(page, language)]
    return pytest.mark.parametrize("page", pages, ids=lambda page: page.name)


@pages_with("scenario")
def test_scenarios(page):
    for scenario in blocks(page, "scenario"):
        run_scenario(scenario)


@pages_with("sh")
def test_commands(page, console):
    lines = [x for block in blocks(page, "sh") for x in block.replace("\\\n", "").splitlines()]
    commands = [x.removeprefix("gamemaster ") for x in lines if x.startswith("gamemaster ")]
    if not any(re.match(r"new \S+ friday", command) for command in commands):
        console("new time-cube friday --player ann@example.org --player bob@example.org")
        (console.folder / "message.eml").write_bytes(mail.reply(console.latest("ann"), "Pass"))
        console("deliver message.eml")
    printed = []
    for line in commands:
        command, _, target = line.partition(" #")[0].partition(" > ")
        name, *arguments = shlex.split(command)
        if name in RUN_ELSEWHERE:
            COMMANDS[name].make_context(name, arguments)
        elif target:
            (console.folder / target).write_text(console(command))
        else:
            printed.append(console(command))
    assert set(blocks(page, "output")) <= set(printed)


def test_init_asks_the_manuals_questions(console, monkeypatch):
    monkeypatch.setenv("TZ", "UTC")
    (dialogue,) = blocks(ROOT / "docs" / "hosting.md", "questions")
    questions, answers = zip(*(line.split(": ") for line in dialogue.splitlines()), strict=True)
    asked = console("init --force", stdin="\n".join(answers) + "\n")
    # The last is the password, which is read without a question when there is no terminal.
    assert [question for question in questions[:-1] if question not in asked] == []
    assert load("config.toml").imap.password.get_secret_value() == answers[-1]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_commands_and_flags_named_in_passing_exist(page):
    for name, rest in re.findall(r"`gamemaster ([a-z][\w-]*)([^`]*)`", page.read_text()):
        flags = {flag for parameter in COMMANDS[name].params for flag in parameter.opts}
        assert set(re.findall(r"--[\w-]+", rest)) <= flags


def test_every_command_is_in_the_manual():
    manual = " ".join(page.read_text() for page in PAGES)
    assert [name for name in COMMANDS if f"gamemaster {name}" not in manual] == []


def table_rows(name):
    return re.findall(
        r"^\| `([A-Z][^`_]+)` \|(?: `gamemaster ([^`]+)`)?",
        (ROOT / "docs" / name).read_text(),
        re.M,
    )


def test_the_table_orders_parse():
    club = Rehearsal()
    club.new_game("time-cube", ["ann", "bob"])
    orders = [order for name in ("playing.md", "running-games.md") for order, _ in table_rows(name)]
    assert len(orders) > 25
    with club.table() as table:
        for order in orders:
            message = parse(order, table, 0)
            assert not message.errors, order
            assert message.kinds or message.trial, order


@pytest.mark.parametrize("name", ["playing.md", "club.md", "running-games.md"])
def test_help_quotes_each_table_orders_own_row(name):
    club = Rehearsal()  # with no game, whose guide would be quoted first
    for order, _ in table_rows(name):
        topic = re.match(r"[A-Z]+( [A-Z]{2,})?", order)[0]
        if topic != "HELP":
            (letter,) = club.write("host", f"HELP {topic}")
            assert f'- "{order}": ' in " ".join(letter.text.split()), order


def test_the_hosts_commands_run_in_the_order_of_their_table(console):
    console("new time-cube friday --player ann@example.org --player bob@example.org --roll-call")
    for command in filter(None, (command for _, command in table_rows("running-games.md"))):
        # Ann is replaced on the way, and this game is younger than the manual's.
        here = command if command.startswith("replace") else command.replace("Ann", "Bob")
        console(here.replace("NAME", "friday").replace(" 12", " 2"))
    assert "finished" in console("games")


def test_every_table_option_is_listed():
    listed = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "running-games.md").read_text(), re.M)
    assert set(listed) == TableOptions.model_fields.keys() - {"days_for"} | {"KIND_days"}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:|mailto:)([^)#]*)(?:#([^)]*))?\)", page.read_text()
    ):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]


def test_the_readme_links_to_every_games_guide():
    readme = (ROOT / "README.md").read_text()
    assert [name for name in game_names() if f"(docs/games/{name}.md)" not in readme] == []


README_POSITION = """
game = "illuminati"
turn = "BAVA"
uncontrolled = ["PENT", "MAFI"]
seat = [{ illuminati = "BAVA", money = 18 }, { illuminati = "GNOM", money = 12 }]
"""


def follow(page, club):
    """Send each block marked `mail NAME`, and find each `letter NAME` in that reader's latest."""
    marked = r"^```(mail|letter) (\w+)( new)?\n(.*?)^```"
    found = re.findall(marked, page.read_text(), re.M | re.S)
    assert len(found) == len(re.findall("^```(?:mail|letter)", page.read_text(), re.M)) > 0
    for kind, name, afresh, text in found:
        if kind == "mail":
            (club.write if afresh else club.mail)(name, text)
            continue
        letter = " ".join(club.inbox(name)[-1].text.split())
        for paragraph in text.split("\n\n"):
            assert " ".join(paragraph.split()) in letter


def test_the_readmes_exchange_is_real():
    club = Rehearsal()
    club.new_game("illuminati", ["ann", "bob"], position=README_POSITION, seed="readme")
    follow(ROOT / "README.md", club)


def test_the_players_first_game_is_real():
    club = Rehearsal()
    club.write("host", "NEW GAME time-cube friday FOR 2 PLAYERS")
    club.mail("host", "INVITE PLAYERS ann@example.org and bob@example.org")
    club.mail("bob", "JOIN GAME friday")
    follow(ROOT / "docs" / "playing.md", club)


@pytest.mark.parametrize("name", ["running-games.md", "club.md"])
def test_the_hosts_first_game_and_season_are_real(name):
    follow(ROOT / "docs" / name, Rehearsal())
