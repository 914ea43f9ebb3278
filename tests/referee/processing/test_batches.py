"""Mail that shares a transaction fares exactly as it would alone."""

import re
from contextlib import nullcontext
from datetime import timedelta
from random import Random

import pytest
from sqlalchemy import event, select

from gamemaster.mail import client as mail
from gamemaster.referee import pipeline, service
from gamemaster.referee.processing import batches, queues
from gamemaster.store import inbox
from gamemaster.store.tables import GameRow, Mail, MailStatus, StepRow
from gamemaster.testing.rehearsal import REFEREE, SIGNED, Rehearsal, address_of
from tests.support.cube import bet_of, only

TABLES = {"one": ["ann", "bob"], "two": ["bob", "cy"], "three": ["di", "ed"], "four": ["ed", "flo"]}
TEXTS = [
    *("Bet 1", "Bet 2", "Bet 3", "Rant cubic", "Bet lots", "Hello there", "STATUS", "WAIT"),
    *("TRY\nBet 4", "NEW KEY", "PRESS TO ALL: hello", "PRESS TO ALL: lost\nEND PRESS\nBet 999"),
    *("LIST GAMES", "HELP", "RESIGN"),
]


@pytest.fixture(autouse=True)
def whole_batches_however_slow_the_machine(monkeypatch):
    for limit in ("_SCREENING_SECONDS", "_REFEREEING_SECONDS"):
        monkeypatch.setattr(batches, limit, 600)


def seated(database, **settings):
    rehearsal = Rehearsal(database, **settings)
    welcomes = []
    for name, players in TABLES.items():
        welcomes += rehearsal.new_game("time-cube", players, {"rounds": 10}, name, seed=name)
    return rehearsal, sorted(welcomes, key=lambda letter: (letter.subject, letter.to))


def a_postbag(rng, welcomes):
    raws = []
    for number in range(40):
        letter, text = rng.choice(welcomes), rng.choice(TEXTS)
        stamp = {"Message_ID": f"<{number}@players.example>"}
        signed = stamp | {"Authentication_Results": SIGNED}
        ways = [
            *[mail.reply(letter, text, **stamp)] * 6,
            rng.choice(raws or [b""]),
            mail.write(letter.to, REFEREE, "", text, **stamp),
            mail.write(letter.to, REFEREE, "", text, **signed),
            mail.write(address_of("stranger"), REFEREE, "", text, **signed),
            mail.reply(letter, text, address_of("elsewhere"), **stamp),
        ]
        raws.append(rng.choice(ways))
    return raws


def outcome(database, seed):
    rehearsal, welcomes = seated(database, limits={"sender_per_hour": 6})
    letters = rehearsal.deliver(*a_postbag(Random(seed), welcomes))
    steps = select(GameRow.name, StepRow.cause, StepRow.state).join(StepRow)
    with rehearsal.referee.database.reading() as session:
        return (
            session.execute(select(Mail.status, Mail.why, Mail.proof).order_by(Mail.id)).all(),
            session.execute(steps.order_by(GameRow.name, StepRow.number)).all(),
            sorted((x.to, x.subject, re.sub(r"CODE \S+", "CODE", x.text)) for x in letters),
        )


@pytest.mark.parametrize("seed", range(4))
def test_a_mixed_postbag_ends_the_same_in_batches_and_singly(database, seed, monkeypatch):
    together = outcome(database, seed)
    assert len({(status, why) for status, why, _ in together[0]}) > 5
    monkeypatch.setattr(queues, "_MAIL_AT_ONCE", 1)
    assert outcome(database, seed) == together


def test_a_key_that_one_message_voids_proves_nothing_for_the_next(cube):
    old = cube.inbox("ann")[0]
    asking = cube.deliver(mail.reply(old, "STATUS", address_of("ann.work")))[0]
    cube.mail("ann", asking.code, asking)
    cube.new_game("time-cube", ["ann", "di"], name="monday")
    voiding = mail.write(address_of("ann"), REFEREE, "", "NEW KEY", Authentication_Results=SIGNED)
    letters = cube.deliver(voiding, mail.reply(old, "Bet 5", address_of("ann.work")))
    assert [x.to for x in letters if "Please confirm" in x.subject] == [address_of("ann.work")]


def test_an_address_that_one_message_adds_is_known_to_the_next(cube):
    letter, work = cube.inbox("ann")[0], address_of("ann.work")
    asking = only(cube.deliver(mail.reply(letter, "Bet 4", work)))
    cube.deliver(mail.reply(asking, asking.code), mail.reply(letter, "Bet 5", work))
    assert bet_of(cube, 0) == 5


def one_bet_at_each_table(welcomes):
    return [mail.reply(x, f"Bet {n}") for n, x in enumerate(welcomes[::2], 1)]


def orders_applied(rehearsal):
    with rehearsal.referee.database.reading() as session:
        return sorted(session.scalars(select(StepRow.text).where(StepRow.cause == "orders")))


