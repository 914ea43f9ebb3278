"""Reading a whole mail, and saying it back."""

from collections.abc import Sequence
from dataclasses import replace

from gamemaster.api import Line, Reading, Refusal, Seat
from gamemaster.games.memetic_domination.check.plan import read_plan
from gamemaster.games.memetic_domination.components.tables import FACTIONS
from gamemaster.games.memetic_domination.orders import Orders, Plan, Purchase, write_purchase
from gamemaster.games.memetic_domination.state import State
from gamemaster.kit.reading import Questions, withdrawn

_LONGEST_NAME = 30
_STANDING = ("zeal", "vote")


def read(view: State, lines: Sequence[Line]) -> Reading[Orders]:
    """The seat's orders as they stand after this mail, and the answers to its questions."""
    event = "described" if view.edition == 1 else "explained"
    return Questions(event).read(view, lines, _read_orders)


def _read_orders(view: State, me: Seat, lines: Sequence[Line]) -> Reading[Orders]:
    before = orders = view.faiths[me].orders
    echo = []
    for line in lines:
        if line.kind in _STANDING:
            orders, said = _standing(view, me, line, orders)
            echo.append(said)
    _refuse_twice(lines, "zeal", "vote", "faction")
    sealed = [line for line in lines if line.kind not in _STANDING]
    if sealed:
        orders = _plan(view, me, sealed, orders) if view.turn else _choose(sealed, orders)
    after = view.changing(me, orders=orders)
    if orders.plan and Purchase("research") in orders.plan.purchases and after.zeal_hinders(me):
        culprit = next(line for line in lines if line.kind in ("research", "zeal"))
        advice = "Write ZEAL OFF, or send orders without RESEARCH."
        raise Refusal(f"You cannot RESEARCH with zeal on. {advice}", culprit)
    if sealed:
        standing = describe(view, me, orders)
        echo += standing + withdrawn(describe(view, me, before), standing)
    if orders.plan:
        echo += _warnings(after, me, orders.plan)
    return Reading(orders, echo, [view.prompt_id] if sealed else [])


def describe(view: State, me: Seat, orders: Orders) -> list[str]:
    """A line for each of the seat's sealed orders."""
    lines = []
    if orders.choices is not None:
        ranked = [*(FACTIONS[choice].name for choice in orders.choices), "any at random"]
        lines.append(f"Faction: {', else '.join(ranked)}")
    if orders.name:
        lines.append(f"Name, if your faction is OWN: {orders.name}")
    if orders.plan is None:
        return lines
    lines += [f"{write_purchase(view, me, p)} ({view.cost(me, p)})" for p in orders.plan.purchases]
    for move in orders.plan.moves:
        unit = view.unit(move.unit)
        if unit and (unit.city, unit.sneaking) == (move.city, move.sneaks):
            lines.append(f"Hold U{move.unit} in {move.city}")
        else:
            lines.append(f"{'Sneak' if move.sneaks else 'Move'} U{move.unit} to {move.city}")
    return lines or ["Pass: all units hold, and nothing is bought"]


def _warnings(view: State, me: Seat, plan: Plan) -> list[str]:
    going = {move.unit: move.city for move in plan.moves}
    posts = [going.get(unit.number, unit.city) for unit in view.units_of(me)]
    posts += [str(p.city) for p in plan.purchases if p.kind in ("missionary", "special")]
    short = view.riots(me, posts)
    return [f"Warning: too few units stay to stop a riot in {', '.join(short)}"] if short else []


def _refuse_twice(lines: Sequence[Line], *kinds: str) -> None:
    for kind in kinds:
        for line in [line for line in lines if line.kind == kind][1:]:
            advice = "Rank all your choices on one line" if kind == "faction" else "Keep just one"
            raise Refusal(f"This mail has two {kind.upper()} orders. {advice}.", line)


def _standing(view: State, me: Seat, line: Line, orders: Orders) -> tuple[Orders, str]:
    if line.kind == "zeal":
        (switch,) = line.values("SWITCH") or ["off"]
        return replace(orders, zeal=switch == "on"), f"Zeal {switch}, until you change it"
    (seat,) = line.numbers("SEAT") or [me]
    if seat not in view.playing:
        reason = f"{view.names[seat]} is out. Vote for a player who is still in."
        raise Refusal(reason, line, line.token("SEAT"))
    said = f"Vote for {view.names[seat]} in Council, until you change it"
    return replace(orders, vote=None if seat == me else seat), said


def _plan(view: State, me: Seat, lines: Sequence[Line], orders: Orders) -> Orders:
    for line in lines:
        if line.kind in ("faction", "name"):
            raise Refusal("The factions and their names are settled. Leave this line out.", line)
        if line.kind == "sit_out" and len(lines) > 1:
            reason = "This means that you do nothing at all this turn. Leave it out: "
            raise Refusal(reason + "units with no order hold.", line)
    return replace(orders, plan=read_plan(view, me, lines))


def _choose(lines: Sequence[Line], orders: Orders) -> Orders:
    names = [(line, token) for line in lines for token in line.tokens("TEXT")]
    for line, token in names:
        name = token.strip(" \"'.")
        if len(names) > 1 or not 0 < len(name) <= _LONGEST_NAME:
            raise Refusal(f"Give one NAME, of 1 to {_LONGEST_NAME} characters.", line, token)
        orders = replace(orders, name=name)
    for line in lines:
        if line.kind not in ("faction", "name", "sit_out"):
            raise Refusal("Factions come first. Write one, as in: Faction Newage", line)
        if line.kind == "sit_out" and any(other.kind == "faction" for other in lines):
            raise Refusal("PASS asks for a random faction. Send it or FACTION, not both.", line)
        if line.kind != "name":
            orders = replace(orders, choices=tuple(dict.fromkeys(line.values("CHOICE", "FAITH"))))
    return orders
