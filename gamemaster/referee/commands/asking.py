"""Asking what a mail meant, and making sure that the answer is carried out only once."""

import re
from dataclasses import asdict
from datetime import datetime, timedelta

from gamemaster.api import Refusal
from gamemaster.api.names import squeeze
from gamemaster.orders.chat import is_courtesy
from gamemaster.referee.commands import moves
from gamemaster.referee.commands.parse import Message, parse
from gamemaster.referee.commands.request import Request
from gamemaster.store import outbox
from gamemaster.store.tables import LetterRow, Question

_TIME_TO_ANSWER = timedelta(hours=6)  # and the most that all questions add to a prompt
_BETWEEN_PHRASES = re.compile(r"[\n,.!]|\b(?:please|thanks|thank you)\b", re.IGNORECASE)


def ask(request: Request, message: Message) -> None:
    """Nothing is done yet. The letter keeps the whole mail, press and all, for the answer."""
    meant, answer = message.meant, request.answer
    if message.takes_up:
        _open_letters(request, message.takes_up)
    choices = [choice.text for choice in meant.choices]
    _refuse_if_stale(request, choices)
    answer.receipt.verdict = "asked"
    answer.receipt.question = meant.ask
    answer.receipt.choices = [list(choice.said) for choice in meant.choices]
    answer.question = Question(
        choices=choices,
        draft=meant.draft,
        ask=meant.ask,
        blocks=[asdict(block) for block in message.blocks],
        at=request.tx.now.isoformat(),
    )
    if earlier := message.takes_up:
        answer.question["first"] = earlier.get("first", earlier["key"])
    _keep_prompts_open(request)


def use_up(request: Request, question: Question) -> None:
    """A second "yes" must not repeat a gift, nor a first one undo orders that were sent since."""
    for letter in _open_letters(request, question):
        letter.asked = (letter.asked or Question()) | {"answered": True}


def may_stay_open(request: Request, question: Question) -> bool:
    """Whether talk should get the question again: it is not answered, overtaken or stale."""
    try:
        _open_letters(request, question)
        _refuse_if_stale(request, question.get("choices", []))
    except Refusal:
        return False
    has_moved_on = request.table and request.mail.notice != request.table.row.notice
    return bool(question.get("choices")) or not has_moved_on


def _refuse_if_stale(request: Request, choices: list[str]) -> None:
    if choices:
        moves.refuse_if_stale(request, parse(choices[0], request.table, request.person))


def _open_letters(request: Request, question: Question) -> list[LetterRow]:
    """The letter of a question, and the one that first put it. Raises Refusal if it is closed."""
    keys = {question["key"], question.get("first", question["key"])}
    letters = outbox.keyed(request.tx.session, [[key] for key in keys])
    found = [x for x in letters if x and x.asked and not x.asked.get("answered")]
    moved_at = request.seat and request.seat.last_orders_at
    if len(found) < len(keys) or (moved_at and moved_at > datetime.fromisoformat(question["at"])):
        raise Refusal(
            "That question is closed: you have answered it, or sent other orders since. "
            "If you want this as well, reply to this letter with the order itself."
        )
    return found


def says_only(text: str, phrases: str) -> bool:
    """Whether a mail holds such phrases as YES or NO, and nothing else but courtesies."""
    known = {squeeze(phrase) for phrase in phrases.split("|")}
    parts = [part for part in _BETWEEN_PHRASES.split(text) if part.strip()]
    said = [part for part in parts if squeeze(part) in known or not is_courtesy(part.strip())]
    return bool(said) and all(squeeze(part) in known for part in said)


def _keep_prompts_open(request: Request) -> None:
    """Our doubt must not cost a timely player the deadline."""
    table, seat, until = request.table, request.seat, request.tx.now + _TIME_TO_ANSWER
    if not (table and seat and table.running):
        return
    for prompt, timed in table.asking():
        timely = timed.opened_at <= request.mail.received_at <= timed.expires
        if timely and seat.number in prompt.asked and until > timed.deadline:
            latest = timed.deadline + timedelta(hours=table.options.grace) + _TIME_TO_ANSWER
            timed.expires = max(timed.expires, min(until, latest))
            timed.correcting = sorted({*timed.correcting, seat.number})
            request.note("time_to_answer", until=timed.expires)
