"""Checking a mail against its sender's view."""

from collections.abc import Callable, Sequence

from gamemaster.api import Line, Reading, Refusal, Seat
from gamemaster.games.scientology import orders
from gamemaster.games.scientology.check import trades
from gamemaster.games.scientology.check.mail import RANKS, Mail, sum_in
from gamemaster.games.scientology.components import (
    AIMED,
    DEFENCES,
    ENGRAMS,
    FIRST_PRICE,
    MOST_DEMANDED,
    PLAYABLE,
    PRICES,
    TECH,
)
from gamemaster.games.scientology.state import Bid, Demand, Play, State, Target
from gamemaster.kit.cards import holds
from gamemaster.kit.reading import Questions


def read(view: State, lines: Sequence[Line]) -> Reading[orders.Orders]:
    """The whole mail as orders, or a Refusal."""
    return Questions().read(view, lines, _read_orders)


def _read_orders(view: State, me: Seat, lines: Sequence[Line]) -> Reading[orders.Orders]:
    mail = Mail(view, me)
    # Orders about ALL come first, so that a line about one thing is an exception to them.
    for line in sorted(lines, key=_is_particular):
        (_STANDING | trades.READERS)[line.kind](mail, line)
    answers = any(line.kind in _STANDING for line in lines)
    moves = tuple(dict.fromkeys(mail.moves))  # an offer that is accepted twice is one trade
    given = orders.Orders(mail.standing, mail.demands, moves, answers)
    accepts = [move.terms for move in moves if move.word == "accept"]
    return Reading(given, mail.echo, [view.prompt_id] * answers, accepts=accepts)


def _is_particular(line: Line) -> bool:
    if line.kind == "demand":
        return bool(line.tokens("SEAT", *RANKS))
    return bool(line.tokens("ENGRAM")) if line.kind == "buy" else not line.tokens("ALL")


def _cards(mail: Mail, line: Line) -> list[str]:
    """The kinds that an AUTO or a HOLD covers."""
    for token in line.tokens("TECH"):
        if token == "FOLDER":
            raise Refusal("FOLDER is played by your DEFEND list: Defend FOLDER RPF", line, token)
    named = [token.upper() for token in line.tokens("TECH")] + ["WRIT"] * bool(line.tokens("WRIT"))
    if line.kind != "play":
        for matter in named or ["all cards"]:
            mail.once(matter, line)
    return list(dict.fromkeys(named or PLAYABLE))


def _aim(mail: Mail, line: Line, card: str) -> Target | None:
    target = next(iter(mail.targets(line)), None)
    if card in AIMED:
        return "leader" if target is None else target
    if line.tokens("ALL"):
        return None
    if target is not None and card != "WRIT":
        reason = f"{card} has no target. Write: {line.kind.title()} {card}"
        raise Refusal(reason, line, line.token("SEAT", *RANKS))
    return target


def _auto(mail: Mail, line: Line) -> None:
    aims = {card: _aim(mail, line, card) for card in _cards(mail, line)}
    mail.order(auto=mail.standing.auto | aims)
    for target in dict.fromkeys(aims.values()):
        cards = [card for card in aims if aims[card] == target]
        mail.echo.append(orders.aimed(mail.names, "Auto", cards, target))


def _hold(mail: Mail, line: Line) -> None:
    cards = _cards(mail, line)
    mail.order(auto={card: aim for card, aim in mail.standing.auto.items() if card not in cards})
    mail.echo.append(orders.aimed(mail.names, "Hold", cards, None))


def _play(mail: Mail, line: Line) -> None:
    if mail.is_first("play", line) and mail.standing.plays:
        mail.order(plays=())
        mail.echo.append("Your earlier PLAY lines are dropped")
    if not line.tokens("TECH", "WRIT"):
        mail.once("play", line)
        mail.echo.append("Play nothing but what is on AUTO")
        return
    (card,) = _cards(mail, line)
    play = Play(card, _aim(mail, line, card))
    mail.order(plays=(*mail.standing.plays, play))
    held = len(mail.member.writs) if card == "WRIT" else mail.member.hand.count(card)
    short = sum(queued.card == card for queued in mail.standing.plays) > held
    when = f", if you get one in {mail.view.coming}" if short else ", at the first chance"
    mail.echo.append(orders.aimed(mail.names, "Play", [card], play.target) + when)


def _buy(mail: Mail, line: Line) -> None:
    named = list(dict.fromkeys(line.values("ENGRAM")))
    for matter in named or ["all squares"]:
        mail.once(matter, line)
    bid = Bid(sum_in(line) if line.numbers() else 0, exact=bool(line.tokens("EXACTLY")))
    if 0 < bid.price < FIRST_PRICE:
        reason = f"No square costs less than ${FIRST_PRICE}. To buy none, write 0."
        raise Refusal(reason, line, line.token("NUMBER"))
    mail.order(bids=mail.standing.bids | dict.fromkeys(named or ENGRAMS, bid))
    note = f" (an unowned square costs {FIRST_PRICE})" * (bid.exact and bid.price > FIRST_PRICE)
    mail.echo.append(orders.bid(named or ENGRAMS, bid) + (note if bid.price else " (never)"))


