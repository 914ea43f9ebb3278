"""Trying a mail's plays on the view, to refuse what is plainly illegal before any is made."""

from collections.abc import Sequence

from gamemaster.api import Chance, Line, Refusal
from gamemaster.games.opus_dei.check.lines import card_token
from gamemaster.games.opus_dei.components import POT_CARDS, human
from gamemaster.games.opus_dei.orders import Play, write
from gamemaster.games.opus_dei.rules import plays
from gamemaster.games.opus_dei.rules.draft import Draft
from gamemaster.games.opus_dei.state import State
from gamemaster.kit.wording import count

_MAKES_UNKNOWN = {
    "Wager": {"hand"},
    "Original Position": {"hand"},
    "Chaos Theory": {"pot"},
    "Emergence": {"pot"},
    "Tabula Rasa": {"world"},
    "Reincarnation": {"world"},
    "Social Contract": {"world"},
}
_RESTS_ON = {
    **dict.fromkeys((*POT_CARDS, "Altruism"), "pot"),
    **dict.fromkeys(("Social Contract", "Electromagnetism"), "world"),
    "Falsification": "earth",
}


def unknown_after(state: State, play: Play) -> set[str]:
    """The parts of the position that the player cannot foresee after this play."""
    if play.card == "Scepticism" and play.seat == state.active:
        return {"hand"}
    if play.card == "Altruism" and state.pot and human(state.pot[0]).ability == "SUMMON":
        return {"pot"}
    if play.card == "Monotheism" and play.seat != state.active:
        return {"earth"}  # a rival's KEEP list is secret
    return _MAKES_UNKNOWN.get(play.card, set())


class Lookahead:
    """The position as the player can foresee it, a line at a time."""

    def __init__(self, view: State) -> None:
        self._state = view
        self._unknown: set[str] = set()
        self._in_doubt = False  # a line may or may not have been skipped, so nothing is sure

    def play(self, play: Play, line: Line) -> str:
        """The line's echo, or a Refusal."""
        state, echo = self._state, write([play], self._state)
        rests_on = {"hand", _RESTS_ON.get(play.card), "earth" if play.earth else None}
        if play == Play("Via Negativa"):  # naming nobody, it is legal however the Pot lies
            rests_on = {"hand"}
        fault = plays.fault(state, play)
        if fault == "hand" and "hand" not in self._unknown:
            raise _refusal(state, play, fault, line)
        if fault == "plays" and not self._in_doubt:
            raise _refusal(state, play, fault, line)
        self._in_doubt = self._in_doubt or bool(rests_on & self._unknown)
        if fault and not self._in_doubt:
            raise _refusal(state, play, fault, line)
        self._unknown |= unknown_after(state, play)
        if self._in_doubt:
            return f"{echo} (skipped if it is not possible by then)"
        step = Draft(state, Chance("outlook")).play(plays.make, play)
        self._state = step.state
        fixed = [event.facts["name"] for event in step.events if event.kind == "stood_fast"]
        if fixed and "pot" not in self._unknown:
            return f"{echo} (wasted, for {fixed[0]} is FIXED)"
        return echo

    def create(self, line: Line | None) -> str:
        """The echo of the turn's end. A human named in the line must be the one created."""
        state = self._state
        if self._in_doubt or "pot" in self._unknown:
            front, outcome = None, "whoever is then at the front"
        elif not state.pot:
            front, outcome = None, "nobody, for the Pot will be empty"
        elif "Existentialism" in state.zeitgeists[state.active].earth_cards:
            front, outcome = None, "nobody, because of Existentialism"
        else:
            front = outcome = state.pot[0]
        for token in line.tokens("HUMAN") if line else ():
            if token != front:
                reason = (
                    f"You would create {outcome}. Only the front human can be created: "
                    f"play a card that brings {token} there, or write just Create."
                )
                raise Refusal(reason, line, token)
        return f"Create {outcome}, and end the turn"


def _refusal(state: State, play: Play, fault: plays.Fault, line: Line) -> Refusal:
    own, seat = state.zeitgeists[state.active], plays.target(state, play)
    world, allowed = f"{state.names[seat]}'s World", state.plays_allowed(state.active)
    reasons = {
        "hand": f"You have no {play.card} to play. You would hold: {_listed(own.hand)}.",
        "plays": f"You may play {count(allowed, 'card')} this turn, and this would be "
        f"number {state.plays + 1}. Leave one out.",
        "position": f"The Pot would hold only {len(state.pot)}: {_listed(state.pot)}.",
        "pot": f"{play.human} would not be in the Pot. It would hold: {_listed(state.pot)}.",
        "tie": "Via Negativa moves the most valuable human. "
        f"Name nobody, or one of these: {_listed(plays.most_valuable(state))}.",
        "world": f"{play.human} is not in your World. You can give: {_listed(own.humans)}.",
        "earth": f"{play.earth} is not in {world}. "
        f"Its Earth cards: {_listed(state.zeitgeists[seat].earth_cards)}.",
        "room": f"There is room in {world}, so nothing is dropped. Leave out the drop.",
    }
    at = card_token(line)
    if fault not in ("hand", "plays"):
        at = (line.tokens("HUMAN", "LAID") or line.tokens("NUMBER"))[0]
    return Refusal(reasons[fault], line, at)


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names) or "none"
