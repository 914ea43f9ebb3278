"""The journal of sent letters: nothing goes twice for want of it, or is dropped because of it."""

import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from sqlalchemy import select

from gamemaster.referee.admin.inspect import retry_letter
from gamemaster.store.journal import Journal
from gamemaster.store.outbox import Departure
from gamemaster.store.tables import LetterRow, LetterStatus, PromptRow, StepRow
from tests.support.installation import eventually, installation

NOW = datetime.now(UTC)
ANN, BOB = "ann@example.org", "bob@example.org"


@pytest.fixture
def site():
    with installation(forked=True, letters="full") as site:
        site.new_game("time-cube", "friday", [ANN, BOB])
        yield site


def leave_behind(site, key):
    journal = Journal(site.referee.database.file)
    journal.add(Departure(key, LetterStatus.SENT, NOW))
    journal.close()


def letter_to(site, address):
    return site.rows(select(LetterRow.id, LetterRow.key).where(LetterRow.address == address))[0]


def recipients(site):
    return sorted(letter.recipient for letter in site.smtp.received)


def test_letters_sent_while_the_database_is_locked_survive_a_kill(site):
    file = site.referee.database.file
    with closing(sqlite3.connect(file, timeout=60, check_same_thread=False)) as intruder:
        site.smtp.deliver = lambda *_: (
            intruder.in_transaction or intruder.execute("BEGIN IMMEDIATE")
        )
        daemon = site.start()
        eventually(Journal(file).read, "a letter to leave")
        site.kill(daemon)
        site.smtp.deliver = None
    gone = {each.key for each in Journal(file).read()}
    assert set(site.values(select(LetterRow.status))) == {LetterStatus.QUEUED}
    site.command("tick")
    assert set(recipients(site)) == {ANN, BOB}
    for key in gone:
        assert sum(key.encode() in letter.data for letter in site.smtp.received) == 1
    assert Journal(file).read() == []


def test_a_line_entered_twice_does_not_undo_a_hosts_retry(site):
    number, key = letter_to(site, ANN)
    leave_behind(site, key)
    site.command("tick")
    assert recipients(site) == [BOB]
    leave_behind(site, key)
    with site.referee.transaction() as tx:
        retry_letter(tx, number)
    site.command("tick")
    assert recipients(site) == [ANN, BOB]


def test_a_move_to_another_database_takes_the_journal_along(site):
    leave_behind(site, letter_to(site, ANN).key)
    site.command("copy-to", "sqlite:///moved.db")
    site.configure(database="sqlite:///moved.db")
    site.command("tick")
    assert recipients(site) == [BOB]


def test_a_line_cut_short_anywhere_is_ignored_and_spoils_no_other(tmp_path):
    journal, file = Journal(tmp_path / "db"), tmp_path / "db-sent"
    first, second = (
        Departure("gmone", LetterStatus.SENT, NOW),
        Departure("gmtwo", LetterStatus.LATE, NOW),
    )
    journal.add(first)
    assert file.stat().st_mode & 0o077 == 0
    whole = file.read_bytes()
    for length in range(len(whole) + 1):
        file.write_bytes(whole[:length])
        journal.add(second)
        assert journal.read() == [first] * (length == len(whole)) + [second]
    journal.close()


def test_a_backup_takes_the_journal_along(site):
    leave_behind(site, letter_to(site, ANN).key)
    site.command("backup", "friday.bak")
    site.configure(database="sqlite:///elsewhere.db")
    site.command("restore", "friday.bak")
    site.command("tick")
    assert sorted(recipients(site)) == [ANN, BOB, BOB]  # Bob's welcome, and word of the restore


def test_letters_that_only_the_journal_lists_hold_no_deadline(site):
    for address in (ANN, BOB):
        leave_behind(site, letter_to(site, address).key)
    (expires,) = site.values(select(PromptRow.expires))
    site.command("--now", (expires + timedelta(minutes=1)).isoformat(), "tick")
    assert "close" in site.values(select(StepRow.cause))


def test_a_retry_goes_once_though_the_clock_stands_still(site):
    site.command("--now", NOW.isoformat(), "tick")
    site.command("--now", NOW.isoformat(), "outbox", "retry", letter_to(site, ANN).id)
    assert recipients(site) == [ANN, ANN, BOB]
