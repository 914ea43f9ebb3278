"""Parsed order lines, and what a game makes of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from lark import Token, Tree

from gamemaster.api.play import Event

Orders = TypeVar("Orders")


@dataclass(frozen=True, slots=True)
class Line:
    """One order as the player wrote it, and its parse tree.

    A name's token holds the key that it resolved to, a SEAT its number, a NUMBER its digits.
    """

    text: str
    tree: Tree[Token]

    @property
    def kind(self) -> str:
        """The name of the grammar rule, or alias, that matched."""
        return str(self.tree.data)

    def tokens(self, *terminals: str) -> list[Token]:
        """The tokens of these terminals, in written order."""
        return list(self.tree.scan_values(lambda v: isinstance(v, Token) and v.type in terminals))

    def values(self, *terminals: str) -> list[str]:
        """The same tokens as plain strings, which is what a state should hold."""
        return [str(token) for token in self.tokens(*terminals)]

    def numbers(self, terminal: str = "NUMBER") -> list[int]:
        """The numbers in the line; or its seats, given "SEAT"."""
        return [int(token) for token in self.tokens(terminal)]

    def token(self, *terminals: str) -> Token | None:
        """The first of `tokens`, if there is one."""
        return next(iter(self.tokens(*terminals)), None)

    def value(self, *terminals: str) -> str | None:
        """The first of `values`, if there is one."""
        return next(iter(self.values(*terminals)), None)

    def number(self, terminal: str = "NUMBER") -> int | None:
        """The first of `numbers`, if there is one."""
        return next(iter(self.numbers(terminal)), None)

    def parts(self, *rules: str) -> "list[Line]":
        """The subtrees that these rules matched, in written order."""
        found = self.tree.iter_subtrees_topdown()
        return [Line(self.text, t) for t in found if t.data in rules and t is not self.tree]

    def part(self, *rules: str) -> "Line | None":
        """The first such subtree, if there is one."""
        return next(iter(self.parts(*rules)), None)


class Refusal(Exception):
    """Why a message cannot be accepted, in the player's words, with how to put it right."""

    def __init__(self, reason: str, line: Line | None = None, at: Token | None = None) -> None:
        super().__init__(reason)
        self.reason = reason
        self.text = line.text if line else ""
        self.span = None if at is None else (at.start_pos or 0, at.end_pos or 0)


@dataclass(frozen=True, slots=True)
class Reading(Generic[Orders]):
    """A whole message, understood and found legal."""

    orders: Orders | None  # None: it only asks, and there is nothing to apply
    echo: Sequence[str]  # how it was read, a line an order, for the receipt
    answers: Sequence[str] = ()  # the ids of the prompts that it answers
    notes: Sequence[Event] = ()  # replies worked out from the view alone; TRY shows them too
    accepts: Sequence[object] = ()  # the terms of each offer that it takes without spelling them
