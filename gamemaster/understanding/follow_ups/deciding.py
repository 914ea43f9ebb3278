"""Whether a reply to our question is obeyed, turns it down, or leaves it open."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from gamemaster.understanding import cautions, replies
from gamemaster.understanding.asking import RUNNER_UP, could_not_fit
from gamemaster.understanding.confidence import chances
from gamemaster.understanding.follow_ups.meanings import meanings
from gamemaster.understanding.follow_ups.parts import STRAY, Parts
from gamemaster.understanding.follow_ups.plain import (
    ask_again,
    asks_the_game,
    goes_on_from_a_choice,
    is_plain_no,
    still_legal,
)
from gamemaster.understanding.follow_ups.signs import signs_of
from gamemaster.understanding.judge import Legal, judge
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import Shortlist
from gamemaster.understanding.situation import Interpretation

WEIGHTS = Path(__file__).with_name("weights.tsv")
_SURE = 0.95
_BETTER_THAN_A_GUESS = 0.7
_LIKELY = 0.5

_Ranked = list[tuple[Parts, float]]


def follow_up(
    reply: LooseMail, listed: Shortlist, alone: Interpretation, choices: Sequence[Legal]
) -> Interpretation:
    """`alone` is what the reply would mean if we had asked nothing."""
    if is_plain_no(reply.page):
        return Interpretation(declined=True)
    ranked = _ranked(weighed(reply, listed, choices))
    best, chance = ranked[0]
    legal, number = best.meaning.legal, best.meaning.number
    if _stands_alone(alone, best, chance):
        return alone
    is_sure = chance > _SURE and not best.grave_doubts
    if legal is None or (best.says_nothing and not is_sure):
        return _with_no_orders(best, chance, listed)
    fills_the_gap = reply.situation.asked.draft and not best.is_less_than_a_choice
    if (is_sure or fills_the_gap) and legal.is_like(judge(alone.text, reply.situation)):
        return replace(alone, takes_up=bool(number))
    if is_sure and number and not _needs_confirming(best, legal):
        return replace(_aside(best).obeying(legal, mended=True), takes_up=True)
    lead = could_not_fit(reply, best.unfitted) if best.unfitted else ""
    return ask_again(_aside(best), _worthy(ranked), reply.situation, lead)


def _stands_alone(alone: Interpretation, best: Parts, chance: float) -> bool:
    """Whether the reply is in the order language, and is to be obeyed or refused as typed."""
    reply, changes = best.reply, best.meaning.changes
    if goes_on_from_a_choice(reply) or asks_the_game(reply.typed):
        return False
    is_a_choice = best.meaning.number and chance > _LIKELY
    if reply.typed.objection:
        # "Spend 7" is no order yet, but may stand in for our "Spend 4".
        mends = is_a_choice and not (best.grave_doubts or any(each.adds for each in changes))
        return bool(alone.refusals) and not mends
    # "Against, like I said" is our "Against 2".
    repeats_a_choice = alone.skipped and is_a_choice and not changes
    return bool(alone.text) and not (alone.mended or repeats_a_choice)


def _needs_confirming(best: Parts, legal: Legal) -> bool:
    """Press cannot be called back any more than a gift can."""
    if cautions.is_irreversible(legal, best.reply.situation):
        return best.says_more
    is_press = any(line.tokens("TEXT") for line in legal.table_lines)
    names_somebody = is_press and best.reply.page.exactly("SEAT")
    return bool(legal.table_lines and (best.meaning.changes or names_somebody))


def changed_button(reply: LooseMail, listed: Shortlist, asking: Interpretation) -> Interpretation:
    """The words "the first one, but on c1" change a button as they would one of our choices."""
    mails, situation = reply.situation.asked.examples, reply.situation
    buttons = still_legal(mails, situation) if replies.names_a_place(reply.page, mails) else []
    if not buttons:
        return asking
    best, chance = _ranked(weighed(reply, listed, buttons))[0]
    legal = best.meaning.legal
    if not (legal and best.meaning.number) or chance < _BETTER_THAN_A_GUESS:
        return asking
    if chance > _SURE and not (best.grave_doubts or _needs_confirming(best, legal)):
        return _aside(best).obeying(legal, mended=True)
    others = [each for each in asking.choices if each.said != legal.choice.said]
    return _aside(best).offering([legal.choice, *others])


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
    found = [best.meaning.legal, *(x.meaning.legal for x, p in others if p > RUNNER_UP)]
    earlier = [x for x in best.choices if chance < _LIKELY and not any(map(x.is_like, found))]
    worthy = [each for each in (*found, *earlier) if each]
    # The same choices keep their numbers, or "the first, like I said" would pick another.
    is_nothing_new = all(any(map(each.is_like, best.choices)) for each in worthy)
    return list(best.choices) if is_nothing_new and worthy[1:] else worthy


def _with_no_orders(best: Parts, chance: float, listed: Shortlist) -> Interpretation:
    """Only a no closes the question, or the next "yes" would be read as something else."""
    reply, asked = best.reply, best.reply.situation.asked
    talk = reply.aside(reply.as_chat())
    # In "neither, I mean spend 6", the no is only the start.
    if best.meaning.kind == "declines" and chance > _LIKELY and STRAY not in best.of:
        return replace(talk, declined=True, skipped=talk.skipped if best.unfitted else ())
    reason = listed.refusal.reason if listed.refusal and listed.as_chat.chance < _LIKELY else ""
    asking = ask_again(talk, best.choices, reply.situation, reason)
    ask = asked.ask if asked.draft and asked.ask and not reason else asking.ask
    return replace(asking, ask=ask, draft=asked.draft, is_only_talk=not reason)


def _aside(parts: Parts) -> Interpretation:
    """The questions, and the clauses after the first in which no word plays a part."""
    chat = parts.reply.as_chat()
    idle = [p for p in chat.rest[1:] if not (p.is_polite or any(parts.of[at] for at in p.span))]
    rest = tuple(piece for piece in chat.rest if piece.kind == "question" or piece in idle)
    return parts.reply.aside(replace(chat, rest=rest))
