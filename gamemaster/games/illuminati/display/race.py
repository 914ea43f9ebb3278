"""How near each player is to winning, as far as a view can tell."""

from gamemaster.api import Seat, Standing
from gamemaster.games.illuminati.components import CARDS
from gamemaster.games.illuminati.rules import goals
from gamemaster.games.illuminati.rules.money import least_on
from gamemaster.games.illuminati.state import State

_UNITS = {
    "total_power": "power",
    "total_transferable": "transferable power",
    "total_money": "MB",
    "destroyed": "kills",
    "every_alignment": "alignments",
}
_CLOSE = 0.8  # of the way to a goal


def standings(view: State) -> list[Standing]:
    """Each player by the nearer of their two goals."""
    return [_standing(view, seat) for seat in view.order]


def threats(view: State) -> list[Standing]:
    """The rivals who could soon win."""
    near = (row for row in standings(view) if row.score >= _CLOSE * row.goal)
    return sorted((row for row in near if row.seat != view.me), key=lambda r: -r.score / r.goal)


def special_progress(view: State, seat: Seat) -> tuple[int, int, bool]:
    """What a seat holds of its known special goal, what that takes, and whether it is exact."""
    player, goal = view.players[seat], goals.goal_of(view, seat)
    cards, exact = player.layout.cards, seat == view.me or goals.kind_of(goal) != "total_money"
    least = sum(least_on(view, card) for card in cards)
    held = goals.holding(view, cards, player.kills, view.wealth(seat) if exact else least)
    return *goals.progress(goal, held), exact


def _standing(view: State, seat: Seat) -> Standing:
    cards, wanted = len(view.players[seat].layout.cards), goals.basic_goal(view)
    if not view.players[seat].playing:
        return Standing(seat, 0, wanted, "out")
    best = Standing(seat, cards, wanted, f"{cards} of {wanted} cards")
    if (goal := goals.goal_of(view, seat)) and (aim := CARDS[goal].goal):
        have, want, exact = special_progress(view, seat)
        unit = _UNITS.get(aim.kind, f"{aim.alignment} groups")
        if have / want > cards / wanted:
            best = Standing(
                seat, have, want, f"{'' if exact else 'at least '}{have} of {want} {unit}"
            )
    if seat in (view.winners or ()) and best.score < best.goal:
        return Standing(seat, 1, 1, "won" if not view.rivals(seat) else "met a hidden goal")
    return best
