"""What the templates call, and the race."""

from gamemaster.api import Standing
from gamemaster.games.time_cube.components import THEMES, hits_in
from gamemaster.games.time_cube.state import State
from gamemaster.kit.wording import count

_GOOD_ROUND = 9  # points; the bars need an end, though the game has no goal


def standings(view: State) -> list[Standing]:
    scores = {seat: view.ranters[seat].score for seat in view.playing}
    goal = max(_GOOD_ROUND * view.rounds, *scores.values())
    return [Standing(seat, n, goal, count(n, "point")) for seat, n in scores.items()]


def _last_users(view: State, theme: int) -> list[str]:
    """Who hit a theme in the last round."""
    pasts = zip(view.names, (ranter.past for ranter in view.ranters), strict=True)
    return [name for name, past in pasts if past and theme in past[-1]]


LORE = {
    "themes": {theme.number: theme for theme in THEMES},
    "hits_in": hits_in,
    "last_users": _last_users,
}
