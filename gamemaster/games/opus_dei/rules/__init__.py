"""The flow of a game: set-up, turns, years, and leaving."""

from collections.abc import Sequence

from gamemaster.api import Chance, Prompt, Result, Seat, Step
from gamemaster.games.opus_dei.components import COPIES, HUMANS, human
from gamemaster.games.opus_dei.orders import Keep, Orders, Play, Take
from gamemaster.games.opus_dei.rules import plays, worlds
from gamemaster.games.opus_dei.rules.draft import Draft
from gamemaster.games.opus_dei.state import (
    FRESH_HAND,
    MOST_TURNS,
    POT_SIZE,
    OpusDeiOptions,
    State,
    Zeitgeist,
)
from gamemaster.kit.cards import Deck, copies
from gamemaster.kit.seats import put, ranked


def start(names: Sequence[str], options: OpusDeiOptions, chance: Chance) -> Step[State]:
    """Shuffle, deal, and begin the first turn."""
    state = State(
        names=tuple(names),
        zeitgeists=(Zeitgeist(),) * len(names),
        pre=Deck(chance.shuffled(HUMANS)),
        actions=Deck(chance.shuffled(copies(COPIES))),
        face_down=options.face_down,
    )
    draft = Draft(state, chance)
    _begin_year(draft)
    _begin_turns(draft)
    return draft.step()


def prompts(state: State) -> Sequence[Prompt]:
    asked = frozenset([state.active])
    prompt = Prompt(
        id=state.prompt_id,
        kind="turn",
        title=f"Year {state.year}, {state.names[state.active]}'s turn",
        asked=asked,
        principals=asked,
        is_turn=not state.paused,
    )
    return [] if state.over else [prompt]


def apply(state: State, seat: Seat, orders: Orders, chance: Chance) -> Step[State]:
    draft = Draft(state, chance)
    for order in orders:
        match order:
            case Keep(cards):
                draft.change(seat, keep=cards)
            case Take(least):
                draft.change(seat, take=least)
            case Play():
                plays.make(draft, order)
            case "Pause":
                draft.update(paused=True)
                draft.announce("paused", seat=seat)
            case "Create":
                end_turn(draft)
                _next_turn(draft)
                _begin_turns(draft)
    return draft.step()


def close(state: State, prompt: Prompt, chance: Chance) -> Step[State]:
    """Silence plays no card."""
    return apply(state, state.active, ["Create"], chance)


def result(state: State) -> Result | None:
    return ranked(state, lambda seat: state.zeitgeists[seat].score)


def resign(state: State, seat: Seat, chance: Chance) -> Step[State]:
    """The seat's cards are discarded and its humans go to Non. Its turn, if it is on, is lost."""
    draft, own = Draft(state, chance), state.zeitgeists[seat]
    draft.update(
        zeitgeists=put(state.zeitgeists, seat, Zeitgeist(playing=False)),
        actions=state.actions.discard(*own.hand, *own.earth_cards),
        pre=state.pre.discard(*own.humans),
    )
    draft.announce("world_ended", seat=seat)
    if seat == state.active and not draft.state.over:
        _next_turn(draft)
        _begin_turns(draft)
    return draft.step()


def end_turn(draft: Draft) -> None:
    """The creation that ends a turn, and the creeping after it."""
    seat = draft.state.active
    blocks = [at for at, card in enumerate(draft[seat].earth_cards) if card == "Existentialism"]
    if draft.state.pot and blocks:
        draft.announce("abstained", seat=seat)
        worlds.discard_earth(draft, seat, blocks)
    elif draft.state.pot:
        worlds.create_front(draft, seat)
    for name in draft.state.pot[1:]:
        if draft.state.acts_in_pot(name, "CREEP"):
            new = worlds.move(draft, name, draft.state.pot.index(name) - 1)
            draft.announce("crept", name=name, new=new)


def _next_turn(draft: Draft) -> None:
    state = draft.state
    draft.update(active=state.rivals(state.active)[0], turn=state.turn + 1, plays=0, paused=False)
    if state.pot and state.turn < MOST_TURNS:
        return
    draft.update(year=state.year + 1, turn=1)
    draft.announce("year_ended", year=state.year, timed_out=bool(state.pot))
    worlds.banish(draft, state.pot)
    worlds.set_sun(draft)
    if draft.state.over:
        draft.announce("scored", scores=[[seat, draft[seat].score] for seat in state.playing])
    else:
        _begin_year(draft)


def _begin_year(draft: Draft) -> None:
    draft.update(pot=draft.deal("pre", POT_SIZE)[::-1])
    draft.announce("year_began", year=draft.state.year, names=list(draft.state.pot))
    for seat in draft.state.round_from(draft.state.active):
        draft.draw(seat, FRESH_HAND - len(draft[seat].hand))


def _begin_turns(draft: Draft) -> None:
    """Draw for the active seat, and go on through every turn that TAKE settles."""
    while not draft.state.over:
        seat = draft.state.active
        own = draft[seat]
        doubled = draft.state.sun_over(seat) == "Enlightenment" or "Dualism" in own.earth_cards
        draft.draw(seat, 2 if doubled else 1)
        if not _takes(own, draft.state.pot):
            break
        draft.tell(seat, "taken", least=own.take)
        end_turn(draft)
        _next_turn(draft)


def _takes(own: Zeitgeist, pot: Sequence[str]) -> bool:
    # Under Existentialism nothing would be created, so the seat is asked after all.
    if own.take is None or not pot or "Existentialism" in own.earth_cards:
        return False
    return human(pot[0]).value >= own.take
