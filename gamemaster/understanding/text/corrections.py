"""A name or number that is put right in mid-order: "send 4, no 6, to the Mafia"."""

from collections.abc import Iterator
from itertools import pairwise

from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import turns_of
from gamemaster.understanding.text.page import Mention, Page

_LONGEST = 80  # tokens; each mended text is read afresh
_MOST_TEXTS = 3
_LEADING = {*english.PREPOSITIONS, *english.HESITANT, "the", "all", "under", "just"}


def as_corrected(page: Page) -> Iterator[str]:
    """The text with the new name in place of each earlier one of its kind, the latest first."""
    tokens, turns = page.tokens, turns_of(page)
    named = sorted((m for m in page.mentions if not m.doubtful), key=lambda m: m.at.start)
    for last, new in pairwise(named if len(tokens) <= _LONGEST else ()):
        between = [at for at in range(last.at.stop, new.at.start) if tokens[at].is_word]
        turn = [at for at in between if at in turns]
        if not turn or any(
            a not in turn and tokens[a].text not in _LEADING
            for a in between[between.index(turn[0]) :]
        ):
            continue
        if not _is_a_fragment(page, new):
            continue
        earlier = [m for m in named if m.terminal == new.terminal and m.at.stop <= turn[0]]
        kept = max(at for at in range(turn[0]) if tokens[at].tells or tokens[at].is_named)
        for old in earlier[::-1] if len(earlier) <= _MOST_TEXTS else ():
            start, end = tokens[old.at.start].start, tokens[old.at[-1]].end
            yield "".join(
                (
                    page.text[:start],
                    page.typed(new.at),
                    page.text[end : tokens[kept].end],
                    page.text[tokens[new.at[-1]].end :],
                )
            )
        return


def _is_a_fragment(page: Page, new: Mention) -> bool:
    """Whether no whole order begins with it, as one does in "3 for. No, 5 against"."""
    after = page.tokens[new.at.stop]
    return not after.tells or after.text in ("from", "'s")
