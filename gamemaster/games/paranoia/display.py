"""What the templates call."""

from collections.abc import Callable, Sequence

from gamemaster.api import Event, Seat, Standing
from gamemaster.games.paranoia import components
from gamemaster.games.paranoia.check.reactions import open_to
from gamemaster.games.paranoia.orders import describe
from gamemaster.games.paranoia.state import State
from gamemaster.kit.wording import count

_GOOD_SCORE = 12  # fills the bar, until somebody has more
_PAINTS = ("#000000", "#ff6259", "#ff9d3b", "#ffe04d", "#4fd07d", "#5cb8ff", "#8f8cff", "#e08cff")
# The events that follow from the one before, and share its line of the news.
_SEQUELS = frozenset(
    """pieces_drawn seen planted piece_pulled pulled digested burned promoted demoted searched shot
    claim_upheld issued spare_earned spare_revealed elected""".split()
)


def standings(view: State) -> list[Standing]:
    """Each seat's fun, or in the first edition its clones."""
    goal = max(_GOOD_SCORE, *(m.fun for m in view.team)) if view.scored else components.CLONES
    rows = []
    for seat, member in enumerate(view.team):
        clones = count(member.clones, "clone")
        score = member.fun if view.scored else member.clones
        words = f"{member.fun} fun and {clones}" if view.scored else clones
        rows.append(
            Standing(seat, score, goal, words) if member.clones else Standing(seat, 0, goal, "out")
        )
    return rows


def summary(news: Sequence[tuple[Event, str]], who: Callable[[Seat], str]) -> str:
    """The news with one paragraph for each action and all that came of it."""
    text = ""
    for event, words in news:
        if event.kind == "scored" and event.facts["deed"] != "society":
            opening = text.removesuffix(" fun)") + (", " if text.endswith(" fun)") else " (")
            text = f"{opening}{who(event.facts['seat'])} {event.facts['gain']:+} fun)"
        elif event.kind in _SEQUELS and "\n" not in text.rpartition("\n\n")[2]:
            text += f" {words}"
        else:
            text += f"\n\n{words}"
    return text.strip()


LORE = {
    "missions": components.MISSIONS,
    "powers": components.POWERS,
    "aimed_powers": components.AIMED_POWERS,
    "societies": components.SOCIETIES,
    "descriptions": components.DESCRIPTIONS,
    "deeds": components.DEEDS,
    "levels": components.LEVELS,
    "tints": [f"seat{number}" for number in (7, 3, 4, 4, 1, 5, 0, 2)],
    "paints": _PAINTS,
    "summary": summary,
    "missions_to_end": components.MISSIONS_TO_END,
    "named": components.named,
    "rank": components.rank,
    "contraband": components.contraband,
    "describe": describe,
    "open_to": open_to,
}
