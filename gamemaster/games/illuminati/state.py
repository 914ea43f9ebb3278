"""The state of a game. A view is the same, with every other seat's secrets blanked."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, TypeVar

from pydantic import Field

from gamemaster.api import Options, Seat, Seated
from gamemaster.games.illuminati.components import CARDS, TITLES, UNSEEN, Aim
from gamemaster.games.illuminati.components.layout import Layout, Links, lay_out
from gamemaster.games.illuminati.orders import Allow, Counter, Place, Plan, Response, Standing
from gamemaster.kit.seats import changed, put
from gamemaster.kit.trades import Book, known_to

ACTIONS = 2
FREE_TRANSFERS = 2
SAFE_TURNS = 3  # after so many, a player with no group is out

_Record = TypeVar("_Record")


class IlluminatiOptions(Options):
    two_succeeds: bool = Field(True, description="a natural 2 succeeds, whatever was needed")
    edition: int = Field(2, ge=1, le=2, description="the rules: 2 voids an offer that is not kept")


def _copy(record: _Record, changes: dict[str, Any]) -> _Record:
    """A quicker `replace`, which on records this wide took a third of a simulation's time."""
    twin, fields = object.__new__(type(record)), record.__dict__ | changes
    assert len(fields) == len(record.__dict__), "no such field"
    object.__setattr__(twin, "__dict__", fields)
    return twin


@dataclass(frozen=True)
class Player:
    """What everyone knows of a seat."""

    illuminati: str
    links: Links = ()
    kills: int = 0
    turns: int = 0  # finished
    playing: bool = True

    @cached_property
    def layout(self) -> Layout:
        """Their power structure."""
        return lay_out(self.illuminati, self.links)


@dataclass(frozen=True, slots=True)
class Spied:
    """What Espionage showed of a treasury."""

    card: str
    money: int
    turn: int


@dataclass(frozen=True)
class Dossier:
    """What only the seat itself knows."""

    money: dict[str, int] = field(default_factory=dict)  # by card; empty treasuries are left out
    specials: tuple[str, ...] = ()
    goal: str = ""  # the UFOs' choice
    plan: Plan = ()
    next_turn: Plan = ()
    standing: tuple[Standing, ...] = ()
    berths: tuple[Place, ...] = ()
    spied: Spied | None = None
    # The rest lasts for one attack.
    response: Response | None = None
    answered: bool = False  # an interference asks again, though the response stands
    counter: Counter | None = None
    armed: tuple[str, ...] = ()


@dataclass(frozen=True)
class Turn:
    """How far the turn has got."""

    seat: Seat
    number: int = 1
    prompt: int = 0  # the serial of the prompt to act or place; 0 if none is open
    begun: bool = False  # an order has been carried out that a pass would have given up
    actions: int = 0
    transfers: int = 0  # since the last action
    used: tuple[str, ...] = ()  # cards that led or aided, once for each attack
    spent: tuple[str, ...] = ()  # kinds of once-a-turn ability
    barred: tuple[str, ...] = ()  # targets of attacks that were called off
    realigned: dict[str, tuple[str, ...]] = field(default_factory=dict)
    succeeded: bool = False  # the latest attack
    stage: Literal["acting", "closing", "over"] = "acting"  # closing: the end-of-turn ability

    @property
    def actions_left(self) -> int:
        """Transfers count, since they cost an action once another follows them."""
        return max(0, ACTIONS - self.actions - self.transfers) if self.stage == "acting" else 0

    @property
    def transfers_left(self) -> int:
        """If no other action follows."""
        left = ACTIONS + FREE_TRANSFERS - self.actions - self.transfers
        return left if self.stage == "acting" else 0

    @property
    def untouched(self) -> bool:
        """Whether it can still be passed."""
        return not (self.begun or self.actions)


@dataclass(frozen=True, slots=True)
class Played:
    """A special that has been announced for the attack, and not cancelled."""

    seat: Seat
    card: str
    use: Literal["privilege", "whisper", "abolish", "pair", "interfere"]


@dataclass(frozen=True, slots=True, kw_only=True)
class Attack:
    """An attack that has been declared and not yet rolled."""

    attacker: Seat
    defender: Seat | None  # None if the target is uncontrolled, or the attacker's own
    aim: Aim
    leader: str
    target: str
    aides: tuple[str, ...]
    base: int
    decisive: bool  # success would visibly win the game
    bought: bool = False  # privilege, for a fee
    played: tuple[Played, ...] = ()
    serial: int = 0  # of its prompts
    window: tuple[Seat, ...] = ()  # asked to answer the privilege; empty once that has closed
    responders: tuple[Seat, ...] = ()  # asked to respond; empty once that has closed

    @property
    def privileged(self) -> bool:
        """Whether privilege was claimed and still stands."""
        uses = [played.use for played in self.played]
        pairs = [played.seat for played in self.played if played.use == "pair"]
        broken = "abolish" in uses or len(pairs) > len(set(pairs))
        return (self.bought or "privilege" in uses) and not broken

    def admits(self, seat: Seat) -> bool:
        """Whether this seat may spend."""
        if seat in (self.attacker, self.defender) or not self.privileged:
            return True
        return any(played.seat == seat and played.use == "interfere" for played in self.played)


