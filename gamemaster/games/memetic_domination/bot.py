"""The bot. It buys strength, keeps order at home, and takes the weakest cities."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from math import inf
from random import Random

from gamemaster.api import Seat
from gamemaster.games.memetic_domination.components.planet import around, distance
from gamemaster.games.memetic_domination.components.tables import (
    FACTIONS,
    LOWEST_BID,
    MOST_PROBES,
    TOOLS,
)
from gamemaster.games.memetic_domination.orders import Move, Orders, Plan, Purchase
from gamemaster.games.memetic_domination.state import State, Unit

_FIGHTERS = {"bearer": 0.8, "summoner": 0.6, "registrar": 0.3}  # how often each is built
_UNIT_WITH_UPKEEP = 450
_ESTABLISHED = 15  # in pop. A smaller faith saves its small change for units.
_MOST_BUILT = 12  # in a turn
_SAFE_MARGIN = 2


def choose(view: State, rng: Random) -> Orders:
    """The bot's answer to the open prompt. A Council vote that stands is left as it is."""
    me = view.my_seat
    standing = view.faiths[me].orders
    if not view.turn:
        return replace(standing, choices=tuple(rng.sample(list(FACTIONS), 3)), name=None)
    purchases = _shop(view, me, rng)
    researches = Purchase("research") in purchases
    calm = all(view.cities[city].pop < 3 + view.faction(me).police for city in view.cities_held(me))
    last = view.turn == view.turns
    zeal = view.has(me, "doublethink") or (not researches and (calm or last))
    view = view.changing(me, tool=view.faiths[me].tool + researches, orders=Orders(zeal=zeal))
    cities = rng.sample(list(view.cities), len(view.cities))
    moves = sum(_march(view, me, cities, margin=0 if last else 1), ())
    return replace(standing, zeal=zeal, plan=Plan(tuple(purchases), moves))


def _shop(view: State, me: Seat, rng: Random) -> list[Purchase]:
    """Go down the list of wishes, and buy each that the treasury still covers."""
    credits, purchases = view.faiths[me].credits, []
    for wish in _wishes(view, me, rng):
        if view.cost(me, wish) <= credits:
            purchases.append(wish)
            credits -= view.cost(me, wish)
    return purchases


