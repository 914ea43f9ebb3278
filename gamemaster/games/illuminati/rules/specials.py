"""The specials that act on receipt, a function for each kind."""

from collections.abc import Callable

from gamemaster.api import Seat, Step, tell
from gamemaster.games.illuminati.components import CARDS, EFFECT
from gamemaster.games.illuminati.components.layout import Illegal, lone
from gamemaster.games.illuminati.orders import Play
from gamemaster.games.illuminati.rules import actions, hands, money, structures, turns
from gamemaster.games.illuminati.state import Spied, State


def play(state: State, seat: Seat, order: Play) -> Step[State]:
    """Play a special."""
    hands.need(state, seat, [order.card])
    effect = _EFFECTS[EFFECT[order.card].kind]
    effect(state, seat, order)  # an illegal play must not draw out a rival's Secrets
    on = order.target if order.rival is None else f"the specials of {state.title(order.rival)}"
    step, stands = hands.use(state, seat, order.card, on)
    return step.then(effect, seat, order) if stands else step


def _cash(state: State, seat: Seat, order: Play) -> Step[State]:
    root = state.players[seat].illuminati
    return Step(money.earn(state, seat, (root, EFFECT[order.card].amount)))


def _launder(state: State, seat: Seat, order: Play) -> Step[State]:
    return Step(money.share_out(_cash(state, seat, order).state, seat, order.shares))


def _take_uncontrolled(state: State, seat: Seat, order: Play) -> Step[State]:
    assert order.to
    if order.target not in state.uncontrolled:
        raise Illegal(f"{order.target} is not an uncontrolled group.", order.target)
    state = structures.take_uncontrolled(actions.take_action(state), order.target)
    return structures.attach(state, seat, lone(order.target), order.to)


def _spy(state: State, seat: Seat, order: Play) -> Step[State]:
    rival = state.owner(order.target) if order.rival is None else order.rival
    if rival is None or rival not in state.rivals(seat):
        raise Illegal("Espionage looks at a card or the specials of a rival.", order.target)
    if order.target:
        amount = state.money(rival, order.target)
        state = state.with_dossier(seat, spied=Spied(order.target, amount, state.turn.number))
        found = tell(seat, "spied_money", card=order.target, amount=amount)
    else:
        found = tell(seat, "spied_hand", seat=rival, cards=sorted(state.dossiers[rival].specials))
    return Step(state, (found,))


def _double_income(state: State, seat: Seat, order: Play) -> Step[State]:
    if state.turn.begun:
        raise Illegal(f"{CARDS[order.card].name} must be the first order of your turn.", order.card)
    return Step(turns.collect_income(state, seat))


_EFFECTS: dict[str, Callable[[State, Seat, Play], Step[State]]] = {
    "cash": _cash,
    "launder": _launder,
    "take_uncontrolled": _take_uncontrolled,
    "spy": _spy,
    "revive": lambda state, _, order: structures.revive(state, order.target),
    "double_income": _double_income,
}