def test_a_fault_in_one_message_costs_the_rest_of_its_batch_nothing(database, monkeypatch):
    rehearsal, welcomes = seated(database, strict=False)
    real = pipeline.write_letters

    def faulty(tx, table, answer):
        real(tx, table, answer)
        assert answer.mail.text != "Bet 3"

    monkeypatch.setattr(pipeline, "write_letters", faulty)
    letters = rehearsal.deliver(*one_bet_at_each_table(welcomes))
    assert orders_applied(rehearsal) == ["Bet 1", "Bet 2", "Bet 4"]
    assert sum("Accepted" in letter.subject for letter in letters) == 3
    with rehearsal.referee.database.reading() as session:
        aside = session.scalars(select(Mail.text).where(Mail.status == MailStatus.SET_ASIDE))
        assert list(aside) == ["Bet 3"]


def test_a_batch_that_runs_long_commits_and_goes_on(database, monkeypatch):
    rehearsal, welcomes = seated(database)
    monkeypatch.setattr(batches, "_REFEREEING_SECONDS", -1)
    assert len(rehearsal.deliver(*one_bet_at_each_table(welcomes))) == 4
    assert orders_applied(rehearsal) == ["Bet 1", "Bet 2", "Bet 3", "Bet 4"]


def test_more_orders_in_a_batch_cost_no_more_queries():
    def statements(count):
        rehearsal, welcomes = seated("")
        seen, engine = [], rehearsal.referee.database.engine

        def note(*call):
            seen.append(call[2])

        event.listen(engine, "before_cursor_execute", note)
        try:
            rehearsal.deliver(*one_bet_at_each_table(welcomes)[:count])
        finally:
            event.remove(engine, "before_cursor_execute", note)
        assert len(orders_applied(rehearsal)) == count
        return len(seen)

    assert statements(4) == statements(2)


def test_mail_that_waits_for_a_scan_holds_up_no_other_game(database):
    rehearsal = Rehearsal(database)
    stuck = rehearsal.new_game("time-cube", ["ann", "bob"], name="one")[0]
    with rehearsal.table() as table:
        expires = table.asking()[0][1].expires
    rehearsal.wait_until(expires - timedelta(minutes=1))
    free = rehearsal.new_game("time-cube", ["cy", "di"], name="two")[0]
    rehearsal.now = expires + timedelta(minutes=1)
    raws = [mail.reply(stuck, f"Rant number {n}") for n in range(55)] + [mail.reply(free, "Bet 1")]
    with rehearsal.referee.database.transaction() as session:
        rehearsal.referee.receive(session, [service.Arrival(raw, rehearsal.now) for raw in raws])
    assert only(rehearsal.run(scan=False)).to == free.to


def test_mail_in_another_processs_hands_is_left_until_nothing_else_waits(database, monkeypatch):
    rehearsal, welcomes = seated(database)
    referee, sizes, real = rehearsal.referee, [], batches.referee_mail
    firsts = {letter.subject.split()[0]: letter for letter in welcomes}.values()
    with referee.database.transaction() as session:
        arrivals = [service.Arrival(mail.reply(x, "Bet 1"), rehearsal.now) for x in firsts]
        referee.receive(session, arrivals)
    assert any(list(referee.queues.screen_new_mail()))
    with referee.database.transaction() as session:
        ids = list(session.scalars(select(Mail.id).order_by(Mail.id)))
        inbox.mark_suspect(session, ids[:2], MailStatus.QUEUED)

    def measured(tx, batch):
        sizes.append([each.id for each in batch])
        return real(tx, batch)

    monkeypatch.setattr(batches, "referee_mail", measured)
    monkeypatch.setattr(queues, "_LEFT_ALONE", 600)
    assert len(rehearsal.run()) == 4
    assert sizes == [ids[2:], ids[:1], ids[1:2]]


def test_large_messages_are_not_held_in_memory_together(cube, monkeypatch):
    sizes, real = [], batches.screen_mail

    def measured(tx, mails):
        sizes.append(len(mails))
        real(tx, mails)

    monkeypatch.setattr(batches, "screen_mail", measured)
    padding = "\n> ".join(["\nEND", *["x" * 70] * 4100])  # 400 kB, once it is encoded
    raws = [mail.reply(cube.inbox("ann")[0], f"Bet {bet}{padding}") for bet in range(5)]
    assert len(cube.deliver(*raws)) == 5
    assert sizes == [2, 2, 1]
    assert bet_of(cube, 0) == 4


def test_mail_that_is_slow_to_read_is_committed_as_it_goes(database, monkeypatch):
    rehearsal, welcomes = seated(database)
    monkeypatch.setattr(batches, "_SCREENING_SECONDS", -1)
    assert len(rehearsal.deliver(*one_bet_at_each_table(welcomes))) == 4
    assert orders_applied(rehearsal) == ["Bet 1", "Bet 2", "Bet 3", "Bet 4"]


@pytest.mark.parametrize("strict", [True, False])
def test_a_fault_that_only_a_batch_meets_is_never_hidden(strict, monkeypatch, caplog):
    rehearsal, welcomes = seated("", strict=strict)
    real = batches.referee_mail

    def faulty(tx, batch):
        assert len(batch) == 1
        return real(tx, batch)

    monkeypatch.setattr(batches, "referee_mail", faulty)
    with pytest.raises(AssertionError) if strict else nullcontext():
        assert len(rehearsal.deliver(*one_bet_at_each_table(welcomes))) == 4
    assert ("a batch failed" in caplog.text) != strict
    assert bool(orders_applied(rehearsal)) != strict
