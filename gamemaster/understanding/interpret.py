"""What a mail means: obey one clear reading, ask among several, or refuse."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import pairwise

from gamemaster.api import Refusal
from gamemaster.orders.message import too_long
from gamemaster.understanding import cautions, replies
from gamemaster.understanding.afterthoughts import with_earlier_answer
from gamemaster.understanding.candidates import Candidate
from gamemaster.understanding.chat import LOST
from gamemaster.understanding.judge import Legal, Typed, as_typed, judge
from gamemaster.understanding.loose import LooseMail, may_take_back
from gamemaster.understanding.situation import Choice, Interpretation, Situation
from gamemaster.understanding.table import is_final
from gamemaster.understanding.text import english
from gamemaster.understanding.text.corrections import as_corrected, is_retyped
from gamemaster.understanding.text.page import TooTangled

_MOST_CHOICES = 3
_MOST_TRIED = 4000  # characters
_MOST_TABLE_TRIES = 12
_CLEAR_LEAD = 1  # in cost, over the next reading
_IN_THE_RUNNING = 3
_TANGLED = "This mail is too long for me to be sure of its orders. Send them alone, one a line."

Found = list[tuple[Candidate, Legal | None]]  # None: everything was taken back


def interpret(text: str, situation: Situation) -> Interpretation:
    """Read a mail's own text, whose press and other blocks have been cut out."""
    read = partial(_read, situation=situation)
    return with_earlier_answer(text, read(text), situation, read)


def _read(text: str, situation: Situation) -> Interpretation:
    if refusal := too_long(text):
        return Interpretation(refusals=[refusal])
    asked = situation.asked
    if replies.is_reaction(text):
        agrees = text.strip()[0] in english.THUMBS_UP and not english.REACTION.search(text)
        if not (agrees and (asked.choices or asked.about)):
            return Interpretation(reaction=True)
        return _read("yes", situation)
    if picked := replies.telling_apart(text, asked.choices) or replies.button(text, asked):
        return _obey_or_refuse(judge(picked, situation), mended=picked != text.strip())
    typed = as_typed(text, situation)
    if row := _swallowed_order(text, typed, situation):
        text = "\n\n".join([text.rpartition(row)[0].rstrip(), row + text.rpartition(row)[2]])
        typed = as_typed(text, situation)
    if typed.legal and _is_plain(typed.legal, situation) and not is_retyped(text):
        return _obey_or_refuse(typed.legal, mended=False)
    try:
        mail = LooseMail(text, situation, typed)
        return _still_asking(_read_corrected(mail) or _read_loosely(mail, typed), situation)
    except TooTangled:
        skipped = typed.parsed.skipped
        if typed.legal and not (
            may_take_back(skipped) or cautions.is_irreversible(typed.legal, situation)
        ):
            return _obey_or_refuse(typed.legal, mended=False)
        refusals = typed.refusals or [Refusal(_TANGLED)] * bool(typed.parsed.orders)
        return Interpretation(refusals=refusals, skipped=skipped)


def _swallowed_order(text: str, typed: Typed, situation: Situation) -> str:
    """A row that free text took for its wrapped end, although it gives or puts off an order."""
    free = [line.text for _, line in typed.parsed.orders if line.tokens("TEXT")]
    if not free:
        return ""
    grammar = situation.languages[0].grammar
    keywords = grammar.keywords.keys() - grammar.fillers - english.HARMLESS
    # Two words in lower case, such as "about 20", may well be the end of a sentence.
    rows = [
        row
        for above, row in pairwise(map(str.strip, text.splitlines()))
        if row[:1].isupper()
        or row.count(" ") > 1
        or above.endswith((".", "!"))
        or row.partition(" ")[0] in keywords
    ]
    row = next((row for row in rows if row and free[0].endswith(f" {row}")), "")
    if not row:
        return ""
    alone = _read(row, situation)
    follows_an_end = re.search(rf"[.!]\s*\n{re.escape(row)}", text)
    is_order = alone.reading and (follows_an_end or (" " in row and not alone.skipped))
    return row if is_order or english.PUTTING_OFF.search(row) else ""


