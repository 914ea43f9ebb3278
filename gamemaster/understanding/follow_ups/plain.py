"""Replies to our question that need no weighing: "yes", "2", "neither"."""

from collections.abc import Sequence
from dataclasses import replace

from gamemaster.api import Refusal
from gamemaster.api.phrasing import YES
from gamemaster.orders.words import split
from gamemaster.understanding import cautions, replies
from gamemaster.understanding.judge import Legal, Typed, judge
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.situation import Interpretation, Situation
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page

_AGREEING = f"{YES}|that one|that's it"
_PICKING = "option|choice|number|#|one|the|i|it|use|take|go with|mean|meant|then"
_CLOSED = "That question is closed, for its choices can no longer be done. Send the order itself."


def still_legal(mails: Sequence[str], situation: Situation) -> list[Legal]:
    """The mails that we offered, or none if the game has moved on from one of them."""
    judged = [judge(mail, situation) for mail in mails]
    legal = [each for each in judged if isinstance(each, Legal)]
    return legal if len(legal) == len(judged) else []


def plain_pick(reply: LooseMail) -> str:
    """The choice that a bare "yes", "2" or "the last one" picks."""
    mails, page = reply.situation.asked.choices, reply.page
    agreed = page.covered_by(_AGREEING)
    if reply.situation.asked.draft and not (mails[1:] or agreed):
        return ""  # to "How many?", 1 is the sum
    for at, placed in reversed(list(enumerate(replies.places_named(page, mails)))):
        if (placed or at == 0) and _says_only(page, agreed | placed):
            return mails[at]
    return ""


def telling_apart(text: str, choices: Sequence[str]) -> str | None:
    """The one choice that holds every word of a short reply, such as "against"."""
    words = {word.text for word in split(text) if word.key} - {"please", "the", "thanks"}
    if len(choices) < 2 or not words or any(word.isdigit() for word in words):
        return None
    holding = [mail for mail in choices if words <= {word.text for word in split(mail)}]
    return holding[0] if len(holding) == 1 else None


def is_plain_no(page: Page) -> bool:
    """Whether it turns our choices down, and says no more."""
    return _says_only(page, page.covered_by(cautions.DECLINING))


def _says_only(page: Page, places: set[int]) -> bool:
    small = places | page.covered_by(_PICKING)
    others = [token for at, token in enumerate(page.tokens) if not (at in small or token.idle)]
    return (
        bool(places) and not page.exactly("but") and all(token.text in ".,!-\n" for token in others)
    )


def ask_again(
    aside: Interpretation, choices: Sequence[Legal], situation: Situation, reason: str = ""
) -> Interpretation:
    """A question that goes on from ours."""
    lead = f"{reason} {cautions.FINAL * cautions.is_irreversible(choices[0], situation)}"
    return replace(aside.offering([each.choice for each in choices], lead.strip()), takes_up=True)


def with_no_choice_open(reply: LooseMail, alone: Interpretation) -> Interpretation:
    """A late "yes" agrees to nothing else, and talk leaves a missing piece still missing."""
    asked, is_exact = reply.situation.asked, alone.text and not alone.mended
    if asked.choices and not is_exact and _opens_with_a_pick(reply):
        return Interpretation(refusals=[Refusal(_CLOSED)], questions=alone.questions)
    is_talk = not (alone.text or alone.ask or alone.refusals or alone.declined)
    if is_talk and asked.draft and asked.ask and not asked.choices:
        return replace(alone, ask=asked.ask, draft=asked.draft, is_only_talk=True)
    return alone


def asks_the_game(typed: Typed) -> bool:
    """ "What are my odds?" is an order, but like any question it leaves ours open."""
    return bool(typed.legal and typed.legal.only_looks_up and "?" in typed.legal.text)


def goes_on_from_a_choice(reply: LooseMail) -> bool:
    """Whether it agrees to one, points at one or adds to one."""
    return _opens_with_a_pick(reply) or reply.page.tokens[0].text in {*english.CONJUNCTIONS, "also"}


def _opens_with_a_pick(reply: LooseMail) -> bool:
    mails, page = reply.situation.asked.choices, reply.page
    picking = page.covered_by(YES).union(*replies.places_named(page, mails))
    words = [at for at, token in enumerate(page.tokens) if at in picking or token.tells]
    return bool(picking.intersection(words[:1]))
