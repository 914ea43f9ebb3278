"""Planets that the Locust destroys or the Claw moves, and the schizoid cards under them."""

from dataclasses import replace

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import COLOURS, number_of
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.rules.draft import Draft
from gamemaster.games.schismic_encounter.state import Planet, State


def at_risk(state: State, seat: Seat) -> list[str]:
    """The planets that could be taken from a seat. It keeps enough to have its power."""
    homes = state.homes(seat)
    return [] if len(homes) <= state.goal - 2 or ships.is_small(state, homes[0]) else homes


def devour(draft: Draft, locust: Seat, name: str) -> None:
    """Destroy a planet, and the schizoid cards under it."""
    planet = _take(draft, locust, name)
    draft.announce("devoured", seat=locust, planet=name, count=len(planet.hidden))


def drag(draft: Draft, claw: Seat, victim: Seat) -> None:
    """Move the victim's best prize to the Claw's system, where it gets a new name."""
    planets = draft.state.planets
    name = max(
        at_risk(draft.state, victim),
        key=lambda name: (len(planets[name].hidden), -planets[name].ships[victim]),
    )
    hidden = _take(draft, claw, name).hidden
    renamed = f"{COLOURS[claw].upper()}{number_of(draft.state.homes(claw)[-1]) + 1}"
    moved = draft.state.planets | {renamed: Planet(claw, (0,) * len(draft.state.names), hidden)}
    draft.update(planets=dict(sorted(moved.items(), key=lambda entry: entry[1].owner)))
    draft.announce("dragged", seat=claw, planet=name, renamed=renamed, count=len(hidden))
    if hidden:
        draft.tell(claw, "schizoids_gained", cards=hidden)


def _take(draft: Draft, taker: Seat, name: str) -> Planet:
    """Take a planet off the board. Its ships return, and orders that name it lapse."""
    planets = dict(draft.state.planets)
    planet = planets.pop(name)
    draft.update(planets=planets)
    draft.change(taker, tokens=draft[taker].tokens + 1)
    for seat, count in enumerate(planet.ships):
        standing = draft[seat].standing
        if name in (standing.return_to, standing.hideout):
            return_to = None if standing.return_to == name else standing.return_to
            hideout = None if standing.hideout == name else standing.hideout
            draft.change(seat, standing=replace(standing, return_to=return_to, hideout=hideout))
            draft.tell(seat, "planet_gone", planet=name)
        draft.state = ships.bring_back(draft.state, seat, count)
    return planet
