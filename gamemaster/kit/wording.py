"""Plurals, lists, and names in place of the short words that orders use."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache


def count(number: int, noun: str, plural: str = "") -> str:
    """A number and its noun: "1 sip", "2 sips"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def series(items: Iterable[object], last: str = "and") -> str:
    """The items as "a, b and c"."""
    words = [str(item) for item in items]
    return f" {last} ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def spelt_out(text: str, names: Mapping[str, str]) -> str:
    """The text with each key that stands as a whole word replaced, in one pass, longest first."""
    return re.sub(_any_of(*names), lambda found: names.get(found[0], ""), str(text))


def with_commas(text: str, words: Iterable[str]) -> str:
    """A comma wherever one of these words follows another, as longer names will need."""
    word = _any_of(*words)
    return re.sub(f"({word}) (?={word})", r"\1, ", str(text))


@lru_cache
def _any_of(*words: str) -> str:
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    return rf"(?<!\w)(?:{choices})(?!\w)"
