"""What a mail means: obey one clear reading, ask among several, or refuse."""

import re
from dataclasses import replace
from functools import partial

from gamemaster.api import Refusal
from gamemaster.orders.message import too_long
from gamemaster.understanding import cautions, replies
from gamemaster.understanding.afterthoughts import with_earlier_answer
from gamemaster.understanding.asking import ask_among, with_reason
from gamemaster.understanding.certainty import SURE, has_rival, is_sure
from gamemaster.understanding.chat import LOST
from gamemaster.understanding.follow_ups.deciding import changed_button, follow_up
from gamemaster.understanding.follow_ups.plain import (
    ask_again,
    asks_the_game,
    plain_pick,
    still_legal,
    telling_apart,
    with_no_choice_open,
)
from gamemaster.understanding.free_text import with_orders_apart
from gamemaster.understanding.judge import Legal, as_typed, judge
from gamemaster.understanding.loose import LooseMail, may_take_back
from gamemaster.understanding.shortlist import Shortlist, shortlist
from gamemaster.understanding.situation import Asked, Interpretation, Situation
from gamemaster.understanding.text import english
from gamemaster.understanding.text.corrections import as_corrected, is_retyped
from gamemaster.understanding.text.page import TooTangled
from gamemaster.understanding.text.questions import supposed

# Chances. The first three are that the mail orders nothing.
_NOTHING_BUT_TALK = 0.98
_SURELY_TALK = 0.7
_RATHER_A_QUESTION = 0.5
_LIKELY = 0.5
_WORTH_OFFERING = 0.2
_IN_PLACE_OF_AN_ANSWER = 0.4
# The order language passes over these words, but after our question they pick a choice.
_GOING_ON = re.compile(r"(?i)(?:the )?(?:first|yes|yeah|yep|ok|okay|and|also)\b")
_ONE_QUESTION = re.compile(r"[^.!\n]*\?")
_TANGLED = "This mail is too long for me to be sure of its orders. Send them alone, one a line."


def interpret(text: str, situation: Situation) -> Interpretation:
    """Read a mail's own text, whose press and other blocks have been cut out."""
    read = partial(_read, situation=situation)
    return _with_what_is_supposed(with_earlier_answer(text, read(text), situation, read), situation)


def _with_what_is_supposed(read: Interpretation, situation: Situation) -> Interpretation:
    """After "What if I spend 11?", the next mail may well be "OK, do it"."""
    words = supposed(read.questions[0]) if len(read.questions) == 1 else ""
    if not words or read.text or read.ask or read.refusals:
        return read
    legal = judge(_read(words, replace(situation, asked=Asked())).text, situation)
    if isinstance(legal, Refusal) or legal.only_looks_up or legal.table_lines:
        return read
    buttons = filter(legal.is_like, still_legal(situation.asked.examples, situation))
    is_grave = cautions.is_irreversible(legal, situation)
    return read if is_grave else replace(read, supposed=next(buttons, legal).choice)


def _read(text: str, situation: Situation) -> Interpretation:
    if refusal := too_long(text):
        return Interpretation(refusals=[refusal])
    asked = situation.asked
    if replies.is_reaction(text):
        return _read_reaction(text, situation)
    if picked := telling_apart(text, asked.choices) or replies.button(text, asked):
        return _obey_or_refuse(judge(picked, situation), mended=picked != text.strip())
    typed = as_typed(text, situation)
    if parted := with_orders_apart(text, typed, situation, partial(_read, situation=situation)):
        text, typed = parted, as_typed(parted, situation)
    needs_more = is_retyped(text) or (asked.choices and asks_the_game(typed))
    if typed.legal and _is_plain(typed.legal, situation) and not needs_more:
        return _obey_or_refuse(typed.legal, mended=False)
    try:
        return _read_in_turn(LooseMail(text, situation, typed))
    except TooTangled:
        skipped = typed.parsed.skipped
        if typed.legal and not (
            may_take_back(skipped) or cautions.is_irreversible(typed.legal, situation)
        ):
            return _obey_or_refuse(typed.legal, mended=False)
        refusals = typed.refusals or [Refusal(_TANGLED)] * bool(typed.parsed.orders)
        if not refusals and (choices := still_legal(asked.choices, situation)):
            return ask_again(Interpretation(skipped=skipped, is_only_talk=True), choices, situation)
        return Interpretation(refusals=refusals, skipped=skipped)


def _read_reaction(text: str, situation: Situation) -> Interpretation:
    """A thumb answers our question or an invitation. To an offer, it may only mean "seen"."""
    word = "" if english.REACTION.search(text) else english.THUMBS.get(text.strip()[0], "")
    read = _read(word, situation) if word else Interpretation()
    if word == "yes" and (situation.asked.choices or situation.asked.about):
        return read
    legal = judge(read.text, situation)
    if isinstance(legal, Legal) and read.text.startswith(("Accept ", "Decline ")):
        return Interpretation().offering([legal.choice])
    return Interpretation(reaction=True)


def _is_plain(legal: Legal, situation: Situation) -> bool:
    """Whether a mail holds orders and nothing else, so that no more need be asked of it."""
    asked = situation.asked
    if legal.text.strip() in asked.choices:
        return True
    is_short = (asked.choices or asked.draft) and len(legal.text.split()) < 3
    may_point = is_short or (asked.choices and _GOING_ON.match(legal.text))
    return not (legal.parsed.skipped or may_point or cautions.is_irreversible(legal, situation))


