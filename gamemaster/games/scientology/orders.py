"""What a mail comes to, and each order as a player would write it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from gamemaster.games.scientology.components import ENGRAMS, PLAYABLE, lot_name
from gamemaster.games.scientology.state import Bid, Demand, Standing, State, Target
from gamemaster.kit import trades


@dataclass(frozen=True, slots=True)
class Orders:
    """The sender's orders as they now stand, and its words on trades."""

    standing: Standing
    demands: tuple[Demand, ...]
    moves: tuple[trades.Move, ...]
    answers: bool


def write(view: State, orders: Orders) -> str:
    """A mail with whatever these orders change for the seat whose view this is."""
    names, member = view.names, view.members[view.my_seat]
    old, new = member.standing, orders.standing
    lines = [aimed(names, "Hold", [card], None) for card in old.auto if card not in new.auto]
    aims = [aim for aim in new.auto.items() if aim not in old.auto.items()]
    lines += [aimed(names, "Auto", [card], target) for card, target in aims]
    if new.plays != old.plays:
        lines += [aimed(names, "Play", [p.card], p.target) for p in new.plays] or ["Play none"]
    lines += [bid([e], new.bids[e]) for e in ENGRAMS if new.bids[e] != old.bids[e]]
    for verb, was, now in (("Buy", old.buying, new.buying), ("Sell", old.selling, new.selling)):
        lines += [priced(verb, c, now.get(c, 0)) for c in now | was if now.get(c) != was.get(c)]
    if new.route and new.route != old.route:
        lines.append(move_by(new.route))
    kept = settings(names, old).values()
    lines += [line for line in settings(names, new).values() if line not in kept]
    if orders.demands != member.demands:
        lines += [demand(names, order) for order in orders.demands]
    for move in orders.moves:
        (other,) = trades.parties_to(move.terms) - {view.my_seat}
        lines.append(move.write(f"{names[other]}: {spell(names, move.terms)}"))
    return "\n".join(lines + ["Done"] * orders.answers)


def goods(names: Sequence[str], kind: str, what: str, amount: int) -> str:
    """One thing that changes hands, in words that an order may use."""
    if kind == "cash":
        return f"${amount:,}"
    if kind == "square":
        return lot_name(what)
    return ", ".join([f"a writ on {names[int(what)]}" if kind == "writ" else what] * amount)


def spell(names: Sequence[str], terms: trades.Terms) -> str:
    return trades.spell(terms, names, partial(goods, names))


def name_of(names: Sequence[str], target: Target) -> str:
    return names[target] if isinstance(target, int) else target.upper()


def aimed(names: Sequence[str], verb: str, cards: Iterable[str], target: Target | None) -> str:
    return f"{verb} {' '.join(cards)}" + ("" if target is None else f" at {name_of(names, target)}")


def bid(engrams: Sequence[str], order: Bid) -> str:
    which = "all" if len(engrams) == len(ENGRAMS) else " ".join(engrams)
    return f"Buy {which} {'at' if order.exact else 'up to'} {order.price}"


def priced(verb: str, card: str, price: int) -> str:
    """A standing order to buy or sell a card, or with no price the end of one."""
    if not price:
        return f"Never {verb.lower()} {card}"
    return f"{verb} {card} {'up to' if verb == 'Buy' else 'for'} {price}"


def move_by(dice: Iterable[int]) -> str:
    return f"Move {' '.join(map(str, dice))}"


def demand(names: Sequence[str], order: Demand) -> str:
    whom = "all" if order.prisoner is None else name_of(names, order.prisoner)
    return f"Demand {whom} {order.kind}" + (f" {order.cash}" if order.cash else "")


def settings(names: Sequence[str], standing: Standing) -> dict[str, str]:
    """The orders that have one value each, by their first word."""
    accepted = (f"CASH {standing.accept_cash}" if k == "CASH" else k for k in standing.accept)
    suspects = standing.declare
    values = {
        "reserve": [str(standing.reserve)],
        "spare": standing.spare,
        "cure": standing.cure,
        "defend": standing.defend or ["REFUSE"],
        "accept": accepted,
        "declare": ["all"] if suspects is None else [name_of(names, t) for t in suspects],
    }
    return {word: f"{word.title()} {' '.join(value) or 'none'}" for word, value in values.items()}


def in_force(names: Sequence[str], standing: Standing) -> list[str]:
    """All of a seat's private orders."""
    auto, bids = standing.auto, standing.bids
    lines = [move_by(standing.route)] * bool(standing.route)
    lines += [aimed(names, "Play", [play.card], play.target) for play in standing.plays]
    for target in dict.fromkeys(auto[card] for card in PLAYABLE if card in auto):
        cards = [card for card in PLAYABLE if card in auto and auto[card] == target]
        lines.append(aimed(names, "Auto", cards, target))
    if held := [card for card in PLAYABLE if card not in auto]:
        lines.append(aimed(names, "Hold", held, None))
    for order in dict.fromkeys(bids[engram] for engram in ENGRAMS):
        lines.append(bid([engram for engram in ENGRAMS if bids[engram] == order], order))
    lines += [priced("Buy", *entry) for entry in standing.buying.items()]
    lines += [priced("Sell", *entry) for entry in standing.selling.items()]
    return lines + list(settings(names, standing).values())
