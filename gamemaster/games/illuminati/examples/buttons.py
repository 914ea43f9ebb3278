"""Moves as buttons: each in plain words, with its cost, its chance and its gain."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gamemaster.api import Seat, Suggestion
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.bot import ranking
from gamemaster.games.illuminati.bot.ideas import pledging
from gamemaster.games.illuminati.components import CARDS, COMPASS
from gamemaster.games.illuminati.display.names import name, spell_out
from gamemaster.games.illuminati.orders import wording
from gamemaster.games.illuminati.rules import actions, deals
from gamemaster.games.illuminati.rules.attacks import resolution, responses
from gamemaster.games.illuminati.rules.attacks.number_needed import chance_of
from gamemaster.games.illuminati.rules.money import DIGIT_FLOORS
from gamemaster.games.illuminati.state import Attack, State
from gamemaster.kit.seats import reader_in_play
from gamemaster.kit.wording import count, series

_VERBS = {"control": "Take", "neutralize": "Cut loose", "destroy": "Destroy"}
_MOST_MOVES = 2  # before the ways to end a turn, which are always shown


def suggestions(view: State) -> list[Suggestion]:
    """The best first."""
    if (seat := reader_in_play(view)) is None:
        return []
    if view.attack:
        found = list(_answers(view, seat, view.attack))
    else:
        found = list(_moves(view, seat)) if view.turn.seat == seat else []
    for offer in deals.acceptable(view, seat)[:1]:
        terms = spell_out(wording.terms(view, offer.terms))
        found.append(Suggestion(f"Accept {offer.number}", "Accept the offer", None, f"{terms}."))
        found.append(Suggestion(f"Decline {offer.number}", "Decline it"))
    idle = [Suggestion("Odds", "Show my best attacks"), Suggestion("Goals", "Show who is winning")]
    return list({(each.label, each.reason): each for each in found}.values()) or idle


def _mail(view: State, orders: Sequence[o.Order]) -> str:
    return spell_out(wording.write(view, orders))


def _moves(view: State, seat: Seat) -> Iterator[Suggestion]:
    ideas = ranking(view)
    if isinstance(ideas[0].orders[0], o.Choose):
        yield from (_button(view, seat, each.orders, None) for each in ideas)
    elif view.capture:
        best = _button(view, seat, ideas[0].orders, None)
        ended = replace(best, text=f"{best.text}\nEnd turn", label=f"{best.label}, and end my turn")
        yield from (best, ended) if view.turn.actions_left else (ended, best)
    else:
        *moves, ending = ideas
        shown = [_button(view, seat, each.orders, each.chance) for each in moves[:_MOST_MOVES]]
        yield from shown
        if moves and any(isinstance(order, o.Declare) for order in moves[0].orders):
            yield replace(
                shown[0],
                text=f"{shown[0].text}\nEither way: end turn",
                label=f"{shown[0].label}, and end my turn",
                reason="The same attack, with no more letters for this turn.",
            )
        yield _button(view, seat, ending.orders, None)


def _button(view: State, seat: Seat, orders: Sequence[o.Order], chance: float | None) -> Suggestion:
    attack = next((order for order in orders if isinstance(order, o.Declare)), None)
    label, reason = _attack(view, attack, orders) if attack else _other(view, seat, orders)
    return Suggestion(_mail(view, orders), label, chance, reason)


def _attack(view: State, attack: o.Declare, orders: Sequence[o.Order]) -> tuple[str, str]:
    owner, card = view.owner(attack.target), CARDS[attack.target]
    whose = "" if owner is None or owner == view.me else f"{view.names[owner]}'s "
    pledge = _pledge(orders)
    helped = f" and {len(attack.aides)} more" if len(attack.aides) > 1 else ""
    helped = f" and {name(attack.aides[0])}" if len(attack.aides) == 1 else helped
    parts = [
        f"With {name(attack.leader)}{helped}, for {f'up to {pledge} MB' if pledge else 'nothing'}."
    ]
    if attack.privilege == o.FEE:
        fee = CARDS[view.players[view.turn.seat].illuminati].abilities[0].amount
        parts.append(f"Nobody may join in, for {fee} MB more.")
    elif attack.privilege:
        parts.append(f"Uses {name(attack.privilege)}.")
    parts += [f"May use {name(c)}." for x in orders if isinstance(x, o.Arm) for c in x.cards]
    puppets = 0 if owner is None else len(view.players[owner].layout.branch(attack.target)) - 1
    if attack.aim == "control":
        parts.append(f"Earns {card.income} a turn.")
    if puppets:
        verb = "Brings" if attack.aim == "control" else "Frees"
        parts.append(f"{verb} {count(puppets, 'more group')}.")
    if attack.aim == "destroy":
        parts.append("Scores a kill.")
    return f"{_VERBS[attack.aim]} {whose}{name(attack.target)}", " ".join(parts)


def _other(view: State, seat: Seat, orders: Sequence[o.Order]) -> tuple[str, str]:
    first = ". ".join(_mail(view, [order]) for order in orders[:-1])
    match orders[-1]:
        case o.PASS:
            return "Pass", f"Do nothing, and collect {actions.PASS_MONEY} MB."
        case o.END_TURN:
            return "End my turn", first and f"First: {first}."
        case o.Choose(goal):
            return f"Secret goal: {CARDS[goal].goal_text.lower().replace('mb', 'MB')}", ""
        case o.Place(card, master, arrow) if arrow:
            return f"Place {name(card)}", f"{COMPASS[arrow].capitalize()} of {name(master)}."
        case o.Play(card, target):
            return f"Play {name(card)}" + (
                f" on {name(target)}" if target else ""
            ), f"{CARDS[card].text}."
    return _mail(view, orders), ""


def _answers(view: State, seat: Seat, attack: Attack) -> Iterator[Suggestion]:
    """The best answer first. Whoever has much to lose is also offered enough to be safe."""
    if not (ideas := ranking(view)):
        return
    best, *others = (each.orders for each in ideas)
    at_stake = seat == attack.defender or (attack.decisive and seat != attack.attacker)
    if at_stake and attack.admits(seat):
        purse = resolution.spendable(view, seat)
        wanted = attack.base + _threat(view, attack) - o.LOWEST
        safe = next((n for n in range(purse) if _points(view, seat, attack, n) >= wanted), purse)
        sized = [(pledging("against", n),) for n in (safe, safe // 2) if n]
        sized = [orders for orders in sized if not _are_alike(view, seat, attack, orders, best)]
        free = [orders for orders in others if not _pledge(orders)]
        others = [*sized[: 1 if _pledge(best) else 2], *free]
    elif seat == attack.attacker and not any(map(_pledge, (best, *others))):
        # A bot may give a long shot up, but its player chose it, and may want to pay for it.
        enough = min(resolution.spendable(view, seat), o.HIGHEST - attack.base)
        if enough > 0 and attack.base + enough > o.LOWEST:
            others.insert(0, (pledging("for", enough),))
    yield from (_answer(view, seat, attack, orders) for orders in (best, *others))
    if at_stake or seat == attack.attacker:
        return
    if not attack.admits(seat):
        reason = "You will not be asked again."
        yield Suggestion("Standing: no interference", "Never break in", None, reason)
    elif not responses.standing_response(view, seat):
        label = "Stay out of others' fights from now on"
        reason = "You will still be asked to defend, or to stop a win."
        yield Suggestion("Standing: neutral", label, None, reason)


def _are_alike(
    view: State, seat: Seat, attack: Attack, one: Sequence[o.Order], other: Sequence[o.Order]
) -> bool:
    """Whether two answers pledge the same, or about the same for the same chance."""
    gap = abs(_pledge(one) - _pledge(other))
    chances = {_answer(view, seat, attack, orders).chance for orders in (one, other)}
    return gap == 0 or (gap <= _pledge(other) // 4 and len(chances) == 1)


def _pledge(orders: Sequence[o.Order]) -> int:
    return sum(order.response.base for order in orders if isinstance(order, o.Respond))


def _points(view: State, seat: Seat, attack: Attack, amount: int) -> int:
    """A defended group's own money counts double."""
    doubled = view.money(seat, attack.target) if seat == attack.defender else 0
    return amount + min(amount, doubled)


