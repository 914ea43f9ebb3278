"""The order of play: orders are taken, and then a batch of rounds is played from them."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from gamemaster.api import Chance, Prompt, Result, Seat, Step
from gamemaster.games.scientology.components import DECK, LEVELS
from gamemaster.games.scientology.orders import Orders
from gamemaster.games.scientology.rules import justice, squares, tech, trading
from gamemaster.games.scientology.rules.draft import Draft
from gamemaster.games.scientology.state import Member, ScientologyOptions, Standing, State
from gamemaster.kit.cards import Deck, copies, without
from gamemaster.kit.seats import leaders, ranked


def start(names: Sequence[str], options: ScientologyOptions, chance: Chance) -> Step[State]:
    standing = Standing()
    if options.edition > 1:
        del standing.auto["AUDIT"]  # an unplanned step would throw the rest of a route out
    state = State(
        names=tuple(names),
        members=(Member(standing=standing),) * len(names),
        deck=Deck(chance.shuffled(copies(DECK))),
        batch=options.batch,
        cap=options.cap,
        edition=options.edition,
    )
    draft = Draft(state, chance)
    for seat in state.playing:
        draft.receive(seat, *draft.deal("deck", options.hand))
    return draft.play(_roll_ahead)


def apply(state: State, seat: Seat, orders: Orders, chance: Chance) -> Step[State]:
    draft, before = Draft(state, chance), state.members[seat]
    done = before.done or orders.answers
    draft.change(seat, standing=orders.standing, demands=orders.demands, done=done, courted=False)
    if orders.demands != before.demands:
        demands = [asdict(demand) for demand in orders.demands]
        draft.announce("demanded", seat=seat, demands=demands)
    for move in orders.moves:
        trading.move(draft, seat, move)
    return draft.step()


def prompts(state: State) -> Sequence[Prompt]:
    if state.winners is not None:
        return []
    asked, members = frozenset(state.playing), state.members
    prompt = Prompt(
        id=state.prompt_id,
        kind="orders",
        title=f"Orders for {state.coming}",
        asked=asked,
        # An offer holds the prompt open until its receiver has had a chance to answer.
        answered=frozenset(s for s in asked if members[s].done and not members[s].courted),
        sealed=True,
        principals=asked,
    )
    return [prompt]


def resign(state: State, seat: Seat, chance: Chance) -> Step[State]:
    draft = Draft(state, chance)
    draft.note("departed", seat=seat)
    justice.remove(draft, seat)
    return draft.step()


def close(state: State, prompt: Prompt, chance: Chance) -> Step[State]:
    return Draft(state, chance).play(_play_batch)


def result(state: State) -> Result | None:
    at_top = any(member.level == len(LEVELS) for member in state.members)
    return ranked(state, state.rank, at_limit=len(state.playing) > 1 and not at_top)


def _roll_ahead(draft: Draft) -> None:
    """Give each seat a die for each round of the next batch, and one to spare."""
    for seat in draft.state.playing if draft.state.edition > 1 else ():
        draft.change(seat, dice=tuple(draft.chance.die() for _ in range(draft.state.batch + 1)))


def _play_batch(draft: Draft) -> None:
    """Play the rounds of one deadline, and make ready for the next."""
    trading.lapse(draft)
    for _ in range(min(draft.state.batch, draft.state.cap - draft.state.rounds)):
        _play_round(draft)
        if draft.over:
            return
    if draft.state.rounds >= draft.state.cap:
        _end_at_cap(draft)
        return
    for seat in draft.state.playing:
        standing = draft[seat].standing
        if standing.plays:
            draft.note_privately(seat, "plays_lapsed", cards=[play.card for play in standing.plays])
        standing = replace(standing, plays=(), route=())
        draft.change(seat, standing=standing, done=False, courted=False)
    _roll_ahead(draft)


def _play_round(draft: Draft) -> None:
    draft.update(rounds=draft.state.rounds + 1)
    turns = []
    for seat in draft.state.playing:
        if draft[seat].playing and not draft.over:
            draft.on_turn = seat
            _take_turn(draft, seat)
            turns.append(draft.take_notes())
    draft.announce("round", number=draft.state.rounds, turns=turns)
    draft.tell_secrets()


def _take_turn(draft: Draft, seat: Seat) -> None:
    trading.shop(draft, seat)
    member = draft[seat]
    if member.misses:
        draft.change(seat, misses=member.misses - 1, sentenced=False)
        draft.note("missed", seat=seat)
        if member.sentenced:
            draft.jail(seat)
    elif member.jailed and not tech.pardon(draft, seat):
        draft.note("rolled_in_jail", seat=seat, roll=(roll := draft.chance.die()))
        (justice.release if roll == 6 else justice.barter)(draft, seat)
    else:
        draft.note("rolled", seat=seat, roll=(roll := _next_die(draft, seat)))
        squares.advance(draft, seat, roll)
        tech.card_step(draft, seat)


def _next_die(draft: Draft, seat: Seat) -> int:
    dice, standing = draft[seat].dice, draft[seat].standing
    if not dice:
        return draft.chance.die()
    die = (standing.route or dice)[0]
    draft.change(
        seat, dice=without(dice, die), standing=replace(standing, route=standing.route[1:])
    )
    return die


def _end_at_cap(draft: Draft) -> None:
    best = leaders(draft.state.playing, draft.state.rank)
    draft.note("capped", cap=draft.state.cap)
    draft.update(winners=tuple(sorted(best)))
