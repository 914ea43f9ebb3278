"""A mail as it is being read."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from lark import Token

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.schismic_encounter.components import COLOURS, number_of
from gamemaster.games.schismic_encounter.orders import Orders
from gamemaster.games.schismic_encounter.state import Intent, Phase, State
from gamemaster.kit.reading import Matters

_UNDER_WAY = {
    "hide": "The schizoid cards are still being hidden.",
    "launch": "{0} has yet to launch.",
    "alliance": "{0} has launched, and alliances are being made.",
    "plan": "Alliances have closed, and the main players are choosing cards.",
    "deal": "The cards have been shown, and the main players are trying to deal.",
}


class Mail(Matters):
    """Each line's reader checks it against `view` and writes it in here."""

    def __init__(self, view: State, me: Seat) -> None:
        super().__init__("Send only one of the two.")
        self.view, self.me, self.now, self.player = view, me, view.encounter, view.players[me]
        self.orders = Orders(self.player.standing, self.player.intent)
        self.answers = False
        self.echo: list[str] = []

    @property
    def intent(self) -> Intent:
        return self.orders.intent

    def order(self, **changes: Any) -> None:
        self.orders = replace(self.orders, **changes)

    def intend(self, **changes: Any) -> None:
        self.order(intent=replace(self.intent, **changes))

    def answer(self, echo: str) -> None:
        """Note an order that answers the open prompt."""
        self.answers = True
        again = self.player.intent.answered and self.view.phase in ("alliance", "plan")
        self.echo.append(echo + " (this replaces your earlier answer)" * again)

    def during(self, line: Line, rule: str, *phases: Phase) -> None:
        """Refuse an order that is out of its time."""
        if self.view.phase not in phases:
            under_way = _UNDER_WAY[self.view.phase].format(COLOURS[self.now.offense])
            raise Refusal(f"{rule} {under_way}", line)

    def seat(self, line: Line, token: Token) -> Seat:
        """The seat named, which must still be playing."""
        if int(token) not in self.view.playing:
            raise Refusal(f"{COLOURS[int(token)]} has left the game.", line, token)
        return int(token)

    def home(self, line: Line, token: Token) -> str:
        """The planet named, which must be the sender's own."""
        homes = self.view.homes(self.me)
        if token not in homes:
            raise Refusal(f"Name one of your own planets, {span(homes)}.", line, token)
        return str(token)


def span(planets: Sequence[str]) -> str:
    """The planets of one system, which may have lost some."""
    whole = number_of(planets[-1]) - number_of(planets[0]) == len(planets) - 1
    return f"{planets[0]} to {planets[-1]}" if whole else ", ".join(planets)
