"""A fault in our own code stops one message or one game, and nothing else."""

import signal
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from gamemaster.referee.admin.inspect import retry_mail
from gamemaster.store import facts
from gamemaster.store.tables import GameRow, Mail, MailStatus, PromptRow, Stage, StepRow
from tests.support.installation import HOST, PATIENCE, eventually, installation
from tests.support.ledger import Ledger

SET_ASIDE = select(Mail.id).where(Mail.status == MailStatus.SET_ASIDE)


@pytest.fixture(scope="module")
def running():
    with installation(forked=True, rigged=True) as site:
        ledger = Ledger(site, 2)
        site.start()
        yield site, ledger


@pytest.mark.parametrize(
    ("place", "error"),
    [("reading", "ValueError"), ("refereeing", "FileNotFoundError"), ("answering", "KeyError")],
)
def test_a_message_that_crashes_our_code_is_set_aside(running, place, error):
    site, ledger = running
    site.rig(crash_on={place: "poison"}, error=error)
    site.send(ledger.write("game0", "poison"), ledger.write("game1"))
    (number,) = eventually(lambda: site.values(SET_ASIDE), "the message to be set aside")
    eventually(lambda: ledger.applied()["game1"] == ledger.sent["game1"], "the other game")
    assert ledger.applied()["game0"] == ledger.sent["game0"][:-1]
    assert site.values(select(GameRow.name).where(GameRow.held_until > site.now())) == ["game0"]
    site.letter(HOST, f"gamemaster inbox retry {number}")
    assert "poison" not in site.log()

    site.rig(crash_on={})
    with site.referee.transaction() as tx:
        retry_mail(tx, number)
    ledger.audit()


def test_a_broken_chore_stops_no_game(running):
    site, ledger = running
    site.rig(crash_on={"pruning": "always"}, error="ValueError")
    with site.referee.database.transaction() as session:
        facts.put(session, facts.PRUNED, site.now() - timedelta(days=2))
    site.letter(HOST, "the pruning of old mail failed")
    ledger.order(2)
    ledger.audit()
    site.rig(crash_on={})


def test_a_crash_at_a_deadline_pauses_that_game_alone(running):
    site, ledger = running
    site.rig(crash_on={"deadline": "game0"}, error="ValueError")
    passed = site.now() - timedelta(seconds=1)
    with site.referee.database.transaction() as session:
        session.execute(update(PromptRow).values(deadline=passed, expires=passed))
        session.execute(update(GameRow).values(wake_at=passed, held_until=None))
    site.letter(HOST, "gamemaster resume game0")
    site.letter(ledger.players["game0"][0], "Paused")
    site.letter(ledger.players["game1"][0], "Round 2")
    assert site.values(select(GameRow.name).where(GameRow.stage == Stage.PAUSED)) == ["game0"]
    closed = select(GameRow.name).join(StepRow).where(StepRow.cause == "close")
    assert site.values(closed) == ["game1"]


def test_a_message_that_kills_the_process_three_times_is_set_aside():
    with installation(forked=True, rigged=True) as site:
        ledger, daemon = Ledger(site, 2), site.start()
        ledger.audit()
        site.rig(crash_on={"refereeing": "poison"}, error="kill")
        site.send(ledger.write("game0", "poison"))
        for _ in range(3):
            assert daemon.wait(PATIENCE) == -signal.SIGKILL
            ledger.order(game="game1")
            daemon = site.start(wait=False)
        (number,) = eventually(lambda: site.values(SET_ASIDE), "the message to be set aside")
        site.letter(ledger.players["game0"][0], "set aside")
        site.rig(crash_on={})
        site.command("inbox", "retry", number)
        ledger.audit(repeats=3)
