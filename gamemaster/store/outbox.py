"""Queries about the letters that we wrote. The busiest are built once."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import IntEnum
from itertools import groupby
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, case, func, insert, or_, select, update
from sqlalchemy.orm import Session

from gamemaster.store import pictures
from gamemaster.store.club import browsers
from gamemaster.store.session import append, count_rows
from gamemaster.store.tables import LetterRow, LetterStatus, PictureRow


class Priority(IntEnum):
    """Which reader is served first. Each reader's own letters always go in order."""

    ALERT = -1
    RECEIPT = 0
    PROMPT = 1
    NEWS = 2


class Queued(NamedTuple):
    """A letter that is ready to go."""

    id: int
    key: str
    address: str
    raw: bytes
    written_at: datetime
    opens: int | None
    attempts: int
    sent_at: datetime | None  # when it last left, if a host has queued it again


class Departure(NamedTuple):
    """A letter that the server took."""

    key: str  # not its id, which a restored database may give to another letter
    status: LetterStatus
    at: datetime


_SHORTEST_WAIT, _LONGEST_WAIT = timedelta(hours=1), timedelta(hours=6)  # of a postponed letter

_OUTBOX = LetterRow.metadata.tables["outbox"]
_QUEUED = LetterRow.status == LetterStatus.QUEUED
_POSTPONED = LetterRow.status == LetterStatus.POSTPONED
_READY = or_(LetterRow.not_before.is_(None), LetterRow.not_before <= bindparam("now"))
_FOREMOST = (
    select(LetterRow.address, LetterRow.id)
    .where(_QUEUED, _READY)
    .order_by(LetterRow.priority, LetterRow.id)
    .limit(bindparam("most"))
)
_FOREMOST_PROMPTS = _FOREMOST.where(LetterRow.opens.is_not(None))
_THEIRS = (
    select(LetterRow.address, LetterRow.id, LetterRow.not_before)
    .where(LetterRow.address.in_(bindparam("addresses", expanding=True)), _QUEUED)
    .where(LetterRow.id <= bindparam("last"))
    .order_by(LetterRow.address, LetterRow.id)
)
# Press has a thread of its own, so a prompt may pass it rather than spend the reserve on it.
_THEIRS_BUT_PRESS = _THEIRS.where(LetterRow.press.is_(None))
_WHOLE = (
    select(LetterRow.picture, PictureRow.png, *(getattr(LetterRow, x) for x in Queued._fields))
    .outerjoin_from(LetterRow, PictureRow, pictures.IN_LETTER)
    .where(LetterRow.id.in_(bindparam("ids", expanding=True)), LetterRow.raw.is_not(None))
)
_INSERT = insert(_OUTBOX).values(status=LetterStatus.QUEUED).inline()
_KEYED = select(LetterRow).where(LetterRow.key.in_(bindparam("keys", expanding=True)))
_UPDATE = update(_OUTBOX).where(_OUTBOX.c.id == bindparam("letter"))
_DEPART = (
    update(_OUTBOX)
    # One that the host has queued again since still shows when it last left.
    .where(
        _OUTBOX.c.key == bindparam("letter"), _OUTBOX.c.sent_at.is_distinct_from(bindparam("at"))
    )
    # Its bounce may have been read before its departure is entered.
    .values(status=case((_POSTPONED, LetterStatus.POSTPONED), else_=bindparam("outcome")))
    .values(sent_at=bindparam("at"))
)
_DUE_AGAIN = select(LetterRow.address).where(_POSTPONED, _READY).distinct().limit(50)
_FAILED, _LATE = LetterRow.status == LetterStatus.FAILED, LetterRow.status == LetterStatus.LATE
_UNREPORTED = select(LetterRow).where(_FAILED, ~LetterRow.reported).limit(50)
_TOLD_LATE = select(LetterRow.game_id).where(_LATE).distinct().limit(50)
_OPENING = select(LetterRow.status).where(
    LetterRow.game_id == bindparam("game"), LetterRow.opens == bindparam("notice")
)


def add(session: Session, **letter: Any) -> None:
    """Queue a letter."""
    append(session, _INSERT, letter)


def next_letters(session: Session, now: datetime, most: int, *, prompts_only: bool) -> list[Queued]:
    """The most urgent letters, each after any that its reader should get first."""
    query, theirs = (_FOREMOST_PROMPTS, _THEIRS_BUT_PRESS) if prompts_only else (_FOREMOST, _THEIRS)
    while foremost := session.execute(query, {"now": now, "most": most}).all():
        last: dict[str, int] = {}
        for address, letter_id in foremost:
            last[address] = max(letter_id, last.get(address, 0))
        ids: list[int] = []
        rows = session.execute(theirs, {"addresses": list(last), "last": max(last.values())})
        queues = {address: list(run) for address, run in groupby(rows, lambda row: row.address)}
        for address in filter(queues.__contains__, last):
            if (wait := queues[address][0].not_before) and wait > now:
                defer(session, address, wait)
            else:
                ids += [row.id for row in queues[address] if row.id <= last[address]]
        if ids := ids[:most]:
            whole = {row.id: _with_picture(*row) for row in session.execute(_WHOLE, {"ids": ids})}
            return [whole[letter_id] for letter_id in ids if letter_id in whole]
    return []


