"""Headless Chromium, from the system's own package, kept off the network."""

import os
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from gamemaster.games.registry import NAMES, find_game, usual_size
from gamemaster.notices.picture import FONTS
from gamemaster.testing.rehearsal import Rehearsal
from tests.support.programs import find_program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@contextmanager
def chromium():
    program = find_program("chromium", "chromium")
    with sync_playwright() as driver, TemporaryDirectory() as folder:
        # The bundled font has Arial's widths, so a letter is as long as it is on a phone.
        fonts = Path(folder, "fonts.conf")
        fonts.write_text(
            f"<fontconfig><include>/etc/fonts/fonts.conf</include><dir>{FONTS}</dir></fontconfig>"
        )
        env = {**os.environ, "FONTCONFIG_FILE": str(fonts)}
        browser = driver.chromium.launch(executable_path=program, args=QUIET, env=env)
        yield browser
        browser.close()


def in_mid_game(kind, turns, players=None, **settings):
    """A rehearsal in which ann has followed her bot's advice for so many mails."""
    club, rng = Rehearsal(**settings), Random(1)
    seats = players or usual_size(find_game(kind))
    club.new_game(kind, [NAMES[0]] + ["bot"] * (seats - 1), seed="picture")
    for _ in range(turns):
        with club.table() as table:
            owes = table.running and any(0 in prompt.owing for prompt in table.prompts)
            text = owes and table.game.bot(table.game.view(table.state, 0), rng)
        if text:
            club.mail("ann", text)
    return club
