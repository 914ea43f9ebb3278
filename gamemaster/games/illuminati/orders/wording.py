"""Orders put back into words, for receipts, plans and private files."""

from collections.abc import Iterable, Iterator

from gamemaster.api import Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.components import CARDS, COMPASS, SECRETS, SENATE, TITLES, label
from gamemaster.games.illuminati.state import State
from gamemaster.kit.trades import Terms, number_of
from gamemaster.kit.wording import series


def describe(view: State, order: o.Order) -> str:
    """An order, as it was understood."""
    return _of_the_turn(view, order) or _of_an_attack(view, order) or _of_any_time(view, order)


def write(view: State, orders: Iterable[o.Order | o.Fork]) -> str:
    """A mail that gives these orders."""
    return "\n".join(_as_typed(view, order) for order in orders)


def _as_typed(view: State, order: o.Order | o.Fork) -> str:
    match order:
        case o.Fork(success, failure):
            otherwise = f"\nIf it fails:\n{write(view, failure)}" if failure else ""
            return f"If it succeeds:\n{write(view, success)}{otherwise}"
        case o.Choose(goal):
            return f"Goal {TITLES[goal]}"
        case o.Play(card, target) if target in TITLES:
            return f"Play {label(card)} on the money of {TITLES[target]}"
        case o.Deal((), _):
            return "Cancel offers"
        case o.Deal(agreed, "offer" | "trade" as how):
            return f"{how.capitalize()}: {terms(view, agreed)}"
        case o.Deal(agreed, how):
            return f"{how.capitalize()} {number_of(agreed)}"
    return describe(view, order)


def outline(view: State, plan: o.Plan) -> Iterator[str]:
    """A plan, a step a line, with its branches indented."""
    for step in plan:
        if not isinstance(step, o.Fork):
            yield describe(view, step)
            continue
        for heading, branch in (("If it succeeds:", step.success), ("If it fails:", step.failure)):
            if branch:
                yield heading
                yield from (f"  {line}" for line in outline(view, branch))


def _of_the_turn(view: State, order: o.Order) -> str:
    match order:
        case o.Declare():
            return _declaration(view, order)
        case o.Place():
            return f"Place {_spot(order)}"
        case o.Move(to):
            return f"Move {_spot(to)}"
        case o.Transfer(source, to, amount):
            return f"Transfer {amount} MB from {source} to {to}"
        case o.Drop(card):
            return f"Drop {card}"
        case o.Realign(change, alignment, card):
            joint = {"add": "to", "remove": "from", "reverse": "on"}[change]
            return f"{change.capitalize()} {alignment} {joint} {card}"
        case o.Redistribute(shares):
            return f"Redistribute: {_shares(shares)}"
        case o.Rearrange(links):
            return "Rearrange: " + ", ".join(_spot(o.Place(*link)) for link in links)
        case o.Plain(what):
            return what.capitalize()
        case o.Play():
            return f"Play {label(order.card)}{_played_on(view, order)}"
    return ""


def _of_an_attack(view: State, order: o.Order) -> str:
    match order:
        case o.Respond(answer):
            return response(view, answer)
        case o.Arm(cards, armed):
            return f"{'Arm' if armed else 'Disarm'} {series(map(label, cards))}".strip()
        case o.Counter("none"):
            return "No interference"
        case o.Counter("pair", cards):
            return f"Discard {series(map(label, cards))} against the privilege"
        case o.Counter(_, cards, against, rivals):
            whose = f" by {_titles(view, rivals)}" if rivals else ""
            return f"Play {label(cards[0])}" + (f" on {label(against)}{whose}" if against else "")
        case o.Standing():
            return _standing(view, order)
        case o.CancelStanding(occasion, rivals):
            which = f"when {_titles(view, rivals)} attack" if rivals else occasion
            return f"Cancel standing {'response' if which == 'attack' else which or 'orders'}"
    return ""


def _of_any_time(view: State, order: o.Order) -> str:
    match order:
        case o.Give(receiver, money, specials, anonymous):
            return f"Give {goods(money, specials)} to {view.title(receiver)}" + (
                " anonymously" if anonymous else ""
            )
        case o.Deal((), _):
            return "Cancel every trade"
        case o.Deal(agreed, how):
            return f"{how.capitalize()} (number {number_of(agreed)}): {terms(view, agreed)}"
        case o.Berth(to):
            return f"Place {_spot(to)}, when it comes by trade"
        case o.Allow(asker, topic, card, statement):
            what = topic if topic == "everything" else f"money on {card}" if card else f"my {topic}"
            what = f"that {claim(view, statement)}" if statement else what
            return f"Allow {view.title(asker)} to confirm {what}"
        case o.Revoke(asker):
            return f"Revoke {view.title(asker)}"
        case o.Confirm(statement):
            return f"Confirm {claim(view, statement)}"
    assert isinstance(order, o.Choose)
    return f"Goal {TITLES.get(order.goal, order.goal)} ({CARDS[order.goal].goal_text})"


def declaration(order: o.Declare) -> str:
    """The line that declares an attack."""
    text = f"Attack to {order.aim} {order.target} with {order.leader}"
    if order.aides:
        text += f" aided by {', '.join(order.aides)}"
    if order.whisper:
        text += " using Whispering Campaign"
    if order.privilege:
        paid = "" if order.privilege == o.FEE else f" using {label(order.privilege)}"
        text += f", privileged{paid}"
    return text


