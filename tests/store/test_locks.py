"""On PostgreSQL, a process that freezes loses its locks, and finds out before it does harm."""

from contextlib import closing

import pytest
from sqlalchemy import text
from sqlalchemy.exc import DBAPIError

from gamemaster.store import database, facts, schema
from gamemaster.store.database import Database, is_transient
from tests.support.installation import eventually


@pytest.fixture
def other(postgres_url):
    with closing(Database(postgres_url)) as opened:
        schema.prepare(opened)
        opened.engine.connect().close()  # with the usual patience
        yield opened


@pytest.fixture
def frozen(postgres_url, other, monkeypatch):
    monkeypatch.setattr(database, "FROZEN_SECONDS", 0.5)
    with closing(Database(postgres_url)) as opened:
        yield opened


def is_free(database, job):
    with database.exclusive(job, however_long=True) as ours:
        return ours


def test_a_job_passes_to_another_process(frozen, other):
    with pytest.raises(DBAPIError) as thawed, frozen.exclusive("sending") as ours:
        assert ours
        eventually(lambda: is_free(other, "sending"), "the lock to lapse")
        frozen.confirm("sending")
    assert is_transient(thawed.value)
    assert is_free(frozen, "sending")


def test_a_transaction_is_undone_and_its_rows_are_freed(frozen, other):
    with pytest.raises(DBAPIError) as thawed, frozen.transaction() as session:
        facts.put(session, "whose", "frozen")
        with other.transaction() as waiting:
            waiting.execute(text("SET LOCAL lock_timeout = '60s'"))
            facts.put(waiting, "whose", "other")
    assert is_transient(thawed.value)
    with other.reading() as session:
        assert facts.beginning_with(session, "whose") == {"": "other"}


def test_a_connection_at_rest_in_the_pool_is_not_given_up_on(frozen):
    with frozen.exclusive("sending"):
        pass
    with frozen.engine.connect() as connection:
        connection = connection.execution_options(isolation_level="AUTOCOMMIT")
        assert connection.scalar(text("SHOW idle_session_timeout")) == "0"
