"""What a mail comes to, and how to write it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import COLOURS
from gamemaster.games.schismic_encounter.state import Intent, Standing
from gamemaster.kit import trades
from gamemaster.kit.wording import count


@dataclass(frozen=True, slots=True)
class Launch:
    planet: str
    defense: Seat | None  # None: it resettles the planet
    ships: int = 1
    sources: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Orders:
    """The sender's standing and secret orders as they now are, and any move that acts at once."""

    standing: Standing = field(default_factory=Standing)
    intent: Intent = field(default_factory=Intent)
    launch: Launch | None = None
    redraw: bool = False
    bargain: trades.Move | None = None
    no_deal: bool = False


def write(orders: Orders) -> str:
    """A mail with each order that is not the default. An empty answer is Done."""
    standing, intent = orders.standing, orders.intent
    lines = [f"Hide {card} under {planet}" for card, planet in intent.hiding.items()]
    lines += [f"Shift {s.ships} from {s.source} to {s.target}" for s in intent.shifts]
    if orders.launch:
        lines.append(_launch(orders.launch))
    if intent.invited:
        lines.append(f"Invite {colours(intent.invited)}")
    if intent.choices:
        sides = (f"{c.side} {c.ships}{leaving(c.sources)}" for c in intent.choices)
        lines.append(f"Join {' else '.join(sides)}")
    if orders.bargain:
        lines.append(orders.bargain.write(spell(orders.bargain.terms)))
    for use in intent.armed:
        lines.append(f"Use {use.artifact} {colours(use.seats) or ' '.join(use.cancels)}".strip())
    given = {
        "Redraw": orders.redraw,
        "No deal": orders.no_deal,
        f"Card {intent.card}{' keep' * intent.keep}": intent.card,
        f"Pledge {' '.join(intent.pledged)}": intent.pledged,
        "Swap": intent.swap,
        f"Return {standing.return_to}": standing.return_to,
        f"Hideout {standing.hideout}": standing.hideout,
        "Second no": not standing.second,
        "Reward cards": standing.reward == "cards",
        "Done": intent.answered,
    }
    return "\n".join(lines + [line for line, wanted in given.items() if wanted])


def colours(seats: Iterable[Seat]) -> str:
    """Seats by their colours."""
    return ", ".join(COLOURS[seat] for seat in seats)


def in_ships(number: int) -> str:
    return count(number, "ship")


def leaving(sources: tuple[str, ...]) -> str:
    """The planets that ships leave, as the end of an order."""
    return f" from {', '.join(sources)}" if sources else ""


def goods(kind: str, what: str, amount: int) -> str:
    """One thing that changes hands, in words that an order may use."""
    if kind == "colony":
        return f"colony {what} with {in_ships(amount)}"
    return (
        f"schizoid {what.removesuffix('/1')}" if kind == "schizoid" else " ".join([what] * amount)
    )


def spell(terms: trades.Terms) -> str:
    """Terms as an order would give them."""
    return trades.spell(terms, COLOURS, goods)


def _launch(launch: Launch) -> str:
    if launch.defense is None:
        return f"Settle {launch.planet} with {launch.ships}{leaving(launch.sources)}"
    defense = COLOURS[launch.defense]
    versus = "" if launch.planet.startswith(defense.upper()) else f" vs {defense}"
    return f"Launch {launch.ships} at {launch.planet}{leaving(launch.sources)}{versus}"
