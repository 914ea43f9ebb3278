"""Queries about the letters that we wrote. The busiest are built once."""

from collections.abc import Collection, Sequence
from datetime import datetime
from enum import IntEnum
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, bindparam, func, insert, or_, select, update
from sqlalchemy.orm import Session

from gamemaster.store.session import append
from gamemaster.store.tables import LetterRow, Posted


class Priority(IntEnum):
    """Which reader is served first. Each reader's own letters always go in order."""

    RECEIPT = 0
    PROMPT = 1
    NEWS = 2


class Queued(NamedTuple):
    """A letter that is ready to go."""

    id: int
    address: str
    raw: bytes
    written_at: datetime
    opens: int | None
    attempts: int
    not_before: datetime | None


_OUTBOX = LetterRow.metadata.tables["outbox"]
_QUEUED = LetterRow.status == Posted.QUEUED
_READY = or_(LetterRow.not_before.is_(None), LetterRow.not_before <= bindparam("now"))
_FOREMOST = (
    select(LetterRow.address, LetterRow.id)
    .where(_QUEUED, _READY)
    .order_by(LetterRow.priority, LetterRow.id)
    .limit(bindparam("most"))
)
_FOREMOST_PROMPTS = _FOREMOST.where(LetterRow.opens.is_not(None))
_UP_TO = (
    select(*(getattr(LetterRow, field) for field in Queued._fields))
    .where(LetterRow.address == bindparam("address"), _QUEUED, LetterRow.id <= bindparam("last"))
    .order_by(LetterRow.id)
    .limit(bindparam("most"))
)
_INSERT = insert(_OUTBOX).values(status=Posted.QUEUED).inline()
_KEYED = select(LetterRow).where(LetterRow.key.in_(bindparam("keys", expanding=True)))
_UPDATE = update(_OUTBOX).where(_OUTBOX.c.id == bindparam("letter"))
_OPENING = select(LetterRow.status).where(
    LetterRow.game_id == bindparam("game"), LetterRow.opens == bindparam("notice")
)


def add(session: Session, **letter: Any) -> None:
    """Queue a letter."""
    append(session, _INSERT, letter)


def next_letters(session: Session, now: datetime, most: int, *, prompts_only: bool) -> list[Queued]:
    """The most urgent letters, each after any that its reader should get first."""
    query = _FOREMOST_PROMPTS if prompts_only else _FOREMOST
    last: dict[str, int] = {}
    while not last and (foremost := session.execute(query, {"now": now, "most": most}).all()):
        for address, letter_id in foremost:
            last[address] = max(letter_id, last.get(address, 0))
        letters: list[Queued] = []
        for address in list(last):
            values = {"address": address, "last": last[address], "most": most}
            theirs = [Queued(*row) for row in session.connection().execute(_UP_TO, values)]
            if theirs and theirs[0].not_before and theirs[0].not_before > now:
                defer(session, address, theirs[0].not_before)
                del last[address]
            else:
                letters += theirs
        if letters:
            return letters[:most]
    return []


def defer(session: Session, address: str, until: datetime) -> None:
    """Hold back all of a reader's letters, so that none overtakes another."""
    session.execute(
        update(LetterRow).where(LetterRow.address == address, _QUEUED).values(not_before=until)
    )


def record(session: Session, letter_id: int, **status: Any) -> None:
    session.connection().execute(_UPDATE, {"letter": letter_id, **status})


def by_key(session: Session, keys: Collection[str]) -> dict[str, LetterRow]:
    return {letter.key: letter for letter in session.scalars(_KEYED, {"keys": list(keys)})}


def keyed(session: Session, keys: Sequence[str]) -> LetterRow | None:
    """The letter of the first key that is ours."""
    letters = by_key(session, keys)
    return next((letters[key] for key in keys if key in letters), None)


def opening_statuses(session: Session, game_id: int, notice: int) -> set[str]:
    """Where the letters stand that announced that notice's prompts."""
    return set(session.scalars(_OPENING, {"game": game_id, "notice": notice}))


def void_keys(session: Session, person_id: int, game_id: int | None = None) -> None:
    query = update(LetterRow).where(LetterRow.person_id == person_id).values(void=True)
    session.execute(query if game_id is None else query.where(LetterRow.game_id == game_id))


def unreported_failures(session: Session, most: int) -> list[LetterRow]:
    query = select(LetterRow).where(LetterRow.status == Posted.FAILED, ~LetterRow.reported)
    return list(session.scalars(query.limit(most)))


def count(session: Session, *conditions: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count()).select_from(LetterRow).where(*conditions)) or 0


def latest(session: Session) -> int | None:
    return session.scalar(select(func.max(LetterRow.id)))
