"""The role that each word has in a reading, and the signs that come of it.

These signs teach the referee verbs and word orders that no form lists: that the group before
"muscles in" leads an attack, or that "too pricey" stands beside doing nothing.
"""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from typing import NamedTuple

from gamemaster.understanding.candidates import Candidate
from gamemaster.understanding.fitting.pieces import Piece, Reader, verb_of

_SKIPPED = frozenset("the a an my our please".split())


class Word(NamedTuple):
    """A word or a mark. One that is part of no order has no `order` and no `role`."""

    text: str
    order: str = ""  # the kind of order
    role: str = ""  # "{slot}", "cue", "also", "left" or "parsed"


def words_of(reader: Reader, reading: Candidate) -> list[Word]:
    """The whole mail, as this reading takes it."""
    words = [Word(word.strip() or "¶") for word in reader.words]
    for piece in reading.orders:
        kind = kind_of(piece)
        for at in piece.span:
            words[at] = Word(words[at].text, kind, _role(piece, at))
    return words


def kind_of(piece: Piece) -> str:
    """The first words of its form, before the slots: "attack to destroy", "zeal off"."""
    if piece.points:
        return "button"
    form = piece.frame.form.order.lower() if piece.frame else ""
    opening = re.findall(r"[a-z]+", re.split(r"[{[\n\d]", form)[0])
    return " ".join(opening[:3]) or verb_of(piece.text)


def _role(piece: Piece, at: int) -> str:
    if not (fit := piece.fit):
        return "parsed"
    if at in fit.slots:
        return f"{{{fit.slots[at]}}}"
    return "cue" if at in fit.core else "also" if at in fit.used else "left"


def signs_of_words(
    words: Sequence[Word], kinds: Sequence[str], traits: Sequence[str]
) -> Iterator[str]:
    """`kinds` are those of the reading's orders, and `traits` those of a button that it picks."""
    yield from (f"{trait} button" for trait in traits)
    yield from (f"{one} then {other}" for one, other in pairwise(["^", *kinds, "$"]))
    for word in (word for word in words if word.text[-1].isalnum()):
        yield from (f'{trait} button "{word.text}"' for trait in traits)
        if word.order:
            yield f'{word.order} {word.role} "{word.text}"'
            yield f'order {word.role} "{word.text}"'
        else:
            yield from (f'{kind} beside "{word.text}"' for kind in kinds)
    kept = [
        w._replace(text=w.role) if "{" in w.role else w for w in words if w.text not in _SKIPPED
    ]
    for one, other in pairwise([Word("^"), *(word for word, _ in groupby(kept)), Word("$")]):
        pair = f'"{one.text} {other.text}"'
        if "{" in one.role + other.role:
            yield f"slots {pair}"
        if other.order and one.order == other.order:
            yield f"{other.order} {pair}"
        elif other.order:
            yield f'{other.order} opens with "{other.text}"'