def _price(mail: Mail, line: Line) -> None:
    """A standing price at which a card is bought from a rival, or sold to one."""
    if mail.view.edition == 1:
        raise Refusal("This game has no standing prices. Make a rival an Offer instead.", line)
    (card,), price = line.values("TECH"), sum_in(line) if line.numbers() else 0
    verb = "Buy" if line.kind == "buying" else "Sell"
    if verb == "Sell" and line.numbers() == [0]:
        raise Refusal(f"Ask $50 or more. To stop selling, write: Never sell {card}", line)
    mail.once(f"price of {card} {line.kind}", line)
    prices = getattr(mail.standing, line.kind) | {card: price}
    mail.order(**{line.kind: {kind: prices[kind] for kind in TECH if prices.get(kind)}})
    whom = {"Buy": ", from any rival, whenever you hold none", "Sell": ", to any rival"}[verb]
    mail.echo.append(orders.priced(verb, card, price) + whom * bool(price))


def _route(mail: Mail, line: Line) -> None:
    dice = mail.member.dice
    if not dice:
        raise Refusal("In this game the referee rolls as you move. Leave this line out.", line)
    mail.once("route", line)
    route: tuple[int, ...] = ()
    for token in line.tokens("NUMBER"):
        route += tuple(map(int, token))  # "Move 352" is three dice
        if not holds(dice, route):
            yours = " ".join(map(str, dice))
            raise Refusal(f"Your dice are {yours}. Use each of them once at most.", line, token)
    mail.order(route=route)
    rest = ", then the other dice as they were rolled" * (len(route) < mail.view.batch)
    mail.echo.append(orders.move_by(route) + rest)


def _demand(mail: Mail, line: Line) -> None:
    prisoner = next(iter(mail.targets(line)), None)
    mail.once(f"demand of {prisoner}", line)
    cash = sum_in(line, MOST_DEMANDED) if line.numbers() else 0
    kind = next((token.type for token in line.tokens(*PRICES[1:])), "CASH" if cash else "NOTHING")
    kept = [d for d in mail.demands if prisoner is not None and d.prisoner != prisoner]
    note = " (your demands of single players are dropped)" * (not kept and len(mail.demands) > 1)
    mail.demands = (*kept, Demand(prisoner, kind, cash))
    mail.echo.append(orders.demand(mail.names, mail.demands[-1]) + note)


def _setting(mail: Mail, line: Line) -> None:
    """An order with one value, which replaces the last."""
    mail.once(line.kind, line)
    everything = bool(line.tokens("ALL"))
    match line.kind:
        case "reserve":
            mail.order(reserve=sum_in(line))
        case "spare":
            mail.order(spare=tuple(dict.fromkeys(line.values("TECH"))))
        case "cure":
            mail.order(cure=tuple(e for e in ENGRAMS if everything or e in line.values("ENGRAM")))
        case "defend":
            entries = line.tokens(*DEFENCES)
            mail.order(defend=tuple(dict.fromkeys(token.type for token in entries)))
        case "declare":
            mail.order(declare=None if everything else tuple(dict.fromkeys(mail.targets(line))))
        case "accept_price":
            if len(line.numbers()) > 1:
                raise Refusal("Give one limit for CASH.", line, line.tokens("NUMBER")[1])
            limit = sum_in(line, MOST_DEMANDED) if line.numbers() else MOST_DEMANDED
            kinds = tuple(kind for kind in PRICES if everything or line.tokens(kind))
            mail.order(accept=kinds, accept_cash=limit)
    mail.echo.append(orders.settings(mail.names, mail.standing)[line.kind.removesuffix("_price")])


def _forgo(mail: Mail, line: Line) -> None:
    """Strike one entry off the DEFEND list."""
    mail.once("defend", line)
    (entry,) = line.tokens(*DEFENCES)
    mail.order(defend=tuple(kept for kept in mail.standing.defend if kept != entry.type))
    mail.echo.append(orders.settings(mail.names, mail.standing)["defend"])


def _done(mail: Mail, line: Line) -> None:
    mail.echo.append(f"Done: ready for {mail.view.coming}")


_STANDING: dict[str, Callable[[Mail, Line], None]] = {
    "auto": _auto,
    "hold": _hold,
    "play": _play,
    "buy": _buy,
    "buying": _price,
    "selling": _price,
    "route": _route,
    "demand": _demand,
    "forgo": _forgo,
    "done": _done,
    **dict.fromkeys(("reserve", "spare", "cure", "defend", "declare", "accept_price"), _setting),
}