def _is_plain(legal: Legal, situation: Situation) -> bool:
    """Whether a mail holds orders and nothing else, so that no more need be asked of it."""
    asked = situation.asked
    if legal.text.strip() in asked.choices:
        return True
    may_point = (asked.choices or asked.draft) and len(legal.text.split()) < 3
    return not (legal.parsed.skipped or may_point or cautions.is_irreversible(legal, situation))


def _obey_or_refuse(outcome: Legal | Refusal, *, mended: bool) -> Interpretation:
    if isinstance(outcome, Refusal):
        return Interpretation(refusals=[outcome])
    return Interpretation(
        text=outcome.text,
        mended=mended,
        parsed=outcome.parsed,
        reading=outcome.reading,
        skipped=outcome.parsed.skipped,
    )


def _still_asking(read: Interpretation, situation: Situation) -> Interpretation:
    """A reply that only asks something of its own leaves our question open."""
    asked = situation.asked
    if not read.questions or read.text or read.ask or read.refusals or read.declined:
        return read
    legal = [each for mail in asked.choices if isinstance(each := judge(mail, situation), Legal)]
    if not legal or len(legal) < len(asked.choices):
        return read
    choices = [each.choice for each in legal]
    return replace(read, ask=_which(choices), choices=choices, draft=asked.draft)


def _which(choices: Sequence[Choice]) -> str:
    return "Which do you mean?" if len(choices) > 1 else "Do you mean this?"


def _read_corrected(mail: LooseMail) -> Interpretation | None:
    """The mail with a name or a number put right, if there is just one way to do that."""
    readings = {}
    for text in as_corrected(mail.page):
        typed = as_typed(text, mail.situation)
        read = _read_loosely(LooseMail(text, mail.situation, typed), typed)
        if read.text or read.choices:
            readings[read.text or read.choices[0].text] = read
    if len(readings) != 1:
        return None
    (only,) = readings.values()
    legal = judge(only.text, mail.situation)
    is_grave = isinstance(legal, Legal) and cautions.is_irreversible(legal, mail.situation)
    return replace(only, mended=True) if only.text and not is_grave else None


def _read_loosely(mail: LooseMail, typed: Typed) -> Interpretation:
    every = mail.candidates()
    found, refusal, exhausted = _try_all(every, mail.situation)
    refusal = typed.objection or refusal
    # A game's line that takes any words may have been meant as another order.
    lines = typed.parsed.lines(mail.situation.languages[0]) if mail.situation.game else []
    if refusal and not any(line.text == refusal.text and line.tokens("TEXT") for line in lines):
        # Doing something else is no answer to an order that cannot be done.
        found = [(each, legal) for each, legal in found if _outlives(each, every[0], mail)]
    if not found:
        return _nothing(mail, refusal, typed)
    best, legal = found[0]
    rivals = [each for each in found[1:] if each[0].price < best.price + _CLEAR_LEAD]
    aside = mail.aside(best)
    if cautions.declines(mail, best):
        return replace(aside, declined=True)
    if cautions.only_asks(mail, best) or (legal and cautions.is_talk(mail, best)):
        return mail.aside(mail.as_chat())
    if legal is None and not rivals:
        return aside
    # The words that it passes over may be those of an order that was refused.
    loose = [p.fit for p in best.orders if p.fit and not p.points]
    is_second_best = refusal and any(fit.cost and not fit.draft for fit in loose)
    is_second_best = is_second_best and best.price >= every[0].price + _CLEAR_LEAD
    is_unsure = best.doubts or rivals or exhausted or is_second_best
    if legal and not (is_unsure or cautions.needs_confirming(mail, best, legal)):
        if typed.legal and typed.legal.meaning == legal.meaning:
            legal = typed.legal
        obeyed = _obey_or_refuse(legal, mended=legal is not typed.legal)
        return replace(obeyed, skipped=aside.skipped, questions=aside.questions)
    asking = _ask(mail, found, aside)
    is_plain = asking.draft and asking.choices  # its choices show what the order lacked
    reason = f"{typed.objection.reason} " if typed.objection and not is_plain else ""
    return replace(asking, ask=reason + asking.ask)


