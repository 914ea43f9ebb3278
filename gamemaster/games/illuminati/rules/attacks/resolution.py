"""Closing an attack: the money, the dice, the armed cards and what follows."""

from gamemaster.api import Chance, Event, Seat, Step, announce, tell
from gamemaster.games.illuminati.components import EFFECT
from gamemaster.games.illuminati.components.layout import lone
from gamemaster.games.illuminati.orders import HIGHEST, Attitude, Response, wording
from gamemaster.games.illuminati.rules import hands, money, structures, turns
from gamemaster.games.illuminati.rules.attacks import (
    conditions,
    declaration,
    privilege,
    responses,
    spending,
)
from gamemaster.games.illuminati.state import Attack, Capture, State

Purse = dict[str, int]  # MB by card, the Illuminati last


def resolve(state: State, chance: Chance) -> Step[State]:
    """Open the responses and roll."""
    step = privilege.play_secrets(state)
    return step.then(_open_responses, chance) if step.state.attack else step


def _open_responses(state: State, chance: Chance) -> Step[State]:
    attack = responses.pending(state)
    sealed = {s: responses.response_of(state, s) for s in state.playing if attack.admits(s)}
    solvent = [seat for seat in sealed if spendable(state, seat)]
    stands = conditions.settle(dict.fromkeys(state.playing, Response()) | sealed, solvent)
    attitudes = {seat: stand.attitude for seat, stand in stands.items()}
    events: list[Event] = [tell(s, "muddled") for s, stand in stands.items() if stand.muddled]
    for seat in sealed:
        if not state.dossiers[seat].response and responses.standing_response(state, seat):
            events.append(tell(seat, "stood_in", response=wording.response(state, sealed[seat])))
    if (test := sealed[attack.attacker].call_off) and conditions.holds(test, attitudes):
        return Step(state, tuple(events)).then(declaration.call_off, attack.attacker)

    purses = {
        s: purse_of(state, s, sealed[s], stand) for s, stand in stands.items() if stand.pledge
    }
    pledges = []
    for seat, purse in purses.items():
        points = sum(amount * _worth(attack, seat, card) for card, amount in purse.items())
        if points and attitudes[seat] == "for":
            pledges.append(spending.Pledge(seat, 1, points, sealed[seat].highest))
        elif points:
            pledges.append(spending.Pledge(seat, -1, points, sealed[seat].lowest))
    needed, spent = spending.settle(attack.base, pledges, attack.attacker)
    paid = {
        p.seat: _kept(attack, p.seat, purses[p.seat], p.points - spent[p.seat]) for p in pledges
    }
    for seat, purse in paid.items():
        state = money.pay(state, seat, *purse.items())
    rows = [(s, attitudes[s], sum(paid.get(s, {}).values()), spent.get(s, 0)) for s in sealed]
    events.append(announce("responses", target=attack.target, rows=rows, needed=needed))
    return Step(state, tuple(events)).then(_roll, needed, chance)


def treasuries(state: State, seat: Seat, attitude: Attitude | None) -> list[str]:
    """The cards that a seat may pay from, in the order that they pay."""
    attack, root = responses.pending(state), state.players[seat].illuminati
    if seat == attack.attacker and attack.leader != root:
        return [attack.leader, root]
    return [attack.target, root] if seat == attack.defender and attitude != "for" else [root]


def spendable(state: State, seat: Seat) -> int:
    """All the money that a seat could put into the pending attack."""
    return sum(state.money(seat, card) for card in treasuries(state, seat, None))


def purse_of(state: State, seat: Seat, response: Response, stand: conditions.Stand) -> Purse:
    """A pledge, cut to what its treasuries hold."""
    purse = dict.fromkeys(treasuries(state, seat, stand.attitude), 0)
    left = stand.pledge
    for card, amount in response.spends:
        if card in purse:
            purse[card] = min(purse[card] + min(amount, left), state.money(seat, card))
            left -= min(amount, left)
    named = {card for card, _ in response.spends}
    for card in purse:
        if not named or "" in named or card in named:
            more = min(left, state.money(seat, card) - purse[card])
            purse[card], left = purse[card] + more, left - more
    return purse


def _worth(attack: Attack, seat: Seat, card: str) -> int:
    return 2 if seat == attack.defender and card == attack.target else 1


def _kept(attack: Attack, seat: Seat, purse: Purse, returned: int) -> Purse:
    """What the bank keeps. Points come back to the Illuminati first, and in whole MB."""
    kept = {}
    for card, amount in reversed(purse.items()):
        back = min(amount, returned // _worth(attack, seat, card))
        kept[card], returned = amount - back, returned - back * _worth(attack, seat, card)
    return kept


def _roll(state: State, needed: int, chance: Chance) -> Step[State]:
    dice = state.rolls[0] if state.rolls else (chance.die(), chance.die())
    state = state.but(rolls=state.rolls[1:]) if state.rolls else state
    success = sum(dice) <= min(needed, HIGHEST) or (sum(dice) == 2 and state.two_succeeds)
    step = Step(state, (announce("rolled", dice=dice),))
    while armed := _card_that_turns(step.state, needed, success):
        played, stands = hands.use(step.state, *armed, "the roll")
        step, success = Step(played.state, step.events + played.events), success != stands
    return step.then(conclude, success)


def _card_that_turns(state: State, needed: int, success: bool) -> tuple[Seat, str] | None:
    """An armed card that would reverse the outcome. The roll that it sets is not a natural one."""
    for seat in state.playing:
        for card in state.dossiers[seat].armed:
            roll = EFFECT[card].amount
            if roll > HIGHEST if success else roll <= min(needed, HIGHEST):
                return seat, card
    return None


def conclude(state: State, success: bool) -> Step[State]:
    """Carry out the result of the pending attack."""
    attack = responses.pending(state)
    seat, target, owner = attack.attacker, attack.target, state.owner(attack.target)
    state = declaration.clear(state, succeeded=success)
    if not success:
        return Step(state, (announce("failed", target=target),))
    if owner is None:
        state, branch = structures.take_uncontrolled(state, target), lone(target)
    else:
        state, branch = structures.lift(state, owner, target)
    cards = structures.cards_in(branch)
    holder = seat if owner is None else owner
    if attack.aim == "control":
        halves = [(card, (state.money(holder, card) + 1) // 2) for card in cards]
        state = money.hand_over(money.pay(state, holder, *halves), holder, seat, cards)
        state = state.but(capture=Capture(attack.leader, branch))
    elif attack.aim == "neutralize":
        state = structures.release(state, holder, cards)
    else:
        state = structures.release(money.forfeit(state, holder, [target]), holder, cards[1:])
        state = _score_kill(state.but(dead=(*state.dead, target)), seat)
    events = (announce("succeeded", seat=seat, aim=attack.aim, target=target, puppets=cards[1:]),)
    if owner is None or not structures.is_finished(state, owner):
        return Step(state, events)
    if owner == seat and turns.won_by_kills(state, seat):
        return Step(state.with_turn(stage="over").with_dossier(seat, plan=()), events)
    state = state if owner == seat else _score_kill(state, seat)
    return Step(state, events).then(structures.eliminate, owner)


def _score_kill(state: State, seat: Seat) -> State:
    return state.with_player(seat, kills=state.players[seat].kills + 1)
