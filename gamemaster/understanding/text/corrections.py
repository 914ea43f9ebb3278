"""A name or number that is put right in mid-order: "send 4, no 6, to the Mafia"."""

from collections.abc import Iterator
from itertools import takewhile

from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import turns_of
from gamemaster.understanding.text.page import Mention, Page

_LONGEST = 80  # tokens; each mended text is read afresh
_MOST_TEXTS = 3
_LEADING = {*english.PREPOSITIONS, *english.HESITANT, "the", "all", "under", "just"}


def as_corrected(page: Page) -> Iterator[str]:
    """The text with the new name in place of each earlier one of its kind, the latest first."""
    tokens, text = page.tokens, page.text
    if len(tokens) > _LONGEST or not (found := _first_correction(page)):
        return
    turn, new = found
    earlier = [m for m in page.within(range(turn)) if m.terminal == new.terminal and not m.doubtful]
    if len(earlier) > _MOST_TEXTS or page.words(range(turn)) & english.CONDITIONS:
        return
    rest = text[tokens[new.at[-1]].end :]
    for old in sorted(earlier, key=lambda mention: -mention.at.start):
        start, end = tokens[old.at.start].start, tokens[old.at[-1]].end
        last = max((token.end for token in tokens[old.at.stop : turn] if token.tells), default=end)
        yield text[:start] + page.typed(new.at) + text[end:last] + rest


def _first_correction(page: Page) -> tuple[int, Mention] | None:
    """Where words such as "no wait" begin, and the name or number that follows them."""
    turns = turns_of(page)
    for new in sorted(page.mentions, key=lambda mention: mention.at.start):
        leading = takewhile(
            lambda at: (
                at in turns or not page.tokens[at].is_word or page.tokens[at].text in _LEADING
            ),
            reversed(range(new.at.start)),
        )
        turn = min((at for at in leading if at in turns), default=0)
        if turn and not new.doubtful and _is_a_fragment(page, new):
            return turn, new
    return None


def _is_a_fragment(page: Page, new: Mention) -> bool:
    """Whether no whole order begins with it, as one does in "3 for. No, 5 against"."""
    after = page.tokens[new.at.stop]
    return not after.tells or after.text in ("from", "'s")
