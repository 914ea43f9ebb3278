"""The rules: pure functions from a state to the next step."""

from collections.abc import Sequence

from gamemaster.api import Chance, Prompt, Result, Seat, Step
from gamemaster.games.paranoia import components
from gamemaster.games.paranoia.orders import Orders
from gamemaster.games.paranoia.rules import rounds
from gamemaster.games.paranoia.rules.draft import Draft
from gamemaster.games.paranoia.state import ParanoiaOptions, State, Troubleshooter
from gamemaster.kit.cards import Deck
from gamemaster.kit.seats import ranked


def start(names: Sequence[str], options: ParanoiaOptions, chance: Chance) -> Step[State]:
    """Deal the secrets and the order of the team. The election opens, unless it is skipped."""
    seats = range(len(names))
    powers = chance.shuffled(components.POWERS) if options.powers else [None for _ in seats]
    goals = chance.shuffled(components.SOCIETIES) if options.societies else [None for _ in seats]
    state = State(
        names=tuple(names),
        team=tuple(Troubleshooter(power=powers[s], society=goals[s]) for s in seats),
        order=chance.shuffled(seats),
        missions=Deck(chance.shuffled(components.MISSIONS)),
        firefights=options.firefights,
        debriefing=options.debriefing,
        edition=options.edition,
    )
    draft = Draft(state, chance)
    if options.leader == "draw":
        rounds.elect(draft)
    return draft.step()


def apply(state: State, seat: Seat, orders: Orders, chance: Chance) -> Step[State]:
    """Seal the orders until the prompt closes."""
    return Step(state.changing(seat, orders=orders))


def prompts(state: State) -> Sequence[Prompt]:
    """One sealed question to all the living. No order changes its id, and so its deadline."""
    if state.phase == "over":
        return []
    asked = frozenset(state.living)
    at_stake = {state.in_charge, *(request.target for request in state.requests)}
    titles = {
        "elect": "Election",
        "act": f"Round {state.round}",
        "react": f"Round {state.round}, reactions",
    }
    prompt = Prompt(
        id=state.prompt_id,
        kind=state.phase,
        title=titles[state.phase],
        asked=asked,
        answered=frozenset(seat for seat in asked if _has_answered(state, seat)),
        sealed=True,
        principals=asked & at_stake if state.phase == "react" else asked,
        is_turn=state.phase == "act",
    )
    return [prompt]


def close(state: State, prompt: Prompt, chance: Chance) -> Step[State]:
    closing = {"elect": rounds.elect, "act": rounds.close_act, "react": rounds.play_round}
    return Draft(state, chance).play(closing[state.phase])


def result(state: State) -> Result | None:
    return ranked(state, lambda seat: state.team[seat].fun)


def resign(state: State, seat: Seat, chance: Chance) -> Step[State]:
    """Take a seat out, and play on if that leaves nobody to ask."""
    draft = Draft(state, chance)
    draft.remove(seat)
    if not draft.state.playing:
        rounds.finish(draft)
    elif not draft.state.living:
        rounds.play_round(draft)
    return draft.step()


def _has_answered(state: State, seat: Seat) -> bool:
    orders = state.team[seat].orders
    return bool(
        {"elect": orders.voted, "act": orders.action, "react": orders.reaction}[state.phase]
    )
