"""The options, the stored state, and what each reader may see of it."""

from dataclasses import dataclass, field, replace

from pydantic import Field

from gamemaster import kit
from gamemaster.api import Options, Seat
from gamemaster.games.memetic_domination.components.planet import around, cities_of
from gamemaster.games.memetic_domination.components.tables import (
    ARMOUR_BELIEF,
    EDITIONS,
    FEE,
    TOOLS,
    Faction,
    UnitKind,
)
from gamemaster.games.memetic_domination.orders import Orders, Purchase

COUNCIL_EVERY = 4
_SIGN_LASTS = 4


class MemeticOptions(Options):
    turns: int = Field(12, ge=8, le=24, description="how many turns of 25 years are played")
    edition: int = Field(2, ge=1, le=2, description="1 has no gear, and less even factions")


@dataclass(frozen=True, slots=True)
class City:
    owner: Seat | None = None
    pop: int = 2
    sensor: bool = False
    tracts: Seat | None = None  # whose lie here


@dataclass(frozen=True, slots=True)
class Unit:
    number: int
    owner: Seat
    city: str
    kind: UnitKind = "missionary"
    belief: int = 3
    sneaking: bool = False
    rover: bool = False
    armour: bool = False

    @property
    def full_belief(self) -> int:
        return (6 if self.kind == "prophet" else 3) + ARMOUR_BELIEF * self.armour

    @property
    def steps(self) -> int:
        return (2 if self.kind == "prophet" else 1) + self.rover


@dataclass(frozen=True, slots=True)
class Faith:
    faction: str | None = None
    name: str | None = None  # its player's name for it, if the faction is OWN
    playing: bool = True
    credits: int = 600
    tool: int = 1
    orders: Orders = field(default_factory=Orders)


@dataclass(frozen=True, slots=True)
class Award:
    seat: Seat
    price: int
    turn: int


@dataclass(frozen=True, slots=True, kw_only=True)
class State(kit.State[Faith]):
    PLAYERS = "faiths"

    faiths: tuple[Faith, ...]
    cities: dict[str, City]
    men_in_black: tuple[str, ...]
    turns: int
    turn: int = 0  # 0 while factions are chosen
    units: tuple[Unit, ...] = ()  # in number order
    units_made: int = 0
    projects: dict[str, Award] = field(default_factory=dict)
    winners: tuple[Seat, ...] | None = None
    edition: int = 1

    @property
    def prompt_id(self) -> str:
        return f"turn-{self.turn}" if self.turn else "faction"

    @property
    def width(self) -> int:
        return 2 * len(self.faiths)

    @property
    def next_council(self) -> int:
        return max(1, -(-self.turn // COUNCIL_EVERY)) * COUNCIL_EVERY

    @property
    def factions(self) -> dict[str, Faction]:
        return EDITIONS[self.edition]

    def faction(self, seat: Seat) -> Faction:
        return self.factions[str(self.faiths[seat].faction)]

    def cities_held(self, seat: Seat | None) -> list[str]:
        return [city for city in cities_of(self.width) if self.cities[city].owner == seat]

    def rank(self, seat: Seat) -> tuple[int, int, int]:
        """Most pop, then cities, then credits."""
        return self.pop(seat), len(self.cities_held(seat)), self.faiths[seat].credits

    def pop(self, seat: Seat | None) -> int:
        return sum(city.pop for city in self.cities.values() if city.owner == seat)

    def units_of(self, seat: Seat) -> list[Unit]:
        return [unit for unit in self.units if unit.owner == seat]

    def units_in(self, city: str) -> list[Unit]:
        return [unit for unit in self.units if unit.city == city]

    def unit(self, number: int | None) -> Unit | None:
        return next((unit for unit in self.units if unit.number == number), None)

    def has(self, seat: Seat | None, project: str) -> bool:
        """Whether a project is working for this seat."""
        award = self.projects.get(project)
        if award is None or award.seat != seat or not self.faiths[award.seat].playing:
            return False
        return project != "sign" or self.turn < award.turn + _SIGN_LASTS

    def zeal_hinders(self, seat: Seat) -> bool:
        return self.faiths[seat].orders.zeal and not self.has(seat, "doublethink")

    def morale(self, seat: Seat) -> int:
        return self.faction(seat).morale + self.faiths[seat].orders.zeal + self.has(seat, "sign")

    def strength(self, unit: Unit, city: str) -> int:
        """What a unit adds to a pitch in this city."""
        at_home = self.cities[city].owner == unit.owner
        bonus = unit.armour if at_home else 2 * (unit.kind == "bearer")
        return self.faiths[unit.owner].tool + 3 * (unit.kind == "prophet") + bonus

    def defence(self, city: str) -> int:
        """What a city's pop adds to its owner's pitch."""
        return self.cities[city].pop * (2 if self.has(self.cities[city].owner, "crystal") else 1)

    def garrison(self, city: str) -> int:
        """How many of its owner's units a city needs, not to riot."""
        owner = self.cities[city].owner
        if owner is None or self.has(owner, "sign"):
            return 0
        police = self.faction(owner).police - self.zeal_hinders(owner)
        return max(0, self.cities[city].pop - 3 - police)

    def riots(self, seat: Seat, posts: list[str]) -> list[str]:
        """The cities of a seat that riot if its units stand in these `posts`."""
        return [city for city in self.cities_held(seat) if posts.count(city) < self.garrison(city)]

    def cost(self, seat: Seat, purchase: Purchase) -> int:
        faction = self.faction(seat)
        if purchase.kind == "research":
            return TOOLS[self.faiths[seat].tool + 1][1] * (2 if faction.has_research else 3) // 3
        if purchase.kind in ("missionary", "special"):
            return (400 if purchase.kind == "special" else 300) - faction.unit_discount
        return purchase.bid if purchase.kind == "bid" else FEE

    def sight(self, seat: Seat | None) -> set[str]:
        """The cities whose units, sensors, tracts and debates this seat sees."""
        if seat is None:
            return set()
        if self.has(seat, "walls"):
            return set(self.cities)
        posts = {*self.cities_held(seat), *(unit.city for unit in self.units_of(seat))}
        return posts.union(*(around(city, self.width) for city in posts))


def view_of(state: State, seat: Seat | None) -> State:
    """The state without what is out of this seat's sight. A hidden treasury or tool reads 0."""
    sight, hears_all = state.sight(seat), state.has(seat, "walls")

    def seen(faith: Faith) -> Faith:
        credits, tool = (faith.credits, faith.tool) if hears_all else (0, 0)
        return Faith(faith.faction, faith.name, faith.playing, credits, tool)

    return replace(
        state.seen_by(seat, seen),
        cities={n: c if n in sight else City(c.owner, c.pop) for n, c in state.cities.items()},
        units=tuple(
            unit
            for unit in state.units
            if unit.city in sight and (hears_all or unit.owner == seat or not unit.sneaking)
        ),
        units_made=0,
    )
