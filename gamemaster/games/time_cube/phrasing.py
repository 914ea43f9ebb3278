"""How players put their orders in ordinary words."""

import re

from gamemaster.api import Line
from gamemaster.api.phrasing import NOTHING, PASS, Form, Phrasing, Slot
from gamemaster.games.time_cube.state import State

_BET = """pencil me in|pop me down|bet|guess|wager|predict|prediction|estimate|reckon|say|go with
    |put me down|call it|think"""
_SIPS = """sip|total|in all|overall|altogether|be|there|ish|roughly|make it|change|number|same
    |bet at|put|note|final|as"""
_A_BET = r"(?:and )?(?:I |I'll |my |a )?(?:bet|betting|guess|guessing|wager)\b"
_A_FIGURE = r"(?:[\w']+ ){0,4}(?:[1-9]\d|\w+ty)\b(?! 000| sim)"  # and no set phrase
_UP_TO_A_BET = (
    rf'([^"\n]+?)(?=(?:(?:(?<=[.!?])|[,;]| -) \(?{_A_FIGURE}|(?:[,;]| -)? \(?{_A_BET}).{{0,25}}$|$)'
)
# A line that speaks of a rant, picks a button or introduces something is no rant itself.
_NO_RANT = r".*\brant\b|tell |.*\bthe \w+ \w+ one\b|[^:\n]{1,50}: (?!\d)"
_ABOUT_A_RANT = re.compile(
    r"(?:my|the) rant (?:isn't|(?:is )?still|I send|you\b|(?:has|needs) to\b.*\?)"
    r"|(?:my |the )?rant (?:to follow\b(?! the)|(?:one|two|[12]) from)"
    r"|rant ?[;,-] |(?:\w+ )?(?:my|the) rant [\w ]{4,16}: |a bet of "
    r"|(?:just |only )?the rant(?:, but | for now\b| only\b)"
    r"|my rant's |i'd like to rant that |rant '.+' bet ",
    re.IGNORECASE,
)
_PHRASING = Phrasing(
    [
        Form("Bet {sips}", _BET, also=_SIPS),
        Form("Bet {sips}", also=_SIPS),
        Form("Rant {quoted}", also="rant|entry|is|here|goes|submit|send|use|enter|put"),
        Form("Rant {introduced}", "rant|mine", also="is|here|goes"),
        Form("Rant {announced}", guess=True),
        Form("Rant {line}", guess=True),
        Form(
            "Pass", f"{PASS}|count me out|give a miss|not participate|not take part|out this round"
        ),
        Form(
            "Pass",
            f"{NOTHING}|no rant|not rant|not play|without me",
            also="no bet|got|or bet",
            weak=True,
        ),
    ],
    {
        "sips": Slot("NUMBER", ask="How many sips do you bet on?"),
        "quoted": Slot(pattern=r"""\"([^"\n]+)"|(?<!\w)'([^"\n]+)'(?!\w)"""),
        "introduced": Slot(
            pattern=r"(?:rant[^\n:]{0,16}(?::| -)|\brant[,;-]"
            r"|(?<!first )(?<!second )(?<!that )rant is"
            rf"|^r[ant]{{3}}:?|mine(?: is)?:|my rant put) {_UP_TO_A_BET}"
        ),
        "announced": Slot(
            "PHRASE", pattern=rf"^(?!tell )(?:.{{1,50}}\brant:?|[^\n]{{1,50}}:) {_UP_TO_A_BET}"
        ),
        "line": Slot(
            "PHRASE",
            pattern=f"^(?!{_NO_RANT}){_UP_TO_A_BET}",
        ),
    },
)


def misleads(line: Line) -> bool:
    """Whether a rant has taken in words that only speak of it."""
    return bool(line.tokens("TEXT") and _ABOUT_A_RANT.match(line.text))


def phrasing(view: State) -> Phrasing:
    """Every round asks the same."""
    return _PHRASING
