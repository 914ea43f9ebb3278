"""The options and the state of a game. A view is the same, with the secrets of others blanked."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from pydantic import Field

from gamemaster import kit
from gamemaster.api import Options, Seat
from gamemaster.games.schismic_encounter.components import encounter_cards
from gamemaster.kit.cards import Deck, face_down
from gamemaster.kit.trades import Book, known_to

Side = Literal["offense", "defense"]
Phase = Literal["hide", "launch", "alliance", "plan", "deal"]
LOWEST_CAP, HIGHEST_CAP = 20, 120


class SchismicOptions(Options):
    planets: int = Field(
        5, ge=4, le=5, description="home planets, and the foreign colonies that win"
    )
    cap: int = Field(
        60, ge=LOWEST_CAP, le=HIGHEST_CAP, description="the most encounters that are played"
    )
    edition: int = Field(2, ge=1, le=2, description="the rules: 2 adds the Claw and the Locust")


@dataclass(frozen=True, slots=True)
class Standing:
    """Orders that last until they are replaced."""

    return_to: str | None = None
    hideout: str | None = None
    second: bool = True
    reward: Literal["ships", "cards"] = "ships"


@dataclass(frozen=True, slots=True)
class Shift:
    ships: int
    source: str
    target: str


@dataclass(frozen=True, slots=True)
class Choice:
    """A side that a seat would join."""

    side: Side
    ships: int
    sources: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Use:
    """An artifact, armed for its moment."""

    artifact: str
    seats: tuple[Seat, ...] = ()
    cancels: tuple[str, ...] = ()  # for CARDZAP; none stands for any


@dataclass(frozen=True, slots=True)
class Intent:
    """A seat's secret orders for this encounter, or for the set-up."""

    answered: bool = False
    hiding: dict[str, str] = field(default_factory=dict)  # schizoid card -> planet
    shifts: tuple[Shift, ...] = ()
    invited: tuple[Seat, ...] = ()
    choices: tuple[Choice, ...] = ()
    card: str | None = None
    keep: bool = False
    swap: bool = False
    pledged: tuple[str, ...] = ()
    armed: tuple[Use, ...] = ()


@dataclass(frozen=True, slots=True)
class Player:
    alien: str
    hand: tuple[str, ...]
    warp: int = 0
    tokens: int = 0
    playing: bool = True
    standing: Standing = Standing()
    intent: Intent = field(default_factory=Intent)


@dataclass(frozen=True, slots=True)
class Planet:
    owner: Seat
    ships: tuple[int, ...]  # by seat
    hidden: tuple[str, ...] = ()  # schizoid cards, which the owner holds


@dataclass(frozen=True, slots=True)
class Force:
    """Ships sent to the encounter. The defense's own stay on their planet."""

    seat: Seat
    side: Side
    ships: int


@dataclass(frozen=True, slots=True)
class Encounter:
    offense: Seat
    second: bool = False
    defense: Seat | None = None  # until the launch, None if the offense may choose
    at_home: bool = False  # the offense drew its own colour
    planet: str | None = None
    invited: tuple[Seat, ...] = ()  # by the offense
    forces: tuple[Force, ...] = ()
    zapped: tuple[Seat, ...] = ()
    cardless: tuple[Seat, ...] = ()  # found no encounter card to draw, and count as holding N
    book: Book = ()
    refusing: tuple[Seat, ...] = ()  # have said NO DEAL

    @property
    def mains(self) -> tuple[Seat, ...]:
        """The offense, and the defense once it is known."""
        return (self.offense,) if self.defense is None else (self.offense, self.defense)

    def opponent(self, seat: Seat) -> Seat:
        """The other main player."""
        offense, defense = self.mains
        return defense if seat == offense else offense

    def side_of(self, seat: Seat) -> Side | None:
        """The side that a seat is on, if any."""
        if seat in self.mains:
            return "offense" if seat == self.offense else "defense"
        return next((force.side for force in self.forces if force.seat == seat), None)


@dataclass(frozen=True, slots=True, kw_only=True)
class State(kit.State[Player]):
    players: tuple[Player, ...]
    planets: dict[str, Planet]  # in seat and number order
    deck: Deck
    destiny: Deck
    goal: int  # the foreign colonies that win
    cap: int
    phase: Phase = "hide"
    encounter: Encounter = Encounter(0)
    turns: int = 0
    encounters: int = 0
    prompts: int = 0  # how many have been opened since the set-up
    winners: tuple[Seat, ...] | None = None
    edition: int = 1

    @property
    def prompt_id(self) -> str:
        return f"{self.phase}-{self.prompts}"

    @property
    def bystanders(self) -> tuple[Seat, ...]:
        """The seats that are playing, less the main players."""
        return tuple(seat for seat in self.playing if seat not in self.encounter.mains)

    def homes(self, seat: Seat) -> list[str]:
        """The planets of a seat's system."""
        return [name for name, planet in self.planets.items() if planet.owner == seat]

    def schizoids(self, seat: Seat) -> dict[str, str]:
        """The schizoid cards that a seat holds, by place: "RED2/1" is the first under RED2."""
        return {
            f"{name}/{place}": card
            for name in self.homes(seat)
            for place, card in enumerate(self.planets[name].hidden, 1)
        }

    def playable(self, seat: Seat) -> tuple[str, ...]:
        """The encounter cards that a seat may play, the default first."""
        held = encounter_cards(self.players[seat].hand)
        return held or (("N",) if seat in self.encounter.cardless else ())

    def with_planet(self, name: str, **changes: Any) -> "State":
        return replace(self, planets=self.planets | {name: replace(self.planets[name], **changes)})


def view_of(state: State, seat: Seat | None) -> State:
    """What a seat may know."""
    covered = {
        name: replace(planet, hidden=face_down(planet.hidden))
        for name, planet in state.planets.items()
        if planet.hidden and planet.owner != seat
    }
    encounter = replace(state.encounter, book=known_to(state.encounter.book, seat))
    return replace(
        state.seen_by(seat, _public), planets=state.planets | covered, encounter=encounter
    )


def _public(rival: Player) -> Player:
    return Player(rival.alien, face_down(rival.hand), rival.warp, rival.tokens, rival.playing)
