"""A message's text, sorted into table orders, game orders, blocks, chat and errors."""

import re
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from gamemaster.api import Line, Reading, Refusal, Seated
from gamemaster.bundled import BUNDLED
from gamemaster.games.language import language_of, seat_names
from gamemaster.games.registry import AnyGame
from gamemaster.notices.letter import Mistake
from gamemaster.orders.grammar import Grammar
from gamemaster.orders.lexer import Language
from gamemaster.orders.message import Parsed, parse_message, too_long
from gamemaster.referee.commands.blocks import Block, cut_blocks
from gamemaster.referee.table.table import Table
from gamemaster.store.tables import Person, Question
from gamemaster.understanding import Interpretation

_BARE_OPTION = re.compile(r"^(?=[ \t]*[a-z][\w-]* ?=)", re.IGNORECASE | re.MULTILINE)
_NEW_GAME = re.compile(r"^\W*(?:please )?(?:new|create) game\b", re.IGNORECASE | re.MULTILINE)
# Were "change", "rematch" or "standings" to begin an order in the grammar, so would every remark
# that begins with one, and its mail would be refused. So the grammar has longer forms of these.
_IN_THE_MANUAL = {
    "START REMATCH": "REMATCH",
    "SET ADDRESS": "CHANGE ADDRESS",
    "SHOW STANDINGS": "STANDINGS",
}
_CHANGE_ADDRESS = re.compile(
    r"^[ \t]*(?:new address|(?:please )?change (?:my |of )?(?:(?:e-?)?mail(?: address)?|address))"
    r"\b(.*@.*|[ \t.]*$)",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(slots=True)
class Message:
    table_lines: list[Line] = field(default_factory=list)
    game_lines: list[Line] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)
    errors: list[Refusal] = field(default_factory=list)
    trial: bool = False
    view: Any = None  # the writer's, if the game has begun
    reading: Reading[Any] | None = None  # its game orders, if they have been checked already
    meant: Interpretation = field(default_factory=Interpretation)
    takes_up: Question | None = None  # the question of ours that it answers

    @property
    def kinds(self) -> set[str]:
        """The kinds of table order in it."""
        return {line.kind for line in self.table_lines} | {block.kind for block in self.blocks}

    @property
    def has_orders(self) -> bool:
        return bool(self.table_lines or self.game_lines or self.blocks)


@cache
def table_grammar() -> Grammar:
    terms = {"TEXT": "the rest of the order"}
    return Grammar(BUNDLED / "grammars" / "table.lark", terms=terms)


def languages_at(game: AnyGame, state: Seated, view: Seated) -> list[Language]:
    """The game's own words come first, and then the table's."""
    common = Language(table_grammar(), {"SEAT": seat_names(game, state)})
    return [language_of(game, state, view), common]


def languages_for(table: Table | None, writer: Person | None) -> tuple[Any, list[Language]]:
    """The writer's view, if the game has begun, and the languages with the names that it knows."""
    if table is None or table.state is None:
        return None, [Language(table_grammar(), {})]
    seat = table.seat_of(writer)
    view = table.game.view(table.state, seat.number if seat else None)
    return view, languages_at(table.game, table.state, view)


def parse(text: str, table: Table | None = None, writer: Person | None = None) -> Message:
    """Read a text in the order language alone."""
    if refusal := too_long(text):
        return Message(errors=[refusal])
    (rest, blocks), (view, languages) = cut(text), languages_for(table, writer)
    message = sort(parse_message(rest, languages), languages, view)
    message.blocks = blocks
    return message


def cut(text: str) -> tuple[str, list[Block]]:
    """The text to parse, and the blocks of free text."""
    rest, blocks = cut_blocks(text)
    rest = _CHANGE_ADDRESS.sub(lambda found: "SET ADDRESS" + re.sub("[<>]", "", found[1]), rest)
    return _BARE_OPTION.sub("option ", rest) if _NEW_GAME.search(rest) else rest, blocks


def sort(parsed: Parsed, languages: list[Language], view: Any) -> Message:
    message = Message(skipped=parsed.skipped, errors=list(parsed.errors), view=view)
    for language, line in parsed.orders:
        if language is not languages[-1]:
            message.game_lines.append(line)
        elif line.kind != "try":
            message.table_lines.append(line)
        elif message.game_lines or {each.kind for each in message.table_lines} - {"game"}:
            reason = "TRY goes above all the orders of a mail. Send real ones in another."
            message.errors.append(Refusal(reason, line))
        else:
            message.trial = True
    return message


def as_written(refusal: Refusal) -> Mistake:
    """A refusal as its receipt shows it, with the order spelt as it is in the manual."""
    mistake = Mistake.of(refusal)
    for inner, known in _IN_THE_MANUAL.items():
        if mistake.line.startswith(inner):
            return Mistake(known + mistake.line.removeprefix(inner), "", mistake.reason)
    return mistake


def named_game(line: Line) -> str | None:
    """The game that a table order names, if it names one."""
    part = line.part("game_name")
    return part.values("WORD")[0].lower().strip("[]\"'") if part else None
