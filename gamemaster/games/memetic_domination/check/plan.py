"""Checking a turn's moves and purchases against the sender's view."""

from collections.abc import Sequence
from typing import cast

from lark import Token

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.memetic_domination.components import tables
from gamemaster.games.memetic_domination.components.planet import around
from gamemaster.games.memetic_domination.orders import Move, Plan, Purchase, PurchaseKind
from gamemaster.games.memetic_domination.state import State, Unit

_A_TURN = {"research": 1, "bid": 1, "probe": tables.MOST_PROBES}
_MOST_AT_ONCE = 20


def read_plan(view: State, me: Seat, lines: Sequence[Line]) -> Plan:
    """A whole turn's orders. The treasury cannot change before they are paid for."""
    moves: list[Move] = []
    purchases: list[Purchase] = []
    credits = view.faiths[me].credits
    for line in lines:
        if line.kind in ("unmanned", "aimless"):
            raise _half_a_move(view, me, line)
        if line.kind in ("move", "sneak", "hold"):
            for token in line.tokens("UNIT", "NUMBER"):
                moves.append(_move(view, me, line, token, moves))
        elif line.kind != "sit_out":
            for purchase in _purchases(view, me, line):
                _check_repeat(purchase, purchases, line)
                cost = view.cost(me, purchase)
                if cost > credits:
                    left = " left after the lines above" if purchases else ""
                    reason = f"This costs {cost}, and you have {credits}{left}. Buy less."
                    raise Refusal(reason, line)
                credits -= cost
                purchases.append(purchase)
    return Plan(tuple(purchases), tuple(moves))


def read_city(view: State, line: Line) -> tuple[str, Token]:
    """The last city that a line names, and where it does."""
    token = line.tokens("CITY")[-1]
    if token not in view.cities:
        raise Refusal(f"There is no {token}. Cities run from a1 to c{view.width}.", line, token)
    return str(token), token


def _half_a_move(view: State, me: Seat, line: Line) -> Refusal:
    if line.kind == "aimless":
        unit = line.values("UNIT", "NUMBER")[0].removeprefix("u")
        return Refusal(f"Say where it goes: write MOVE U{unit} and a city.", line)
    city, place = read_city(view, line)
    near = [
        f"U{u.number}" for u in view.units_of(me) if city in around(u.city, view.width, u.steps)
    ]
    if not near:
        return Refusal(f"No unit of yours can reach {city}. Leave this line out.", line, place)
    return Refusal(f"Say which units go, as in: Move {' '.join(near)} to {city}", line)


def _own_unit(view: State, me: Seat, line: Line, token: Token) -> Unit:
    number = int(token.removeprefix("u"))
    unit = view.unit(number)
    if unit is None or unit.owner != me:
        mine = ", ".join(f"U{u.number}" for u in view.units_of(me)) or "none"
        reason = f"You have no U{number}. Your units: {mine}. A new unit moves from next turn."
        raise Refusal(reason, line, token)
    return unit


def _move(view: State, me: Seat, line: Line, token: Token, earlier: Sequence[Move]) -> Move:
    unit = _own_unit(view, me, line, token)
    number = unit.number
    if any(move.unit == number for move in earlier):
        raise Refusal(f"U{number} has an order above. Keep just one of the two.", line, token)
    if (part := line.part("origin", "post")) and part.values("CITY") != [unit.city]:
        reason = f"U{number} is in {unit.city}. To move it, write MOVE U{number} and where it goes."
        raise Refusal(reason, line, part.token("CITY"))
    if line.kind == "hold":
        return Move(number, unit.city, unit.sneaking)
    if line.kind == "sneak" and unit.kind != "operative":
        raise Refusal(f"Only a cloaked operative can sneak. Write MOVE for U{number}.", line, token)
    city, place = read_city(view, line)
    reach = around(unit.city, view.width, unit.steps)
    if city != unit.city and city not in reach:
        reason = f"U{number} is in {unit.city}, and can reach only {', '.join(reach)}."
        raise Refusal(reason, line, place)
    return Move(number, city, line.kind == "sneak")


def _purchases(view: State, me: Seat, line: Line) -> list[Purchase]:
    if line.kind == "build":
        (count,) = line.numbers() or [1]
        if not 1 <= count <= _MOST_AT_ONCE:
            reason = f"One line builds 1 to {_MOST_AT_ONCE}."
            raise Refusal(reason, line, line.token("NUMBER"))
        return [_build(view, me, line)] * count
    if line.kind == "equip":
        return _equip(view, me, line)
    return [{"research": _research, "probe": _probe, "bid": _bid}[line.kind](view, me, line)]


