"""A file beside a SQLite database that lists the letters just sent, until the outbox has them.

SQLite has one writer at a time. If each letter's record waited for the referee's transaction, so
would the next letter, and a crash in that wait would send the first one again.
"""

import os
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from gamemaster.store.database import Database
from gamemaster.store.outbox import Departure, record_departures
from gamemaster.store.tables import LetterStatus


class Journal:
    """Only the process that is sending may change it. Entering a line twice does no harm."""

    def __init__(self, database: Path) -> None:
        self._path = Path(f"{database}-sent")
        self._file: int | None = None

    def add(self, departure: Departure) -> None:
        """It is on the disk when this returns."""
        if self._file is None:
            flags = os.O_WRONLY | os.O_CREAT | os.O_APPEND | os.O_DSYNC
            self._file = os.open(self._path, flags, 0o600)  # it holds keys
        # A line that a full disk cut short lacks its full stop, and must not spoil the next.
        line = f"\n{departure.key} {departure.status} {departure.at.isoformat()} .".encode()
        while line:
            line = line[os.write(self._file, line) :]

    def read(self) -> list[Departure]:
        found = []
        with suppress(FileNotFoundError):
            for line in self._path.read_text(errors="replace").splitlines():
                with suppress(ValueError):
                    key, status, at, _ = line.split()
                    found.append(Departure(key, LetterStatus(status), datetime.fromisoformat(at)))
        return found

    def clear(self) -> None:
        """Once its lines are committed to the outbox."""
        os.truncate(self._path, 0)

    def close(self) -> None:
        if self._file is not None:
            file, self._file = self._file, None
            os.close(file)


def catch_up(database: Database) -> list[Departure]:
    """Enter the journal's lines in the outbox, and return them. Any process may."""
    gone = Journal(database.file).read() if database.file else []
    if gone:
        with database.transaction() as session:
            record_departures(session, gone)
    return gone
