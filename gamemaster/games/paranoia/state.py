"""The options, the stored state, and what each reader may see of it."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Literal

from pydantic import Field

from gamemaster import kit
from gamemaster.api import Options, Seat
from gamemaster.games.paranoia import components
from gamemaster.games.paranoia.components import CLONES, MISSIONS, RED, Backpack, Pieces, Side
from gamemaster.games.paranoia.orders import ActionKind, Orders
from gamemaster.kit.cards import Deck, face_down, without
from gamemaster.kit.seats import starting_with


class ParanoiaOptions(Options):
    powers: bool = Field(True, description="each clone has a secret mutant power")
    societies: bool = Field(True, description="each player has a secret goal, for a spare clone")
    firefights: bool = Field(True, description="players may open fire without permission")
    debriefing: bool = Field(False, description="at the end, each survivor costs the rest a clone")
    leader: Literal["vote", "draw"] = Field("vote", description="how the Team Leader is chosen")
    edition: int = Field(2, ge=1, le=2, description="2: the most fun wins; 1: all survivors win")


@dataclass(frozen=True, slots=True)
class Request:
    """An announced pat-down, accusation or firefight. They are numbered from 1."""

    seat: Seat
    target: Seat
    kind: ActionKind
    piece: str | None = None  # a firefight's claim
    side: Side | None = None


@dataclass(frozen=True, slots=True)
class Sighting:
    """A compartment as it was when somebody saw it."""

    seat: Seat
    side: Side
    pieces: Pieces
    round: int


@dataclass(frozen=True, slots=True)
class Troubleshooter:
    clearance: int = RED
    clones: int = CLONES  # none: out of the game
    owed: int = 0  # the clones that its death will cost; none: alive
    returns_as: int | None = None  # while dead, the next clone's clearance
    exposed: bool = False
    played: int = 0  # pieces, on this mission
    backpack: Backpack = field(default_factory=Backpack)
    power: str | None = None
    power_used: bool = False
    society: str | None = None
    marks: tuple[Seat, ...] = ()  # the seats that count towards its society's goal
    spare: Literal["unearned", "earned", "spent"] = "unearned"
    sightings: tuple[Sighting, ...] = ()
    orders: Orders = field(default_factory=Orders)
    fun: int = 0  # its score

    @property
    def alive(self) -> bool:
        return self.clones > 0 and not self.owed

    @property
    def contraband(self) -> Pieces:
        return components.contraband(self.backpack.pieces, self.clearance)


@dataclass(frozen=True, slots=True, kw_only=True)
class State(kit.State[Troubleshooter]):
    PLAYERS = "team"

    team: tuple[Troubleshooter, ...]
    order: tuple[Seat, ...]
    missions: Deck
    firefights: bool
    debriefing: bool
    phase: Literal["elect", "act", "react", "over"] = "elect"
    leader: Seat | None = None
    round: int = 0
    mission: str | None = None
    mission_round: int = 0  # 1 in a mission's first round
    placed: Pieces = ()
    completed: int = 0
    requests: tuple[Request, ...] = ()
    edition: int = 1
    most_fun: tuple[Seat, ...] = ()  # who won, once a game that is scored is over

    @property
    def prompt_id(self) -> str:
        return f"{self.phase}-{self.round}"

    @property
    def slots(self) -> tuple[Seat, ...]:
        """Every seat, from the Leader on."""
        return self.order if self.leader is None else starting_with(self.order, self.leader)

    @property
    def playing(self) -> list[Seat]:
        return [seat for seat in self.slots if self.team[seat].clones]

    @property
    def winners(self) -> list[Seat] | None:
        if self.phase != "over":
            return None
        return list(self.most_fun) if self.scored else self.playing

    @property
    def scored(self) -> bool:
        """Whether Mandatory Fun decides the game. In the first edition every survivor wins."""
        return self.edition > 1

    def fun_for(self, deed: str) -> int:
        return components.DEEDS[deed].fun if self.scored else 0

    @property
    def living(self) -> list[Seat]:
        return [seat for seat in self.slots if self.team[seat].alive]

    @property
    def in_charge(self) -> Seat:
        """Who rules on requests: the Leader, or else the next who is alive."""
        return self.living[0]

    @property
    def required(self) -> Pieces:
        return tuple(MISSIONS[self.mission].pieces[: len(self.team)]) if self.mission else ()

    @property
    def needed(self) -> Pieces:
        return without(self.required, *self.placed)

    @property
    def bag(self) -> Pieces:
        """Every piece that is nowhere else, from black to violet."""
        left = Counter(components.full_bag(len(self.team)))
        left.subtract(self.placed)
        left.subtract(piece for member in self.team for piece in member.backpack.pieces)
        return tuple(left.elements())

    def targets(self, seat: Seat) -> list[Seat]:
        """The others who are alive, or will be back by this seat's slot."""
        earlier = self.slots[: self.slots.index(seat)]
        return [s for s in self.playing if s != seat and (self.team[s].alive or s in earlier)]


def view_of(state: State, seat: Seat | None) -> State:
    """The state without the other seats' secrets, or the order of the missions."""
    return state.seen_by(seat, _public)


def _public(member: Troubleshooter) -> Troubleshooter:
    return Troubleshooter(
        clearance=member.clearance,
        clones=member.clones,
        owed=member.owed,
        returns_as=member.returns_as,
        exposed=member.exposed,
        played=member.played,
        fun=member.fun,
        backpack=Backpack(face_down(member.backpack.pieces)),
        power=member.power if member.power_used else None,
        power_used=member.power_used,
        spare="spent" if member.spare == "spent" else "unearned",
    )
