"""Games and `doctor` at imitations of Gmail and Microsoft. No real provider is contacted."""

import re
from collections import Counter
from random import Random

import pytest
from sqlalchemy import select

from gamemaster.cli import setup
from gamemaster.mail import client as mail
from gamemaster.mail import sign_in
from gamemaster.referee.admin.games import table_named
from gamemaster.store.tables import LetterRow, LetterStatus, Mail, SeatRow, Stage, StepRow
from tests.support.installation import HOST, REFEREE
from tests.support.providers import LOGIN, Gmail, Microsoft, changed, imitation

PLAYERS = ANN, BOB = "ann@example.org", "bob@example.org"
SPAM = mail.write("spam@example.net", REFEREE, "Prizes", "Claim yours")


def sign_in_by_browser(site, monkeypatch):
    """The person consents at the address that the command prints, and pastes where they land."""
    said, real = [], sign_in.sign_in
    with monkeypatch.context() as patch:
        patch.setattr(sign_in, "sign_in", lambda s, o, _, *a, **k: real(s, o, said.append, *a, **k))
        patch.setattr(setup, "_ask", lambda *_: site.tokens.consent(said[-1]))
        assert site.gamemaster("sign-in --browser --paste").exit_code == 0
    return said[-1]


@pytest.fixture
def gmail():
    with imitation(Gmail) as site:
        yield site


@pytest.fixture
def microsoft(monkeypatch):
    with imitation(Microsoft) as site:
        sign_in_by_browser(site, monkeypatch)
        yield site


@pytest.fixture(params=["gmail", "microsoft"])
def site(request):
    return request.getfixturevalue(request.param)


def answers(site):
    """Each player's reply to the latest letter that reached them."""
    with site.referee.transaction() as tx:
        table = table_named(tx, "friday")
        views = [table.game.view(table.state, seat) for seat in range(2)]
    orders = [table.game.bot(view, Random(1)) for view in views]
    return [mail.reply(site.letters(x)[-1], text) for x, text in zip(PLAYERS, orders, strict=True)]


def play_round(site):
    for raw in answers(site):
        site.arrive(raw)
    return site.tick()


def assert_needs_a_person(site, cure):
    status, page = site.health()
    assert status == 503 and cure in page
    for command in ("status", "tick", "doctor --wait 0"):
        result = site.gamemaster(command)
        assert result.exit_code == 1 and cure in result.output, result.output


def assert_well(site):
    result = site.tick()
    assert result.exit_code == 0, result.output
    assert site.gamemaster("status").exit_code == 0


def test_a_whole_game_outlasts_the_providers_faults(site):
    site.configure(smtp={"timeout_seconds": 1.5})
    site.new_game("time-cube", "friday", PLAYERS, {"rounds": 4})

    # For longer than the first deadline, every letter is taken and then bounced.
    site.bouncing = site.LIMIT
    site.tick()
    assert "bounced for our own limit or block" in site.tick().stderr
    assert_needs_a_person(site, "letters_per_day")
    site.bouncing = site.BLOCK
    for _ in range(4):
        site.wait(16)
        site.tick()
    site.tick()
    assert site.letters(ANN) == []
    site.bouncing = None
    site.wait(6)
    assert_well(site)

    # The quota runs out as the round ends, and then the server is slow to say 250.
    site.smtp.reply("DATA", site.QUOTA)
    play_round(site)
    site.smtp.delays = [2]
    site.wait(0.3)
    assert_well(site)

    # A message that cannot be fetched comes before an order.
    uid = site.withhold(SPAM)
    play_round(site)
    site.wait(1)
    site.tick()
    assert_needs_a_person(site, "delete it")
    site.delete(uid)
    assert_well(site)

    # So does one in the Junk folder, where an order is filed too.
    site.withhold(SPAM, site.JUNK)
    ann, bob = answers(site)
    site.arrive(ann, site.JUNK)
    site.arrive(bob)
    site.tick()

    play_round(site)
    with site.referee.transaction() as tx:
        assert table_named(tx, "friday").row.stage == Stage.FINISHED
    assert site.values(select(SeatRow.missed)) == site.values(select(SeatRow.late)) == [0, 0]
    assert len(site.values(select(StepRow.number).where(StepRow.cause == "orders"))) == 8
    assert site.values(select(Mail.proof).where(Mail.sender.in_(PLAYERS))) == ["signed"] * 8
    for address in (*PLAYERS, HOST):
        written = site.values(select(LetterRow.key).where(LetterRow.address == address))
        came = Counter(
            re.search(r"(\w+)\.key@", x.header("References"))[1] for x in site.letters(address)
        )
        assert came == Counter(written)
    assert all("The game is over" in site.letters(address)[-1].subject for address in PLAYERS)
    assert not [letter for letter in site.letters(HOST) if "REPLACE" in letter.text]


