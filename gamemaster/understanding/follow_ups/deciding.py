"""Whether a reply to our question is obeyed, turns it down, or leaves it open."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gamemaster.understanding import cautions, replies
from gamemaster.understanding.confidence import chances
from gamemaster.understanding.follow_ups.meanings import meanings
from gamemaster.understanding.follow_ups.parts import Parts
from gamemaster.understanding.follow_ups.plain import is_plain_no, still_legal
from gamemaster.understanding.follow_ups.signs import signs_of
from gamemaster.understanding.judge import Legal, judge
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import Shortlist
from gamemaster.understanding.situation import Interpretation

WEIGHTS = Path(__file__).with_name("weights.tsv")
_SURE = 0.95
_LIKELY = 0.5
_WORTH_OFFERING = 0.12

_Ranked = list[tuple[Parts, float]]


def follow_up(
    reply: LooseMail, listed: Shortlist, alone: Interpretation, choices: Sequence[Legal]
) -> Interpretation:
    """`alone` is what the reply would mean if we had asked nothing."""
    is_exact = alone.text and not alone.mended
    if is_plain_no(reply.page):
        return Interpretation(declined=True)
    if is_exact and not alone.skipped:
        return alone
    ranked = _ranked(weighed(reply, listed, choices))
    best, chance = ranked[0]
    legal, number = best.meaning.legal, best.meaning.number
    if legal is None:
        return alone if is_exact else _with_no_orders(best, chance, listed)
    is_sure = chance > _SURE and not best.grave_doubts
    is_plain = (is_exact or reply.situation.asked.draft) and not best.is_less_than_a_choice
    if (is_sure or is_plain) and legal.is_like(judge(alone.text, reply.situation)):
        return replace(alone, takes_up=bool(number))
    is_grave = best.says_more and cautions.is_irreversible(legal, reply.situation)
    if is_sure and number and not is_grave:
        return replace(_aside(best).obeying(legal, mended=True), takes_up=True)
    return replace(_aside(best).offering([x.choice for x in _worthy(ranked)]), takes_up=True)


def changed_button(reply: LooseMail, listed: Shortlist) -> Interpretation | None:
    """The words "the first one, but on c1" change a button as they would one of our choices."""
    mails = reply.situation.asked.examples
    buttons = (
        still_legal(mails, reply.situation) if replies.names_a_place(reply.page, mails) else []
    )
    read = follow_up(reply, listed, Interpretation(), buttons) if buttons else None
    return replace(read, takes_up=False) if read and read.text else None


def weighed(
    reply: LooseMail, listed: Shortlist, choices: Sequence[Legal]
) -> list[tuple[Parts, Counter[str]]]:
    """All that a reply could mean, each with its signs."""
    every = (Parts(reply, each, choices) for each in meanings(reply, listed, choices))
    return [(each, signs_of(each)) for each in every]


def _ranked(found: Sequence[tuple[Parts, Counter[str]]]) -> _Ranked:
    """The likeliest first. Meanings that come to the same orders pool their chances."""
    every, signs = zip(*found, strict=True)
    likely = dict(zip(every, chances(signs, WEIGHTS), strict=True))
    pooled: dict[Parts, float] = defaultdict(float)
    for parts in sorted(likely, key=lambda each: -likely[each]):
        legal = parts.meaning.legal
        alike = next((x for x in pooled if legal and legal.is_like(x.meaning.legal)), parts)
        pooled[alike] += likely[parts]
    return sorted(pooled.items(), key=lambda each: -each[1])


def _worthy(ranked: _Ranked) -> list[Legal]:
    """After a poor guess, our earlier choices stay on offer."""
    (best, chance), *others = ranked
    found = [best.meaning.legal, *(x.meaning.legal for x, p in others if p > _WORTH_OFFERING)]
    earlier = [x for x in best.choices if chance < _LIKELY and not any(map(x.is_like, found))]
    return [each for each in (*found, *earlier) if each]


def _with_no_orders(best: Parts, chance: float, listed: Shortlist) -> Interpretation:
    """Only a no closes the question, or the next "yes" would be read as something else."""
    reply, asked = best.reply, best.reply.situation.asked
    talk = reply.aside(reply.as_chat())
    if best.meaning.kind == "declines" and chance > _LIKELY:
        return Interpretation(declined=True, questions=talk.questions)
    reason = listed.refusal.reason if listed.refusal and listed.as_chat.chance < _LIKELY else ""
    asking = talk.offering([each.choice for each in best.choices], reason)
    ask = asked.words if asked.draft and asked.words and not reason else asking.ask
    return replace(asking, ask=ask, draft=asked.draft, takes_up=True)


def _aside(parts: Parts) -> Interpretation:
    """The questions, and the clauses after the first in which no word plays a part."""
    chat = parts.reply.as_chat()
    idle = [p for p in chat.rest[1:] if not (p.is_polite or any(parts.of[at] for at in p.span))]
    rest = tuple(piece for piece in chat.rest if piece.kind == "question" or piece in idle)
    return parts.reply.aside(replace(chat, rest=rest))
