"""Reading a mail's rant and bet, and saying them back."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from gamemaster.api import Line, Reading, Refusal
from gamemaster.games.time_cube.components import sips_in, words_of
from gamemaster.games.time_cube.orders import HIGHEST_BET, MOST_LETTERS, MOST_WORDS, Entry, write
from gamemaster.games.time_cube.state import State
from gamemaster.kit.reading import number_within
from gamemaster.orders.words import split

_CLOSING_BET = re.compile(
    r"""[,;]?\ (?:(?:[/+&|-]|oh,?|and|then|plus)\ )*(?:I\ |I'll\ |I'm\ |my\ )?
        (?:bet|betting|wager|guess|guessing|put\ me\ down\ for)(?:\ is|\ on)?[:=\ ]+
        (?P<bet>[0-9]{1,3}|[a-z]+(?:[-\ ](?!sip)[a-z]+)?)(?:\ sips?)?[.!]?$""",
    re.IGNORECASE | re.VERBOSE,
)
# The lexer drops an opening quote.
_FRAMED = re.compile(r'(?:is |- )?"([^"]+)"\.?|([^"]+)"\.?|- (.+)|[^":]{0,20}: "([^"]+)"')
_LEAD_IN = re.compile(
    r"""^(?:(?:is )?as follows\.?|is|'s|goes like this|(?:goes|thus)(?=:| ")|that(?= ")|!)"""
    r":? (?=.)"
)
_PUT_OFF = re.compile(
    r"(?:(?:to follow|to come|coming)(?: (?:after|later|shortly|soon|tonight|tomorrow)\b.{0,30})?"
    r"|later)\W*",
    re.IGNORECASE,
)


def read(view: State, lines: Sequence[Line]) -> Reading[Entry]:
    """The seat's entry as it stands after this mail."""
    entry, said = view.ranters[view.my_seat].entry or Entry(), Counter[str]()
    has_bet = any(line.kind == "bet" for line in lines)
    for line in lines:
        parts = _read_line(line, has_bet=has_bet)
        entry = replace(entry, **parts) if parts else Entry()
        said.update(write(Entry(**parts)).split("\n"))
    replaced = said - Counter(write(entry).split("\n"))
    echo = _echo(entry) + [f"{order} (replaced by a later line)" for order in replaced.elements()]
    return Reading(entry, echo, answers=[f"round-{view.round}"])


def _read_line(line: Line, *, has_bet: bool) -> dict[str, Any]:
    """The fields of the entry that one line gives. Pass gives none."""
    if line.kind == "bet":
        return {"bet": number_within(line, 0, HIGHEST_BET, f"A bet runs from 0 to {HIGHEST_BET}.")}
    if line.kind == "sit_out":
        return {}
    rant = line.text[line.tokens("TEXT", "TELLING")[0].start_pos :]
    if line.text.removesuffix(rant)[-1] != " ":
        rant = re.sub(r"^\.+ (?=.)", "", rant)  # "Rant... you fools"
    if re.search(r"(?i)\b(?:my|the|to|shall|will) rant ?$", line.text.removesuffix(rant)):
        rant = _LEAD_IN.sub("", rant)
    parts: dict[str, Any] = {"rant": rant.removeprefix("this: ")}
    closing = None if has_bet else _CLOSING_BET.search(rant)
    bets = [word.number for word in split(closing["bet"])] if closing else []
    if closing and len(bets) == 1 and bets[0] is not None and bets[0] <= HIGHEST_BET:
        parts = {"rant": rant[: closing.start()], "bet": bets[0]}
    if framed := _FRAMED.fullmatch(parts["rant"]):
        parts["rant"] = framed[framed.lastindex or 0]
    if _PUT_OFF.fullmatch(parts["rant"]):
        raise Refusal("Leave this out until you have a rant. A bet may be sent alone.", line)
    if not 1 <= (count := len(words_of(parts["rant"]))) <= MOST_WORDS:
        reason = f"A rant has 1 to {MOST_WORDS} words, and this one has {count}."
        raise Refusal(reason if count else f"{reason} Write it on the same line as RANT.", line)
    if len(parts["rant"]) > MOST_LETTERS:
        raise Refusal(f"A rant has at most {MOST_LETTERS} characters.", line)
    return parts


def _echo(entry: Entry) -> list[str]:
    if entry == Entry():
        return ["Pass: no rant and no bet this round"]
    rant = f"Rant {entry.rant} (sips: {sips_in(entry.rant)})" if entry.rant else "No rant yet"
    return [rant, "No bet yet" if entry.bet is None else f"Bet {entry.bet}"]