def test_a_message_that_cannot_be_fetched_holds_deadlines_for_an_hour(gmail):
    def rounds_closed():
        return len(gmail.values(select(StepRow.number).where(StepRow.cause == "close")))

    gmail.new_game("time-cube", "friday", PLAYERS)
    gmail.tick()
    gmail.wait(4 * 24)
    gmail.withhold(SPAM, gmail.JUNK)
    assert "deadlines wait" in gmail.tick().stderr
    assert rounds_closed() == 0
    gmail.wait(1)
    gmail.tick()
    assert rounds_closed() == 1
    assert "cannot be read" in gmail.letters(HOST)[-1].subject


def test_a_lock_out_is_tried_once_an_hour_and_names_its_cure(microsoft):
    site = microsoft
    site.configure(aliases=[LOGIN])
    site.new_game("time-cube", "friday", PLAYERS)
    site.smtp.reply("MAIL", site.LOCK_OUT, times=1000)
    for _ in range(3):
        assert site.tick().exit_code == 1
    assert site.smtp.connections == 1
    assert_needs_a_person(site, "Delete old mail")
    site.wait(4 * 24)
    hint = re.search(r"`gamemaster (outbox retry \d+)`", site.tick().stderr)[1]
    site.smtp.behave()
    site.gamemaster(hint)
    assert_well(site)
    assert site.health() == (200, "ok\n")
    assert site.gamemaster("doctor").exit_code == 0
    assert site.letters(ANN) and site.values(select(SeatRow.missed)) == [0, 0]


def test_a_server_that_never_confirms_gets_a_letter_twice_and_then_a_rest(gmail):
    gmail.new_game("time-cube", "friday", [ANN, "bot"])
    gmail.smtp_proxy.drop(on=b".\r\n")
    for _ in range(5):
        result = gmail.tick()
    assert set(Counter(letter.raw for letter in gmail.letters(ANN)).values()) == {2}
    assert result.exit_code == 1 and "never answered" in result.stderr
    assert set(gmail.values(select(LetterRow.status))) == {LetterStatus.POSTPONED}


def test_a_failure_to_send_shows_in_status_until_a_letter_goes(microsoft):
    microsoft.new_game("time-cube", "friday", PLAYERS)
    microsoft.smtp.login_refusal = "535 5.7.139 Authentication unsuccessful, SMTP is disabled."
    microsoft.tick()
    assert_needs_a_person(microsoft, "Authenticated SMTP")
    microsoft.smtp.login_refusal = None
    assert_well(microsoft)


def test_doctor_finds_a_rewritten_address_and_the_alias_cures_it(site):
    new_mail = changed(mail.write("new@example.org", REFEREE, "", "HELP"), "To", LOGIN)
    header = "From" if isinstance(site, Gmail) else "To"
    result = site.gamemaster("doctor")
    assert result.exit_code == 1
    assert f"changed {header} to {LOGIN}" in result.stdout
    assert f'Set aliases = ["{LOGIN}"]' in result.stdout
    site.tick()
    site.arrive(new_mail)
    assert "is left unread" in site.tick().stderr
    site.configure(aliases=[LOGIN])
    result = site.gamemaster("doctor")
    assert result.exit_code == 0 and f'looked for in "{site.JUNK}"' in result.stdout
    site.arrive(new_mail)
    site.tick()
    assert site.letters("new@example.org")


def test_doctor_finds_a_rewritten_reply_to(gmail):
    gmail.leaving = lambda letter: changed(letter, "Reply-To", "desk@example.org")
    assert "changed Reply-To to desk@example.org" in gmail.gamemaster("doctor").stderr


def test_a_refused_code_and_a_wrong_account_each_name_their_cure(monkeypatch):
    with imitation(Microsoft) as site:
        refusal = site.gamemaster("sign-in").stderr
        assert "AADSTS530035" in refusal and "sign-in --browser" in refusal
        assert "redirect_uri=http%3A%2F%2Flocalhost" in sign_in_by_browser(site, monkeypatch)
        site.wrong_account = True
        for command in ("doctor", "tick"):
            assert "choose the referee's own account" in site.gamemaster(command).output
