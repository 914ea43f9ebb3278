"""A second mail that adds to a sealed answer or mends it: "also build a rover", "make that 6"."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from gamemaster.understanding.judge import Legal, judge
from gamemaster.understanding.situation import Interpretation, Situation

_ADDS = re.compile(
    r"""\A\W*(?:(?:oh|ah|ok|hi|hey|sorry|oops|whoops|wait|no|please|actually)\W+)*
        (?:and|also|plus|p\.?s|(?:i\ )?forgot|one\ more\ thing|same|change)\b
      |\b(?:too|as\ well)\W*\Z|\binstead\ of\b|,\ not\ \w+\W*\Z""",
    re.IGNORECASE | re.VERBOSE,
)
_MENDS = re.compile(r"(?i)\b(?:actually|oops|whoops|sorry|wait|meant|make (?:it|that)|instead)\b")


def with_earlier_answer(
    text: str, alone: Interpretation, situation: Situation, read: Callable[[str], Interpretation]
) -> Interpretation:
    """A new answer replaces the old one, so one that goes on from it is read as a part of it."""
    goes_on = _ADDS.search(text) or (_MENDS.search(text) and not alone.text)
    replaces_nothing = alone.text and not (alone.reading and alone.reading.answers)
    if not goes_on or replaces_nothing or situation.asked.choices or situation.asked.draft:
        return alone
    answers = (_answer_in(mail.split("\n\n"), situation) for mail in situation.sent)
    if not (earlier := next(filter(None, answers), None)):
        return alone
    whole = read(f"{earlier.text}\n\n{text}")
    best = judge(whole.text or (whole.choices[0].text if whole.choices else ""), situation)
    if not (whole.refusals or (isinstance(best, Legal) and not best.is_like(earlier))):
        return alone
    skipped = [line for line in whole.skipped if line not in earlier.text]
    return replace(whole, mended=bool(whole.text), skipped=skipped)


def _answer_in(lines: Sequence[str], situation: Situation) -> Legal | None:
    """Without a gift or the like, which has taken effect and must not do so again."""
    kept = None
    for line in lines:
        alone = judge(line, situation)
        if isinstance(alone, Legal) and not (alone.reading and alone.reading.answers):
            continue
        longer = judge(f"{kept.text}\n\n{line}", situation) if kept else alone
        kept = longer if isinstance(longer, Legal) else kept
    return kept
