"""The basic goal and the special goals, a function for each kind."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from gamemaster.api import Seat, Step
from gamemaster.games.illuminati.components import ALIGNMENTS, CARDS, SPECIAL_GOALS, TITLES, Ability
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import Choose
from gamemaster.games.illuminati.state import State

_BASIC = {2: 13, 3: 13, 4: 12, 5: 10, 6: 9, 7: 8, 8: 8}


class Holding(NamedTuple):
    """What goals are measured on."""

    cards: Sequence[str]
    alignments: Sequence[str]  # those of every card, repeats kept
    kills: int
    money: int


_MEASURES: dict[str, Callable[[Holding, Ability], int]] = {
    "total_power": lambda held, _: sum(CARDS[card].power for card in held.cards),
    "total_transferable": lambda held, _: sum(CARDS[card].transferable for card in held.cards),
    "total_money": lambda held, _: held.money,
    "destroyed": lambda held, _: held.kills,
    "aligned_groups": lambda held, goal: held.alignments.count(goal.alignment),
    "every_alignment": lambda held, _: len(set(held.alignments)),
}


def basic_goal(state: State) -> int:
    """How many cards win, the Illuminati included."""
    return _BASIC[len(state.players)]


def holding(state: State, cards: Sequence[str], kills: int = 0, money: int = 0) -> Holding:
    """These cards, as they are aligned in this turn."""
    return Holding(cards, [one for card in cards for one in state.alignments(card)], kills, money)


def _held_by(state: State, seat: Seat) -> Holding:
    player = state.players[seat]
    return holding(state, player.layout.cards, player.kills, state.wealth(seat))


def progress(illuminati: str, held: Holding) -> tuple[int, int]:
    """How much of this Illuminati's special goal is held, and how much it takes."""
    goal = CARDS[illuminati].goal
    assert goal
    return _MEASURES[goal.kind](held, goal), goal.amount or len(ALIGNMENTS)


def public_goal(state: State, seat: Seat) -> str:
    """The Illuminati whose special goal a seat has; empty if that is a secret."""
    own = state.players[seat].illuminati
    return own if own in SPECIAL_GOALS else ""


def goal_of(state: State, seat: Seat) -> str:
    """The same, with the secret if this state holds it."""
    return public_goal(state, seat) or state.dossiers[seat].goal


def kind_of(illuminati: str) -> str:
    """The kind of an Illuminati's goal; empty for none."""
    goal = CARDS[illuminati].goal if illuminati else None
    return goal.kind if goal else ""


def counts_kills(goal: str) -> bool:
    return kind_of(goal) == "destroyed"


def counts_alignments(goal: str) -> bool:
    return kind_of(goal) in ("aligned_groups", "every_alignment")


def reached(state: State, goal: str, held: Holding) -> str:
    """The goal that this holding meets, in words; empty if none."""
    if len(held.cards) >= basic_goal(state):
        return f"Hold {basic_goal(state)} cards"
    have, want = progress(goal, held) if goal else (0, 1)
    return CARDS[goal].goal_text if have >= want else ""


def goal_met(state: State, seat: Seat) -> str:
    """The goal that a seat meets now; empty if none."""
    return reached(state, goal_of(state, seat), _held_by(state, seat))


def nearness(state: State, seat: Seat) -> float:
    """The share that a seat holds of the nearer of its two goals."""
    goal, held = goal_of(state, seat), _held_by(state, seat)
    have, want = progress(goal, held) if goal else (0, 1)
    return max(have / want, len(held.cards) / basic_goal(state))


def choose(state: State, seat: Seat, order: Choose) -> Step[State]:
    """The UFOs pick their secret goal."""
    if public_goal(state, seat):
        raise Illegal("Only the UFOs choose a goal. GOALS shows yours.")
    if state.dossiers[seat].goal:
        raise Illegal(
            f"Your goal is already that of {TITLES[state.dossiers[seat].goal]}, for good."
        )
    if order.goal not in SPECIAL_GOALS:
        raise Illegal(f"Choose one of {', '.join(TITLES[c] for c in SPECIAL_GOALS)}.", order.goal)
    return Step(state.with_dossier(seat, goal=order.goal))
