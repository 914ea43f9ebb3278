"""A name or number that is put right in mid-order: "send 4, no 6, to the Mafia"."""

import re
from collections.abc import Collection, Iterator
from itertools import product

from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import turns_of
from gamemaster.understanding.text.page import Mention, Page

_LONGEST = 80  # tokens; each mended text is read afresh
_MOST_TEXTS = 3
_LEADING = {
    *english.PREPOSITIONS,
    *english.HESITANT,
    "the",
    "all",
    "under",
    "just",
    "from",
    "his",
    "her",
}
_STUMBLES = ("er", "erm", "um", "hm", "hmm")
_DATE = r"\d\d?\ (?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
# An address or a date is no name, but is put right in the same way.
_RETYPED = re.compile(
    rf"""(?P<old>{english.ADDRESS}(?=[^@]*@)|(?<=to\ ){_DATE}(?=[^@]*$))
        [\s,.-]*(?:(?:no|wait|sorry|oops|typo|i\ mean|make\ that)\b[\s,.]*|\*)+(?:it's\ |to\ )?
        (?P<new>{english.ADDRESS}|{_DATE})""",
    re.IGNORECASE | re.VERBOSE,
)
_IN_PLACE_OF = ({"not"}, {"and", "not"}, {"instead", "of"}, {"rather", "than"})


def as_corrected(page: Page) -> Iterator[str]:
    """The text with the new name in place of each earlier one of its kind, the latest first."""
    tokens, text = page.tokens, page.text
    if len(tokens) > _LONGEST:
        return
    if is_retyped(text):
        yield _RETYPED.sub(r"\g<new>", text)
        return
    if swapped := list(_swapped(page)):
        yield from swapped[:_MOST_TEXTS]
        return
    if not (found := _first_correction(page)):
        return
    turn, new = found
    earlier = [m for m in page.within(range(turn)) if m.terminal == new.terminal and not m.doubtful]
    if len(earlier) > _MOST_TEXTS or page.words(range(turn)) & english.CONDITIONS:
        return
    # In "take A with B, no, with C", it is B that goes.
    earlier = [m for m in earlier if _link(page, m) == _link(page, new) != ""] or earlier
    rest = text[tokens[new.at[-1]].end :]
    gives_a_sum = _has_a_sum(page, range(new.at.stop, len(tokens)))
    for old in sorted(earlier, key=lambda mention: -mention.at.start):
        start, end = tokens[old.at.start].start, tokens[old.at[-1]].end
        last = max((token.end for token in tokens[old.at.stop : turn] if token.tells), default=end)
        # "Take A for 4, no, B for 4" would give the sum twice.
        if not (gives_a_sum and _has_a_sum(page, range(old.at.stop, turn))):
            yield text[:start] + page.typed(new.at) + text[end:last] + rest


def _has_a_sum(page: Page, span: range) -> bool:
    return any(mention.terminal == "NUMBER" for mention in page.within(span))


def _link(page: Page, name: Mention) -> str:
    """The preposition before a name."""
    word = page.tokens[name.at.start - 1 - (page.tokens[name.at.start - 1].text == "the")].text
    return word if word in {*english.PREPOSITIONS, "from"} else ""


def is_retyped(text: str) -> bool:
    """Whether an address or a date is put right: "cy@example.com, sorry, cy@example.org"."""
    return len(text) < 8 * _LONGEST and bool(_RETYPED.search(text))


def _swapped(page: Page) -> Iterator[str]:
    """A remark that names both, as "e3, not d2" and "change d2 to e3" do, carried out."""
    tokens, text = page.tokens, page.text
    for one, other in product(page.mentions, repeat=2):
        if one.terminal != other.terminal or not 0 < other.at.start - one.at.stop < 5:
            continue
        start = _lead_in(page, one, {"change", "switch", "make", "it", "that"})
        link = page.words(range(one.at.stop, other.at.start)) - {",", "the", "from", "on", "with"}
        changes = link == {"to"} and page.exactly("change|switch", range(start, one.at.start))
        is_last = not tokens[other.at.stop].is_word or tokens[other.at.stop].idle
        if not (is_last and (changes or link - {"to"} in _IN_PLACE_OF)):
            continue
        old, new = (one, other) if changes else (other, one)
        for said in (m for m in page.within(range(start)) if m[:2] == old[:2]):
            before, after = tokens[said.at.start].start, tokens[said.at[-1]].end
            last = max((t.end for t in tokens[said.at.stop : start] if t.is_word), default=after)
            rest = text[after:last] + text[tokens[other.at[-1]].end :]
            yield text[:before] + page.typed(new.at) + rest


def _lead_in(page: Page, new: Mention, also: Collection[str] = ()) -> int:
    """Where the marks and small words before a name begin."""
    turns, tokens, at = turns_of(page), page.tokens, new.at.start
    while at and (
        at - 1 in turns or not tokens[at - 1].is_word or tokens[at - 1].text in {*_LEADING, *also}
    ):
        at -= 1
    return at


def _first_correction(page: Page) -> tuple[int, Mention] | None:
    """Where words such as "no wait" begin, and the name or number that follows them."""
    turns = turns_of(page)
    for new in sorted(page.mentions, key=lambda mention: mention.at.start):
        leading = range(_lead_in(page, new), new.at.start)
        turn = min((at for at in leading if at in turns or _stumbles(page, at)), default=0)
        # "Against 5, no, for 6" changes sides.
        is_another = "for" in page.words(leading) and (
            "for" not in page.words(range(turn)) or "against" in page.words(range(turn))
        )
        if (
            turn
            and not (new.doubtful or is_another or new.at.start in turns)
            and _is_a_fragment(page, new)
        ):
            return turn, new
    return None


def _stumbles(page: Page, at: int) -> bool:
    """As in "to d2, er, to b2"."""
    return page.tokens[at].text in _STUMBLES and not page.tokens[at - 1].is_word


def _is_a_fragment(page: Page, new: Mention) -> bool:
    """Whether no whole order begins with it, as one does in "3 for. No, 5 against"."""
    after = page.tokens[new.at.stop]
    return not after.tells or after.text in ("from", "'s")
