"""Slips of spelling, and numbers in words."""

import re
from collections.abc import Container, Iterator, Sequence
from functools import cache

from rapidfuzz import process
from rapidfuzz.distance import OSA
from spellchecker import SpellChecker
from text_to_num import text2num

from gamemaster.orders.words import Word
from gamemaster.understanding.text import english

_SCALES = ("hundred", "thousand")
_NUMBER_WORDS = """three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen twenty thirty forty fifty sixty seventy eighty
    ninety""".split()
_OF_ANOTHERS = [["of", owner] for owner in ("your", "his", "her", "their")]
_LONGEST_NUMBER = 7
_AMOUNTS = {"dozen": 12, "couple": 2, "pair": 2, "single": 1, "dollar": 1, "buck": 1, "grand": 1000}
_AFTER_ONE = {*"please pls thanks cheers ta but so then lol obv".split(), *english.LINKS}
_POINTERS = frozenset("this that the no which any each first second third last next".split())


@cache
def _dictionary() -> SpellChecker:
    return SpellChecker(distance=1)


def is_english(word: str) -> bool:
    """A real word is never taken for a slip unasked: "spent" is not "spend"."""
    return word in _dictionary()


def nearest(word: str, known: Sequence[str]) -> list[str]:
    """The known words that this is most likely a slip for."""
    if len(word) < 3 or not word.isalpha():
        return []
    slips = 1 if len(word) < 7 else 2
    found = process.extract(word, known, scorer=OSA.distance, score_cutoff=slips, limit=6)
    # People rarely miss the first letter, and "Cass" signs a mail.
    likely = [(each, far) for each, far, _ in found if each[0] in word[:2] and len(each) > 2]
    closest = [each for each, far in likely if far == likely[0][1]]
    # Letters swapped, dropped or doubled are likelier than a wrong one.
    return [each for each in closest if set(word) <= set(each)] or closest


def stems(word: str) -> set[str]:
    """The word, and what it would be without -s or -ing."""
    if len(word) > 4 and word.endswith("ing"):
        return {word, word[:-3], word[:-3] + "e", re.sub(r"(.)\1$", r"\1", word[:-3])}
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        return {word, word[:-1], re.sub(r"(?<=[shxo])es$", "", word), re.sub("ies$", "y", word)}
    return {word}


def numbers(words: Sequence[Word], known: Container[str]) -> Iterator[tuple[int, int, int]]:
    """Each whole number in a line, with where it starts and stops."""
    at = 0
    while at < len(words):
        value, stop = _number_at(words, at)
        before = words[at - 1].key if at else ""
        if words[at].text == "one" and _is_a_pronoun(words, at, stop, known):
            value = None
        is_in_a_row = any(word.number for word in words[stop : stop + 1])  # as dice are
        if words[at].text == "two" and before in ("those", "these", "them") and not is_in_a_row:
            value = None  # "let those two fight"
        if [word.text for word in words[stop : stop + 2]] in _OF_ANOTHERS:
            value = None  # "one of your groups" is no sum
        if value is not None:
            has_article = at and words[at - 1].text == "a" and words[at].number is None
            yield value, at - has_article, stop
        at = stop


def _is_a_pronoun(words: Sequence[Word], at: int, stop: int, known: Container[str]) -> bool:
    """Whether "one" is as in "this one", "the 92% one" and "a tricky one"."""
    before = words[at - 1].key if at else ""
    after = words[stop] if words[stop:] else None
    is_last = not (after and after.key) or after.text in _AFTER_ONE or after.text.endswith("ly")
    phrase = [word.text for word in words[max(0, at - 4) : at]]
    if before in _POINTERS or phrase[-1:] in (["%"], ["percent"]):
        return True
    if not is_last:
        return phrase[-2:-1] in (["the"], ["my"])  # "my green one on top"
    is_described = "the" in phrase[:-1] and phrase[-1] not in {*english.PREPOSITIONS, ","}
    is_described = is_described and phrase[-2] not in ("and", "then")  # "the green and draw one"
    is_in_a_row = before.isalpha() and words[at - 1].number  # "six four one"
    return (is_described or _is_strange(before, known)) and not is_in_a_row


def slipped_number(word: str) -> int | None:
    """What "fourty" is a slip for."""
    near = nearest(word, _NUMBER_WORDS)
    return text2num(near[0], "en") if len(near) == 1 and not is_english(word) else None


def _is_strange(word: str, known: Container[str]) -> bool:
    return word.isalpha() and word not in known


def _number_at(words: Sequence[Word], at: int) -> tuple[int | None, int]:
    word = words[at]
    before = words[at - 1] if at else Word("", "", -2, -2)
    after = words[at + 1] if at + 1 < len(words) else Word("", "", -1, -1)
    if after.text == "k" and re.fullmatch(r"[0-9]{1,3}(?:\.[0-9])?", word.text):
        return round(float(word.text) * 1000), at + 2
    if word.text[0].isdigit():
        is_negative = before.text == "-" and before.end == word.start
        is_negative = is_negative and not (at > 1 and words[at - 2].end == before.start)  # "1-4-6"
        return None if is_negative else word.number, at + 1
    if word.text in _AMOUNTS and (before.text == "a" or after.text == "of"):
        return _AMOUNTS[word.text], at + 1
    if word.number is not None or word.text in _SCALES:
        for stop in range(min(len(words), at + _LONGEST_NUMBER), at, -1):
            if words[stop - 1].text != "and":
                try:
                    return text2num(" ".join(w.text for w in words[at:stop]), "en"), stop
                except ValueError:
                    continue
    return word.number, at + 1