def _obey_or_refuse(outcome: Legal | Refusal, *, mended: bool) -> Interpretation:
    if isinstance(outcome, Refusal):
        return Interpretation(refusals=[outcome])
    return Interpretation(skipped=outcome.parsed.skipped).obeying(outcome, mended=mended)


def _read_in_turn(mail: LooseMail) -> Interpretation:
    """Loose words, which may answer a question of ours."""
    if picked := plain_pick(mail):
        return replace(_obey_or_refuse(judge(picked, mail.situation), mended=True), takes_up=True)
    choices = still_legal(mail.situation.asked.choices, mail.situation)
    if not choices and (corrected := _read_corrected(mail)):
        return corrected
    listed = shortlist(mail)
    alone = _read_loosely(mail, listed)
    if choices:
        return follow_up(mail, listed, alone, choices)
    return with_no_choice_open(mail, changed_button(mail, listed, alone) if alone.ask else alone)


def _read_corrected(mail: LooseMail) -> Interpretation | None:
    """The mail with a name or a number put right, if there is just one way to do that."""
    readings = {}
    for text in as_corrected(mail.page):
        mended = LooseMail(text, mail.situation, as_typed(text, mail.situation))
        read = _read_loosely(mended, shortlist(mended))
        if read.text or read.choices:
            readings[read.text or read.choices[0].text] = read
    if len(readings) != 1:
        return None
    (only,) = readings.values()
    legal = judge(only.text, mail.situation)
    is_grave = isinstance(legal, Legal) and cautions.is_irreversible(legal, mail.situation)
    return replace(only, mended=True) if only.text and not is_grave else None


def _read_loosely(mail: LooseMail, listed: Shortlist) -> Interpretation:
    chat = listed.as_chat.candidate
    found = [each for each in listed.readings if not cautions.is_final_on_a_guess(each)]
    if not found:
        return _guess_or_nothing(mail, listed)
    cheapest = found[0]
    if cautions.declines(mail, cheapest.candidate):
        return replace(mail.aside(cheapest.candidate), declined=True)
    of_talk = sum(each.chance for each in listed.options if not each.legal)
    is_marked = _ONE_QUESTION.fullmatch(mail.page.text)
    if cautions.only_asks(mail, cheapest.candidate) and (is_marked or of_talk > 1 - SURE):
        return mail.aside(chat)
    if cheapest.legal is None and not has_rival(cheapest, found):
        return mail.aside(cheapest.candidate)
    best = cheapest if cheapest.candidate.is_clean else max(found, key=lambda each: each.chance)
    legal = best.legal
    if legal and is_sure(best, listed) and not cautions.needs_confirming(mail, best):
        if mail.typed.legal and mail.typed.legal.meaning == legal.meaning:
            legal = mail.typed.legal
        return mail.aside(best.candidate).obeying(legal, mended=legal is not mail.typed.legal)
    talk = mail.aside(chat)
    if chat.asks and legal and legal.only_looks_up:
        return talk
    is_doubtful = all(piece.doubts for each in found for piece in each.candidate.orders)
    is_talk = of_talk > (_RATHER_A_QUESTION if talk.questions else _SURELY_TALK)
    is_talk |= bool(talk.questions) and all(piece.is_weak for piece in best.candidate.orders)
    commands = any("commands" in piece.concerns and len(piece.span) < 4 for piece in chat.rest)
    commands = commands or cautions.may_want(mail, cheapest.candidate)
    is_talk = (is_talk and is_doubtful and not commands) or of_talk > _NOTHING_BUT_TALK
    if is_talk and not mail.situation.asked.draft:
        return talk
    hunches = [each for each in listed.hunches if each.chance > _WORTH_OFFERING]
    asking = ask_among(mail, options := [each for each in [*found, *hunches] if each.legal])
    is_plain = asking.draft and asking.choices  # its choices show what the order lacked
    return asking if is_plain else with_reason(mail, asking, mail.typed.objection, options)


def _guess_or_nothing(mail: LooseMail, listed: Shortlist) -> Interpretation:
    """A poor guess is of more use than the grammar's complaint, but not than the rules' reason."""
    read = _nothing(mail, listed)
    bar = _WORTH_OFFERING / (1 + bool(read.refusals))
    bar = _IN_PLACE_OF_AN_ANSWER if listed.refusal or read.questions else bar
    hunches = [each for each in listed.hunches if each.chance > bar]
    is_invited = mail.situation.asked.about == "invitation"  # so a yes needs no name to go by
    if not is_invited and (read.refusals or listed.as_chat.chance > _WORTH_OFFERING):
        hunches = [each for each in hunches if each.chance > _LIKELY or not each.candidate.is_blind]
    if not hunches or read.declined or mail.situation.asked.draft:
        return read
    return with_reason(mail, ask_among(mail, hunches), listed.refusal, hunches)


def _nothing(mail: LooseMail, listed: Shortlist) -> Interpretation:
    """No reading is legal: the mail is chat, or else it is refused."""
    idle, refusal = listed.as_chat.candidate, listed.refusal
    aside = mail.aside(idle)
    if cautions.declines(mail, idle):
        return replace(aside, declined=True)
    asking = {piece.sentence for piece in idle.rest if piece.kind == "question"}
    is_lost = any(piece.doubts >= LOST and piece.sentence not in asking for piece in idle.unread)
    if refusal or (is_lost and not cautions.is_talk(mail, listed.as_chat.chance)):
        refusals = [refusal] if refusal else mail.typed.refusals
        return (
            replace(aside, refusals=refusals, skipped=mail.typed.parsed.skipped)
            if refusals
            else aside
        )
    return aside
