from contextlib import closing

import pytest
from sqlalchemy import insert, select

from gamemaster.store import schema
from gamemaster.store.database import Database
from gamemaster.store.session import append
from gamemaster.store.tables import Fact

ADD = insert(Fact.metadata.tables["facts"])
NAMES = select(Fact.name).order_by(Fact.name)


@pytest.fixture
def database(url):
    with closing(Database(url)) as opened:
        schema.prepare(opened)
        yield opened


def add(session, name):
    append(session, ADD, {"name": name, "value": ""})


def stored(database):
    with database.reading() as session:
        return list(session.scalars(NAMES))


def test_an_appended_row_is_seen_by_the_next_query_and_committed_once(database):
    with database.transaction() as session:
        add(session, "a")
        assert list(session.scalars(NAMES)) == ["a"]
        add(session, "b")
    assert stored(database) == ["a", "b"]


def test_a_savepoint_undoes_its_own_rows_alone(database):
    with database.transaction() as session:
        add(session, "before")
        with pytest.raises(KeyError), session.begin_nested():
            add(session, "undone")
            raise KeyError
        with session.begin_nested():
            add(session, "inside")
    assert stored(database) == ["before", "inside"]


def test_a_failed_transaction_writes_none(database):
    with pytest.raises(KeyError), database.transaction() as session:
        add(session, "a")
        raise KeyError
    assert stored(database) == []
