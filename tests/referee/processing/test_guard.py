"""Which message is blamed when the process keeps dying."""

from datetime import timedelta

import pytest

from gamemaster.mail import client as mail
from gamemaster.store.tables import Mail, MailStatus
from tests.support.cube import bet_of


def after_deaths(cube, deaths, text):
    """Ann's mail, as a new process finds it. Returns what becomes of it."""
    raw = mail.reply(cube.inbox("ann")[0], text)
    row = Mail(status=MailStatus.NEW, received_at=cube.now, raw=raw, suspect=True, attempts=deaths)
    with cube.referee.database.transaction() as session:
        session.add(row)
    cube.run()
    with cube.referee.database.reading() as session:
        return session.get_one(Mail, row.id).status


def test_three_deaths_set_a_message_aside(cube):
    assert after_deaths(cube, 0, "Bet 1") == MailStatus.DONE
    assert after_deaths(cube, 3, "Bet 2") == MailStatus.SET_ASIDE
    assert bet_of(cube, 0) == 1


@pytest.mark.parametrize(
    ("minutes", "deaths", "fate"),
    [(0, 9, MailStatus.DONE), (0, 10, MailStatus.SET_ASIDE), (61, 3, MailStatus.SET_ASIDE)],
)
def test_it_takes_more_just_after_a_death_proved_to_be_nobodys_fault(cube, minutes, deaths, fate):
    assert after_deaths(cube, 1, "Bet 1") == MailStatus.DONE
    cube.now += timedelta(minutes=minutes)
    assert after_deaths(cube, deaths, "Bet 2") == fate
