"""The state of the whole installation at a glance."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import func, select
from sqlalchemy.orm import InstrumentedAttribute, Session

from gamemaster.store import facts
from gamemaster.store.tables import (
    UNSENT,
    GameRow,
    LetterRow,
    LetterStatus,
    Mail,
    MailStatus,
    PromptRow,
    Stage,
)

UNDONE = [status for status in MailStatus if status not in (MailStatus.DONE, MailStatus.IGNORED)]


@dataclass(frozen=True, slots=True)
class Overview:
    inbox: dict[str, int]
    outbox: dict[str, int]
    games: dict[str, int]
    scanned: datetime | None
    sending_paused_until: datetime | None


def overview(session: Session) -> Overview:
    def counts(column: InstrumentedAttribute[str], values: Iterable[str]) -> dict[str, int]:
        none = dict.fromkeys(map(str, values), 0)
        query = select(column, func.count()).where(column.in_(none)).group_by(column)
        return none | {row[0]: row[1] for row in session.execute(query)}

    return Overview(
        counts(Mail.status, UNDONE),
        counts(LetterRow.status, UNSENT),
        counts(GameRow.stage, Stage),
        facts.moment(session, facts.SCAN_BEGUN),
        facts.moment(session, facts.SENDING_PAUSED),
    )


def troubles(session: Session) -> dict[str, str]:
    """What needs a person now, by what it is about. Each names its cure."""
    found = facts.beginning_with(session, facts.TROUBLE)
    postponed = select(LetterRow.id, LetterRow.why).where(
        LetterRow.status == LetterStatus.POSTPONED
    )
    if letter := session.execute(postponed.order_by(LetterRow.id.desc()).limit(1)).first():
        found["postponed"] = f"Letters wait to be sent again: {letter.why} {retry_hint(letter.id)}"
    return found


def retry_hint(letter_id: int) -> str:
    return f"Once that is done, `gamemaster outbox retry {letter_id}` tries again at once."


def next_deadlines(session: Session, most: int) -> list[tuple[str, datetime]]:
    """The games whose deadlines come soonest."""
    soonest = func.min(PromptRow.deadline)
    query = (
        select(GameRow.name, soonest)
        .join(PromptRow)
        .where(PromptRow.closed_in.is_(None), PromptRow.public, GameRow.stage == Stage.RUNNING)
        .group_by(GameRow.name)
    )
    return [(row[0], row[1]) for row in session.execute(query.order_by(soonest).limit(most))]


def listed_mail(session: Session, most: int, *, everything: bool) -> list[Mail]:
    query = select(Mail) if everything else select(Mail).where(Mail.status.in_(UNDONE))
    return list(session.scalars(query.order_by(Mail.id.desc()).limit(most)))[::-1]


def listed_letters(session: Session, most: int, *, everything: bool) -> list[LetterRow]:
    query = (
        select(LetterRow) if everything else select(LetterRow).where(LetterRow.status.in_(UNSENT))
    )
    return list(session.scalars(query.order_by(LetterRow.id.desc()).limit(most)))[::-1]