def _wishes(view: State, me: Seat, rng: Random) -> Iterator[Purchase]:
    faith, faction, units = view.faiths[me], view.faction(me), view.units_of(me)
    if project := _wanted_project(view, me):
        bid = min(faith.credits, LOWEST_BID + 50 * rng.randrange(8))
        yield Purchase("bid", project=project, bid=max(LOWEST_BID, bid))
    # A tool adds 1 to every unit, and a new unit adds the tool.
    if faith.tool + 1 in TOOLS:
        price = view.cost(me, Purchase("research"))
        if price <= faith.credits and (len(units) + 2) * _UNIT_WITH_UPKEEP >= price * faith.tool:
            yield Purchase("research")
    if view.edition > 1 and 1 < view.turn < view.turns:
        rear = (u for u in units if not u.rover and not _frontier(view, me, u.city))
        yield from [Purchase("rover", unit=u.number) for u in rear if not view.garrison(u.city)][:2]
    posts = Counter(unit.city for unit in units)
    for _ in range(min(_MOST_BUILT, faith.credits // view.cost(me, Purchase("missionary")))):
        city = _city_to_build_in(view, me, posts)
        posts[city] += 1
        fights = posts[city] > view.garrison(city) and view.turn < view.turns
        if fights and faction.special in _FIGHTERS and rng.random() < _FIGHTERS[faction.special]:
            yield Purchase("special", city)
        else:
            yield Purchase("missionary", city)
    if view.pop(me) < _ESTABLISHED and view.turn < view.turns:
        return
    if view.edition > 1:
        guards = (u for u in units if not u.armour and _frontier(view, me, u.city))
        yield from (Purchase("armour", unit=unit.number) for unit in guards)
    # Probes come after the spending, so they seldom find much. They get the small change.
    marks = [s for s in view.rivals(me) if view.faction(s).probe < 2 and not view.has(s, "sign")]
    if marks:
        yield from [Purchase("probe", view.cities_held(max(marks, key=view.pop))[0])] * MOST_PROBES


def _wanted_project(view: State, me: Seat) -> str | None:
    """The project for sale that is worth its price now, if one is."""
    rich = view.faiths[me].credits >= 2 * LOWEST_BID
    mine, planet = view.pop(me), sum(city.pop for city in view.cities.values())
    large = sum(city.pop > 3 and city.owner not in (me, None) for city in view.cities.values())
    wanted = {
        "nations": view.turn == view.next_council and 2 * mine > planet,
        "donations": view.turn < view.turns,
        "sacrifice": view.turn == view.turns and large > 2 * len(view.rivals(me)),
        "crystal": rich or view.turn == view.turns,
        "sign": rich and view.turn > view.turns - 4,
        "government": rich and not view.faction(me).has_ecology,
    }
    return next((word for word in wanted if wanted[word] and word not in view.projects), None)


def _frontier(view: State, me: Seat, city: str) -> int:
    """How many of a city's neighbours are not this seat's."""
    return sum(view.cities[other].owner != me for other in around(city, view.width))


def _city_to_build_in(view: State, me: Seat, posts: Counter[str]) -> str:
    """The city that most wants a unit: to keep order, or else to face the frontier."""

    def need(city: str) -> tuple[int, float]:
        foreign = _frontier(view, me, city)
        near = around(city, view.width)
        threat = sum(unit.owner != me and unit.city in near for unit in view.units)
        wanted = foreign + (threat - posts[city]) / 2 if foreign else -inf
        return max(0, view.garrison(city) - posts[city]), wanted

    return max(view.cities_held(me), key=need)


def _resistance(view: State, me: Seat, city: str) -> int:
    """A guess at the pitch to beat, before dice: a rival's tool is taken to match ours."""
    rivals = [unit for unit in view.units_in(city) if unit.owner != me]
    tool = view.faiths[me].tool
    return view.defence(city) + sum(tool + 3 * (unit.kind == "prophet") for unit in rivals)


def chances(view: State, me: Seat, moves: Sequence[Move]) -> dict[str, float]:
    """For each city that these moves attack, the chance of taking it as it is defended now."""
    leads: dict[str, int] = {}
    for move in moves:
        unit, owner = view.unit(move.unit), view.cities[move.city].owner
        if unit and owner != me:
            against = _resistance(view, me, move.city) + (
                0 if owner is None else view.morale(owner)
            )
            lead = leads.get(move.city, view.morale(me) - against)
            leads[move.city] = lead + view.strength(unit, move.city)
    rolls = list(product(range(6), repeat=2))
    return {c: sum(a + lead > b for a, b in rolls) / len(rolls) for c, lead in leads.items()}


def _march(view: State, me: Seat, cities: list[str], margin: int) -> list[tuple[Move, ...]]:
    """Parties that attack wherever the free units lead by `margin`, and bring the rest up.

    Of equally good targets, the earlier in `cities` is taken.
    """
    needs = Counter({city: view.garrison(city) for city in view.cities_held(me)})
    free: list[Unit] = []
    for unit in sorted(view.units_of(me), key=lambda u: (u.kind != "missionary", u.belief)):
        if needs[unit.city] and view.turn < view.turns:
            needs[unit.city] -= 1
        else:
            free.append(unit)
    odds = {c: _resistance(view, me, c) for c in cities if view.cities[c].owner != me}
    bound: dict[str, list[Unit]] = {}

    def appeal(city: str) -> tuple[int, bool]:
        return odds[city] - view.cities[city].pop, city in view.men_in_black

    for city in sorted(odds, key=appeal):
        party: list[Unit] = []
        lead = view.morale(me) - odds[city]
        for unit in free:
            if lead < _SAFE_MARGIN and city in around(unit.city, view.width, unit.steps):
                party.append(unit)
                lead += view.strength(unit, city)
        if party and lead >= margin:
            bound[city] = party
            free = [unit for unit in free if unit not in party]
    goals = [*(+needs), *odds]
    for unit in free if goals else ():
        own = [c for c in (unit.city, *around(unit.city, view.width)) if c not in odds]
        gaps = {c: min(distance(c, goal, view.width) for goal in goals) for c in own}
        if gaps and (best := min(gaps, key=gaps.__getitem__)) != unit.city:
            bound.setdefault(best, []).append(unit)
    return [
        tuple(Move(number, city) for number in sorted(unit.number for unit in party))
        for city, party in bound.items()
    ]
