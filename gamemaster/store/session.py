"""A session that can also append rows in bulk, for the tables that grow with every order."""

from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Insert, event, func, select
from sqlalchemy.orm import Session

from gamemaster.store.columns import Row


class BulkSession(Session):
    """Appended rows are written when new objects would be: before a query or a commit."""

    def flush(self, objects: Sequence[Any] | None = None) -> None:
        super().flush()
        for statement, rows in self.info.pop("appended", {}).items():
            self.connection().execute(statement, rows)


def count_rows(session: Session, table: type[Row], *conditions: ColumnElement[bool]) -> int:
    return session.scalar(select(func.count()).select_from(table).where(*conditions)) or 0


def append(session: Session, statement: Insert, row: Mapping[str, Any]) -> None:
    """A cheaper `Session.add`, for a row that is not needed as an object."""
    assert isinstance(session, BulkSession)
    session.info.setdefault("appended", {}).setdefault(statement, []).append(row)


@event.listens_for(BulkSession, "before_commit")
def _write_appended(session: Session) -> None:
    session.flush()


@event.listens_for(BulkSession, "after_soft_rollback")
def _drop_appended(session: Session, _: object) -> None:
    """A savepoint begins with a flush, so all that waits was appended after it."""
    session.info.pop("appended", None)
