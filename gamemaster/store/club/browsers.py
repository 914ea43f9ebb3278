"""Queries of the live table: who is signed in, what they sent, and what its pages read."""

import hashlib
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from datetime import datetime

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from gamemaster.store import facts
from gamemaster.store.database import Database
from gamemaster.store.session import count_rows
from gamemaster.store.tables import (
    Browser,
    GameRow,
    LetterRow,
    Mail,
    MailStatus,
    ResultRow,
    Stage,
)

_STEADY = {"isolation_level": "REPEATABLE READ", "postgresql_readonly": True}
_LISTED = GameRow.customs["unlisted"].as_boolean().is_not(True)
_UNREAD = Mail.status.in_([MailStatus.NEW, MailStatus.QUEUED, MailStatus.THROTTLED])


@contextmanager
def snapshot(database: Database) -> Iterator[Session]:
    """The database at one moment. Whatever a reader changes in its rows is never written."""
    with database.reading() as session:
        session.autoflush = False
        if not database.file:
            session.connection(execution_options=_STEADY)
        yield session


def digest_of(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def holding(
    session: Session, token: str, now: datetime, *, signed_in: bool, lock: bool = False
) -> Browser | None:
    """The cookie's browser, or the link's. A restore ends all, since it may undo a sign-out."""
    query = select(Browser).where(
        Browser.digest == digest_of(token), Browser.signed_in == signed_in, Browser.expires > now
    )
    if restored := facts.moment(session, facts.RESTORED):
        query = query.where(Browser.asked_at > restored)
    return session.scalars(query.with_for_update(of=Browser) if lock else query).first()


def sign_out(session: Session, *person_ids: int) -> None:
    """End these people's links too. The rows stay, since the limits on links count them."""
    theirs = update(Browser).where(Browser.person_id.in_(person_ids))
    session.execute(theirs.values(expires=Browser.asked_at))


def links_since(session: Session, moment: datetime, person_id: int | None = None) -> int:
    theirs = [Browser.person_id == person_id] if person_id else []
    return count_rows(session, Browser, Browser.asked_at > moment, *theirs)


def drop_expired(session: Session, before: datetime) -> None:
    session.execute(delete(Browser).where(Browser.expires < before))


def last_orders(session: Session, person_id: int, subject: str) -> Mail | None:
    """The latest mail that this person sent from a browser under this subject."""
    theirs = Mail.person_id == person_id, Mail.receipt.is_not(None), Mail.subject == subject
    return session.scalars(select(Mail).where(*theirs).order_by(Mail.id.desc()).limit(1)).first()


def has_sent(session: Session, person_id: int, message_id: str) -> bool:
    query = select(Mail.id).where(Mail.person_id == person_id, Mail.message_id == message_id)
    return session.scalar(query.limit(1)) is not None


def unread(session: Session, person_id: int) -> int:
    """How many of the mails that this person sent from a browser still wait."""
    theirs = Mail.person_id == person_id, Mail.receipt.is_not(None)
    return count_rows(session, Mail, _UNREAD, *theirs)


def letter_asking(session: Session, person_id: int, game_id: int, at: str) -> LetterRow | None:
    """The letter that asked this person, at that time, what a mail meant."""
    theirs = LetterRow.person_id == person_id, LetterRow.game_id == game_id
    query = select(LetterRow).where(*theirs, LetterRow.asked["at"].as_string() == at)
    return session.scalars(query.order_by(LetterRow.id.desc()).limit(1)).first()


def listed_games(session: Session, *, finished: bool, skip: int, most: int) -> list[GameRow]:
    """The newest first, and none that is unlisted."""
    query = select(GameRow).where(_LISTED, (GameRow.stage == Stage.FINISHED) == finished)
    return list(session.scalars(query.order_by(GameRow.id.desc()).offset(skip).limit(most)))


def listed_among(session: Session, names: Collection[str]) -> set[str]:
    return set(session.scalars(select(GameRow.name).where(GameRow.name.in_(names), _LISTED)))


def results_so_far(session: Session) -> int:
    return count_rows(session, ResultRow)
