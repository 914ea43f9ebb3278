"""The rules, as pure functions. Mail, deadlines and resignations enter here."""

from collections.abc import Sequence

from gamemaster.api import Chance, Prompt, Result, Seat, Step, announce, tell
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import END_TURN, Mail, Order, wording
from gamemaster.games.illuminati.rules import (
    claims,
    deals,
    dispatch,
    goals,
    reckoning,
    structures,
    turns,
)
from gamemaster.games.illuminati.rules.attacks import declaration, privilege, resolution, responses
from gamemaster.games.illuminati.state import IlluminatiOptions, State
from gamemaster.kit.seats import ranked

_WINDOW_HOURS = 24
_RESPONSE_DAYS = 2


def start(names: Sequence[str], options: IlluminatiOptions, chance: Chance) -> Step[State]:
    """Set up, and play on to the first prompt."""
    return advance(turns.set_up(names, options, chance), chance)


def apply(state: State, seat: Seat, orders: Mail, chance: Chance) -> Step[State]:
    """Carry out a checked mail. If a step is thwarted, the turn orders after it are dropped."""
    step, going = Step(state), True
    for order in orders.now:
        if dispatch.needs_turn(order):
            if not going:
                step = step.noting(tell(seat, "skipped", order=wording.describe(state, order)))
                continue
            step = Step(step.state.with_dossier(seat, plan=()), step.events)
        done, went = _attempt(step.state, seat, order)
        step, going = Step(done.state, step.events + done.events), going and went
        step = step.then(deals.settle)
    state = step.state
    if orders.plan is not None and going:
        state = state.with_dossier(seat, plan=orders.plan)
    elif orders.plan:
        step = step.noting(tell(seat, "plan_stopped", order="", why="An earlier order failed."))
    if orders.next_turn is not None:
        state = state.with_dossier(seat, next_turn=orders.next_turn)
    return advance(Step(state, step.events), chance)


def _attempt(state: State, seat: Seat, order: Order) -> tuple[Step[State], bool]:
    """Try an order. Also returns whether what was to follow it may go on."""
    try:
        step = dispatch.perform(state, seat, order)
    except Illegal as illegal:
        said = wording.describe(state, order)
        return Step(state, (tell(seat, "plan_stopped", order=said, why=illegal.reason),)), False
    # An attack that has only lost its privilege goes on, and so does the plan behind it.
    thwarted = any(event.kind == "cancelled" for event in step.events) and not step.state.attack
    return step, not thwarted


def _follow_plan(state: State) -> Step[State]:
    seat = state.turn.seat
    order, rest = dispatch.next_step(state, state.dossiers[seat].plan)
    state = state.with_dossier(seat, plan=rest)
    if order is None:
        return Step(state)
    step, went = _attempt(state, seat, order)
    if went:
        told = tell(seat, "plan_ran", order=wording.describe(state, order))
        return Step(step.state, (told, *step.events))
    if step.state is not state and step.state.dossiers[seat].plan:
        step = step.noting(tell(seat, "plan_stopped", order="", why="Your card was cancelled."))
    return Step(step.state.with_dossier(seat, plan=()), step.events)


def advance(step: Step[State], chance: Chance) -> Step[State]:
    """Play on until somebody must be asked. Any public event makes a notice, with fresh digits."""
    while step.state.winners is None:
        step = step.then(deals.settle) if step.state.book else step
        state, turn = step.state, step.state.turn
        if len(state.playing) < 2:
            step = step.then(_last_one_left)
        elif not state.players[turn.seat].playing:
            step = step.then(turns.finish)
        elif (chosen := turns.draw_goal(state, chance)).events:
            step = Step(chosen.state, step.events + chosen.events)
        elif state.attack:
            if state.attack.window or state.attack.responders:
                break
            step = step.then(resolution.resolve, chance)
        elif state.dossiers[turn.seat].plan:
            step = step.then(_follow_plan)
        elif turn.stage == "over":
            step = step.then(turns.finish)
        else:
            if not turn.prompt:
                state = state.with_turn(prompt=state.serial + 1).but(serial=state.serial + 1)
            step = Step(state, step.events)
            break
    if any(event.audience is None for event in step.events):
        return Step(reckoning.reckon(step.state, step.events), step.events)
    return step


def _last_one_left(state: State) -> Step[State]:
    step = Step(declaration.clear(state))
    if state.capture:
        step = step.then(dispatch.perform, state.turn.seat, END_TURN)
    events = (announce("goal_met", seat=seat, goal="Outlast all rivals") for seat in state.playing)
    return Step(step.state.but(winners=tuple(state.playing)), step.events).noting(*events)


def prompts(state: State) -> list[Prompt]:
    """What is open: the questions first, then the timers."""
    if state.winners is not None:
        return []
    timers = [proposal.timer(deals.TRADE_DAYS) for proposal in state.book]
    return questions(state) + timers + [claims.timer(permit) for permit in state.permits]


def questions(state: State) -> list[Prompt]:
    """The prompts that ask somebody."""
    turn, attack = state.turn, state.attack
    if not attack:
        kind, player = "place" if state.capture else "act", frozenset([turn.seat])
        prompt = Prompt(
            id=f"{kind}-{turn.prompt}",
            kind=kind,
            title=f"Turn {turn.number}, {state.title(turn.seat)} to play",
            asked=player,
            principals=player,
            is_turn=turn.untouched,
        )
        return [prompt]
    found = []
    if attack.window:
        found.append(
            Prompt(
                id=f"interfere-{attack.serial}",
                kind="interfere",
                title=f"Privileged attack on {attack.target}",
                asked=frozenset(attack.window),
                answered=frozenset(s for s in attack.window if responses.has_countered(state, s)),
                sealed=True,
                hours=_WINDOW_HOURS,
            )
        )
    if asked := attack.responders:
        found.append(
            Prompt(
                id=f"respond-{attack.serial}",
                kind="respond",
                title=f"Attack on {attack.target}",
                asked=frozenset(asked),
                answered=frozenset(s for s in asked if responses.has_responded(state, s)),
                sealed=True,
                principals=frozenset(s for s in asked if s in (attack.attacker, attack.defender)),
                days=_RESPONSE_DAYS,
                hours=_WINDOW_HOURS if len(asked) == 1 else None,
            )
        )
    return found


def close(state: State, prompt: Prompt, chance: Chance) -> Step[State]:
    """End a prompt, with the defaults for silence."""
    if prompt.kind == "trade":
        (proposal,) = (p for p in state.book if p.timer(deals.TRADE_DAYS).id == prompt.id)
        return deals.lapse(state, proposal)
    if prompt.kind == "permit":
        (permit,) = (p for p in state.permits if claims.timer(p).id == prompt.id)
        return claims.lapse(state, permit)
    if prompt.kind == "interfere":
        return advance(privilege.close_window(state), chance)
    if prompt.kind == "respond":
        return advance(Step(state.with_attack(responders=())), chance)
    return advance(dispatch.perform(state, state.turn.seat, END_TURN), chance)


def result(state: State) -> Result | None:
    return ranked(state, lambda seat: goals.nearness(state, seat))


def resign(state: State, seat: Seat, chance: Chance) -> Step[State]:
    """Take a seat out. An attack by or on it is void."""
    step, attack = Step(state), state.attack
    if attack and seat in (attack.attacker, attack.defender):
        step = declaration.void(state, f"{state.title(seat)} left the game")
    elif attack:
        window, responders = (
            tuple(other for other in seats if other != seat)
            for seats in (attack.window, attack.responders)
        )
        step = Step(state.with_attack(window=window, responders=responders))
    return advance(step.then(structures.retire, seat), chance)
