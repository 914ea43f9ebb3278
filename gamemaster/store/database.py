"""The database: its connections, transactions and locks."""

import errno
import fcntl
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, func, make_url, select
from sqlalchemy.exc import DBAPIError, InterfaceError, InternalError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from sqlalchemy.orm import Session

from gamemaster.store.session import BulkSession

# SQLite has no queue for its lock, so a command may lose to a busy daemon often.
BUSY_SECONDS = 20.0
# PostgreSQL takes back the locks of a process that has been silent for so long.
FROZEN_SECONDS = 600.0
_CONNECT_SECONDS = 3
_PRAGMAS = (
    "foreign_keys=ON",
    "synchronous=FULL",
    "secure_delete=FAST",
    "journal_size_limit=8000000",
)
_SHORTAGES = frozenset(
    getattr(errno, name) for name in "ENOSPC EDQUOT EFBIG EIO EROFS EMFILE ENFILE ENOMEM".split()
)
_OVER_A_LIMIT = "54"  # PostgreSQL's class of errors for a value that is too large


class StoreError(Exception):
    """The database cannot be used, in one line for the host."""


def is_transient(error: BaseException) -> bool:
    """Whether this is a fault of the disk, a lock or a connection, which a retry may cure."""
    if isinstance(error, OSError):
        return error.errno in _SHORTAGES
    if isinstance(error, OperationalError):
        return not (getattr(error.orig, "sqlstate", None) or "").startswith(_OVER_A_LIMIT)
    return isinstance(error, InterfaceError | InternalError | PoolTimeout)


def describe(error: BaseException) -> str:
    """A database fault in one line, without the statement or its values."""
    cause = error.orig if isinstance(error, DBAPIError) else error
    return (str(cause).strip().splitlines() or [type(cause).__name__])[0]


class Database:
    """SQLite or PostgreSQL. Opening one changes nothing; see `schema.prepare`."""

    def __init__(self, url: str) -> None:
        parsed = make_url(url)
        self.file = Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None
        self.engine = _sqlite(url) if self.file else _postgresql(parsed)
        self._holders: dict[str, Connection] = {}  # of advisory locks, by job

    @contextmanager
    def transaction(self) -> Iterator[Session]:
        """All of it happens, or none of it."""
        with BulkSession(self.engine, expire_on_commit=False) as session, session.begin():
            yield session

    @contextmanager
    def reading(self) -> Iterator[Session]:
        """For looking only. It neither waits for a writer nor keeps one waiting."""
        with BulkSession(self.engine.execution_options(only_reads=True)) as session:
            yield session

    @contextmanager
    def exclusive(self, job: str, *, however_long: bool = False) -> Iterator[bool]:
        """Whether this process alone now does the job. The lock dies with the process.

        On PostgreSQL it also lapses if it is not confirmed in time, unless `however_long`.
        """
        lock = self._file_lock(job) if self.file else self._advisory_lock(job, not however_long)
        with lock as taken:
            yield taken

    def confirm(self, job: str) -> None:
        """Raise if the job's lock has gone with its connection: another process may have it."""
        if holder := self._holders.get(job):
            holder.exec_driver_sql("SELECT 1")

    def close(self) -> None:
        self.engine.dispose()

    @contextmanager
    def _file_lock(self, job: str) -> Iterator[bool]:
        with Path(f"{self.file}-{job}.lock").open("a") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
                taken = True
            except BlockingIOError:
                taken = False
            yield taken

    @contextmanager
    def _advisory_lock(self, job: str, lapses: bool) -> Iterator[bool]:
        key = zlib.crc32(f"gamemaster {job}".encode())
        with self.engine.connect().execution_options(isolation_level="AUTOCOMMIT") as connection:
            if not connection.scalar(select(func.pg_try_advisory_lock(key))):
                yield False
                return
            lapses = lapses and (connection.dialect.server_version_info or ()) >= (14,)
            self._holders[job] = connection
            try:
                if lapses:
                    connection.exec_driver_sql(_give_up_on("idle_session_timeout"))
                yield True
            finally:
                del self._holders[job]
                if not connection.invalidated:
                    connection.scalar(select(func.pg_advisory_unlock(key)))
                    if lapses:
                        connection.exec_driver_sql("RESET idle_session_timeout")


def _give_up_on(setting: str) -> str:
    return f"SET {setting} = {round(FROZEN_SECONDS * 1000)}"


def _postgresql(url: URL) -> Engine:
    # Without the last, a lost route holds a statement up for a quarter of an hour.
    patience = {
        "connect_timeout": _CONNECT_SECONDS,
        "keepalives_idle": 30,
        "tcp_user_timeout": 60_000,
    }
    try:
        engine = create_engine(
            url.set(drivername="postgresql+psycopg"), hide_parameters=True, connect_args=patience
        )
    except ImportError as error:
        raise StoreError('PostgreSQL needs the extra "postgres" to be installed') from error

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.execute(_give_up_on("idle_in_transaction_session_timeout"))
        connection.commit()

    return engine


def _sqlite(url: str) -> Engine:
    engine = create_engine(url, hide_parameters=True, connect_args={"timeout": BUSY_SECONDS})

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: Any) -> None:
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # SQLite ignores FOR UPDATE, so every transaction takes the write lock at once.
        only_reads = connection.get_execution_options().get("only_reads")
        connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")

    return engine