def _outlives(candidate: Candidate, refused: Candidate, mail: LooseMail) -> bool:
    """Whether it is still worth offering, although a likelier reading cannot be done."""
    # Words that were cut into too many orders may be one, or the last may replace the first.
    is_shorter = len(candidate.orders) < len(refused.orders)
    is_shorter = is_shorter and (
        not candidate.rest or (candidate.withdrawn and not candidate.unread)
    )
    amends = mail.situation.asked.choices and any(piece.points for piece in candidate.orders)
    return bool(candidate.doubts <= candidate.guesses or is_shorter or amends)


def _try_all(
    every: Sequence[Candidate], situation: Situation
) -> tuple[Found, Refusal | None, bool]:
    """The legal readings, why the likeliest is not, and whether a close one went untried."""
    found: Found = []
    refusal = None
    outcomes: dict[str, Legal | Refusal] = {}
    table_tries = 0

    def counted(text: str) -> Refusal | None:
        nonlocal table_tries
        table_tries += 1
        return situation.legal(text)

    for candidate in every:
        lead = candidate.price - found[0][0].price if found else 0
        is_sure = bool(found) and not found[0][0].doubts and len(found) == 1
        if lead >= (_CLEAR_LEAD if is_sure else _IN_THE_RUNNING) or len(found) > _MOST_CHOICES:
            break
        if sum(map(len, outcomes)) >= _MOST_TRIED or table_tries >= _MOST_TABLE_TRIES:
            return found, refusal, lead < _CLEAR_LEAD
        if not candidate.orders:
            if candidate.withdrawn and all(legal for _, legal in found):
                found.append((candidate, None))
        elif candidate.text not in outcomes:
            outcome = judge(candidate.text, replace(situation, legal=counted))
            outcomes[candidate.text] = outcome
            if isinstance(outcome, Legal):
                if all(not legal or not legal.is_like(outcome) for _, legal in found):
                    found.append((candidate, outcome))
            elif outcome.reason and not (refusal or candidate.doubts or _is_slight(candidate)):
                refusal = outcome
    return found, refusal, False


def _is_slight(candidate: Candidate) -> bool:
    """A yes or no, or a bare name or number beside another order, is no ground for a refusal."""
    orders = candidate.orders
    is_beside = (
        len(orders) > 1 and any(p.is_bare for p in orders) and not all(p.is_bare for p in orders)
    )
    return is_beside or all(piece.is_weak and not piece.is_bare for piece in orders)


def _nothing(mail: LooseMail, refusal: Refusal | None, typed: Typed) -> Interpretation:
    """No reading is legal: the mail is chat, or else it is refused."""
    idle = mail.as_chat()
    aside = mail.aside(idle)
    if cautions.declines(mail, idle):
        return replace(aside, declined=True)
    if refusal or (
        any(piece.doubts >= LOST for piece in idle.unread) and not cautions.is_prose(mail)
    ):
        refusals = [refusal] if refusal else typed.refusals
        return (
            replace(aside, refusals=refusals, skipped=typed.parsed.skipped) if refusals else aside
        )
    return aside


def _ask(mail: LooseMail, found: Found, aside: Interpretation) -> Interpretation:
    readings = [(candidate, legal) for candidate, legal in found if legal]
    likeliest, _ = readings[0]
    # Of two doubtful readings, the one that leaves out less is the better guess.
    readings.sort(key=lambda each: not _adds_to(each[0], likeliest))
    readings.sort(key=lambda each: is_final(each[1].table_lines) and each[0].doubts > 1)
    best, legal = readings[0]
    gaps = [piece.fit for piece in best.orders if piece.fit and piece.fit.draft]
    choices = [each.choice for candidate, each in readings if not candidate.samples][:_MOST_CHOICES]
    if best.samples:
        return replace(aside, ask=gaps[0].ask, draft=best.draft)
    if gaps and len(choices) > 1 and not best.unread:
        return replace(aside, ask=gaps[0].ask, draft=best.draft, choices=choices)
    ask = _which(choices)
    if best.unread:
        unread = [mail.page.typed(piece.span) for piece in best.unread]
        ask = f'I could not fit in "{unread[0]}". {ask}'
    elif cautions.needs_confirming(mail, best, legal):
        ask = f"This cannot be undone. {ask}"
    return replace(aside, ask=ask, choices=choices)


def _adds_to(fuller: Candidate, other: Candidate) -> bool:
    is_fuller = {p.text for p in other.orders} < {p.text for p in fuller.orders}
    return is_fuller and not (fuller.samples or other.withdrawn)
