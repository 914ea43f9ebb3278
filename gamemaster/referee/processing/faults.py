"""When our own code fails: a message is set aside, or a game paused, and nothing else stops."""

import logging
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from email.parser import BytesHeaderParser
from email.utils import parseaddr

from gamemaster.notices.letter import Letter
from gamemaster.referee.letters.alerts import alert
from gamemaster.referee.letters.outbox import Envelope, post
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, inbox, people
from gamemaster.store.database import is_transient
from gamemaster.store.outbox import Priority
from gamemaster.store.tables import Mail, MailStatus, Stage

log = logging.getLogger(__name__)

_HOLD = timedelta(days=1)
_HEADER_BYTES = 32_000


def trace_of(error: BaseException) -> str:
    """Where it failed, without the error's own words, which could quote a secret."""
    frames = traceback.extract_tb(error.__traceback__)[-6:]
    places = " < ".join(
        f"{f.filename.rpartition('/')[2]}:{f.lineno} {f.name}" for f in reversed(frames)
    )
    return f"{type(error).__name__} at {places}"


@contextmanager
def dispensable(tx: Transaction, what: str) -> Iterator[None]:
    """If this part of a transaction meets a fault of ours, the rest goes on without it."""
    try:
        with tx.session.begin_nested():
            yield
    except Exception as error:
        if is_transient(error):
            raise
        trace = trace_of(error)
        text = f"Games go on, but {what} failed. The fault is ours:\n| {trace}"
        alert(tx, f"fault {what}", f"A fault in {what}: {type(error).__name__}", text)


def set_aside(tx: Transaction, mail_id: int, why: str) -> None:
    """Keep the message to be run again, hold its deadline, and give both sides a reference."""
    session = tx.session
    mail = session.get_one(Mail, mail_id)
    if mail.status not in (MailStatus.NEW, MailStatus.QUEUED):
        return
    inbox.set_status(mail, inbox.Verdict(MailStatus.SET_ASIDE, why))
    log.error("message set aside: %s", why, extra={"mail": mail.id})
    known = people.address(session, mail.sender or _sender_of(mail.raw or b""))
    if known:
        theirs = [row.id for row in people.games_of(session, known.person_id)]
        for game_id in [mail.game_id] if mail.game_id else theirs:
            games.lock(session, game_id).held_until = tx.now + _HOLD
        # Answering this message may be the very thing that failed.
        with dispensable(tx, "a letter about a fault"):
            words = tx.voice(known.person).say("set_aside", reference=mail.id)
            envelope = Envelope(
                known.address, known.person, "Your mail was set aside", answering=mail
            )
            post(tx, envelope, Letter("about your mail", words))
    text = (
        f"Message {mail.id} was set aside, and none of it took effect. The fault is ours:\n"
        f"| {why}\n\nIts deadline is held for a day. "
        f"`gamemaster inbox retry {mail.id}` runs it again."
    )
    about = f"set aside {mail.id if known else 'stranger'}"
    alert(tx, about, f"Message {mail.id} was set aside", text)


def pause_game(tx: Transaction, game_id: int, why: str) -> None:
    """Stop one game. Its state may be what is broken, so these letters do without it."""
    row = games.lock(tx.session, game_id)
    if row.stage != Stage.RUNNING:
        return
    row.stage, row.paused_for, row.wake_at = Stage.PAUSED, "crash", None
    log.error("game paused by a fault: %s", why, extra={"game": row.name})
    for person in filter(None, (seat.person for seat in games.seats(tx.session, row))):
        with dispensable(tx, "a letter about a fault"):
            letter = Letter(row.name, tx.voice(person).say("is_paused", reason="crash"))
            post(tx, Envelope(person.address, person, "Paused", Priority.NEWS, row), letter)
    text = (
        f"The game {row.name} is paused, because of a fault at its deadline:\n| {why}\n\n"
        f"No other game is touched. Once it is mended, `gamemaster resume {row.name}` goes on."
    )
    alert(tx, f"crash {row.id} {row.notice}", f"{row.name} is paused by a fault", text)


def _sender_of(raw: bytes) -> str:
    """By the plainest means: the usual reader may be what failed."""
    try:
        headers = BytesHeaderParser().parsebytes(raw[:_HEADER_BYTES])
        return parseaddr(str(headers["From"]))[1].lower()
    except Exception:
        return ""