def _with_picture(digest: str | None, png: bytes | None, *fields: Any) -> Queued:
    letter = Queued(*fields)
    return letter._replace(raw=pictures.put_in(letter.raw, digest, png))


def defer(session: Session, address: str, until: datetime) -> None:
    """Hold back all of a reader's letters, so that none overtakes another."""
    session.execute(
        update(LetterRow).where(LetterRow.address == address, _QUEUED).values(not_before=until)
    )


def postpone(session: Session, letter: Queued | LetterRow, why: str, now: datetime) -> None:
    """Send it again later. The older it is, the longer it waits."""
    until = now + min(max(now - letter.written_at, _SHORTEST_WAIT), _LONGEST_WAIT)
    waiting = update(LetterRow).where(LetterRow.id == letter.id)
    session.execute(waiting.values(status=LetterStatus.POSTPONED, why=why, not_before=until))


def queue_postponed(session: Session, now: datetime | None = None) -> bool:
    """All of them; or, so as to keep their order, all of each reader who has one due by `now`."""
    query = update(LetterRow).where(_POSTPONED).values(status=LetterStatus.QUEUED, not_before=None)
    if now:
        if not (readers := session.connection().scalars(_DUE_AGAIN, {"now": now}).all()):
            return False
        query = query.where(LetterRow.address.in_(readers))
    session.execute(query)
    return True


def record(session: Session, letter_id: int, **status: Any) -> None:
    session.connection().execute(_UPDATE, {"letter": letter_id, **status})


def record_departures(session: Session, departures: Sequence[Departure]) -> None:
    if departures:
        rows = [{"letter": key, "outcome": status, "at": at} for key, status, at in departures]
        session.connection().execute(_DEPART, rows)


def keyed(session: Session, key_lists: Sequence[Sequence[str]]) -> list[LetterRow | None]:
    """For each list, the letter of the first key that is ours."""
    every = [key for keys in key_lists for key in keys]
    letters = {letter.key: letter for letter in session.scalars(_KEYED, {"keys": every})}
    return [next(filter(None, map(letters.get, keys)), None) for keys in key_lists]


def last_to(session: Session, person_id: int, game_id: int, notice: int) -> LetterRow | None:
    """The latest letter of that step, which a reply that has lost its key is taken to answer."""
    theirs = LetterRow.person_id == person_id, LetterRow.game_id == game_id
    query = select(LetterRow).where(*theirs, LetterRow.notice == notice, LetterRow.press.is_(None))
    return session.scalars(query.order_by(LetterRow.id.desc()).limit(1)).first()


def unreported_failures(session: Session) -> list[LetterRow]:
    return list(session.scalars(_UNREPORTED))


def games_told_late(session: Session) -> list[int]:
    return [game_id for game_id in session.connection().scalars(_TOLD_LATE) if game_id]


def late_letters(session: Session, game_id: int) -> list[LetterRow]:
    """The last to leave comes first."""
    late = select(LetterRow).where(LetterRow.game_id == game_id, _LATE)
    return list(session.scalars(late.order_by(LetterRow.sent_at.desc())))


def bring_forward(session: Session, now: datetime) -> None:
    """Free the letters that a clock which ran ahead has deferred."""
    deferred = update(LetterRow).where(_QUEUED | _POSTPONED, LetterRow.not_before > now)
    session.execute(deferred.values(not_before=None))


def opening_statuses(session: Session, game_id: int, notice: int) -> set[str]:
    """Where the letters stand that announced that notice's prompts."""
    return set(session.connection().scalars(_OPENING, {"game": game_id, "notice": notice}))


def void_keys(
    session: Session, person_id: int, game_id: int | None = None, before: datetime | None = None
) -> None:
    """Whoever could use a key could have signed in too, so the person's browsers are signed out."""
    browsers.sign_out(session, person_id)
    query = update(LetterRow).where(LetterRow.person_id == person_id).values(void=True)
    query = query if before is None else query.where(LetterRow.written_at < before)
    session.execute(query if game_id is None else query.where(LetterRow.game_id == game_id))


def count(session: Session, *conditions: ColumnElement[bool]) -> int:
    return count_rows(session, LetterRow, *conditions)


def latest(session: Session) -> int | None:
    return session.scalar(select(func.max(LetterRow.id)))