def _declaration(view: State, order: o.Declare) -> str:
    parts = [declaration(order)]
    if order.response:
        parts.append(response(view, order.response))
    if order.armed:
        parts.append(describe(view, o.Arm(order.armed)))
    return ". ".join(parts)


def _spot(place: o.Place) -> str:
    of = f" of {place.master}" if place.master else ""
    where = f"{COMPASS[place.arrow]}{of}" if place.arrow else f"on the first arrow{of} that fits"
    text = f"{place.card} {where}"
    text += f" with {place.money} MB" if place.money else ""
    text += "".join(f", shifting {card} {COMPASS[arrow]}" for card, arrow in place.shifts)
    return text + "".join(f", losing {card}" for card in place.losing)


def _shares(shares: o.Sums) -> str:
    return ", ".join(f"{card} {amount}" for card, amount in shares)


def _played_on(view: State, order: o.Play) -> str:
    if order.to:
        return f" on {_spot(order.to)}"
    if order.rival is not None:
        return f" on the specials of {view.title(order.rival)}"
    if order.shares:
        return f": {_shares(order.shares)}"
    return f" on {order.target}" if order.target else ""


def _titles(view: State, seats: Iterable[Seat], last: str = "and") -> str:
    return series(map(view.title, seats), last)


def _standing(view: State, order: o.Standing) -> str:
    rivals = _titles(view, order.rivals, "and" if order.occasion == "tax" else "or")
    if order.response:
        when = (
            " defence" if order.occasion == "defence" else f" when {rivals} attack" * bool(rivals)
        )
        return f"Standing{when}: {response(view, order.response)}"
    if order.occasion == "secrets":
        cards = series(map(label, order.cards), "or") or "any special"
        discards = "including" if order.discards else "not"
        return f"Standing: {label(SECRETS)} on {cards} by {rivals or 'anyone'}, {discards} discards"
    if order.occasion == "senate":
        return f"Standing: {label(SENATE)} on {rivals}"
    return f"Standing: exempt {rivals}" if order.occasion == "tax" else "Standing: no interference"


def response(view: State, answer: o.Response) -> str:
    """A response, with each clause as it was read."""
    parts = [answer.attitude.upper()]
    parts += [f"spend {n} MB" + (f" from {card}" if card else "") for card, n in answer.spends]
    if answer.limit is not None:
        parts.append(f"limit {answer.limit}")
    parts += stops(answer)
    clauses = [_clause(view, clause) for clause in answer.clauses]
    if answer.call_off:
        clauses.insert(0, f"call off if {_condition(view, answer.call_off)}")
    return "; ".join([", ".join(parts), *clauses])


def stops(answer: o.Response) -> list[str]:
    """The roll at which a response's money stops, if it is not the usual one."""
    if answer.attitude == "for" and answer.highest != o.HIGHEST:
        return [f"max {answer.highest}"]
    is_set = answer.attitude == "against" and answer.lowest != o.LOWEST
    return [f"min {answer.lowest}"] if is_set else []


def _clause(view: State, clause: o.Clause) -> str:
    amount = f"{clause.amount:+d}" + (f" {clause.side.upper()}" if clause.side else "")
    if not clause.every:
        return f"if {_condition(view, clause.conditions[0])}, {amount}"
    if not clause.conditions:
        return f"{amount} for nobody, as no player is left to count"
    counted = _titles(view, (condition.seat for condition in clause.conditions))
    return f"for each of {counted} that is {clause.conditions[0].attitude.upper()}, {amount}"


def _condition(view: State, condition: o.Condition, *, inner: bool = False) -> str:
    if condition.op == "is":
        return (
            f"{view.title(condition.seat)} {_be(view, condition.seat)} {condition.attitude.upper()}"
        )
    parts = [_condition(view, part, inner=True) for part in condition.parts]
    if condition.op == "not":
        return f"not {parts[0]}"
    joined = f" {condition.op} ".join(parts)
    return f"({joined})" if inner else joined


def _be(view: State, seat: Seat, many: str = "are", one: str = "is") -> str:
    return many if view.title(seat).endswith("s") else one


def goods(money: int, cards: Iterable[str]) -> str:
    """Money and cards, as "5 MB and Bribery"."""
    return series([f"{money} MB"] * bool(money) + [label(card) for card in cards])


def terms(view: State, handovers: Terms) -> str:
    """The terms of a trade."""
    return "; ".join(
        f"{view.title(h.giver)} {_be(view, h.giver, 'give', 'gives')} "
        f"{goods(0, [h.what] * h.amount) if h.what else goods(h.amount, ())} "
        f"to {view.title(h.receiver)}"
        for h in handovers
    )


def claim(view: State, statement: o.Claim) -> str:
    """A claim that may be confirmed."""
    owner, has = view.title(statement.owner), _be(view, statement.owner, "have", "has")
    amount = f"{statement.comparison} {statement.amount} MB"
    return {
        "special": f"{owner} {has} {label(statement.what)}",
        "money": f"{statement.what} has {amount}",
        "total": f"{owner} {has} {amount} in all",
        "goal": f"the goal of {owner} is {TITLES.get(statement.what)}",
        "attitude": f"{owner} {_be(view, statement.owner)} {statement.what.upper()}",
        "pledge": f"{owner} pledged {amount}",
    }[statement.fact]
