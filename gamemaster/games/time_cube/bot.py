"""A bot that draws its themes by lot, favouring rich ones, and spoils the habits of its rivals."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate
from math import floor, prod
from random import Random

from gamemaster.api import Seat
from gamemaster.games.time_cube.components import MOST_HITS, THEMES, Theme, sips_in
from gamemaster.games.time_cube.orders import HIGHEST_BET, Entry
from gamemaster.games.time_cube.state import State

Odds = dict[Theme, float]  # that a seat's rant hits each theme
Past = Sequence[Sequence[int]]

_GREED = 6  # a theme's sips are raised to this power, shared among the players
_RESTING = 0.3  # a resting theme can still spoil a rival's
_LEAK = 0.06  # how often a table of bots lets a sure habit score
_TRUST = (0.1, 0.1, 0.3, 1.5, 12)  # in a habit, by how many of the last rant's themes it foretold
_RICHEST_FIRST = sorted(THEMES, key=lambda theme: -theme.sips)


def choose(view: State, rng: Random) -> Entry:
    """A rant and a bet."""
    themes = _draw(odds_of(view)[view.my_seat], rng)
    rant = " ".join(f"{rng.choice(theme.phrases).capitalize()}!" for theme in themes)
    return Entry(rant, bet_with(view, rant, rng))


def bet_with(view: State, rant: str, rng: Random) -> int:
    """The total in one way that the round might go, so that several bots' bets spread out."""
    rivals = (odds for seat, odds in odds_of(view).items() if seat != view.me)
    theirs = sum(theme.sips for odds in rivals for theme in _draw(odds, rng))
    return min(HIGHEST_BET, sips_in(rant) + theirs)


def odds_of(view: State) -> dict[Seat, Odds]:
    """How the viewer should play, and how its rivals will: by habit, or else as it would."""
    habits = {seat: _habits(view.ranters[seat].past) for seat in view.playing}
    odds = {}
    for seat in view.playing:
        odds[seat] = _mix(view, seat, [habits[rival] for rival in view.rivals(seat)])
        if seat != view.me:
            free = 1 - sum(habits[seat].values()) / MOST_HITS
            odds[seat] = {t: habits[seat][t] + free * odds[seat][t] for t in THEMES}
    return odds


def chance_alone(odds: dict[Seat, Odds], seat: Seat, theme: Theme) -> float:
    """That no rival of this seat hits the theme."""
    return prod(1 - chances[theme] for rival, chances in odds.items() if rival != seat)


def _mix(view: State, seat: Seat, habits: Sequence[Odds]) -> Odds:
    """Spoil the rival whose habit would pay best, and share out the hits that are left."""
    habit = max(habits, key=lambda odds: sum(theme.sips * odds[theme] for theme in THEMES))
    odds = {theme: habit[theme] * (1 - _LEAK ** (1 / len(habits))) for theme in THEMES}
    weights = {
        theme: theme.sips ** (_GREED / len(view.playing))
        * (_RESTING if theme.number in view.ranters[seat].resting else 1)
        * (1 - habit[theme])
        for theme in THEMES
    }
    left = MOST_HITS - sum(odds.values())
    for theme in sorted(THEMES, key=weights.__getitem__, reverse=True):
        more = min(1 - odds[theme], left * weights[theme] / sum(weights.values()))
        odds[theme] += more
        left -= more
        del weights[theme]
    return odds


def _habits(past: Past) -> Odds:
    """The odds of a hit out of habit: a rival may send one rant every round, or two in turn."""
    weights, whole = defaultdict[int, float](float), 1.0
    for period in (1, 2):
        foretold = set(_habit(past[:-1], period)) & set(past[-1]) if past else ()
        whole += (trust := _TRUST[len(foretold)])
        for number in _habit(past, period):
            weights[number] += trust
    return {theme: weights[theme.number] / whole for theme in THEMES}


def _habit(past: Past, period: int) -> Sequence[int]:
    """The themes of so many rounds ago. Before there are any, the richest not yet used."""
    if len(past) >= period:
        return past[-period]
    unused = [one.number for one in _RICHEST_FIRST if not past or one.number not in past[-1]]
    return unused[:MOST_HITS]


def _draw(odds: Odds, rng: Random) -> list[Theme]:
    """Four themes, each as often as its odds say: lay them end to end, and cut at steps of 1."""
    themes = rng.sample(THEMES, len(THEMES))
    marks = [floor(at) for at in accumulate((odds[t] for t in themes), initial=rng.random())]
    return [theme for place, theme in enumerate(themes) if marks[place] < marks[place + 1]]
