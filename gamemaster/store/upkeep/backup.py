"""Whole copies of a database, taken while it is in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import func, select

from gamemaster.store.database import Database, StoreError
from gamemaster.store.tables import GameRow, LetterRow, Mail

_ROWS_AT_ONCE = 200
_TABLES = GameRow.metadata.sorted_tables
_IN_USE = (GameRow, Mail, LetterRow)  # a database with a row in any of these


def snapshot(source: Path, target: Path) -> None:
    """Copy a SQLite file as it stood at one moment. The target appears whole or not at all."""
    partial = target.with_name(f"{target.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    try:
        with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(partial)) as new:
            old.backup(new)
        partial.replace(target)
    except sqlite3.Error as error:
        raise StoreError(f"cannot copy {source} to {target}: {error}") from error
    finally:
        partial.unlink(missing_ok=True)


def copy_rows(source: Database, target: Database, *, overwrite: bool = False) -> None:
    """Copy everything between two databases of the same format, in one transaction each."""
    steady = {} if source.file else {"isolation_level": "REPEATABLE READ"}
    with source.engine.connect().execution_options(**steady) as old, target.engine.begin() as new:
        if not overwrite and any(new.scalar(select(each.id).limit(1)) for each in _IN_USE):
            raise StoreError(
                "the target already holds games or mail, and is untouched; "
                "`restore --force` would replace them"
            )
        for table in reversed(_TABLES):
            new.execute(table.delete())
        for table in _TABLES:
            rows = old.execute(table.select(), execution_options={"yield_per": _ROWS_AT_ONCE})
            for some in rows.mappings().partitions():
                new.execute(table.insert(), [dict(row) for row in some])
            if not target.file and "id" in table.c:
                counter = func.pg_get_serial_sequence(table.name, "id")
                following = func.coalesce(func.max(table.c.id), 0) + 1
                new.execute(select(func.setval(counter, following, False)))
