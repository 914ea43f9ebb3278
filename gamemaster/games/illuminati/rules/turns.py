"""Setting up, and the beginning and end of a turn."""

from collections.abc import Sequence

from gamemaster.api import Chance, Seat, Step, announce, tell
from gamemaster.games.illuminati.components import (
    CARDS,
    GROUPS,
    ILLUMINATI,
    SENATE,
    SPECIAL_GOALS,
    SPECIALS,
)
from gamemaster.games.illuminati.rules import abilities, goals, hands, money, structures
from gamemaster.games.illuminati.state import (
    SAFE_TURNS,
    Dossier,
    IlluminatiOptions,
    Player,
    State,
    Turn,
)
from gamemaster.kit.cards import without
from gamemaster.kit.seats import leaders, next_after, starting_with

_FIRST_GROUPS = 4
_FEWEST_UNCONTROLLED = 2
_CROWD_INCOME = {7: 3, 8: 5}


def set_up(names: Sequence[str], options: IlluminatiOptions, chance: Chance) -> Step[State]:
    """Deal, seat the players, and begin the first turn."""
    dealt = chance.shuffled(ILLUMINATI)[: len(names)]
    deck = chance.shuffled(GROUPS + SPECIALS)
    uncontrolled = tuple(card for card in deck if card in GROUPS)[:_FIRST_GROUPS]
    order = chance.shuffled(range(len(names)))
    highest = sorted(order)
    while len(highest) > 1:
        highest = sorted(leaders(highest, lambda _: chance.die() + chance.die()))
    state = State(
        names=tuple(names),
        players=tuple(Player(card) for card in dealt),
        dossiers=(Dossier(),) * len(names),
        order=starting_with(order, highest[0]),
        turn=Turn(highest[0], number=0),
        deck=chance.shuffled(without(deck, *uncontrolled)),
        uncontrolled=uncontrolled,
        two_succeeds=options.two_succeeds,
        edition=options.edition,
        reckoned=tuple(CARDS[card].income for card in dealt),
    )
    for seat, card in enumerate(dealt):
        state = money.earn(state, seat, (card, CARDS[card].income))
    return Step(state, (announce("seated", order=state.order),)).then(begin, highest[0])


def income_of(state: State, seat: Seat) -> int:
    """What a seat's cards earn in a turn."""
    printed = sum(CARDS[card].income for card in state.players[seat].layout.cards)
    return printed + _CROWD_INCOME.get(len(state.players), 0)


def collect_income(state: State, seat: Seat) -> State:
    """Every card earns, onto its own treasury."""
    layout = state.players[seat].layout
    extra = (layout.root, _CROWD_INCOME.get(len(state.players), 0))
    return money.earn(state, seat, extra, *((card, CARDS[card].income) for card in layout.cards))


def begin(state: State, seat: Seat) -> Step[State]:
    """Income and the draw, unless the Senate strikes first."""
    turn = Turn(seat, state.turn.number + 1)
    step = Step(state.but(turn=turn), (announce("turn_began", seat=seat, number=turn.number),))
    for rival in state.rivals(seat):
        if any(s.occasion == "senate" and seat in s.rivals for s in state.dossiers[rival].standing):
            played, stands = hands.use(step.state, rival, SENATE, state.title(seat))
            step = Step(played.state, step.events + played.events)
            if stands:
                return step.noting(announce("turn_lost", seat=seat)).then(_next_turn)
    state, player = step.state, state.players[seat]
    state = abilities.upkeep(abilities.tax(collect_income(state, seat), seat), seat)
    if plan := state.dossiers[seat].next_turn:
        state = state.with_dossier(seat, plan=plan, next_turn=())
    step = Step(state, step.events)
    for card, _ in player.layout.abilities.get("tax", ()):
        step = step.noting(announce("taxed", seat=seat, card=card))
    for _ in range(abilities.draws(player.layout)):
        step = step.then(hands.draw, seat)
    if not player.links and player.turns == SAFE_TURNS - 1:
        step = step.noting(tell(seat, "last_chance"))
    return step


def draw_goal(state: State, chance: Chance) -> Step[State]:
    """UFOs who have begun their first turn without choosing a goal get one at random."""
    turn = state.turn
    if goals.goal_of(state, turn.seat) or not (turn.begun or turn.stage == "over"):
        return Step(state)
    goal = chance.choice(SPECIAL_GOALS)
    return Step(
        state.with_dossier(turn.seat, goal=goal), (tell(turn.seat, "goal_drawn", goal=goal),)
    )


def finish(state: State) -> Step[State]:
    """End the turn, and begin the next unless somebody has won."""
    seat = state.turn.seat
    step = Step(state.with_player(seat, turns=state.players[seat].turns + 1))
    for other in state.playing:
        # A last group destroyed for the winning kill leaves a winner, not a loser.
        if not (state.players[other].links or won_by_kills(state, other)):
            step = step.then(structures.eliminate, other)
    return step.then(_next_turn)


def won_by_kills(state: State, seat: Seat) -> bool:
    """Whether a seat has all the kills that its goal takes."""
    goal = goals.goal_of(state, seat)
    return goals.counts_kills(goal) and bool(goals.goal_met(state, seat))


def _next_turn(state: State) -> Step[State]:
    step = Step(state)
    while len(step.state.uncontrolled) < _FEWEST_UNCONTROLLED and step.state.deck:
        step = step.then(hands.draw, None)
    met = {seat: goal for seat in state.playing if (goal := goals.goal_met(state, seat))}
    if met:
        events = (announce("goal_met", seat=seat, goal=goal) for seat, goal in met.items())
        return Step(step.state.but(winners=tuple(met)), step.events).noting(*events)
    if len(state.playing) < 2:
        return step
    return step.then(begin, next_after(state.order, state.turn.seat, state.playing.__contains__))
