"""Trying a candidate mail with the grammar, the game's `check` and the table."""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from gamemaster.api import Line, Reading, Refusal
from gamemaster.orders.message import Parsed, parse_message
from gamemaster.orders.words import split
from gamemaster.understanding.situation import Choice, Situation
from gamemaster.understanding.text import english

# Lines that parse, and yet are talk or a question.
_TALK = re.compile(
    rf"{english.CHEERS}|help\b.*(?:one|body)\b|i\b.* help "
    r"|how much (?!(?:money )?(?:has|does [^?]* have)\b)",
    re.IGNORECASE,
)

_SIDE_WITH_NO_SUM = re.compile(r"(?i)(?:(?:yes|i|i'll|i will),? )*(?:defend(?: it)?|go for it)\W*")
_FOR = re.compile(r"(?i)(?!for\b|attack\b).*\b(?:for|support) (?!.*attack)")
_NOT_FREE_TEXT = re.compile(
    r"(?:the )?first \w+\b(?!:)"  # it picks a sample reply: "the first rant, but..."
    r"|(?:my|the) rant (?:isn't|(?:is )?still|I send|you\b)"
    r"|(?:my |the )?rant (?:to follow\b(?! the)|(?:one|two|[12]) from)"
    r"|rant ?[;,-] |(?:\w+ )?(?:my|the) rant [\w ]{4,16}: |a bet of "
    r"|my rant's |i'd like to rant that |rant '.+' bet "
    r"|(?:timezone|vacation) [^\n]*(?:[,.] | and | then )[a-z]+ [a-z]+"
    r"|name (?-i:it|them) \w"
    r"|invite .*@\S+ (?:and )?[a-z]+ [a-z]+"
    # Quotation marks show where the text ends.
    r'|(?!press )[^"]{1,40}"[^"]+ [^"]+"[.,]? (?:and|but|with|my|i|bet|put|\d+)\b',
    re.IGNORECASE,
)
# The table's orders are everyday words, which talk may fit.
_NOT_THAT_ORDER = {
    "call_me": re.compile(r".*[Cc]all me (?:an?|x+)\b"),
    "invite": re.compile(r"(?!INVITE).*[Ii]nvite (?!.*@|(?:player )?\S+$)"),
    "join": re.compile(r".*[Jj]oin (?:the|your) club"),
    "option": re.compile(
        r"(?i)(?:\S+ ){0,3}"
        r"(?:set (?:aside|me|my|fire|up|it|him|her|them|to)|option (?:\d|one|two))\b"
    ),
    "watch": re.compile(r"[Ww]atch me\b"),
}

# "I'll leave" is an order, and its writer may not know what it does.
_SAID = {
    "resign": "Resign, which takes your seat out of the game for good",
    "leave_seat": "Leave your seat, which is then offered to other people",
}


@dataclass(frozen=True, slots=True)
class Legal:
    """A mail that may be obeyed."""

    text: str
    parsed: Parsed
    reading: Reading[Any] | None
    game_lines: list[Line]
    table_lines: list[Line]

    def is_like(self, other: "Legal") -> bool:
        """Whether two mails do the same, although one may say a thing twice."""
        one, two = self.reading, other.reading
        is_same = one and two and one.orders is not None and one.orders == two.orders
        return self.meaning == other.meaning or bool(
            is_same and self.table_lines == other.table_lines
        )

    @property
    def only_looks_up(self) -> bool:
        """Whether it only asks the game for something, as "Odds" does."""
        return bool(self.reading and self.reading.orders is None and not self.table_lines)

    @property
    def meaning(self) -> object:
        """Equal for two mails that read the same."""
        table = [(line.kind, line.values("NUMBER", "SEAT", "TEXT")) for line in self.table_lines]
        names = [line.values("WORD") for line in self.table_lines if line.kind != "join"]
        return table, names, list(self.reading.echo) if self.reading else None

    @property
    def choice(self) -> Choice:
        """As it is put to the writer."""
        table = [_SAID.get(x.kind) or x.text.removesuffix(" END PRESS") for x in self.table_lines]
        echo = self.reading.echo if self.reading else ()
        # An echo may also remind the writer of what is still to come: "No rant yet".
        said = [line.removeprefix("NOW: ") for line in echo if not line.endswith(" yet")]
        return Choice(self.text, [*table, *said])


