"""What the bot's parts hand each other: a step that it might take."""

from typing import NamedTuple

from gamemaster.api import Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot.judgement import card_price
from gamemaster.games.illuminati.components import EFFECT
from gamemaster.games.illuminati.state import State


class Idea(NamedTuple):
    """One step, as the orders of a whole mail."""

    orders: tuple[o.Order, ...]
    chance: float | None = None  # that the attack succeeds
    spent: int = 0  # what the attack is likely to cost
    decisive: bool = False  # its success would win the game


def held(view: State, seat: Seat, kind: str, amount: int = 0) -> tuple[str, ...]:
    """The seat's specials of one kind, and of one amount if that is given."""
    effects = ((card, EFFECT[card]) for card in view.dossiers[seat].specials)
    return tuple(card for card, e in effects if e.kind == kind and amount in (0, e.amount))


def cheapest(view: State, seat: Seat) -> list[str]:
    """The seat's specials, the easiest to spare first."""
    return sorted(view.dossiers[seat].specials, key=card_price)


def pledging(attitude: o.Attitude, amount: int, lowest: int = o.LOWEST) -> o.Respond:
    """A response with no conditions."""
    spends = (("", amount),) if amount or attitude == "for" else ()
    return o.Respond(o.Response(attitude, spends, lowest=lowest))
