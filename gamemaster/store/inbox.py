"""Queries about the mail that we received. The busiest are built once."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, insert, select, update
from sqlalchemy.orm import Session, aliased, undefer

from gamemaster.store.session import count_rows
from gamemaster.store.tables import Mail, MailStatus


class Verdict(NamedTuple):
    """What becomes of a message."""

    status: MailStatus
    why: str = ""


ACCEPT = Verdict(MailStatus.QUEUED)
WITHOUT_EFFECT = frozenset({MailStatus.HELD, MailStatus.IGNORED})


def ignore(why: str) -> Verdict:
    return Verdict(MailStatus.IGNORED, why)


def done(why: str) -> Verdict:
    return Verdict(MailStatus.DONE, why)


class Waiting(NamedTuple):
    """A message that needs work."""

    id: int
    game_id: int | None
    suspect: bool
    attempts: int
    size: int  # in bytes


class Tally(NamedTuple):
    """How many of a sender's messages were read, and how many are kept to be read later."""

    read: int = 0
    throttled: int = 0


_INBOX = Mail.metadata.tables["inbox"]
_IDS = bindparam("ids", type_=Mail.id.type, expanding=True)
_IN_ORDER = (Mail.received_at, Mail.id)
_WAITING = (
    select(
        Mail.id, Mail.game_id, Mail.suspect, Mail.attempts, func.coalesce(func.length(Mail.raw), 0)
    )
    .where(Mail.status == bindparam("status"))
    .order_by(*_IN_ORDER)
    .limit(bindparam("most"))
)
_MOST_IN_HAND = 200  # by all processes together
_WITH_BYTES = (
    select(Mail)
    .where(Mail.id.in_(_IDS), Mail.status == MailStatus.NEW)
    .options(undefer(Mail.raw))
    .order_by(*_IN_ORDER)
)
_ADD = insert(_INBOX).values(status=MailStatus.NEW).inline()
_UNCOUNT = (
    update(_INBOX)
    .where(_INBOX.c.id == bindparam("mail"), _INBOX.c.attempts > 0)
    .values(attempts=_INBOX.c.attempts - 1)
)
_OTHER = aliased(Mail)
_FELLOWS = select(_OTHER.id).where(
    _OTHER.game_id == Mail.game_id, _OTHER.status == MailStatus.QUEUED
)
_HEADS = select(Mail, _FELLOWS.where(_OTHER.id != Mail.id).exists()).where(
    Mail.id.in_(_IDS),
    Mail.id == _FELLOWS.order_by(_OTHER.received_at, _OTHER.id).limit(1).scalar_subquery(),
)
_COPIES = select(Mail.fingerprint, Mail.status).where(
    Mail.fingerprint.in_(bindparam("fingerprints", expanding=True)), Mail.id.not_in(_IDS)
)
_RECENT = (
    select(Mail.sender, Mail.proof, Mail.status, func.count())
    .where(
        Mail.sender.in_(bindparam("senders", expanding=True)),
        Mail.read_at.between(bindparam("since"), bindparam("until")),
        Mail.id.not_in(_IDS),
    )
    .group_by(Mail.sender, Mail.proof, Mail.status)
)
# As one statement it sees a message on one side of identification or the other.
_UNREFEREED = select(
    select(Mail.id)
    .where(Mail.status == MailStatus.NEW, Mail.received_at <= bindparam("by"))
    .exists()
    | select(Mail.id)
    .where(
        Mail.game_id == bindparam("game"),
        Mail.status == MailStatus.QUEUED,
        Mail.received_at <= bindparam("by"),
    )
    .exists()
)
_THROTTLED = Mail.status == MailStatus.THROTTLED
_RESTING = (
    select(Mail.sender, func.min(Mail.read_at), func.count())
    .where(_THROTTLED)
    .group_by(Mail.sender)
)
_REST = timedelta(minutes=10)  # for each 20 messages, since all are read again when they wake


def set_status(mail: Mail, verdict: Verdict) -> None:
    """The one place where a message's status is decided."""
    mail.status, mail.why = verdict


