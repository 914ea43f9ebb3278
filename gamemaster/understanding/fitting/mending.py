"""Reading words with the grammar itself: as they stand, or with slips and small words mended."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from gamemaster.api import Line
from gamemaster.orders.lexer import Language
from gamemaster.orders.parser import Miss, parse
from gamemaster.orders.words import split
from gamemaster.understanding.text import english, spelling
from gamemaster.understanding.text.page import BREAK, Page

_MOST_REPAIRS = 8
_DROPPABLE = (
    english.HARMLESS
    - english.PREPOSITIONS
    - {"all", "+", "-", "only", "next", "first", "him", "both"}
)


class Mended(NamedTuple):
    """An order that parses."""

    line: Line
    language: Language
    repaired: bool
    doubtful: bool = False


class _Word(NamedTuple):
    text: str
    droppable: bool = False
    guess: str = ""


def parsed(page: Page, span: range, languages: Sequence[Language]) -> Mended | None:
    """The words as one order of the first language that takes them."""
    page.spend(20 + 2 * len(span))
    typed = page.typed(span)
    words = split(typed)
    for language in languages:
        outcome = parse(language, typed, words)
        if isinstance(outcome, Line):
            return Mended(outcome, language, False)
        # The table's orders are everyday words, which any small word turns into talk.
        droppable = _DROPPABLE if language is not languages[-1] else frozenset()
        if mended := _repaired(list(_respelt(page, span, droppable)), language):
            return mended
        if outcome.read and len(words) > 2:
            break  # it is the game's order gone wrong, not one of the table's that takes any words
    return None


def _respelt(page: Page, span: range, small: frozenset[str]) -> Iterator[_Word]:
    mentions = page.within(span)
    at = span.start
    while at < span.stop:
        token = page.tokens[at]
        here = [m for m in mentions if m.at.start == at and (m.slip or m.terminal == "NUMBER")]
        if len({m.written for m in here}) == 1 and not here[0].doubtful:
            yield _Word(here[0].written)
            at = here[0].at.stop
            continue
        if token.text != BREAK and not (token.idle and token.text == "please"):
            # Marks part things that were not meant as one: "Spend 3... 5".
            droppable = token.is_word and (token.idle or token.text in small)
            droppable &= (page.tokens[at - 1].text, token.text) != ("first", "one")
            yield _Word(token.text, droppable, here[0].written if here else token.guess)
        at += 1


def _repaired(words: list[_Word], language: Language) -> Mended | None:
    """Drop or mend the word that the parser stops at, until it stops at none."""
    doubtful = False
    while words[1:] and words[0].droppable and words[0].text not in language.grammar.openers:
        del words[0]
    for _ in range(_MOST_REPAIRS):
        text = " ".join(word.text for word in words)
        outcome = parse(language, text, split(text))
        if isinstance(outcome, Line):
            # Free text would swallow anything, and two numbers were not meant as one sum.
            if outcome.tokens("TEXT", "WORD") or re.search(r"\b\d+[ ,.]+\d+\b", text):
                return None
            return Mended(Line(text.replace(" '", "'"), outcome.tree), language, True, doubtful)
        at = _place(outcome, words)
        if at is None:
            return None
        word = words[at]
        keywords = sorted(
            spelling.stems(word.text) & language.grammar.keywords.keys() - {word.text}
        )
        if word.droppable and not (
            word.text in ("get", "move") and word.text in language.grammar.openers
        ):
            del words[at]
        elif keywords and not (at and word.text.endswith("s")):
            words[at] = _Word(keywords[0])
        elif word.guess:
            words[at], doubtful = _Word(word.guess), True
        else:
            return None
    return None


def _place(miss: Miss, words: Sequence[_Word]) -> int | None:
    if miss.limit or miss.at >= len(miss.words):
        return None
    end = 0
    for at, word in enumerate(words):
        end += len(word.text) + 1
        if miss.words[miss.at].start < end:
            return at
    return None
