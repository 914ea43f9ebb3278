"""Everyday words that parse as an order, and seldom mean it: "watch me", "call me a fool"."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gamemaster.api import Line
from gamemaster.orders.words import split
from gamemaster.understanding.situation import Situation
from gamemaster.understanding.text import english

_TALK = re.compile(rf"{english.CHEERS}|help\b.*(?:one|body)\b|i\b.* help ", re.IGNORECASE)
_MEANS_OTHERWISE = re.compile(
    r"(?i)(?:let'?s|i'?ll|i will|and|then) try|(?:i'?ll |i will )?just watch\W*"
)
_NOT_FREE_TEXT = re.compile(
    r"(?:the )?first \w+\b(?!:)"  # it picks a sample reply
    r"|(?:timezone|vacation) [^\n]*(?:[,.] | and | then )[a-z]+ [a-z]+"
    r"|name (?-i:it|them) \w"
    r"|invite .*@\S+ (?:and )?[a-z]+ [a-z]+"
    # Quotation marks show where the text ends.
    r'|(?!press )[^"]{1,40}"[^"]+ [^"]+"[.,]? (?:and|but|with|my|i|bet|put|\d+)\b',
    re.IGNORECASE,
)
_NOT_THAT_ORDER = {
    "call_me": re.compile(r".*[Cc]all me (?:an?|x+)\b"),
    "invite": re.compile(r"(?!INVITE).*[Ii]nvite (?!.*@|(?:player )?\S+$)"),
    "take_seat": re.compile(r".*, (?:and|then) "),
    "join": re.compile(r".*[Jj]oin (?:the|your) club"),
    "option": re.compile(
        r"(?i)(?:\S+ ){0,3}"
        r"(?:set (?:aside|me|my|fire|up|it|him|her|them|to)|option (?:\d|one|two))\b"
    ),
    "watch": re.compile(r"[Ww]atch me\b"),
}


def is_too_greedy(line: Line) -> bool:
    """Whether an order that takes any words has taken some that were not meant for it."""
    talk = _NOT_THAT_ORDER.get(line.kind)
    is_talk = _NOT_FREE_TEXT.match(line.text) or (talk and talk.match(line.text))
    return bool(line.tokens("TEXT", "WORD") and is_talk)


def misleads(line: Line, situation: Situation) -> bool:
    """Whether a line parses as what its writer seldom wants, at the table or in the game."""
    return (
        is_too_greedy(line)
        or bool(_MEANS_OTHERWISE.fullmatch(line.text))
        or _helps_somebody(line, situation)
        or bool(situation.game and situation.game.misleads(line))
    )


def only_seems_exact(text: str, lines: Sequence[Line], situation: Situation) -> bool:
    """Whether a mail that parses must still be read as ordinary words."""
    return bool(
        any(misleads(line, situation) or _TALK.match(line.text) for line in lines)
        # Under another order, "no wait" is not the table's NO WAIT.
        or any(re.match(r"(?i)no,? wait", line.text) for line in lines[1:])
        # A card or an answer would not wait for the next turn.
        or re.search(r"(?im)^next turn,? i\b", text)
        or all(english.LIMIT_ALONE.fullmatch(line.text) for line in lines)
    )


def _helps_somebody(line: Line, situation: Situation) -> bool:
    """ "Help Bob with 2" is no call for HELP."""
    words = split(line.text) if line.kind == "help" else []
    seats = situation.languages[-1].vocabulary.get("SEAT")
    helped = [after.key for word, after in pairwise(words) if word.text == "help"]
    is_of_a_seat = {"him", "her"} & {*helped} or (seats and any(map(seats.exactly, helped)))
    is_of_a_seat = is_of_a_seat and "HELP" not in line.text
    return bool(is_of_a_seat or any(word.number for word in words))