@dataclass(frozen=True, slots=True)
class Typed:
    """What the order language alone makes of a mail."""

    parsed: Parsed
    legal: Legal | None = None
    objection: Refusal | None = None  # it parses, and cannot be done

    @property
    def refusals(self) -> list[Refusal]:
        """Why it cannot be obeyed as it stands."""
        return [self.objection] if self.objection else self.parsed.errors


def is_too_greedy(line: Line) -> bool:
    """Whether an order that takes any words has taken some that were not meant for it."""
    talk = _NOT_THAT_ORDER.get(line.kind)
    is_talk = _NOT_FREE_TEXT.match(line.text) or (talk and talk.match(line.text))
    return bool(line.tokens("TEXT", "WORD") and is_talk)


def is_misleading(line: Line) -> bool:
    """Whether it parses as what its writer seldom wants. "10 for Texas" backs the attack on it."""
    is_for_a_group = line.kind == "reply" and line.tokens("GROUP") and _FOR.match(line.text)
    would_not_wait = re.match(r"(?i)next turn,? i\b.* (?:play|give|accept)\b", line.text)
    means_to_try = re.fullmatch(r"(?i)(?:let'?s|i'?ll|i will) try", line.text)  # and is no TRY
    stays_out = re.fullmatch(r"(?i)(?:i'?ll |i will )?just watch\W*", line.text)
    counts_a_card = re.match(
        r"(?i)give\b.*\bone (?!mb|meg|and|to|for|from|buck|anon)[a-z]", line.text
    )
    lacks_a_sum = _SIDE_WITH_NO_SUM.fullmatch(line.text)
    return any(
        [is_for_a_group, would_not_wait, means_to_try, stays_out, counts_a_card, lacks_a_sum]
    )


def as_typed(text: str, situation: Situation) -> Typed:
    """Read a mail with no guessing."""
    parsed = parse_message(text, situation.languages)
    if parsed.errors or not parsed.orders:
        return Typed(parsed)
    lines = [line for _, line in parsed.orders]
    # Under another order, "no wait" is not the table's NO WAIT.
    takes_back = any(re.match(r"(?i)no,? wait", line.text) for line in lines[1:])
    # A card or an answer would not wait for the next turn.
    puts_off = re.search(r"(?im)^next turn,? i\b", text)
    # "Help Bob with 2" is no call for HELP.
    seats = situation.languages[-1].vocabulary.get("SEAT")
    asked = [word for line in lines if line.kind == "help" for word in split(line.text)]
    helped = [after.key for word, after in pairwise(asked) if word.text == "help"]
    is_of_a_seat = seats and any(map(seats.exactly, helped)) and "HELP" not in text
    helps = any(word.number for word in asked) or is_of_a_seat
    if (
        takes_back
        or puts_off
        or helps
        or all(english.LIMIT_ALONE.fullmatch(line.text) for line in lines)
        or any(map(is_too_greedy, lines))
        or any(_TALK.match(line.text) or is_misleading(line) for line in lines)
    ):
        return Typed(Parsed())
    table = parsed.lines(situation.languages[-1])
    is_free = any(line.tokens("TEXT", "WORD") and not line.text[:3].isupper() for line in table)
    outcome = _check(text, parsed, situation, try_table=is_free)
    return Typed(parsed, outcome) if isinstance(outcome, Legal) else Typed(parsed, None, outcome)


def judge(text: str, situation: Situation) -> Legal | Refusal:
    """A canonical mail, every line of which must be an order."""
    parsed = parse_message(text, situation.languages)
    if parsed.errors or parsed.skipped or not parsed.orders:
        return Refusal("")
    return _check(text, parsed, situation, try_table=True)


def _check(text: str, parsed: Parsed, situation: Situation, *, try_table: bool) -> Legal | Refusal:
    """A mail that has been parsed. Without `try_table`, the referee judges its table orders."""
    table = parsed.lines(situation.languages[-1])
    game = [line for language, line in parsed.orders if language is not situation.languages[-1]]
    reading = None
    if game:
        if situation.game is None or situation.seat is None:
            return Refusal("You hold no seat in this game. LIST GAMES shows free ones.", game[0])
        try:
            reading = situation.game.check(situation.view, game)
        except Refusal as refusal:
            return refusal
    tried = "\n".join(line.text for line in table if line.kind != "try")
    if try_table and tried and (objection := situation.legal(tried)):
        return objection
    return Legal(text, parsed, reading, game, table)