@dataclass(frozen=True, slots=True)
class Capture:
    """A branch that has been won and waits to be placed."""

    leader: str
    branch: Links

    @property
    def card(self) -> str:
        """The group that was attacked."""
        return self.branch[0].card


@dataclass(frozen=True, slots=True)
class Permit:
    """Leave to have claims confirmed. Not even its owner may learn how often it was used."""

    owner: Seat
    allows: Allow
    serial: int = 0
    used: int = 0


@dataclass(frozen=True, kw_only=True)
class State(Seated):
    players: tuple[Player, ...]
    dossiers: tuple[Dossier, ...]
    order: tuple[Seat, ...]
    turn: Turn
    deck: tuple[str, ...]
    uncontrolled: tuple[str, ...]
    dead: tuple[str, ...] = ()
    discards: tuple[str, ...] = ()
    attack: Attack | None = None
    capture: Capture | None = None
    winners: tuple[Seat, ...] | None = None
    two_succeeds: bool = True
    edition: int = 1
    serial: int = 0  # of the latest public prompt
    # As of the latest notice, so that nothing between notices betrays a deal.
    digits: dict[str, int] = field(default_factory=dict)
    hands: tuple[int, ...] = ()
    reckoned: tuple[int, ...] = ()  # each seat's money, as public income and spending put it
    # Secret.
    book: Book = ()
    permits: tuple[Permit, ...] = ()
    timers: int = 0  # the serial of the latest trade or permit
    issued: int = 0  # the bank's ledger: all that it has paid out, less all that it has taken in
    rolls: tuple[tuple[int, int], ...] = ()
    stacked: bool = False  # a position laid down the top of the deck
    me: Seat | None = None  # in a view, whose it is

    @property
    def my_seat(self) -> Seat:
        """Whose mail is being read or written."""
        assert self.me is not None
        return self.me

    @property
    def playing(self) -> list[Seat]:
        """The seats still in the game, in turn order."""
        return [seat for seat in self.order if self.players[seat].playing]

    def rivals(self, seat: Seat) -> list[Seat]:
        """Everyone else who is still in."""
        return [other for other in self.order if other != seat and self.players[other].playing]

    def title(self, seat: Seat) -> str:
        """What the table calls a seat."""
        return TITLES[self.players[seat].illuminati]

    def owner(self, card: str) -> Seat | None:
        """In whose structure a card lies."""
        for seat, player in enumerate(self.players):
            if card in player.layout.cell and player.playing:
                return seat
        return None

    def money(self, seat: Seat, card: str = "") -> int:
        """The treasury of one of a seat's cards, or of its Illuminati."""
        return self.dossiers[seat].money.get(card or self.players[seat].illuminati, 0)

    def wealth(self, seat: Seat) -> int:
        """All the money in a structure."""
        return sum(self.money(seat, card) for card in self.players[seat].layout.cards)

    def alignments(self, card: str) -> tuple[str, ...]:
        """A card's alignments in this turn."""
        return self.turn.realigned.get(card, CARDS[card].alignments)

    def but(self, **changes: Any) -> "State":
        """The state with these fields changed."""
        twin = _copy(self, changes)
        object.__setattr__(twin, "names", self.names)  # a slot of the base class
        return twin

    def with_player(self, seat: Seat, **changes: Any) -> "State":
        """The state with a seat's public side changed."""
        return self.but(players=changed(self.players, seat, **changes))

    def with_dossier(self, seat: Seat, **changes: Any) -> "State":
        """The state with a seat's secrets changed."""
        return self.but(dossiers=put(self.dossiers, seat, _copy(self.dossiers[seat], changes)))

    def with_turn(self, **changes: Any) -> "State":
        """The state with the turn changed."""
        return self.but(turn=_copy(self.turn, changes))

    def with_attack(self, **changes: Any) -> "State":
        """The state with the pending attack changed."""
        assert self.attack
        return self.but(attack=replace(self.attack, **changes))


_BLANK = Dossier()


def view_of(state: State, seat: Seat | None) -> State:
    """All that a seat may know."""
    return state.but(
        me=seat,
        dossiers=tuple(d if s == seat else _BLANK for s, d in enumerate(state.dossiers)),
        deck=(UNSEEN,) * len(state.deck),
        book=known_to(state.book, seat) if state.book else (),
        permits=tuple(Permit(p.owner, p.allows) for p in state.permits if p.owner == seat),
        timers=0,
        issued=0,
        rolls=(),
    )
