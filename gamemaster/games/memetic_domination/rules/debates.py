"""The middle of a turn: units move, debate and flee."""

from gamemaster.api import Json, Seat
from gamemaster.games.memetic_domination.components.planet import around, cities_of
from gamemaster.games.memetic_domination.orders import Plan
from gamemaster.games.memetic_domination.rules.draft import Draft
from gamemaster.games.memetic_domination.state import State, Unit

_CONVERTS_BELIEVE = 2
_SCARES_FROM = 4


def move(draft: Draft) -> None:
    """Move every unit at once, into tracts and past sensors."""
    before = draft.state
    plans = (faith.orders.plan or Plan() for faith in before.faiths)
    moves = {order.unit: order for plan in plans for order in plan.moves}
    for unit in before.units:
        if order := moves.get(unit.number):
            draft.change_unit(unit, city=order.city, sneaking=order.sneaks)
            littered = before.cities[order.city].tracts not in (None, unit.owner)
            if littered and order.city != unit.city:
                left = max(1, unit.belief - 1)
                draft.change_unit(unit, belief=left)
                draft.change_city(order.city, tracts=None)
                draft.tell(unit.owner, "read_tracts", unit=unit.number, city=order.city, left=left)
    for unit in draft.state.units:
        host = before.cities[unit.city].owner
        if unit.sneaking and host is not None and host != unit.owner:
            near = (before.cities[city] for city in (unit.city, *around(unit.city, before.width)))
            if any(city.sensor and city.owner == host for city in near):
                draft.change_unit(unit, sneaking=False)
                draft.tell((unit.owner, host), "unmasked", unit=unit.number, city=unit.city)


def debate_everywhere(draft: Draft) -> None:
    """Hold every debate. Then the beaten flee, and Operation Footbullet takes its revenge."""
    before = draft.state
    sights = {seat: before.sight(seat) for seat in before.playing}
    scared: set[int] = set()
    offenders: set[Seat] = set()
    for city in cities_of(before.width):
        owner = before.cities[city].owner
        if visitors := {unit.owner for unit in _debaters(before, city, scared)} - {owner}:
            _debate(draft, city, scared, [seat for seat in sights if city in sights[seat]])
            offenders |= visitors if before.has(owner, "footbullet") else set()
    draft.retire_those_with_no_city()
    state = draft.state
    abroad = [u for u in state.units if state.cities[u.city].owner != u.owner and not u.sneaking]
    draft.flee([unit for unit in state.units if unit.number in scared or unit in abroad])
    for seat in sorted(offenders.intersection(state.playing)):
        city = draft.largest_city(seat)
        draft.update(men_in_black=(*draft.state.men_in_black, city))
        draft.announce("footbullet", seat=seat, city=city)


def _debaters(state: State, city: str, scared: set[int]) -> list[Unit]:
    return [u for u in state.units_in(city) if not u.sneaking and u.number not in scared]


def _debate(draft: Draft, city: str, scared: set[int], audience: list[Seat]) -> None:
    _use_abilities(draft, city, scared, audience)
    state = draft.state
    owner = state.cities[city].owner
    units = _debaters(state, city, scared)
    sides = list(dict.fromkeys([owner, *sorted(unit.owner for unit in units)]))
    if len(sides) == 1:
        return
    pitches = [_pitch(state, city, side, units, draft.chance.die()) for side in sides]
    totals = {pitch["side"]: pitch["total"] for pitch in pitches}
    best = [side for side in sides if totals[side] == max(totals.values())]
    winner, fates = best[0], []
    for unit in units if len(best) == 1 else ():
        if unit.owner == winner:
            continue
        belief = unit.belief - (totals[winner] - totals[unit.owner])
        if belief > 0:
            draft.change_unit(unit, belief=belief)
        fate = "shaken" if belief > 0 else _convert(draft, unit, winner)
        fates.append({"unit": unit.number, "fate": fate, "belief": max(0, belief)})
    draft.tell(audience, "debated", city=city, pitches=pitches, best=best, fates=fates)
    if len(best) == 1 and winner != owner:
        draft.change_city(city, owner=winner)
        draft.announce("taken", city=city, seat=winner, loser=owner)


def _pitch(state: State, city: str, side: Seat | None, units: list[Unit], die: int) -> Json:
    team = [unit for unit in units if unit.owner == side]
    total = die + sum(state.strength(unit, city) for unit in team)
    total += state.defence(city) if side == state.cities[city].owner else 0
    total += 0 if side is None else state.morale(side)
    return {"side": side, "units": [unit.number for unit in team], "roll": die, "total": total}


def _use_abilities(draft: Draft, city: str, scared: set[int], audience: list[Seat]) -> None:
    for kind in ("registrar", "summoner"):
        for actor in [u for u in _debaters(draft.state, city, scared) if u.kind == kind]:
            enemies = [u for u in _debaters(draft.state, city, scared) if u.owner != actor.owner]
            if kind == "registrar":
                enemies = [unit for unit in enemies if unit.belief <= 2]
            if not enemies:
                continue
            facts = {"city": city, "actor": actor.number, "unit": enemies[0].number}
            if kind == "registrar":
                fate = _convert(draft, enemies[0], actor.owner)
                draft.tell(audience, "brainwashed", fate=fate, **facts)
                continue
            flees = draft.chance.die() >= _SCARES_FROM
            scared.update([enemies[0].number] if flees else [])
            draft.tell(audience, "summoned", flees=flees, **facts)


def _convert(draft: Draft, unit: Unit, winner: Seat | None) -> str:
    """Hand a unit over to the winner, and say what became of it."""
    if winner is None or unit.kind == "prophet":
        draft.remove_unit(unit)
        return "gone"
    draft.change_unit(unit, owner=winner, kind="missionary", belief=_CONVERTS_BELIEVE)
    draft.change_unit(unit, rover=False, armour=False)
    return "converted"
