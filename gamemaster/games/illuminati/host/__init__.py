"""A host's corrections, none of which reveals a secret or is refused for one; and positions."""

from gamemaster.api import Line, Refusal, Seat, Step, announce
from gamemaster.games.illuminati.check.turns import links_in
from gamemaster.games.illuminati.check.words import signed
from gamemaster.games.illuminati.components.layout import Illegal, lone
from gamemaster.games.illuminati.host.positions import check_position
from gamemaster.games.illuminati.orders import Place
from gamemaster.games.illuminati.rules import money, structures
from gamemaster.games.illuminati.state import State

__all__ = ["FORMS", "adjust", "check_position"]

FORMS = (
    "<card> money +<number>",
    "<card> money -<number>",
    "<player> kills <number>",
    "free <group>",
    "place <uncontrolled group> <direction> of <card>",
)


def adjust(state: State, line: Line) -> Step[State]:
    """Make a correction, and announce it."""
    try:
        step = _adjusted(state, line)
    except Illegal as illegal:
        raise Refusal(illegal.reason, line) from None
    return Step(money.publish(step.state), step.events)


def _adjusted(state: State, line: Line) -> Step[State]:
    if line.kind == "adjust_kills":
        (seat,), (kills,) = line.numbers("SEAT"), line.numbers()
        event = announce("kills_adjusted", seat=seat, kills=kills)
        return Step(state.with_player(seat, kills=kills), (event,))
    card = line.values("CARD")[0]
    if line.kind == "adjust_money":
        seat, amount = _holder(state, card), signed(line)
        state = money.earn(state, seat, (card, max(amount, -state.money(seat, card))))
        return Step(state, (announce("money_adjusted", card=card, amount=amount),))
    if state.attack or state.capture:
        raise Illegal("Groups cannot be shifted while an attack or a placement is pending.")
    if line.kind == "adjust_place":
        (link,) = links_in(line)
        if card not in state.uncontrolled:
            raise Illegal(f'{card} is not uncontrolled. Use "free {card}" first.')
        seat = _holder(state, link.master)
        return structures.attach(
            structures.take_uncontrolled(state, card), seat, lone(card), Place(*link)
        )
    if card in state.dead:
        return structures.revive(state, card)
    seat = _holder(state, card)
    state, branch = structures.lift(state, seat, card)
    cards = structures.cards_in(branch)
    return Step(structures.release(state, seat, cards), (announce("freed", cards=cards),))


def _holder(state: State, card: str) -> Seat:
    if (seat := state.owner(card)) is None:
        raise Illegal(f"Nobody holds {card}.")
    return seat
