"""The ways to read the next words of a line, given what the parser can take."""

from collections.abc import Container, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from gamemaster.api import Names
from gamemaster.orders.grammar import Grammar
from gamemaster.orders.words import Word

_INSIDE_NAMES = frozenset("-/&'._")
_AFTER_A_WORD = frozenset(",;.!:)>\"'")


@dataclass(frozen=True, slots=True)
class Language:
    """A grammar, and the names behind its declared terminals."""

    grammar: Grammar
    vocabulary: Mapping[str, Names]


class Piece(NamedTuple):
    """The words up to `stop` read as one token, or passed over if `terminal` is empty."""

    terminal: str
    value: str
    stop: int


def pieces(
    language: Language, line: str, words: Sequence[Word], at: int, wanted: Container[str]
) -> list[Piece]:
    """Every reading of the words from `at`: longest first, and keywords before names."""
    grammar, word = language.grammar, words[at]
    found = [
        Piece(t, word.text, at + 1) for t in grammar.keywords.get(word.text, ()) if t in wanted
    ]
    if "NUMBER" in wanted and (number := word.number) is not None:
        found.append(Piece("NUMBER", str(number), at + 1))
    for terminal, pattern in grammar.patterns.items():
        if terminal in wanted and pattern.fullmatch(word.text):
            found.append(Piece(terminal, word.text, at + 1))
    for terminal, names in language.vocabulary.items():
        if terminal in wanted:
            runs = name_runs(names, grammar.keywords, words, at)
            found += [Piece(terminal, keys[0], stop) for keys, stop in runs if len(keys) == 1]
    if len(found) > 1:
        found.sort(key=lambda piece: -piece.stop)
    if word.text in grammar.fillers and (not word.key or "TEXT" not in wanted):
        found.append(Piece("", "", at + 1))
    if "WORD" in wanted and word.key:
        stop = _end_of_chunk(words, at)
        found.append(Piece("WORD", line[word.start : words[stop - 1].end], stop))
    if "TEXT" in wanted:
        found.append(Piece("TEXT", line[word.start :], len(words)))
    return found


def name_runs(
    names: Names, keywords: Container[str], words: Sequence[Word], at: int
) -> Iterator[tuple[list[str], int]]:
    """Each run of words from `at` that names something, with the keys that it could mean."""
    squeezed = ""
    shorter: list[str] = []
    for stop in range(at + 1, len(words) + 1):
        word = words[stop - 1]
        if not word.key:
            if stop == at + 1 or word.text not in _INSIDE_NAMES:
                return
            continue
        squeezed += word.key
        if not names.could_begin(squeezed):
            return
        is_keyword = word.text in keywords
        # "In Di's pack" does not begin with "indigo".
        is_joined = stop > at + 1 and words[at].text in keywords and len(words[at].key) < 3
        keys = names.exactly(squeezed)
        keys = keys or ([] if is_keyword or is_joined else names.beginning(squeezed))
        # "Net W" is a name and a direction, although together they spell the same card's code.
        if keys and not (is_keyword and len(word.key) == 1 and keys == shorter):
            shorter = keys
            yield keys, stop


def _end_of_chunk(words: Sequence[Word], at: int) -> int:
    stop = at + 1
    while stop < len(words) and words[stop].start == words[stop - 1].end:
        if words[stop].text in (",", ";", "="):
            break
        stop += 1
    while words[stop - 1].text in _AFTER_A_WORD:
        stop -= 1
    return stop
