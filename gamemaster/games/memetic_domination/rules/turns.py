"""The course of the game: set-up, the steps of a turn in order, and the end."""

from dataclasses import replace

from gamemaster.games.memetic_domination.components.planet import around
from gamemaster.games.memetic_domination.components.tables import EXCLUDES, FACTIONS
from gamemaster.games.memetic_domination.orders import Orders
from gamemaster.games.memetic_domination.rules import debates, spending
from gamemaster.games.memetic_domination.rules.draft import Draft
from gamemaster.games.memetic_domination.state import COUNCIL_EVERY
from gamemaster.kit.seats import leaders, tally

_DONATIONS = 3000
_COUNCIL_PRIZE = 500


def deal_factions(draft: Draft) -> None:
    """Give each seat its first choice that is left, and its first units."""
    left, playing = list(FACTIONS), draft.state.playing
    for seat in draft.chance.shuffled(playing) if draft.state.edition > 1 else playing:
        orders = draft[seat].orders
        chosen = next((choice for choice in orders.choices or () if choice in left), None)
        faction = chosen or draft.chance.choice(left)
        left = [other for other in left if other not in (faction, EXCLUDES.get(faction))]
        name = orders.name if faction == "own" else None
        standing = Orders(zeal=orders.zeal, vote=orders.vote)
        draft.change(seat, faction=faction, name=name, orders=standing)
        draft.announce("founded", seat=seat, faction=faction, name=name)
    for seat in playing:
        for home in draft.state.cities_held(seat):
            for _ in range(draft.state.faction(seat).missionaries):
                draft.recruit(seat, "missionary", home)
            if draft[seat].faction == "own":
                draft.recruit(seat, "prophet", home)
    draft.update(turn=1)


def play_turn(draft: Draft) -> None:
    """All eight steps, unless the game ends on the way."""
    draft.announce("turn_played", turn=draft.state.turn)
    for seat, purchase in spending.spend(draft):
        spending.probe(draft, seat, purchase)
    debates.move(draft)
    debates.debate_everywhere(draft)
    if draft.state.winners is None:
        rioting = _riots(draft)
        _men_in_black(draft, rioting)
        if draft.state.winners is None:
            _income(draft, rioting)
            _end_turn(draft)
    for seat, faith in enumerate(draft.state.faiths):
        draft.change(seat, orders=replace(faith.orders, plan=None))


def _riots(draft: Draft) -> set[str]:
    state, rioting = draft.state, set()
    for seat in state.playing:
        if cities := state.riots(seat, [unit.city for unit in state.units_of(seat)]):
            draft.tell(seat, "rioted", cities=cities)
            rioting.update(cities)
    return rioting


def _men_in_black(draft: Draft, rioting: set[str]) -> None:
    width = draft.state.width
    visited = tuple(draft.chance.choice(around(c, width)) for c in draft.state.men_in_black)
    draft.update(men_in_black=visited)
    lost = []
    for city in visited:
        state = draft.state
        owner = state.cities[city].owner
        if owner is None:
            continue
        if not state.has(owner, "government"):
            shrank = not state.faction(owner).has_ecology and draft.grow(city, -1)
            draft.announce("visited", city=city, seat=owner, shrank=shrank, lost=city in rioting)
            if city in rioting:
                draft.change_city(city, owner=None)
                lost.append(city)
        for unit in state.units_in(city):
            if not state.has(unit.owner, "government"):
                draft.change_unit(unit, belief=unit.belief - 1)
                draft.tell(unit.owner, "questioned", unit=unit.number, left=unit.belief - 1)
                if unit.belief == 1:
                    draft.remove_unit(unit)
    draft.retire_those_with_no_city()
    draft.flee(unit for unit in draft.state.units if unit.city in lost and not unit.sneaking)


def _income(draft: Draft, rioting: set[str]) -> None:
    state, grown = draft.state, []
    for seat in state.playing:
        faction = state.faction(seat)
        paying = [city for city in state.cities_held(seat) if city not in rioting]
        tithes = sum(100 * state.cities[city].pop + faction.city_bonus for city in paying)
        upkeep = faction.upkeep * len(state.units_of(seat))
        called = state.has(seat, "donations") and state.projects["donations"].turn == state.turn
        gifts = _DONATIONS if called else 0
        draft.pay(seat, tithes + gifts - upkeep)
        draft.tell(seat, "income", tithes=tithes, gifts=gifts, upkeep=upkeep)
        if state.turn % faction.grows_every == 0:
            grown += [city for city in paying if draft.grow(city, 1)]
    if grown:
        draft.announce("grew", cities=grown)
    for unit in state.units:
        watched = unit.city in state.men_in_black and not state.has(unit.owner, "government")
        at_home = state.cities[unit.city].owner == unit.owner
        if at_home and not watched and unit.belief < unit.full_belief:
            draft.change_unit(unit, belief=unit.belief + 1)


def _end_turn(draft: Draft) -> None:
    for unit in draft.state.units:
        if unit.kind == "carrier":
            draft.change_city(unit.city, tracts=unit.owner)
    if draft.state.turn % COUNCIL_EVERY == 0:
        _council(draft)
    state = draft.state
    if state.winners is not None:
        return
    if state.turn < state.turns:
        draft.update(turn=state.turn + 1)
        return

    draft.update(winners=tuple(sorted(leaders(state.playing, state.rank))))
    draft.announce("time_up")


def _council(draft: Draft) -> None:
    state = draft.state
    wishes = {seat: state.faiths[seat].orders.vote for seat in state.playing}
    votes = {s: w if w is not None and w in state.playing else s for s, w in wishes.items()}
    counted = tally(votes, lambda seat: state.pop(seat) * (2 if state.has(seat, "nations") else 1))
    total = counted.total() + state.pop(None)
    first, *tied = sorted(leaders(counted, counted.__getitem__))
    outcome = "tie" if tied else "won" if 3 * counted[first] > 2 * total else "led"
    draft.announce("council", votes=counted.most_common(), total=total, outcome=outcome)
    if outcome == "won":
        draft.update(winners=(first,))
    elif outcome == "led":
        draft.pay(first, _COUNCIL_PRIZE)