def _check_repeat(purchase: Purchase, earlier: Sequence[Purchase], line: Line) -> None:
    most = _A_TURN.get(purchase.kind)
    if sum(other.kind == purchase.kind for other in earlier) == most:
        times = "once" if most == 1 else "twice"
        raise Refusal(f"You may {purchase.kind.upper()} {times} a turn. Leave this line out.", line)
    if purchase.kind == "sensor" and purchase in earlier:
        raise Refusal("One sensor is all that a city takes. Build just one there.", line)
    if purchase.kind in tables.GEAR and purchase in earlier:
        raise Refusal(f"This mail buys U{purchase.unit}'s {purchase.kind} twice. Keep one.", line)


def _equip(view: State, me: Seat, line: Line) -> list[Purchase]:
    if view.edition == 1:
        raise Refusal("This game has no rovers or armour. Leave this line out.", line)
    purchases = []
    for token in line.tokens("UNIT", "NUMBER"):
        unit = _own_unit(view, me, line, token)
        for gear in line.values("GEAR"):
            if getattr(unit, gear):
                raise Refusal(f"U{unit.number} has its {gear} already. Leave it out.", line, token)
            purchases.append(Purchase(cast(PurchaseKind, gear), unit=unit.number))
    return purchases


def _build(view: State, me: Seat, line: Line) -> Purchase:
    held = view.cities_held(me)
    if not line.tokens("CITY") and len(held) > 1:
        raise Refusal(f"Say where: add one of your cities, {', '.join(held)}.", line)
    city, place = read_city(view, line) if line.tokens("CITY") else (held[0], None)
    if city not in held:
        raise Refusal(f"{city} is not yours. You can build in {', '.join(held)}.", line, place)
    (token,) = line.tokens("THING")
    if token == "sensor" and view.cities[city].sensor:
        raise Refusal(f"{city} has a sensor already. Leave this line out.", line, place)
    kind: PurchaseKind = "sensor" if token == "sensor" else "missionary"
    if token not in ("sensor", "missionary"):
        kind, special = "special", view.faction(me).special
        if special is None:
            raise Refusal("Your faction builds no special unit. Write MISSIONARY.", line, token)
        if token not in ("special", special):
            reason = f"Your special unit is the {tables.UNITS[special][0]}. Write SPECIAL."
            raise Refusal(reason, line, token)
    return Purchase(kind, city)


def _research(view: State, me: Seat, line: Line) -> Purchase:
    tool = view.faiths[me].tool + 1
    if tool not in tables.TOOLS:
        raise Refusal("You have Mind Control, the last tool. Leave this line out.", line)
    for token in line.tokens("METHOD"):
        if int(token) != tool:
            reason = (
                f"Tools come in order, and your next is {tables.TOOLS[tool][0]}. Write RESEARCH."
            )
            raise Refusal(reason, line, token)
    return Purchase("research")


def _probe(view: State, me: Seat, line: Line) -> Purchase:
    if line.tokens("CITY"):
        city, token = read_city(view, line)
        if view.cities[city].owner in (None, me):
            rival = next(c for s in view.playing if s != me for c in view.cities_held(s))
            raise Refusal(f"A probe aims at a rival's city, such as {rival}.", line, token)
        return Purchase("probe", city)
    (token,) = line.tokens("UNIT", "NUMBER")
    if not view.faction(me).probes_units:
        reason = "Your probes are Door Knockers, who cannot aim at units. Name a rival's city."
        raise Refusal(reason, line, token)
    unit = view.unit(int(token.removeprefix("u")))
    if unit is None or unit.owner == me:
        seen = ", ".join(f"U{u.number}" for u in view.units if u.owner != me) or "none"
        reason = f"Probe a rival's city, or a rival's unit that you see. You see: {seen}."
        raise Refusal(reason, line, token)
    return Purchase("probe", unit=unit.number)


def _bid(view: State, me: Seat, line: Line) -> Purchase:
    (project,), (amount,) = line.tokens("PROJECT"), line.tokens("NUMBER")
    if project in view.projects:
        left = (
            ", ".join(word.upper() for word in tables.PROJECTS if word not in view.projects)
            or "none"
        )
        raise Refusal(f"That project has been sold. Still for sale: {left}.", line, project)
    if int(amount) < tables.LOWEST_BID:
        raise Refusal(f"The lowest bid is {tables.LOWEST_BID}.", line, amount)
    return Purchase("bid", project=str(project), bid=int(amount))
