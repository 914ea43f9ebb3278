"""The usual shape of a state: a tuple with an entry for each seat, and some decks."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, Generic, Self, TypeVar

from gamemaster.api import Chance, Seat, Seated
from gamemaster.kit import seats
from gamemaster.kit.cards import Deck

Player = TypeVar("Player")
Whole = TypeVar("Whole", bound="State[Any]")


@dataclass(frozen=True, slots=True, kw_only=True)
class State(Seated, Generic[Player]):
    """A state that is also its own view. Each `Player` is a dataclass with a field `playing`."""

    PLAYERS: ClassVar[str] = "players"  # the name of the field that holds them, by seat

    me: Seat | None = None  # whose view this is

    @property
    def my_seat(self) -> Seat:
        """`me`, where the view must be a player's, as it is in `check` and in a bot."""
        assert self.me is not None
        return self.me

    @property
    def playing(self) -> list[Seat]:
        """The seats that are still in."""
        return [seat for seat, player in enumerate(self._players) if player.playing]

    def round_from(self, first: Seat) -> list[Seat]:
        """The seats still in, once round the table from `first`, which may itself be out."""
        return sorted(self.playing, key=lambda seat: (seat < first, seat))

    def rivals(self, seat: Seat) -> list[Seat]:
        """The other seats that are still in, from the next in order."""
        return [other for other in self.round_from(seat) if other != seat]

    def changing(self, seat: Seat, **changes: Any) -> Self:
        """The state with fields of one player replaced."""
        return self._but({self.PLAYERS: seats.changed(self._players, seat, **changes)})

    def seen_by(self, seat: Seat | None, public: Callable[[Player], Player]) -> Self:
        """A view in which every deck is face down, and only what is `public` shows of a rival."""
        players = tuple(p if s == seat else public(p) for s, p in enumerate(self._players))
        return self._with_decks(Deck.unseen)._but({self.PLAYERS: players, "me": seat})

    @property
    def _players(self) -> Any:
        return getattr(self, self.PLAYERS)

    def _with_decks(self, change: Callable[[Deck], Deck]) -> Self:
        values = {field.name: getattr(self, field.name) for field in fields(self)}
        return self._but({name: change(v) for name, v in values.items() if isinstance(v, Deck)})

    def _but(self, changes: dict[str, Any]) -> Self:
        return replace(self, **changes)


def reshuffle(state: Whole, chance: Chance) -> Whole:
    """`Game.reshuffle` where every unseen card is in one of the state's decks."""
    return state._with_decks(lambda deck: deck.shuffled(chance))
