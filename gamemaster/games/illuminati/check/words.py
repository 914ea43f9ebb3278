"""The names behind the grammar's terminals, and what its other tokens stand for."""

from functools import cache

from lark import Token

from gamemaster.api import Line, Names, Refusal, Seat
from gamemaster.games.illuminati.components import (
    CARDS,
    EFFECT,
    GROUPS,
    ILLUMINATI,
    Arrow,
    names_of,
)
from gamemaster.games.illuminati.orders import Attitude
from gamemaster.games.illuminati.state import State

# What a refusal calls a terminal. It leaves out those that only join or label other words.
TERMS = {
    "AIM": '"control", "neutralize" or "destroy"',
    "DIRECTION": "a direction, such as north",
    "COMPASS": "a direction, such as north",
    "ALIGNMENT": "an alignment, such as Weird",
    "ATTITUDE": '"for", "against" or "neutral"',
    "FIGURE": 'a figure, such as "power 9"',
    "TOPIC": '"my specials", "my money", "my goal", "my response", "everything"',
    "_PRIVILEGE": '"privileged"',
    "LENT": '"transferable"',
} | dict.fromkeys("NOTE SORT TRAILER SAID_SIGN _JOINT MONEY ALLOWED".split(), "")
_FORM_OF_PLAY = {
    "take_uncontrolled": "BRIBERY",
    "spy": "ESPIONAGE",
    "revive": "MEDIA",
    "cancel_special": "SECRETS",
    "skip_turn": "SENATE",
    "launder": "LAUNDER",
    "destroy_powerless": "WHISPER",
}
_SHARED = {
    "GROUP": names_of("a group", GROUPS),
    "SPECIAL": names_of("a special", EFFECT),
    "ANY_CARD": names_of("a card", CARDS),
} | {
    form: names_of(
        "a special", [c for c, e in EFFECT.items() if _FORM_OF_PLAY.get(e.kind, "SIMPLE") == form]
    )
    for form in ("SIMPLE", *_FORM_OF_PLAY.values())
}
_WAYS: dict[Arrow, str] = {
    "N": "n north above",
    "E": "e east right",
    "S": "s south below",
    "W": "w west left",
}
_ARROW = {word: arrow for arrow, words in _WAYS.items() for word in words.split()}
_SIDES: dict[Attitude, str] = {
    "for": "for support",
    "against": "against oppose defend block",
    "neutral": "neutral abstain",
}
_ATTITUDE = {word: attitude for attitude, words in _SIDES.items() for word in words.split()}


def vocabulary(view: State) -> dict[str, Names]:
    """Every terminal's names. "Illuminati" is the reader's own."""
    return _vocabulary("" if view.me is None else view.players[view.me].illuminati)


@cache
def _vocabulary(own: str) -> dict[str, Names]:
    return {"CARD": names_of("a card", ILLUMINATI + GROUPS, {own: "Illuminati"}), **_SHARED}


def arrow_of(word: str) -> Arrow:
    """The board direction that a word names."""
    return _ARROW[str(word)]


def attitude_of(word: str) -> Attitude:
    """The attitude that a word names."""
    return _ATTITUDE[str(word)]


def seat_of(view: State, line: Line, token: Token) -> Seat:
    """The player that a name, an Illuminati's card or "me" stands for."""
    if token.type in ("ME", "WE"):
        return view.my_seat
    if token.type == "SEAT":
        return int(token)
    for seat, player in enumerate(view.players):
        if player.illuminati == token:
            return seat
    raise Refusal(f"{token} is not a player in this game.", line, token)


def rival_of(view: State, line: Line, token: Token) -> Seat:
    """The same, where it must be somebody else who is still in."""
    seat = seat_of(view, line, token)
    if seat == view.me:
        raise Refusal("That is you. Name another player.", line, token)
    if not view.players[seat].playing:
        raise Refusal(f"{view.title(seat)} left the game.", line, token)
    return seat


def rivals_in(view: State, line: Line) -> tuple[Seat, ...]:
    """Every rival that a line names."""
    return tuple(dict.fromkeys(rival_of(view, line, token) for token in line.tokens("SEAT")))


def signed(line: Line) -> int:
    """The one number of a line, with its sign."""
    return line.numbers()[0] * (-1 if line.value("SIGN", "SAID_SIGN") in ("-", "minus") else 1)
