"""Checks on a mail as a whole: lines that clash, lines that are replaced, SHOW and PAUSE."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from gamemaster.api import Line, Reading, Refusal, Seat, tell
from gamemaster.kit.seats import HasPlayers, HasReader

Orders = TypeVar("Orders")


View = TypeVar("View", bound=HasReader)


@dataclass(frozen=True, slots=True)
class Questions:
    """How a game answers lines of the kind `show`: with this event, which holds the topic."""

    event: str = "shown"
    fact: str = "name"
    echo: str = "Show"
    topic: Callable[[Line], str] = lambda line: line.values("TOPIC")[0]

    def read(
        self,
        view: View,
        lines: Sequence[Line],
        read_orders: Callable[[View, Seat, Sequence[Line]], Reading[Orders]],
    ) -> Reading[Orders]:
        """Answer a mail's questions. Any other lines go to `read_orders`, with the sender."""
        assert view.me is not None
        topics = [self.topic(line) for line in lines if line.kind == "show"]
        echo = [f"{self.echo} {topic}" for topic in topics]
        notes = [tell(view.me, self.event, **{self.fact: t}) for t in dict.fromkeys(topics)]
        orders = [line for line in lines if line.kind != "show"]
        rest: Reading[Orders] = read_orders(view, view.me, orders) if orders else Reading(None, [])
        return replace(rest, echo=[*echo, *rest.echo], notes=[*notes, *rest.notes])


class Matters:
    """Which line of a mail first spoke of each matter."""

    def __init__(self, remedy: str) -> None:
        self._remedy = remedy
        self._settled: dict[str, Line] = {}

    def is_first(self, matter: str, line: Line) -> bool:
        """Whether no line has yet spoken of the matter. A line that is repeated counts again."""
        first = matter not in self._settled
        self._settled.setdefault(matter, line)
        return first

    def once(self, matter: str, line: Line) -> None:
        """Refuse a second line on the same matter, unless it repeats the first word for word."""
        if self._settled.setdefault(matter, line) != line:
            other = self._settled[matter].text
            raise Refusal(f'This mail also says "{other}". {self._remedy}', line)


def noting_replacement(echo: str, lines: Sequence[Line], place: int) -> str:
    """The echo of a standing order, marked if a later line of its kind overrides it."""
    replaced = any(later.kind == lines[place].kind for later in lines[place + 1 :])
    return echo + " (replaced by a later line)" * replaced


def withdrawn(before: Iterable[str], now: Iterable[str]) -> list[str]:
    """An echo for each sealed order that stood before a mail, and no longer does."""
    return [f"Withdrawn: {order}" for order in (Counter(before) - Counter(now)).elements()]


def number_within(line: Line, low: int, high: int, reason: str) -> int:
    """The line's first number, which is refused unless it is from `low` to `high`."""
    token = line.tokens("NUMBER")[0]
    if not low <= int(token) <= high:
        raise Refusal(reason, line, token)
    return int(token)


def check_playing(view: HasPlayers, line: Line) -> None:
    """Refuse a line that names a seat which is out."""
    for token in line.tokens("SEAT"):
        if int(token) not in view.playing:
            raise Refusal(f"{view.names[int(token)]} has left the game.", line, token)


def check_pause(line: Line, follows: str, *, paused: bool, acted: bool) -> None:
    """PAUSE comes once a turn, after the order (`follows`) whose result it waits for."""
    if paused:
        raise Refusal("You have paused once this turn already. Leave out Pause.", line)
    if not acted:
        reason = f"Pause goes after {follows}, to see its result."
        raise Refusal(f"{reason} To halt the game, write Pause game.", line)
