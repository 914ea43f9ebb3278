"""Bounces that blame our own quota or block, which a player can forge."""

from datetime import timedelta

import pytest
from sqlalchemy import select

from gamemaster.config import Config
from gamemaster.referee.keys import is_addressed_to_us
from gamemaster.store import outbox
from gamemaster.store.tables import LetterRow, LetterStatus, PromptRow
from gamemaster.testing.rehearsal import START
from tests.support.providers import Microsoft, changed, report

HOUR = timedelta(hours=1)


def bounce(letter, diagnostic=Microsoft.LIMIT):
    return report(letter.raw, "postmaster@example.org", diagnostic)


def values(cube, query):
    with cube.referee.database.reading() as session:
        return session.scalars(query).all()


def test_a_forger_delays_a_prompt_by_thirty_hours_at_most_and_no_other_reader(cube):
    first = cube.inbox("bob")[0]
    for hours in (23.9, 30, 31, 40):
        cube.wait_until(START + hours * HOUR)
        cube.deliver(bounce(first))
    assert [letter.raw for letter in cube.inbox("bob")].count(first.raw) == 2
    (restarted,) = values(cube, select(PromptRow.timed_from))
    assert START + 24 * HOUR < restarted <= START + 30 * HOUR
    assert values(cube, select(LetterRow.address).where(LetterRow.status != LetterStatus.SENT)) == [
        "bob@example.org"
    ]
    assert "forged" in cube.inbox("host")[0].text


def test_a_bounce_without_a_key_does_nothing(cube):
    forged = bounce(cube.inbox("bob")[0]).replace(b"<gm", b"<xx").replace(b"+gm", b"+xx")
    assert cube.deliver(forged) == []
    assert set(values(cube, select(LetterRow.status))) == {LetterStatus.SENT}


def test_a_relays_bounce_is_traced_by_the_returned_references(cube):
    returned = changed(cube.inbox("bob")[0].raw, "Message-ID", "<0100@relay.example>")
    cube.deliver(
        changed(report(returned, "mailer-daemon@relay.example", Microsoft.BLOCK), "References", "")
    )
    assert LetterStatus.POSTPONED in values(cube, select(LetterRow.status))


def test_a_bounce_that_outruns_the_record_of_sending_still_counts(cube):
    cube.deliver(bounce(cube.inbox("bob")[0]))
    (key,) = values(cube, select(LetterRow.key).where(LetterRow.status == LetterStatus.POSTPONED))
    with cube.referee.database.transaction() as session:
        outbox.record_departures(session, [outbox.Departure(key, LetterStatus.SENT, cube.now)])
    assert values(cube, select(LetterRow.status).where(LetterRow.key == key)) == [
        LetterStatus.POSTPONED
    ]


@pytest.mark.parametrize(
    ("headers", "ours"),
    [
        ("To: myreferee@gmail.com", True),
        ("To: Ann <a@b.org>,\r\n 'GM' <M.y.Referee+x@GoogleMail.com>", True),
        ("Cc: desk@example.org", True),
        ("To: d.esk@example.org", False),
        ("To: notmy.referee@gmail.com, my.referee@gmail.com.example", False),
        (f"To: a@b.org\r\nIn-Reply-To: <gm{'a' * 24}@gmail.com>", True),
        (f"To: a@b.org\r\nReferences: <gm{'a' * 24}@gmail.com>\r\nX-Gamemaster: letter", False),
    ],
)
def test_mail_is_ours_by_an_address_or_by_the_letter_that_it_answers(headers, ours):
    settings = {"address": "my.referee@gmail.com", "aliases": ["desk@example.org"]}
    config = Config(**settings, smtp={"maildir": "unused"})
    assert is_addressed_to_us(config, f"{headers}\r\n\r\nTo: myreferee@gmail.com".encode()) is ours
