"""The changes that every step of a turn makes: to credits, cities and units."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from gamemaster import kit
from gamemaster.api import Seat
from gamemaster.games.memetic_domination.components.planet import distance
from gamemaster.games.memetic_domination.components.tables import MOST_POP, UnitKind
from gamemaster.games.memetic_domination.orders import Orders
from gamemaster.games.memetic_domination.state import State, Unit


class Draft(kit.Draft[State]):
    """A turn being played out."""

    def pay(self, seat: Seat, amount: int) -> None:
        """Add credits to a treasury, or take them. They stop at 0."""
        self.change(seat, credits=max(0, self[seat].credits + amount))

    def change_city(self, city: str, **changes: Any) -> None:
        self.update(cities=self.state.cities | {city: replace(self.state.cities[city], **changes)})

    def grow(self, city: str, amount: int) -> bool:
        """Change a city's pop, within its limits. Returns whether it did change."""
        pop = self.state.cities[city].pop + amount
        if 1 <= pop <= MOST_POP:
            self.change_city(city, pop=pop)
        return 1 <= pop <= MOST_POP

    def largest_city(self, seat: Seat) -> str:
        return max(self.state.cities_held(seat), key=lambda city: self.state.cities[city].pop)

    def recruit(self, seat: Seat, kind: UnitKind, city: str) -> Unit:
        unit = Unit(self.state.units_made + 1, seat, city, kind)
        unit = replace(unit, belief=unit.full_belief)
        self.update(units=(*self.state.units, unit), units_made=unit.number)
        return unit

    def change_unit(self, unit: Unit, **changes: Any) -> None:
        units = (replace(u, **changes) if u.number == unit.number else u for u in self.state.units)
        self.update(units=tuple(units))

    def remove_unit(self, unit: Unit) -> None:
        self.update(units=tuple(u for u in self.state.units if u.number != unit.number))

    def flee(self, units: Iterable[Unit]) -> None:
        """Send each unit to its faith's nearest other city, if there is one."""
        for unit in units:
            havens = [city for city in self.state.cities_held(unit.owner) if city != unit.city]
            steps = {city: distance(unit.city, city, self.state.width) for city in havens}
            if havens:
                haven = min(havens, key=steps.__getitem__)
                self.change_unit(unit, city=haven)
                self.tell(unit.owner, "fled", unit=unit.number, origin=unit.city, city=haven)

    def retire(self, seat: Seat) -> None:
        """Take a faith off the planet."""
        self.change(seat, playing=False, orders=Orders())
        self.update(units=tuple(unit for unit in self.state.units if unit.owner != seat))
        for city in self.state.cities_held(seat):
            self.change_city(city, owner=None)

    def retire_those_with_no_city(self) -> None:
        for seat in self.state.playing:
            if not self.state.cities_held(seat):
                self.retire(seat)
                self.announce("out", seat=seat)
        self.end_if_alone()

    def end_if_alone(self) -> None:
        if len(self.state.playing) < 2:
            self.update(winners=tuple(self.state.playing))
