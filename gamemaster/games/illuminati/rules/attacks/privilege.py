"""Answers to privilege, and Secrets played against a card announced for an attack."""

from dataclasses import replace

from gamemaster.api import Seat, Step, announce, tell
from gamemaster.games.illuminati.components import label
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import Counter
from gamemaster.games.illuminati.rules import hands
from gamemaster.games.illuminati.rules.attacks import declaration
from gamemaster.games.illuminati.rules.attacks.responses import pending
from gamemaster.games.illuminati.state import Attack, Played, State
from gamemaster.kit.cards import without


def counter(state: State, seat: Seat, order: Counter) -> Step[State]:
    """Seal a card against the attack, in place of any earlier one."""
    attack = pending(state)
    hands.need(state, seat, order.cards)
    if order.how == "cancel":
        if not _aimed_at(attack, seat, order):
            raise Illegal(
                f"No rival's {label(order.against)} can now be cancelled in this attack. To catch "
                f'one as it is played, write "Standing: Secrets on {label(order.against)}".',
                order.against,
            )
    elif not attack.privileged:
        raise Illegal("This attack is not privileged. Answer it with For, Against or Neutral.")
    elif seat == attack.attacker:
        raise Illegal("The privilege is your own.")
    elif not attack.window and order.how != "none":
        raise Illegal("The time for answering the privilege is over.")
    elif order.how == "interfere" and seat == attack.defender:
        raise Illegal("As the defender you may spend already. Keep the card.", order.cards[0])
    return Step(state.with_dossier(seat, counter=order))


def _aimed_at(attack: Attack, seat: Seat, order: Counter) -> Played | None:
    for played in attack.played:
        whose = played.seat != seat and played.seat in (order.rivals or [played.seat])
        in_time = played.use != "privilege" or bool(attack.window)
        if whose and in_time and played.card == order.against:
            return played
    return None


def play_secrets(state: State) -> Step[State]:
    """Reveal a sealed Secrets. The attack may be void afterwards."""
    attack = pending(state)
    for seat in state.playing:
        order = state.dossiers[seat].counter
        if order and order.how == "cancel" and (played := _aimed_at(attack, seat, order)):
            state = state.with_attack(played=without(attack.played, played))
            step = hands.cancel(state, seat, played.seat, played.card)
            if played.use == "whisper":
                return step.then(declaration.void, "its Whispering Campaign was cancelled")
            return step
    return Step(state)


def close_window(state: State) -> Step[State]:
    """Announce the answers to privilege. If anyone got in, all who may spend are asked afresh."""
    before = pending(state)
    keen = [seat for seat in state.playing if (c := state.dossiers[seat].counter) and c.cards]
    step = play_secrets(state)
    if not step.state.attack:
        return step
    for use in ("abolish", "pair", "interfere"):
        for seat in state.playing:
            order = step.state.dossiers[seat].counter
            if not order or order.how != use:
                continue
            if not pending(step.state).privileged:
                step = step.noting(tell(seat, "not_needed", cards=order.cards))
                continue
            purpose = "breaking the privilege" if use == "pair" else ""
            for card in order.cards:
                step = step.then(declaration.play_card, Played(seat, card, use), purpose)
    state = step.state.with_attack(window=())
    state = state.but(dossiers=tuple(replace(d, counter=None) for d in state.dossiers))
    attack = pending(state)
    admitted = [seat for seat in state.playing if attack.admits(seat) and not before.admits(seat)]
    if attack.privileged and not admitted:
        return Step(state, step.events).noting(announce("privilege_stands"))
    for seat in state.playing:
        state = state.with_dossier(seat, answered=state.dossiers[seat].answered and seat in keen)
    responders = tuple(seat for seat in state.playing if attack.admits(seat))
    event = announce("interfered", seats=admitted) if attack.privileged else announce("abolished")
    return Step(declaration.open_prompts(state, (), responders), step.events).noting(event)
