"""Making and upgrading the tables."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime
from random import Random

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect, text
from sqlalchemy.exc import DBAPIError, IntegrityError

from gamemaster.store import facts, schema
from gamemaster.store.database import Database, StoreError, is_transient
from gamemaster.store.tables import Address, Fact, Mail, Person

LATEST = schema.known_revisions()[-1]
NEXT_MIGRATION = f"""
import sqlalchemy as sa
from alembic import op

revision, down_revision = "9000", "{LATEST}"

def upgrade():
    with op.batch_alter_table("people") as people:
        people.add_column(sa.Column("nickname", sa.Text))
        people.alter_column("name", nullable=True)
"""


@pytest.fixture
def database(url):
    with closing(Database(url)) as database:
        schema.prepare(database)
        with database.transaction() as session:
            ann = Person(name="Ann", address="ann@example.org")
            session.add(Address(address=ann.address, person=ann))
        yield database


def next_release(tmp_path, more=""):
    folder = shutil.copytree(schema.MIGRATIONS, tmp_path / "migrations")
    (folder / "versions/9000_nicknames.py").write_text(NEXT_MIGRATION + more)
    return folder


def contents(database):
    with database.engine.connect() as connection:
        tables = inspect(connection).get_table_names()
        return {t: connection.execute(text(f"SELECT * FROM {t}")).mappings().all() for t in tables}


def test_models_and_migrations_agree(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Fact.metadata) == []


def test_an_upgrade_keeps_the_rows_and_backs_up_a_file_first(database, tmp_path):
    before = contents(database)
    schema.prepare(database, next_release(tmp_path))
    assert contents(database)["people"] == [{**before["people"][0], "nickname": None}]
    with pytest.raises(IntegrityError), database.transaction() as session:
        session.add(Address(address="nobody@example.org", person_id=99))
    if database.file:
        backup = tmp_path / f"gamemaster.db.format-{LATEST}.bak"
        assert backup.stat().st_mode & 0o077 == 0
        with closing(Database(f"sqlite:///{backup}")) as old:
            assert contents(old) == before


def test_an_upgrade_that_fails_changes_nothing(database, tmp_path):
    before = contents(database)
    with pytest.raises((StoreError, IntegrityError)):
        schema.prepare(database, next_release(tmp_path, '    op.execute("DELETE FROM people")\n'))
    assert contents(database) == before


def test_a_newer_database_is_refused_untouched(database, tmp_path):
    schema.prepare(database, next_release(tmp_path))
    before = contents(database)
    with pytest.raises(StoreError, match="format 9000, from a newer release"):
        schema.prepare(database)
    assert contents(database) == before


def test_another_programs_database_is_refused_untouched(url):
    with closing(Database(url)) as database:
        with database.engine.begin() as connection:
            connection.execute(text("CREATE TABLE recipes (name TEXT)"))
        with pytest.raises(StoreError, match="not gamemaster's"):
            schema.prepare(database)
        assert contents(database) == {"recipes": []}


def test_many_may_open_an_empty_database_and_set_a_new_fact_at_once(url):
    def begin(number):
        with closing(Database(url)) as database:
            schema.prepare(database)
            with database.transaction() as session:
                facts.put(session, "a_b new", str(number))
                facts.put(session, "axb other", "")
                return facts.beginning_with(session, "a_b ")

    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(begin, range(6))) == [{"new": str(n)} for n in range(6)]


def test_a_value_too_large_to_index_is_no_outage(postgres_url):
    """Were it taken for one, its message would be tried for ever, ahead of all others."""
    sender = "".join(map(chr, Random(1).sample(range(0x20000, 0x2A000), 900)))
    with closing(Database(postgres_url)) as database:
        schema.prepare(database)
        with pytest.raises(DBAPIError, match="index row") as caught, database.transaction() as s:
            s.add(Mail(status="new", received_at=datetime.now(UTC), sender=sender))
    assert not is_transient(caught.value)
