"""What sets one of a letter's buttons apart, for a reply such as "the safer one that earns 3"."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gamemaster.api import Suggestion
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.labels import all_said
from gamemaster.understanding.replies import SUM
from gamemaster.understanding.text import english

_MOST_COUNTED = 3


def traits_of(button: Suggestion, buttons: Sequence[Suggestion]) -> list[str]:
    """The weights learn which words go with each: "b" with no. 2, "gamble" with the riskiest."""
    number = buttons.index(button) + 1
    traits = [f"no. {number}", *["last"] * (number == len(buttons))]
    traits += sorted({verb_of(line.rpartition(":")[2]) for line in button.text.splitlines()} - {""})
    chances = {each.chance for each in buttons if each.chance is not None}
    if len(chances) > 1:
        traits += ["safest"] * (button.chance == max(chances))
        traits += ["riskiest"] * (button.chance == min(chances))
    sums = {_sum_of(each) for each in buttons} - {-1}
    if len(sums) > 1:
        traits += ["dearest"] * (_sum_of(button) == max(sums))
        traits += ["cheapest"] * (_sum_of(button) == min(sums))
    return traits


def likeness(text: str, button: Suggestion, buttons: Sequence[Suggestion]) -> Iterator[str]:
    """How many words a mail shares with this button alone, and how many only with the others."""
    said, own = _words(text), _words(all_said(button))
    others = [_words(all_said(each)) for each in buttons if each is not button]
    counts = {
        "alone has": said & own.difference(*others),
        "shares": said & own - own.intersection(*others),
        "lacks": said & set().union(*others) - own,
    }
    for name, words in counts.items():
        pairs = sum(" " in each for each in words)
        yield f"{name} {min(len(words) - pairs, _MOST_COUNTED)} words"
        yield f"{name} {min(pairs, _MOST_COUNTED)} pairs"


def _sum_of(button: Suggestion) -> int:
    """Its one figure, or -1."""
    figures = SUM.findall(button.text)
    return int(figures[0]) if len(figures) == 1 else -1


def _words(text: str) -> set[str]:
    """Its telling words and their pairs, cut short so that endings do not count."""
    words = [word for word in re.findall(r"\w+", text.lower()) if word not in english.HARMLESS]
    stems = [word.removesuffix("s")[:5] for word in words]
    return {*stems, *map(" ".join, pairwise(stems))}
