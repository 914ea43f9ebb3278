"""Trying a candidate mail with the grammar, the game's `check` and the table."""

from dataclasses import dataclass
from typing import Any

from gamemaster.api import Line, Reading, Refusal
from gamemaster.orders.message import Parsed, parse_message
from gamemaster.understanding.lookalikes import only_seems_exact
from gamemaster.understanding.situation import Choice, Situation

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

    def is_like(self, other: "Legal | Refusal | None") -> bool:
        """Whether two mails do the same, although one may say a thing twice."""
        if not isinstance(other, Legal):
            return False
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


def as_typed(text: str, situation: Situation) -> Typed:
    """Read a mail with no guessing."""
    parsed = parse_message(text, situation.languages)
    if parsed.errors or not parsed.orders:
        return Typed(parsed)
    if only_seems_exact(text, [line for _, line in parsed.orders], situation):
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
