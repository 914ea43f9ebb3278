"""Carrying out one order, and picking a plan's next one."""

from collections.abc import Callable
from typing import Any

from gamemaster.api import Seat, Step
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.components import CARDS
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.rules import actions, claims, deals, goals, specials
from gamemaster.games.illuminati.rules.attacks import declaration, privilege, responses
from gamemaster.games.illuminati.state import State

_TURN_ORDERS = (
    o.Declare, o.Place, o.Move, o.Transfer, o.Drop, o.Realign, o.Redistribute, o.Rearrange
)  # fmt: skip


def needs_turn(order: o.Order) -> bool:
    """Whether only the player on turn may give this order, and only between attacks."""
    if isinstance(order, o.Plain):
        return order.what in ("pass", "end turn", "buy a draw")
    if isinstance(order, o.Play):
        return CARDS[order.card].timing != "any_time"
    return isinstance(order, _TURN_ORDERS)


def perform(state: State, seat: Seat, order: o.Order) -> Step[State]:
    """Carry out an order, or raise Illegal. It rolls nothing, so it works on a view too."""
    rule = _RULES[type(order)]
    if not needs_turn(order):
        return rule(state, seat, order)
    if state.turn.seat != seat:
        raise Illegal(
            f"It is not your turn, but that of {state.title(state.turn.seat)}. "
            + ("To stay out of this attack, write Neutral. " if state.attack else "")
            + 'To plan ahead, put "Next turn:" above these orders.'
        )
    if state.turn.stage == "over" and order != o.END_TURN:
        raise Illegal('Your turn has ended by then. Move this up, or put "Next turn:" above it.')
    step = Step(state)
    if state.capture and not isinstance(order, o.Place):
        step = actions.place(state, seat, o.Place(state.capture.card))
    step = step.then(rule, seat, order)
    at_income = isinstance(order, o.Play) and CARDS[order.card].timing == "own_income"
    if step.state.turn.begun or at_income or order in (o.PASS, o.END_TURN):
        return step
    return Step(step.state.with_turn(begun=True), step.events)


def _cancel_plan(state: State, seat: Seat) -> Step[State]:
    if not (state.dossiers[seat].plan or state.dossiers[seat].next_turn):
        raise Illegal("You have no plan to cancel.")
    return Step(state.with_dossier(seat, plan=(), next_turn=()))


_PLAIN = {
    "pass": actions.pass_turn,
    "end turn": actions.end_turn,
    "buy a draw": actions.buy_draw,
    "call off": declaration.call_off,
    "cancel plan": _cancel_plan,
}
_RULES: dict[type, Callable[[State, Seat, Any], Step[State]]] = {
    o.Declare: declaration.declare,
    o.Place: actions.place,
    o.Move: actions.move,
    o.Transfer: actions.transfer,
    o.Drop: actions.drop,
    o.Realign: actions.change_alignment,
    o.Redistribute: actions.rearrange_money,
    o.Rearrange: actions.rearrange_groups,
    o.Plain: lambda state, seat, order: _PLAIN[order.what](state, seat),
    o.Play: specials.play,
    o.Respond: responses.respond,
    o.Arm: responses.arm,
    o.Counter: privilege.counter,
    o.Standing: responses.file_standing,
    o.CancelStanding: responses.cancel_standing,
    o.Give: deals.give,
    o.Deal: deals.deal,
    o.Berth: deals.berth,
    o.Allow: claims.allow,
    o.Revoke: claims.revoke,
    o.Confirm: claims.confirm,
    o.Choose: goals.choose,
}


def next_step(state: State, plan: o.Plan) -> tuple[o.Order | None, o.Plan]:
    """The order of a plan whose moment it is, and the rest of the plan."""
    plan = _unfolded(plan, state.turn.succeeded)
    if capture := state.capture:
        places = [s for s in plan if isinstance(s, o.Place) and s.card == capture.card]
        for place in sorted(places, key=lambda place: place.master not in ("", capture.leader)):
            return place, tuple(step for step in plan if step is not place)
    while plan:
        step, plan = plan[0], plan[1:]
        assert not isinstance(step, o.Fork)
        if not isinstance(step, o.Place):
            return step, plan
        # Its group was not won, but a second attack may win it yet.
        if any(isinstance(later, o.Declare) for later in plan):
            plan = (*plan, step)
    return None, ()


def _unfolded(plan: o.Plan, succeeded: bool) -> o.Plan:
    """The plan with every fork decided that comes before its next attack."""
    for at, step in enumerate(plan):
        if isinstance(step, o.Declare):
            break
        if isinstance(step, o.Fork):
            branch = step.success if succeeded else step.failure
            return plan[:at] + _unfolded(branch + plan[at + 1 :], succeeded)
    return plan
