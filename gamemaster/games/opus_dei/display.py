"""What the templates call, and the race."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from gamemaster.api import Event, Seat, Standing
from gamemaster.games.opus_dei.components import ABILITIES, ACTIONS, HUMANS, RIVAL_CARDS, TERMS
from gamemaster.games.opus_dei.state import MOST_TURNS, YEARS, State
from gamemaster.kit.wording import count

_ALL_POINTS = 100  # about what a game's humans are worth; the bars need an end
_UNTOLD = (  # the board and the top of a letter show what came of these
    *("drew", "draws", "discarded", "shielded", "empty_handed", "tossed", "earth_discarded"),
    *("moved", "crept", "shuffled", "reversed", "summoned", "banished", "stood_fast", "recalled"),
    *("wasted", "disbelieved", "year_began", "scored"),
)


@dataclass(slots=True)
class Turn:
    """What one seat did, for a line of news."""

    seat: Seat
    played: list[tuple[str, Seat | None]] = field(default_factory=list)  # each card, and on whom
    created: list[tuple[str, Seat]] = field(default_factory=list)  # each human, and who got it


def standings(view: State) -> list[Standing]:
    """There is no race to show while Worlds lie face down."""
    if view.face_down and not view.over:
        return []
    scores = {seat: view.zeitgeists[seat].score for seat in view.playing}
    goal = max(_ALL_POINTS / len(view.names), *scores.values())
    return [Standing(seat, n, goal, count(n, "point")) for seat, n in scores.items()]


def _turns(news: Iterable[tuple[Event, str]]) -> list[Turn | str]:
    """The news as turns, with the words of every other event in their place."""
    told: list[Turn | str] = []
    turn, giving = None, False  # after Altruism or Social Contract, a rival's human is no new turn
    for event, words in news:
        if event.kind not in ("played", "created", "abstained"):
            told += [words] * (event.kind not in _UNTOLD)
            continue
        facts, seat = event.facts, event.facts["seat"]
        is_gift = giving and event.kind == "created"
        if turn is None or (turn.seat != seat and not is_gift):
            told.append(turn := Turn(seat))
        if event.kind == "played":
            turn.played.append((facts["card"], facts["on"]))
        elif event.kind == "created":
            turn.created.append((facts["name"], seat))
        giving = facts.get("card") in RIVAL_CARDS or (is_gift and seat == turn.seat)
    return told


LORE = {
    "humans": HUMANS,
    "actions": ACTIONS,
    "abilities": ABILITIES,
    "terms": TERMS,
    "label": lambda name: f"{name} ({HUMANS[name].worth})" if name in HUMANS else "one face down",
    "turns": _turns,
    "years": YEARS,
    "most_turns": MOST_TURNS,
}
