"""Declaring an attack, and the ways it can end without a roll."""

from dataclasses import replace

from gamemaster.api import Seat, Step, announce, tell
from gamemaster.games.illuminati.components import WHISPER
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import FEE, Declare
from gamemaster.games.illuminati.rules import abilities, actions, goals, hands, money, structures
from gamemaster.games.illuminati.rules.attacks.number_needed import working_of
from gamemaster.games.illuminati.rules.attacks.responses import pending
from gamemaster.games.illuminati.state import SAFE_TURNS, Attack, Played, State
from gamemaster.kit.cards import without


def declare(state: State, seat: Seat, order: Declare) -> Step[State]:
    """Announce an attack, and ask those who may answer it."""
    state = actions.take_action(state)
    working = working_of(state, seat, order)
    discard = [order.privilege] if order.privilege not in ("", FEE) else []
    hands.need(state, seat, [*[WHISPER] * order.whisper, *discard, *order.armed])
    if order.privilege == FEE:
        state = _buy_privilege(state, seat)
    owner = state.owner(order.target)
    attack = Attack(
        attacker=seat,
        defender=None if owner == seat else owner,
        aim=order.aim,
        leader=order.leader,
        target=order.target,
        aides=order.aides,
        base=working.needed,
        decisive=would_win(state, seat, owner, order),
        bought=order.privilege == FEE,
    )
    state = state.with_turn(used=(*state.turn.used, order.leader, *order.aides), prompt=0)
    state = state.with_dossier(
        seat, response=order.response, answered=bool(order.response), armed=order.armed
    )
    event = announce(
        "declared",
        seat=seat,
        aim=order.aim,
        leader=order.leader,
        target=order.target,
        aides=order.aides,
        owner=owner,
        working=str(working),
        needed=working.needed,
        privileged=bool(order.privilege),
        decisive=attack.decisive,
    )
    step = Step(state.but(attack=attack), (event,))
    if order.whisper:
        step = step.then(play_card, Played(seat, WHISPER, "whisper"))
        if not pending(step.state).played:
            return step.then(void, "its Whispering Campaign was cancelled")
    for card in discard:
        step = step.then(play_card, Played(seat, card, "privilege"), "privilege")
    return step.then(_ask)


def _buy_privilege(state: State, seat: Seat) -> State:
    if "buy_privilege" not in state.players[seat].layout.abilities:
        raise Illegal('Privilege costs you a special. Name it, as in "privileged using Bribery".')
    state, card, ability = abilities.once_a_turn(state, seat, "buy_privilege")
    money.need(state, seat, card, ability.amount)
    return money.pay(state, seat, (card, ability.amount))


def play_card(state: State, played: Played, purpose: str = "") -> Step[State]:
    """Use a special in the attack; one with a `purpose` is discarded for it."""
    step, stands = hands.use(state, played.seat, played.card, purpose, discarded=bool(purpose))
    if not stands:
        return step
    return Step(step.state.with_attack(played=(*pending(state).played, played)), step.events)


def _ask(state: State) -> Step[State]:
    attack = pending(state)
    responders = tuple(seat for seat in state.playing if attack.admits(seat))
    window: tuple[Seat, ...] = ()
    if attack.privileged:
        window = tuple(s for s in state.rivals(attack.attacker) if state.dossiers[s].specials)
        if len(responders) == 1 and not window and state.dossiers[attack.attacker].answered:
            responders = ()
    return Step(open_prompts(state, window, responders))


def open_prompts(state: State, window: tuple[Seat, ...], responders: tuple[Seat, ...]) -> State:
    """Ask these seats about the pending attack, with new deadlines."""
    serial = state.serial + 1
    return state.with_attack(serial=serial, window=window, responders=responders).but(serial=serial)


def would_win(state: State, seat: Seat, owner: Seat | None, order: Declare) -> bool:
    """Whether success would win the game, by what everyone can see."""
    player, rival = state.players[seat], None if owner in (None, seat) else owner
    branch = structures.branch_of(state, order.target)
    taken = structures.cards_in(branch)
    cards = [card for card in player.layout.cards if card not in taken]
    cards += taken if order.aim == "control" else []
    ousts = rival is not None and (
        len(state.players[rival].links) == len(branch) and state.players[rival].turns >= SAFE_TURNS
    )
    held = goals.holding(state, cards, player.kills + (order.aim == "destroy") + ousts)
    last_rival = ousts and len(state.playing) == 2
    return last_rival or bool(goals.reached(state, goals.public_goal(state, seat), held))


def clear(state: State, *, succeeded: bool = False) -> State:
    """Put the attack away, with all that was sealed for it."""
    dossiers = tuple(
        replace(d, response=None, answered=False, counter=None, armed=())
        if d.response or d.counter or d.armed
        else d
        for d in state.dossiers
    )
    turn = replace(state.turn, succeeded=succeeded)
    return state.but(attack=None, dossiers=dossiers, turn=turn)


def _unwind(state: State) -> State:
    attack = pending(state)
    return clear(state).with_turn(used=without(state.turn.used, attack.leader, *attack.aides))


def call_off(state: State, seat: Seat) -> Step[State]:
    """No money is spent and the cards are unused, but the action is gone."""
    attack = pending(state)
    if seat != attack.attacker:
        raise Illegal("Only the attacker can call an attack off. To oppose it, write Against.")
    state = _unwind(state).with_turn(barred=(*state.turn.barred, attack.target))
    return Step(state, (announce("called_off", seat=seat, target=attack.target),))


def void(state: State, why: str) -> Step[State]:
    """The attack never was: the action comes back, and a plan that counted on it stops."""
    attack = pending(state)
    events = [announce("void", target=attack.target, why=why)]
    if state.dossiers[attack.attacker].plan:
        events.append(tell(attack.attacker, "plan_stopped", order="", why="The attack is void."))
    state = _unwind(state).with_turn(actions=state.turn.actions - 1)
    return Step(state.with_dossier(attack.attacker, plan=()), tuple(events))
