"""Blanking stored mail and letters. The rows stay, since their hashes catch repeats."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, delete, insert, or_, select, update
from sqlalchemy.orm import Session

from gamemaster.store import inbox, pictures
from gamemaster.store.club import browsers
from gamemaster.store.tables import LetterRow, LetterStatus, Mail, MailStatus

_BLANK_MAIL: dict[str, Any] = dict.fromkeys(
    ("raw", "code", "unopened", "asked", "receipt")
) | dict.fromkeys(("sender", "sender_name", "message_id", "subject", "text", "gist"), "")
_BLANK_LETTER: dict[str, Any] = dict.fromkeys(("raw", "caused_by", "asked")) | dict.fromkeys(
    ("subject", "address", "why"), ""
)
_AT_ONCE = 500
_DONE_WITH = Mail.status.in_([MailStatus.DONE, MailStatus.IGNORED])


def blank_old(session: Session, before: datetime, *, held_before: datetime) -> None:
    """The mail and letters that are older than `before`, and done with."""
    finished = _DONE_WITH | (Mail.status == MailStatus.HELD) & (Mail.received_at < held_before)
    _shrink(session, "inbox", finished & (Mail.received_at < before), _BLANK_MAIL)
    gone = LetterRow.status.in_([LetterStatus.SENT, LetterStatus.FAILED])
    _shrink(session, "outbox", gone & (LetterRow.written_at < before), _BLANK_LETTER)


def _shrink(session: Session, name: str, old: ColumnElement[bool], blank: dict[str, Any]) -> None:
    table, connection = Mail.metadata.tables[name], session.connection()
    blanking = update(table).where(old, table.c.raw.is_not(None)).values(blank)
    ids = sorted(connection.scalars(blanking.returning(table.c.id)))
    if connection.dialect.name != "sqlite":
        return
    # SQLite never reuses the room that a shrunken row leaves in its page, so they are written anew.
    for start in range(0, len(ids), _AT_ONCE):
        taking = delete(table).where(table.c.id.in_(ids[start : start + _AT_ONCE])).returning(table)
        connection.execute(insert(table), [row._asdict() for row in connection.execute(taking)])


def blank_all_of(session: Session, addresses: Collection[str], *person_ids: int) -> bool:
    """All mail from these addresses or people, and letters to them. False if there was no mail."""
    mail = or_(Mail.sender.in_(addresses), Mail.person_id.in_(person_ids))
    letters = or_(LetterRow.address.in_(addresses), LetterRow.person_id.in_(person_ids))
    found = session.scalars(select(Mail).where(mail)).all()
    for each in found:
        inbox.set_status(each, inbox.done("forgotten"))
    session.execute(update(Mail).where(mail).values(_BLANK_MAIL))
    unsendable = {"status": LetterStatus.SENT, "void": True}
    session.execute(update(LetterRow).where(letters).values(_BLANK_LETTER | unsendable))
    browsers.sign_out(session, *person_ids)
    return bool(found)


def blank_mentions(session: Session, addresses: Collection[str]) -> None:
    """Alerts and the other players' letters show an address too, and their replies quote them."""
    theirs = update(LetterRow).where(LetterRow.caused_by.in_(addresses))
    session.execute(theirs.values(caused_by=None))
    for table, finished in ((LetterRow, LetterRow.status == LetterStatus.SENT), (Mail, _DONE_WITH)):
        kept = select(table.id, table.raw).where(finished, table.raw.is_not(None))
        rows = session.execute(kept.execution_options(yield_per=200))
        ids = [row[0] for row in rows if _mentions(row[1] or b"", addresses)]
        blank = {"raw": None, "subject": ""} | (
            {"text": "", "receipt": None} if table is Mail else {}
        )
        for row_id in ids:
            session.execute(update(table).where(table.id == row_id).values(blank))
    quoting = or_(*(Mail.text.icontains(address, autoescape=True) for address in addresses))
    session.execute(update(Mail).where(_DONE_WITH, quoting).values(raw=None, text="", receipt=None))
    pictures.drop_unused(session)


def _mentions(raw: bytes, addresses: Collection[str]) -> bool:
    unwrapped = raw.replace(b"=\r\n", b"").replace(b"=\n", b"").lower()
    return any(address.encode() in unwrapped for address in addresses)
