"""The typed orders, and their text."""

from dataclasses import dataclass
from itertools import groupby
from typing import TYPE_CHECKING, Literal

from gamemaster.api import Seat
from gamemaster.games.memetic_domination.components.tables import GEAR, PROJECTS, TOOLS, UNITS

if TYPE_CHECKING:
    from gamemaster.games.memetic_domination.state import State

PurchaseKind = Literal[
    "missionary", "special", "sensor", "research", "probe", "bid", "rover", "armour"
]


@dataclass(frozen=True, slots=True)
class Purchase:
    kind: PurchaseKind
    city: str | None = None
    unit: int | None = None  # to probe or to equip
    project: str | None = None
    bid: int = 0


@dataclass(frozen=True, slots=True)
class Move:
    unit: int
    city: str
    sneaks: bool = False


@dataclass(frozen=True, slots=True)
class Plan:
    """A seat's sealed orders for one turn."""

    purchases: tuple[Purchase, ...] = ()
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class Orders:
    """All that a seat has asked for. `zeal` and `vote` stand from turn to turn."""

    choices: tuple[str, ...] | None = None  # of faction
    name: str | None = None
    plan: Plan | None = None
    zeal: bool = False
    vote: Seat | None = None  # None: for itself


def write(orders: Orders, view: "State") -> str:
    """The mail in which the view's reader gives these orders. What stands already is left out."""
    standing, lines = view.faiths[view.my_seat].orders, []
    if orders.choices is not None:
        lines.append(f"Faction {' '.join(orders.choices).title() or 'any'}")
    if orders.name:
        lines.append(f"Name {orders.name}")
    if orders.zeal != standing.zeal:
        lines.append(f"Zeal {'on' if orders.zeal else 'off'}")
    if orders.vote != standing.vote:
        lines.append(f"Vote {'myself' if orders.vote is None else view.names[orders.vote]}")
    plan = orders.plan or Plan()
    for (city, sneaks), party in groupby(plan.moves, lambda move: (move.city, move.sneaks)):
        units = " ".join(f"U{move.unit}" for move in party)
        lines.append(f"{'Sneak' if sneaks else 'Move'} {units} to {city}")
    for purchase in plan.purchases:
        amount = f" {purchase.bid}" if purchase.bid else ""
        lines.append(write_purchase(view, view.my_seat, purchase) + amount)
    return "\n".join([*lines, "Pass"] if orders.plan == Plan() else lines)


def write_purchase(view: "State", me: Seat, purchase: Purchase) -> str:
    """A purchase in words, without its price."""
    if purchase.kind == "research":
        return f"Research {TOOLS[view.faiths[me].tool + 1][0]}"
    if purchase.kind == "probe":
        return f"Probe {purchase.city or f'U{purchase.unit}'}"
    if purchase.kind in GEAR:
        return f"Equip U{purchase.unit} with {purchase.kind}"
    if purchase.project:
        return f"Bid for {PROJECTS[purchase.project].name}"
    special = view.faction(me).special if purchase.kind == "special" else None
    return f"Build a {UNITS[special][0] if special else purchase.kind} in {purchase.city}"
