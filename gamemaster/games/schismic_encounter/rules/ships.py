"""Colonies, the powers that depend on them, and how ships come and go."""

from collections.abc import Iterable, Sequence

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import MOST_SENT, PLANET_TAKERS, PYGMY_ROOM
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit.seats import put


def colonies(state: State, seat: Seat) -> dict[str, int]:
    """A seat's ships on each planet where it has any: home first, then in seat and number order."""
    found = [(name, planet) for name, planet in state.planets.items() if planet.ships[seat]]
    found.sort(key=lambda entry: entry[1].owner != seat)
    return {name: planet.ships[seat] for name, planet in found}


def abroad(state: State, seat: Seat) -> list[str]:
    """The planets of a seat's foreign colonies."""
    return [name for name, p in state.planets.items() if p.ships[seat] and p.owner != seat]


def is_small(state: State, planet: str) -> bool:
    """Whether this is one of the Pygmy's planets."""
    return state.players[state.planets[planet].owner].alien == "Pygmy"


def worth(state: State, planets: Iterable[str]) -> int:
    """What colonies on these planets count for."""
    return sum(1 if is_small(state, planet) else 2 for planet in planets) // 2


def score(state: State, seat: Seat) -> int:
    """A seat's foreign colonies, with the planets that it has taken for good."""
    player = state.players[seat]
    return worth(state, abroad(state, seat)) + player.tokens * (player.alien in PLANET_TAKERS)


def power(state: State, seat: Seat) -> str | None:
    """A seat's alien, while its power is on."""
    held = (name for name, p in state.planets.items() if p.owner == seat and p.ships[seat])
    if seat in state.encounter.zapped or worth(state, held) < state.goal - 2:
        return None
    return state.players[seat].alien


def may_join_offense(state: State, seat: Seat) -> bool:
    return seat in state.encounter.invited or power(state, seat) == "Parasite"


def fleet(state: State, seat: Seat) -> int:
    """A seat's ships on planets."""
    return sum(planet.ships[seat] for planet in state.planets.values())


def most_sent(state: State, seat: Seat) -> int:
    """How many ships a seat can send as offense or ally."""
    return min(fleet(state, seat), 1 if power(state, seat) == "Macron" else MOST_SENT)


def add(state: State, seat: Seat, planet: str, ships: int) -> State:
    """Put ships on a planet, or with a negative number take them off."""
    there = state.planets[planet].ships
    return state.with_planet(planet, ships=put(there, seat, there[seat] + ships))


def to_warp(state: State, seat: Seat, ships: int) -> State:
    """Put ships in the warp, or with a negative number take them out."""
    return state.changing(seat, warp=state.players[seat].warp + ships)


def lift(
    state: State, seat: Seat, ships: int, sources: Sequence[str] = (), sparing: str | None = None
) -> tuple[State, int]:
    """Take up to so many ships off planets, from `sources` or else the largest colony."""
    for taken in range(ships):
        held = {name: count for name, count in colonies(state, seat).items() if name != sparing}
        if not held:
            return state, taken
        named = taken < len(sources) and sources[taken] in held
        state = add(state, seat, sources[taken] if named else max(held, key=held.__getitem__), -1)
    return state, ships


def bring_back(state: State, seat: Seat, ships: int) -> State:
    """Return ships to colonies. Any that find no room go to the warp."""
    wanted = state.players[seat].standing.return_to
    for placed in range(ships):
        held = colonies(state, seat) or {state.homes(seat)[0]: 0}
        roomy = [name for name in held if held[name] < PYGMY_ROOM or not is_small(state, name)]
        if not roomy:
            return to_warp(state, seat, ships - placed)
        state = add(state, seat, wanted if wanted in roomy else min(roomy, key=held.__getitem__), 1)
    return state


def land(state: State, seat: Seat, planet: str, ships: int) -> State:
    """Land ships on a planet. Those that do not fit return."""
    room = PYGMY_ROOM - state.planets[planet].ships[seat] if is_small(state, planet) else ships
    landing = max(0, min(ships, room))
    return bring_back(add(state, seat, planet, landing), seat, ships - landing)


def free(state: State, seat: Seat, ships: int) -> tuple[State, int]:
    """Bring up to so many ships out of the warp."""
    before = state.players[seat].warp
    leaving = min(ships, before)
    state = bring_back(to_warp(state, seat, -leaving), seat, leaving)
    return state, before - state.players[seat].warp


def targets(state: State) -> list[tuple[str, Seat]]:
    """Each planet that destiny lets the offense attack, with the seat that would defend it."""
    now = state.encounter
    rivals = [seat for seat in state.playing if seat != now.offense]
    if now.at_home:
        homes = state.homes(now.offense)
        return [(name, s) for s in rivals for name in homes if state.planets[name].ships[s]]
    return [(name, s) for s in rivals if now.defense in (None, s) for name in state.homes(s)]


def vacancies(state: State) -> list[str]:
    """The empty home planets that destiny lets the offense resettle."""
    homes = state.homes(state.encounter.offense) if state.encounter.at_home else []
    return [name for name in homes if not any(state.planets[name].ships)]
