"""Letters on a phone: python -m benchmarks.letters [GAME ...] [--games N] [--pictures FOLDER]

Four players follow their bots' advice through whole games, each answering after a seeded delay
of six hours on average. Chromium lays out the letters that ask something, at 390 by 700. The same
games are played again with every notice sent at once, to count the letters that are saved.
"""

import argparse
import statistics
import sys
from base64 import b64encode
from datetime import timedelta
from io import BytesIO
from pathlib import Path
from random import Random

from PIL import Image

from gamemaster.games.registry import NAMES, find_game, game_names
from gamemaster.testing.rehearsal import AS_SHIPPED, Rehearsal
from tests.support.browser import chromium

WIDTH, HEIGHT = 390, 700
MOST_SCREENS, MOST_WELCOME_SCREENS = 3, 2
MEAN_HOURS = 6
MEASURE = """() => [
    document.querySelector('.gamemaster-letter').getBoundingClientRect().bottom,
    document.querySelector('a.tap')?.getBoundingClientRect().bottom ?? 1e6,
]"""


def club_with(settings):
    return Rehearsal(limits={"sender_per_hour": 10_000}, **settings)


def play(club, kind, seed, players):
    """Every letter of a game, and those that ask something, each with the kind of its question."""
    game, names = find_game(kind), [name.lower() for name in NAMES[:players]]
    club.new_game(kind, names, seed=seed)
    choices, delays, reads, asking = Random(seed), Random(f"delays {seed}"), {}, {}
    while True:
        with club.table() as table:
            state, open_ = table.state, [(p, timed.expires) for p, timed in table.asking()]
        if game.result(state):
            return club.letters, asking
        owing = {seat: prompt.kind for prompt, _ in open_ for seat in sorted(prompt.owing)}
        for seat, question in owing.items():
            asking.setdefault(club.inbox(names[seat])[-1], question)
            if seat not in reads:
                reads[seat] = club.now + timedelta(hours=delays.expovariate(1 / MEAN_HOURS))
        due = [seat for seat, moment in reads.items() if moment <= club.now]
        if not due:
            expiry = min(expires for _, expires in open_) + timedelta(seconds=1)
            club.wait_until(min([expiry, *reads.values()]))
            continue
        del reads[seat := due[0]]
        if seat in owing:
            club.mail(names[seat], game.bot(game.view(state, seat), choices))


def measure(page, letter):
    """Its length in screens, and whether its first button, and so its question, is on the first."""
    page.set_content(letter.html_with_picture)
    height, button = page.evaluate(MEASURE)
    return height / HEIGHT, button <= HEIGHT


def photograph(page, letters, folder, kind):
    """Each letter light and dark, side by side, and its text."""
    folder.mkdir(parents=True, exist_ok=True)
    for name, letter in letters.items():
        shots = []
        page.set_content(letter.html_with_picture)
        for scheme in ("dark", "light"):
            page.emulate_media(color_scheme=scheme)
            shots.insert(0, b64encode(page.screenshot(full_page=True)).decode())
        pair = "".join(f'<img src="data:image/png;base64,{shot}">' for shot in shots)
        page.set_content(f'<body style="margin:0;white-space:nowrap">{pair}')
        page.screenshot(path=folder / f"{kind}-{name}.png", full_page=True)
        (folder / f"{kind}-{name}.txt").write_text(f"{letter.subject}\n\n{letter.text}")


def poster(page, letters, path):
    """The README's picture: one letter's first screen and its board, and another's in the dark."""
    screens = []
    for letter, scheme, part in zip(
        (letters[0], *letters),
        ("light", "light", "dark"),
        ("body", "img.board", "body"),
        strict=True,
    ):
        page.emulate_media(color_scheme=scheme)
        page.set_content(letter.html_with_picture)
        page.locator(part).evaluate("part => scrollBy(0, part.getBoundingClientRect().top - 36)")
        screens.append(Image.open(BytesIO(page.screenshot())))
    width, height = screens[0].size
    whole = Image.new("RGB", (3 * width + 48, height + 24), "#8b909c")
    for place, screen in enumerate(screens):
        whole.paste(screen, (12 + place * (width + 12), 12))
    whole.save(path, optimize=True)
    page.emulate_media(color_scheme="light")


def report(page, kind, arguments):
    """Print a game's row. True if it meets the targets."""
    seats = find_game(kind).spec.seats
    players = min(max(arguments.players, seats[0]), seats[-1])
    letters, asking, before = [], {}, 0
    for number in range(arguments.games):
        game = kind, f"letters-{number}", players
        sent, asked = play(club_with(AS_SHIPPED), *game)
        letters, asking = letters + sent, asking | asked
        before += 0 if arguments.pictures else len(play(club_with({}), *game)[0])
    screens, on_first = zip(*(measure(page, letter) for letter in asking), strict=True)
    median, welcome = statistics.median(screens), measure(page, letters[0])[0]
    largest = max(len(letter.html.encode()) for letter in letters), max(len(x.raw) for x in letters)
    saved = f"{len(letters)} of {before}, {len(letters) / before:.2f}" if before else len(letters)
    print(
        f"| {kind} | {median:.1f} | {max(screens):.1f} | {sum(on_first)} of {len(on_first)} "
        f"| {welcome:.1f} | {largest[0] / 1000:.0f}, {largest[1] / 1000:.0f} | {saved} |",
        flush=True,
    )
    if arguments.pictures:
        chosen = {"welcome": letters[0], "ending": letters[-1]}
        for question in set(asking.values()):
            alike = [letter for letter, its in asking.items() if its == question]
            chosen[question] = alike[len(alike) // 2]
        chosen["lowest-button"] = next(
            (x for x, ok in zip(asking, on_first, strict=True) if not ok), None
        )
        photograph(page, {k: v for k, v in chosen.items() if v}, arguments.pictures, kind)
        if kind == "illuminati":
            turns, defences = (
                [x for x in asking if w in x.text] for w in ("It is your turn", "Defend with up to")
            )
            poster(
                page,
                (turns[len(turns) // 2], defences[len(defences) // 2]),
                arguments.pictures / "letter.png",
            )
    return median <= MOST_SCREENS and all(on_first) and welcome <= MOST_WELCOME_SCREENS


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("kinds", nargs="*", default=game_names())
    parser.add_argument("--games", type=int, default=1)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--pictures", type=Path, help="save samples here, and skip the count")
    arguments = parser.parse_args()
    print(
        "| Game | Screens (median) | Screens (most) | Button on the first screen | Welcome "
        "| Most kB (HTML, all) | Letters, to every notice |\n|---|---|---|---|---|---|---|"
    )
    with chromium() as browser:
        page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, offline=True)
        if missed := [kind for kind in arguments.kinds if not report(page, kind, arguments)]:
            sys.exit(f"a target was missed in {', '.join(missed)}")


if __name__ == "__main__":
    main()