def wake_throttled(session: Session, now: datetime) -> bool:
    """Have throttled mail read again: all of a sender's at once, so that it keeps its order."""
    resting = session.connection().execute(_RESTING).all()
    rested = [who for who, at, size in resting if at and now - at >= _REST * (1 + size // 20)]
    for sender in rested[:50]:
        for mail in session.scalars(select(Mail).where(_THROTTLED, Mail.sender == sender)):
            mail.read_at = mail.fingerprint = None
            set_status(mail, Verdict(MailStatus.NEW, mail.why))
    return bool(rested)


def bring_forward(session: Session, now: datetime) -> None:
    """Free the mail that a clock which ran ahead has throttled."""
    session.execute(update(Mail).where(_THROTTLED, Mail.read_at > now).values(read_at=now))


def waiting(
    session: Session, status: MailStatus, most: int, besides: Collection[int] = ()
) -> list[Waiting]:
    """The oldest, leaving out those for the games `besides`."""
    query = _WAITING.where(Mail.game_id.not_in(besides)) if besides else _WAITING
    rows = session.connection().execute(query, {"status": status, "most": most})
    return [Waiting(*row) for row in rows]


def queued_suspects(session: Session) -> dict[int, int]:
    """The game of each. Processes take the oldest mail, so a long backlog need not be searched."""
    oldest = waiting(session, MailStatus.QUEUED, _MOST_IN_HAND)
    return {mail.id: mail.game_id or 0 for mail in oldest if mail.suspect}


def with_bytes(session: Session, ids: Collection[int]) -> list[Mail]:
    return list(session.scalars(_WITH_BYTES, {"ids": list(ids)}))


def heads(session: Session, ids: Collection[int]) -> dict[int, tuple[Mail, bool]]:
    """Those that are first in their games' queues, each with whether more mail is behind it."""
    return {mail.id: (mail, more) for mail, more in session.execute(_HEADS, {"ids": list(ids)})}


def unrefereed(session: Session, game_id: int, by: datetime) -> bool:
    """Whether mail that came by then could still be for this game."""
    return bool(session.connection().scalar(_UNREFEREED, {"game": game_id, "by": by}))


def copies(
    session: Session, fingerprints: Collection[str], *, besides: Collection[int]
) -> defaultdict[str, set[str]]:
    """What became of the other messages that have each fingerprint."""
    found = defaultdict(set)
    values = {"fingerprints": list(fingerprints), "ids": list(besides)}
    for fingerprint, status in session.execute(_COPIES, values):
        found[fingerprint or ""].add(status)
    return found


def recent(
    session: Session,
    senders: Collection[str],
    since: datetime,
    until: datetime,
    *,
    besides: Collection[int],
) -> defaultdict[tuple[str, bool], Tally]:
    """The other mail that was read in that time, by sender and by whether it was proven."""
    found: defaultdict[tuple[str, bool], Tally] = defaultdict(Tally)
    values = {"senders": list(senders), "since": since, "until": until, "ids": list(besides)}
    for sender, proof, status, number in session.execute(_RECENT, values):
        read, throttled = found[sender, bool(proof)]
        waits = status == MailStatus.THROTTLED
        found[sender, bool(proof)] = Tally(read + number * (not waits), throttled + number * waits)
    return found


def held_under(session: Session, codes: Collection[str]) -> list[Mail]:
    query = select(Mail).where(Mail.code.in_(codes), Mail.status == MailStatus.HELD)
    return list(session.scalars(query.order_by(*_IN_ORDER)))


def count(session: Session, *conditions: ColumnElement[bool]) -> int:
    return count_rows(session, Mail, *conditions)


def count_today(session: Session, now: datetime, *conditions: ColumnElement[bool]) -> int:
    """Of those read in the last 24 hours."""
    return count(session, Mail.read_at > now - timedelta(days=1), *conditions)


def mark_suspect(session: Session, ids: Collection[int], status: MailStatus) -> None:
    session.execute(
        update(Mail).where(Mail.id.in_(ids), Mail.status == status).values(suspect=True)
    )


def uncount(session: Session, mail_id: int) -> None:
    session.connection().execute(_UNCOUNT, {"mail": mail_id})


def add(session: Session, rows: Sequence[Mapping[str, Any]]) -> None:
    if rows:
        session.connection().execute(_ADD, rows)


def is_queued_for(session: Session, game_id: int) -> bool:
    return bool(count(session, Mail.game_id == game_id, Mail.status == MailStatus.QUEUED))
