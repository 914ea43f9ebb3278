"""The flow of a game: deployment, the four phases of a turn, and leaving."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from gamemaster.api import Chance, Prompt, Result, Seat, Step
from gamemaster.games.time_risk.components import COPIES, SIDES, UNMARKED
from gamemaster.games.time_risk.orders import (
    Add,
    Attack,
    Counterattack,
    Deploy,
    Guard,
    Landing,
    Move,
    Orders,
    Swap,
)
from gamemaster.games.time_risk.rules import battles
from gamemaster.games.time_risk.rules.draft import Draft
from gamemaster.games.time_risk.state import MOST_ENTRIES, General, State, TimeRiskOptions
from gamemaster.kit.cards import Deck, copies
from gamemaster.kit.seats import ranked


def start(names: Sequence[str], options: TimeRiskOptions, chance: Chance) -> Step[State]:
    generals, deck = (General(),) * len(names), Deck(chance.shuffled(copies(COPIES)))
    return Step(State(names=tuple(names), generals=generals, deck=deck, **options.model_dump()))


def prompts(state: State) -> Sequence[Prompt]:
    asked = frozenset(state.playing if state.deploying else [state.active])
    turn = f"Round {state.round}, {state.names[state.active]}'s turn"
    prompt = Prompt(
        id=state.prompt_id,
        kind="deploy" if state.deploying else "turn",
        title="Deployment" if state.deploying else turn,
        asked=asked,
        answered=frozenset(s for s in asked if state.generals[s].deployment is not None),
        sealed=state.deploying,
        principals=asked,
        is_turn=not state.paused,
    )
    return [] if state.over else [prompt]


def apply(state: State, seat: Seat, orders: Orders, chance: Chance) -> Step[State]:
    """Standing orders come first, and then a deployment list or the turn in its phases."""
    draft = Draft(state, chance)
    for place, order in enumerate(orders):
        match order:
            case Guard(places):
                draft.change(seat, guard=places)
            case Counterattack(count):
                draft.change(seat, counter=count)
            case Deploy(squares):
                draft.change(seat, deployment=squares)
            case _:
                _play_turn(draft, orders[place:])
                break
    return draft.step()


def close(state: State, prompt: Prompt, chance: Chance) -> Step[State]:
    """Place the armies one at a time in rotation, each by its seat's list. A silent turn passes."""
    if not state.deploying:
        return apply(state, state.active, ["Pass"], chance)
    lists = {seat: iter(state.generals[seat].deployment or ()) for seat in state.playing}
    for seat in state.playing * state.starting_armies:
        square = next((at for at in lists[seat] if state.owner(at) in (None, seat)), None)
        if square is None and (armies := state.generals[seat].armies):
            square = _smallest(armies, list(armies))
        elif square is None:
            square = chance.choice([at for at in UNMARKED if state.owner(at) is None])
        state = state.adding(seat, square, 1)
    draft = Draft(replace(state, round=1, active=state.playing[0]), chance)
    for seat in state.playing:
        draft.change(seat, deployment=None)
        draft.announce("deployed", seat=seat, armies=state.generals[seat].armies)
    return draft.step()


def resign(state: State, seat: Seat, chance: Chance) -> Step[State]:
    """The seat's armies leave the board. Its turn, if it is on, is lost."""
    draft = Draft(state, chance)
    draft.put_out(seat, "withdrew")
    if seat == state.active and not state.deploying:
        _next_turn(draft)
    return draft.step()


def result(state: State) -> Result | None:
    return ranked(state, state.rank, at_limit=state.round > state.cap)


def _play_turn(draft: Draft, orders: Orders) -> None:
    """Run the phases, stopping as soon as the game is won or the seat is out."""
    me = draft.state.active

    def goes_on() -> bool:
        return not draft.state.over and draft[me].playing

    for order in takewhile(lambda _: goes_on(), orders):
        match order:
            case Attack():
                battles.attack(draft, order)
            case Landing():
                battles.land(draft, order)
            case Swap():
                _swap(draft, order)
            case "Pause":
                draft.update(paused=True)
                return draft.announce("paused", seat=me)
    if goes_on():
        _march(draft, [order for order in orders if isinstance(order, Move)])
    if goes_on():
        _reinforce(draft, [order for order in orders if isinstance(order, Add)])
    return _next_turn(draft)


def _swap(draft: Draft, order: Swap) -> None:
    state, me, rival = draft.state, draft.state.active, draft.state.corner_holder
    if "SWAP" not in state.generals[me].hand:
        return draft.skip(order, "no_card", card="SWAP")
    if rival is None:
        return draft.skip(order, "corners")
    if state.owner(order.square) != me:
        return draft.skip(order, "not_yours", square=order.square)
    ours, theirs = state.armies_on(order.square), state.armies_on(order.corner)
    draft.spend(me, "SWAP")
    draft.shift(me, order.square, order.corner, ours)
    draft.shift(rival, order.corner, order.square, theirs)
    squares = [order.corner, order.square]
    return draft.announce("swapped", seats=[me, rival], squares=squares, armies=[ours, theirs])


def _march(draft: Draft, moves: Sequence[Move]) -> None:
    me, entries = draft.state.active, 0
    unmoved = Counter(draft[me].armies)
    for move in takewhile(lambda _: not draft.state.over, moves):
        owner = draft.state.owner(move.target)
        if draft.state.owner(move.source) != me:
            draft.skip(move, "not_yours", square=move.source)
        elif owner not in (None, me):
            draft.skip(move, "rival", square=move.target)
        elif not unmoved[move.source]:
            draft.skip(move, "moved", square=move.source)
        elif owner is None and entries == MOST_ENTRIES:
            draft.skip(move, "entries")
        else:
            asked = move.count or unmoved[move.source]
            count = min(asked, unmoved[move.source])
            unmoved[move.source] -= count
            entries += owner is None
            draft.shift(me, move.source, move.target, count)
            draft.announce("moved", seat=me, number=count, source=move.source, target=move.target)
            draft.note_cut(me, move, asked, count)


def _reinforce(draft: Draft, adds: Sequence[Add]) -> None:
    me, left = draft.state.active, draft.state.reinforcement
    armies, added = draft[me].armies, Counter[str]()
    for add in adds:
        square = next((at for at in add.squares if at in armies), None)
        if square is None or not left:
            draft.skip(add, "none_left" if square else "none_yours")
        else:
            draft.note_cut(me, add, add.count or left, left)
            added[square] += min(add.count or left, left)
            left = draft.state.reinforcement - added.total()
    candidates = [square for square in SIDES if square in armies] or list(armies)
    for _ in range(left):
        added[_smallest(Counter(armies) + added, candidates)] += 1
    for square, count in added.items():
        draft.add(me, square, count)
    draft.announce("reinforced", seat=me, armies=dict(added))


def _smallest(armies: Mapping[str, int], squares: Sequence[str]) -> str:
    return min(squares, key=lambda square: (armies[square], square))


def _next_turn(draft: Draft) -> None:
    state = draft.state
    for seat in state.playing:
        if state.generals[seat].sides == len(SIDES):
            draft.announce("conquered", seat=seat)
    if not state.over:
        following = state.rivals(state.active)[0]
        draft.update(active=following, round=state.round + (following < state.active), paused=False)
        if draft.state.over:
            draft.announce("capped", cap=state.cap)
