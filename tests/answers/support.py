"""What the referee would know of a match, without the referee."""

from dataclasses import replace
from itertools import islice

from gamemaster.answers import Due, Known
from gamemaster.games.language import language_of
from gamemaster.games.registry import find_game
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window
from gamemaster.referee.table.options import TableOptions
from gamemaster.testing import Match
from tests.support.illuminati import position_of, seat_of

TEMPLATES = Templates()
DEADLINE = "Wed 13 Jan 21:00 UTC"
POSITION = position_of(
    seat_of(
        "BAVA", 30, "MAFI N BAVA 10", "HOLL E BAVA 6", specials=["Slush Fund", "Assassination"]
    ),
    seat_of("GNOM", 30, "TEXA S GNOM 12", "BIGM S TEXA 4", specials=["Murphy's Law"]),
    seat_of("CTHU", 30, "CIA W CTHU 5"),
    turn="BAVA",
    uncontrolled=["ICC", "PENT", "BOYS", "OMCL", "YUPP"],
)


def known_to(game, state, seat, templates=TEMPLATES):
    window, is_over = Window(templates, game, state, seat), game.result(state) is not None
    prompts = [] if is_over else [prompt for prompt in game.prompts(state) if prompt.asked]
    return Known(
        templates=templates,
        game=game,
        table="friday",
        stage="finished" if is_over else "running",
        players=state.names,
        size=len(state.names),
        seat=seat,
        options=dict(TableOptions()),
        window=window,
        language=language_of(game, state, window.view),
        prompts=[Due(replace(p, answered=p.answered & {seat}), DEADLINE) for p in prompts],
    )


def illuminati(mail=""):
    match = Match(find_game("illuminati"), 3, "answers")
    game, names = match.game, match.state.names
    match.state = game.load_position(POSITION, names, game.spec.options(), match.chance).state
    if mail:
        match.mail(0, mail)
    return match


def under_way(game):
    """A match past its set-up, and a seat that owes an answer."""
    match = Match(game, 3, "answers")
    for _ in islice(match.moves(), 5, None):
        if owing := [seat for prompt in game.prompts(match.state) for seat in prompt.owing]:
            return match, min(owing)
    raise AssertionError("the match is too short")


def scene(heading):
    """A game's name; "illuminati SEAT MAIL", after the first seat's mail; "lobby"; or "none"."""
    name, *rest = heading.split(" ", 2)
    if name == "none":
        return Known(templates=TEMPLATES)
    if name == "lobby":
        table = {"table": "friday", "stage": "lobby", "players": ["Ann", "Bob"], "size": 4}
        game, options = find_game("illuminati"), dict(TableOptions())
        return Known(templates=TEMPLATES, game=game, options=options, **table)
    if name == "illuminati":
        match, seat = illuminati(*rest[1:]), int(rest[0])
    else:
        match, seat = under_way(find_game(name))
    return known_to(match.game, match.state, seat)
