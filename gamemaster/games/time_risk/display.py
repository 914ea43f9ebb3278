"""What the templates call, and the race."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gamemaster.api import Event, Seat, Standing
from gamemaster.games.time_risk import bot, components
from gamemaster.games.time_risk.orders import write_list
from gamemaster.games.time_risk.state import State
from gamemaster.kit.wording import count

_OF_A_TURN = ("fought", "landed", "swapped", "moved", "reinforced")
_UNTOLD = ("took", "kept", "broke_off", "drew", "deck_empty", "skipped", "cut_down", "card_lacking")


@dataclass(slots=True)
class Turn:
    """What one seat did, for a line of news."""

    seat: Seat
    taken: dict[Seat, list[str]] = field(default_factory=dict)  # squares, by their loser
    failed: list[str] = field(default_factory=list)  # squares attacked in vain
    played: list[str] = field(default_factory=list)
    entered: list[str] = field(default_factory=list)
    added: dict[str, int] = field(default_factory=dict)

    def note(self, event: Event) -> None:
        facts = event.facts
        match event.kind:
            case "fought" if facts["rolls"][-1]["armies"][1]:
                self.failed.append(facts["target"])
            case "fought":
                self.taken.setdefault(facts["seats"][1], []).append(facts["target"])
            case "landed" | "swapped":
                self.played.append(facts.get("card", "SWAP"))
            case "moved":
                self.entered.append(facts["target"])
            case "reinforced":
                self.added = facts["armies"]


def _turns(news: Iterable[tuple[Event, str]]) -> list[Turn | str]:
    """The news as turns, with the words of every other event in their place."""
    told: list[Turn | str] = []
    turn = None
    for event, words in news:
        if event.kind in _OF_A_TURN:
            seat = event.facts["seats"][0] if "seats" in event.facts else event.facts["seat"]
            if turn is None or turn.seat != seat or turn.added:
                told.append(turn := Turn(seat))
            turn.note(event)
        elif event.kind not in _UNTOLD:
            told.append(words)
    return told


def standings(view: State) -> list[Standing]:
    """Corners and armies add a hair to a bar, so that the order is the one that breaks ties."""
    rows, goal = [], len(components.SIDES)
    for seat, one in enumerate(() if view.deploying else view.generals):
        armies = count(one.strength, "army", "armies")
        words = f"{one.sides} of {goal} Sides and {armies}" if one.playing else "out"
        rows.append(Standing(seat, one.sides + one.corners / 1e3 + one.strength / 1e7, goal, words))
    return rows


def _letters(names: Sequence[str]) -> str:
    """A letter to mark each seat's armies: its initial, unless that would be unclear."""
    initials = "".join(name[:1].upper()[:1] for name in names)
    is_clear = len(set(initials)) == len(names) and initials.isascii() and initials.isalpha()
    return initials if is_clear else "WXYZ"


LORE = {
    "columns": components.COLUMNS,
    "rows": components.ROWS,
    "kinds": components.KINDS,
    "neighbours": components.NEIGHBOURS,
    "odds": bot.odds,
    "cards": components.CARDS,
    "forms": components.FORMS,
    "terms": components.TERMS,
    "write_list": write_list,
    "letters": _letters,
    "turns": _turns,
}
