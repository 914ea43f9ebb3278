"""The few readings of a loose mail that are legal, and how likely each is."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from gamemaster.api import Refusal
from gamemaster.understanding.candidates import Candidate
from gamemaster.understanding.confidence import chances, score
from gamemaster.understanding.hunches import hunches
from gamemaster.understanding.judge import Legal, judge
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.signs import signs_of
from gamemaster.understanding.situation import Situation

CLEAR_LEAD = 1  # in price, over the next reading
_WORTH_TRYING = 25
_MOST_READINGS = 6
_MOST_FILLINGS = 3  # of the same missing piece
_MOST_TRIED = 4000  # characters
_MOST_TABLE_TRIES = 12
_MOST_REORDERED = 3
_MOST_HUNCHES = (8, 4, 3)  # with one order guessed, with two and with three
_MOST_HUNCHES_WEIGHED = 60
_MOST_HUNCHES_TRIED = 24

_Found = list[tuple[Candidate, Legal | None]]


@dataclass(frozen=True, slots=True)
class Option:
    """One reading."""

    candidate: Candidate
    legal: Legal | None  # None: it is all chat, or everything was taken back
    signs: Counter[str]
    chance: float


@dataclass(frozen=True, slots=True)
class Shortlist:
    """The readings stand cheapest first."""

    readings: Sequence[Option]
    hunches: Sequence[Option]
    as_chat: Option
    refusal: Refusal | None  # why a likelier reading cannot be done
    lowest_price: float  # of any reading, legal or not
    is_cut_short: bool  # a close reading went untried

    @property
    def options(self) -> list[Option]:
        """All that share the chance."""
        return [*self.readings, *self.hunches, self.as_chat]


def shortlist(mail: LooseMail) -> Shortlist:
    """Try the cheapest candidates with the grammar and `check`."""
    every, typed = mail.candidates, mail.typed
    found, refusal, is_cut_short = _try_all(every, mail.situation)
    refusal = typed.objection or refusal
    # In a game, a line that takes any words may have been meant as another order: "set aside 5".
    free = [line.text for _, line in typed.parsed.orders if line.tokens("TEXT")]
    is_free = refusal and mail.situation.game and any(_is_loose(x, refusal) for x in free)
    others: _Found = []
    if refusal and not is_free:
        # Something else, in place of an order that cannot be done, is no more than a hunch.
        others = [each for each in found if not _outlives(each[0], every[0])]
        found = [each for each in found if each not in others]
        others = [(each, legal) for each, legal in others if legal and not each.samples]
    chat = mail.as_chat()
    is_settled = any(each.is_clean or each.withdrawn for each, _ in found[:1])
    if typed.objection and not (typed.parsed.skipped or is_free):
        others = []  # the writer knew the words, and needs only the reason
    elif not is_settled:
        others += _legal_and_new(_reordered(every, found), mail.situation, found + others)
        others += _try_hunches(mail, found, chat, others)
    weighed = [*found, *others, (chat, None)]
    candidates = [*(each for each, _ in found), chat]
    signs = [signs_of(mail.reader, *each, candidates) for each in weighed]
    for shown in signs[len(found) : -1] if refusal else ():
        shown["despite a refusal"] += 1
    scored = zip(weighed, signs, chances(signs), strict=True)
    *options, as_chat = (Option(*each, shown, chance) for each, shown, chance in scored)
    readings, guessed = options[: len(found)], options[len(found) :]
    lowest = every[0].price if every else 0
    return Shortlist(readings, guessed, as_chat, refusal, lowest, is_cut_short)


def _is_loose(line: str, refusal: Refusal) -> bool:
    return refusal.text in (line, "") and not line[:3].isupper()


def _reordered(every: Sequence[Candidate], found: _Found) -> list[Candidate]:
    """People say "make it privileged" before the attack, and the rules want it after."""
    refused = takewhile(lambda each: not found or each is not found[0][0], every[:_MOST_REORDERED])
    return [each.with_first_two_swapped() for each in refused if each.orders[1:]]


def _try_hunches(mail: LooseMail, found: _Found, chat: Candidate, others: _Found) -> _Found:
    """For what the cheapest reading passes over, and for the whole mail if that is in doubt."""
    readings = [each for each, _ in found[:1] if not each.samples]
    readings += [chat] * all(each.gaps or each.doubts for each in readings)
    rivals = [*(each for each, _ in found), chat]
    guessed: _Found = []
    for most in _MOST_HUNCHES:
        every = _likeliest(mail, [h for each in readings for h in hunches(mail, each)], rivals)
        new = list(islice(_legal_and_new(every, mail.situation, found + others + guessed), most))
        guessed += new
        # The likeliest that still leaves words unread may need another.
        readings = [each for each, _ in new if each.unread][:1]
    return guessed


def _likeliest(
    mail: LooseMail, every: Sequence[Candidate], rivals: Sequence[Candidate]
) -> list[Candidate]:
    """The weights sort the hunches before `check` sees them, for it is the slower."""
    by_price = sorted(every, key=lambda each: each.price)
    cheapest = {each.text: each for each in by_price[::-1]}
    weighed = sorted(cheapest.values(), key=lambda each: each.price)[:_MOST_HUNCHES_WEIGHED]
    weighed.sort(key=lambda each: -score(signs_of(mail.reader, each, None, rivals)))
    return weighed[:_MOST_HUNCHES_TRIED]


def _legal_and_new(
    every: Sequence[Candidate], situation: Situation, found: _Found
) -> Iterator[tuple[Candidate, Legal]]:
    for candidate in every:
        outcome = judge(candidate.text, situation)
        if isinstance(outcome, Legal) and not outcome.only_looks_up and _is_new(outcome, found):
            found.append((candidate, outcome))
            yield candidate, outcome


def _is_new(outcome: Legal, found: _Found) -> bool:
    return not any(legal and legal.is_like(outcome) for _, legal in found)


def _try_all(
    every: Sequence[Candidate], situation: Situation
) -> tuple[_Found, Refusal | None, bool]:
    found: _Found = []
    refusal = None
    outcomes: dict[str, Legal | Refusal] = {}
    table_tries = 0

    def counted(text: str) -> Refusal | None:
        nonlocal table_tries
        table_tries += 1
        return situation.legal(text)

    for candidate in every:
        lead = candidate.price - found[0][0].price if found else 0
        is_sure = len(found) == 1 and found[0][0].is_clean
        if lead >= (CLEAR_LEAD if is_sure else _WORTH_TRYING) or len(found) == _MOST_READINGS:
            break
        if sum(map(len, outcomes)) >= _MOST_TRIED or table_tries >= _MOST_TABLE_TRIES:
            return found, refusal, lead < CLEAR_LEAD
        alike = sum(each.draft == candidate.draft for each, _ in found) if candidate.gaps else 0
        if alike == _MOST_FILLINGS or (found and _leaves_no_room(found[0][0], candidate)):
            continue
        if not candidate.orders:
            if candidate.withdrawn and all(legal for _, legal in found):
                found.append((candidate, None))
        elif candidate.text not in outcomes:
            outcome = judge(candidate.text, replace(situation, legal=counted))
            outcomes[candidate.text] = outcome
            if isinstance(outcome, Legal):
                if _is_new(outcome, found):
                    found.append((candidate, outcome))
            elif outcome.reason and lead < CLEAR_LEAD and not refusal and _is_firm(candidate):
                refusal = outcome
    return found, refusal, False


def _leaves_no_room(best: Candidate, other: Candidate) -> bool:
    """Words that the grammar reads as they stand are not read again, less well."""
    return best.is_written and not best.doubts and best.reads_better(other)


def _is_firm(candidate: Candidate) -> bool:
    """A yes or no, or a bare name or number beside another order, is no ground for a refusal."""
    bare = [piece.is_bare for piece in candidate.orders]
    is_an_answer = all(piece.is_weak and not piece.is_bare for piece in candidate.orders)
    is_loose = any(piece.fit and (piece.fit.spare or piece.fit.draft) for piece in candidate.orders)
    return not (candidate.doubts or is_an_answer or is_loose or (any(bare) and not all(bare)))


def _outlives(candidate: Candidate, refused: Candidate) -> bool:
    """Whether it is still worth offering, although a likelier reading cannot be done."""
    # Words that were cut into too many orders may be one, or the last may replace the first.
    is_shorter = len(candidate.orders) < len(refused.orders)
    is_shorter = is_shorter and (
        not candidate.rest or (candidate.withdrawn and not candidate.unread)
    )
    # "Blow up the Intellectuals with my Democrats" has more to it than its "with".
    is_as_good = candidate.doubts <= candidate.guesses and not _says_less(candidate, refused)
    if candidate.doubts and not candidate.samples and refused.is_written:
        # For words that were written as an order, two guesses will not do.
        is_as_good &= not candidate.gaps
        is_shorter = is_shorter and candidate.doubts == 1
    return bool(is_as_good or is_shorter)


def _says_less(one: Candidate, other: Candidate) -> bool:
    fits = [piece.fit for piece in (*one.orders, *other.orders) if piece.fit]
    is_tied = one.price == other.price and len(one.orders) == len(other.orders) == 1
    return is_tied and len(fits) == 2 and len(fits[0].core) < len(fits[1].core)
