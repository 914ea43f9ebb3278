"""One daemon meets each fault of its servers and its disk in turn, and recovers by itself."""

import math

import pytest
from sqlalchemy import select

from gamemaster.store.tables import LetterRow, LetterStatus, Mail, MailStatus
from tests.support import outages
from tests.support.installation import HOST, REFEREE, SMTP_PASSWORD, eventually, installation
from tests.support.ledger import Ledger, is_idle


@pytest.fixture(scope="module")
def running():
    with installation(forked=True, rigged=True, log_level="DEBUG", **outages.settings()) as site:
        site.rig(busy_seconds=0.5)
        ledger = Ledger(site)
        daemon = site.start()
        ledger.order(3)
        ledger.audit()
        yield site, daemon, ledger


def repeats_so_far(ledger):
    return ledger.audit(repeats=math.inf)


@pytest.mark.parametrize("name", outages.OUTAGES)
def test_it_recovers_and_loses_nothing(running, name):
    (site, daemon, ledger), outage = running, outages.OUTAGES[name]
    before = repeats_so_far(ledger)
    with outage.begin(site, daemon):
        ledger.order(6)
        outage.await_notice(site)
        assert "gamemaster_games" in site.get("/metrics")[1]
    ledger.audit(repeats=before)
    eventually(lambda: site.get("/healthz") == (200, "ok\n"), "health")
    assert not {SMTP_PASSWORD, site.dovecot.password, "a-mistaken-password"} & {*site.log().split()}


def test_health_returns_with_the_first_letter_not_the_last(running):
    site, daemon, ledger = running
    before, deliver, seen = repeats_so_far(ledger), site.smtp.deliver, []

    def look_and_deliver(recipient, data):
        seen.append(site.get("/healthz")[1])
        deliver(recipient, data)

    with outages.OUTAGES["smtp 421"].begin(site, daemon):
        ledger.order(3)
        eventually(lambda: ledger.applied() == ledger.sent, "the orders")
        outages.OUTAGES["smtp 421"].await_notice(site)
        site.smtp.deliver = look_and_deliver
    ledger.audit(repeats=before)
    site.smtp.deliver = deliver
    assert ["sending" in page for page in seen] == [True, False, False]


def test_a_letter_whose_acceptance_is_lost_goes_again_unchanged(running):
    site, _, ledger = running
    before = repeats_so_far(ledger)
    site.smtp_proxy.drop(on=b".\r\n")
    ledger.order()
    eventually(site.smtp_proxy.tripped.is_set, "the drop")
    site.smtp_proxy.heal()
    assert repeats_so_far(ledger) > before


@pytest.mark.parametrize("reply", ["451 4.7.1 Greylisted", "554 5.7.1 Relay access denied"])
def test_one_readers_trouble_holds_up_nobody_else(running, reply):
    site, _, ledger = running
    before, unlucky = repeats_so_far(ledger), ledger.players["game0"]
    site.smtp.reply("RCPT", reply, math.inf, unlucky[0])
    ledger.order(4, game="game0")
    ledger.order(2, game="game1")
    waiting = select(LetterRow.address).where(LetterRow.status == LetterStatus.QUEUED)
    eventually(lambda: ledger.applied() == ledger.sent, "the orders")
    eventually(lambda: site.values(waiting) == [unlucky[0]] * 2, "the others' letters")
    site.smtp.behave()
    ledger.audit(repeats=before)


def test_a_refused_letter_is_reported_and_can_be_sent_again(running):
    site, _, ledger = running
    before = repeats_so_far(ledger)
    site.smtp.reply("RCPT", "550 5.1.1 No such user")
    ledger.order()
    (number,) = eventually(
        lambda: site.values(select(LetterRow.id).where(LetterRow.status == LetterStatus.FAILED)),
        "550",
    )
    site.letter(HOST, f"gamemaster outbox retry {number}")
    site.command("outbox", "retry", number)
    ledger.audit(repeats=before)


def test_a_renumbered_mailbox_applies_nothing_twice(running):
    site, _, ledger = running
    before, old = repeats_so_far(ledger), ledger.count
    site.dovecot.change_uidvalidity(REFEREE)
    ledger.order(3)
    ledger.audit(repeats=before)
    assert site.values(select(Mail.why).where(Mail.status == MailStatus.IGNORED)) == (
        ["a repeat"] * old
    )
    assert is_idle(site)
