"""Turn order, rankings, per-seat tuples, and the usual `roles` and `result`."""

from collections import Counter
from collections.abc import Callable, Collection, Container, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from gamemaster.api import Result, Role, Seat

Item = TypeVar("Item")


class HasPlayers(Protocol):
    @property
    def names(self) -> Sequence[str]: ...
    @property
    def playing(self) -> Container[Seat]: ...


class HasWinners(Protocol):
    @property
    def winners(self) -> Collection[Seat] | None: ...


class HasEnding(HasPlayers, HasWinners, Protocol): ...


class HasReader(Protocol):
    @property
    def me(self) -> Seat | None: ...


class IsView(HasEnding, HasReader, Protocol): ...


def reader_in_play(view: IsView) -> Seat | None:
    """Whose view this is; or None for the public, a seat that is out, or a game that is over."""
    return view.me if view.me in view.playing and view.winners is None else None


def roles(state: HasPlayers) -> Sequence[Role]:
    """`Game.roles` where seats go by their players' names, and `state.playing` are still in."""
    return [Role(name, playing=seat in state.playing) for seat, name in enumerate(state.names)]


def result(state: HasWinners) -> Result | None:
    """`Game.result` where `state.winners` is None until the game is over."""
    return None if state.winners is None else Result(frozenset(state.winners))


def ranked(
    state: HasEnding, rank: Callable[[Seat], Any], *, at_limit: bool = False
) -> Result | None:
    """The same with places: the winners, then the highest `rank`, and last those who are out."""
    if (winners := state.winners) is None:
        return None
    keys = [
        (2,) if seat in winners else (1, rank(seat)) if seat in state.playing else (0,)
        for seat in range(len(state.names))
    ]
    places = tuple(1 + sum(other > key for other in keys) for key in keys)
    return Result(frozenset(winners), at_limit, places)


def put(row: Sequence[Item], place: int, item: Item) -> tuple[Item, ...]:
    """The row with one entry replaced."""
    return (*row[:place], item, *row[place + 1 :])


def changed(row: Sequence[Item], place: int, /, **changes: Any) -> tuple[Item, ...]:
    """The row of dataclasses, with fields of one of them replaced."""
    entry: Any = row[place]
    return put(row, place, replace(entry, **changes))


def starting_with(order: Sequence[Seat], first: Seat) -> tuple[Seat, ...]:
    """Once round the table, from `first`."""
    place = order.index(first)
    return (*order[place:], *order[:place])


def next_after(order: Sequence[Seat], seat: Seat, playing: Callable[[Seat], bool]) -> Seat:
    """The next seat that is still playing; the same one if no other is."""
    return next((s for s in starting_with(order, seat)[1:] if playing(s)), seat)


def leaders(seats: Iterable[Seat], rank: Callable[[Seat], Any]) -> frozenset[Seat]:
    """Every seat that ties for the highest rank."""
    ranks = {seat: rank(seat) for seat in seats}
    best = max(ranks.values(), default=None)
    return frozenset(seat for seat, value in ranks.items() if value == best)


def tally(votes: Mapping[Seat, Seat], weight: Callable[[Seat], int] = lambda _: 1) -> Counter[Seat]:
    """The votes that each seat received, given whom each voter chose."""
    counted: Counter[Seat] = Counter()
    for voter, choice in votes.items():
        counted[choice] += weight(voter)
    return counted
