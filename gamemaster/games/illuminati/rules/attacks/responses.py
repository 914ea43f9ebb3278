"""Sealed answers to an attack: responses, armed cards, and the standing orders that stand in."""

from gamemaster.api import Seat, Step
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import Arm, CancelStanding, Respond, Response, Standing
from gamemaster.games.illuminati.rules import hands
from gamemaster.games.illuminati.state import Attack, State


def pending(state: State) -> Attack:
    """The attack that an order is about."""
    if not state.attack:
        raise Illegal("No attack is pending. The next one will be announced to you.")
    return state.attack


def respond(state: State, seat: Seat, order: Respond) -> Step[State]:
    """Seal a response, in place of any earlier one."""
    pending(state)
    return Step(state.with_dossier(seat, response=order.response, answered=True))


def arm(state: State, seat: Seat, order: Arm) -> Step[State]:
    """Arm or disarm the cards that change a roll."""
    pending(state)
    armed = state.dossiers[seat].armed
    if order.armed:
        hands.need(state, seat, order.cards)
        return Step(state.with_dossier(seat, armed=tuple(dict.fromkeys(armed + order.cards))))
    kept = tuple(card for card in armed if card not in (order.cards or armed))
    if kept == armed:
        raise Illegal("You have no such card armed.")
    return Step(state.with_dossier(seat, armed=kept))


def _slot(order: Standing) -> tuple[str, tuple[Seat, ...]]:
    return order.occasion, order.rivals if order.occasion == "attack" else ()


def file_standing(state: State, seat: Seat, order: Standing) -> Step[State]:
    """File a standing order, in place of one for the same occasion."""
    if card := hands.NEEDS.get(order.occasion):
        hands.need(state, seat, [card])
    kept = (old for old in state.dossiers[seat].standing if _slot(old) != _slot(order))
    return Step(state.with_dossier(seat, standing=(*kept, order)))


def replaced_by(state: State, seat: Seat, order: Standing) -> bool:
    """Whether this standing order takes the place of another."""
    return any(_slot(old) == _slot(order) for old in state.dossiers[seat].standing)


def cancel_standing(state: State, seat: Seat, order: CancelStanding) -> Step[State]:
    """Withdraw one standing order, or all."""
    filed = state.dossiers[seat].standing
    kept = tuple(s for s in filed if order.occasion and _slot(s) != (order.occasion, order.rivals))
    if order.occasion and kept == filed:
        raise Illegal("You have no such standing order. STATUS lists those that you have.")
    return Step(state.with_dossier(seat, standing=kept))


def standing_response(state: State, seat: Seat) -> Response | None:
    """What a seat's standing orders say to the pending attack."""
    attack = pending(state)
    if seat == attack.attacker:
        return None
    filed = {_slot(order): order.response for order in state.dossiers[seat].standing}
    if seat == attack.defender:
        return filed.get(("defence", ()))
    return filed.get(("attack", (attack.attacker,))) or filed.get(("attack", ()))


def response_of(state: State, seat: Seat) -> Response:
    """What would count for a seat if the responses closed now."""
    return state.dossiers[seat].response or standing_response(state, seat) or Response()


def has_responded(state: State, seat: Seat) -> bool:
    """Whether the attack need not wait for this seat's response."""
    attack = pending(state)
    if state.dossiers[seat].answered:
        return True
    involved = seat == attack.defender or any(played.seat == seat for played in attack.played)
    return not (involved or attack.decisive) and standing_response(state, seat) is not None


def has_countered(state: State, seat: Seat) -> bool:
    """Whether the attack need not wait for this seat's answer to its privilege."""
    dossier = state.dossiers[seat]
    abstains = any(order.occasion == "privilege" for order in dossier.standing)
    return bool(dossier.counter or dossier.answered or (abstains and not pending(state).decisive))