def _threat(view: State, attack: Attack) -> int:
    """What the attacker could spend, by the middle of the public ranges."""
    digits = (
        view.digits.get(card, 0) for card in resolution.treasuries(view, attack.attacker, "for")
    )
    return sum(sum(DIGIT_FLOORS[d : d + 2]) // len(DIGIT_FLOORS[d : d + 2]) for d in digits)


def _answer(view: State, seat: Seat, attack: Attack, orders: Sequence[o.Order]) -> Suggestion:
    """Its chance is that of the reader's side, and its reason says on what that rests."""
    text, attacker = _mail(view, orders), view.names[attack.attacker]
    response = next((order.response for order in orders if isinstance(order, o.Respond)), None)
    cards = [name(c) for x in orders if isinstance(x, o.Counter | o.Arm) for c in x.cards]
    using = f" May use {series(cards)}." if cards else ""
    if orders[-1] == o.CALL_OFF:
        return Suggestion(text, "Call the attack off", None, "It costs no money.")
    if response is None:
        return Suggestion(text, "Break in" if cards else "Do not break in", None, using.strip())
    amount = response.base
    if not amount and seat not in (attack.attacker, attack.defender):
        return Suggestion(text, "Stay out of this one", None, using.strip())
    backing = seat == attack.attacker or response.attitude == "for"
    verb = f"Help {attacker}" if backing else f"Stop {attacker}"
    verb = {attack.attacker: "Attack", attack.defender: "Defend"}.get(seat, verb)
    label = f"{verb} with up to {amount} MB" if amount else "Spend nothing"
    if backing:
        chance = chance_of(attack.base + amount, view.two_succeeds)
        is_spare = amount and attack.base >= o.HIGHEST
        spare = " Your money is spent only to outweigh money against." if is_spare else ""
        return Suggestion(text, label, chance, f"To succeed, if nobody else spends.{spare}{using}")
    threat = _threat(view, attack)

    def chance_if(spent: int) -> float:
        needed = attack.base + spent - _points(view, seat, attack, amount)
        # Money against stops at its lowest number, unless the attack never got that high.
        needed = max(needed, min(attack.base + spent, response.lowest))
        return 1 - chance_of(needed, view.two_succeeds)

    aim = f"keep {name(attack.target)}" if seat == attack.defender else "stop it"
    spends = f"goes all in, with about {threat} MB" if threat else "has no money"
    reason = f"To {aim}, if {attacker} {spends}."
    # Against a rich attacker every button has the same chance, and only this tells them apart.
    if (hope := chance_if(0)) > chance_if(threat):
        reason += f" It is {hope:.0%} if {attacker} spends nothing."
    return Suggestion(text, label, chance_if(threat), reason + using)
