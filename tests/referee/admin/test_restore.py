"""After a restore each table is told where play resumes, with new dice and full time."""

import json
from datetime import timedelta

import pytest
from sqlalchemy import select

from gamemaster.mail import client as mail
from gamemaster.referee.admin.restore import resume_games
from gamemaster.referee.service import Arrival
from gamemaster.referee.table.record import verify
from gamemaster.store.tables import Mail, MailStatus
from gamemaster.store.upkeep import moving
from gamemaster.testing.rehearsal import REFEREE, SIGNED, Rehearsal
from tests.support.cube import bet_of, only

PLAYERS = ["ann", "bob"]
WAYS = {
    "signed replies": lambda letter, text: mail.reply(letter, text, Authentication_Results=SIGNED),
    "unsigned replies": mail.reply,
    "new mails": lambda letter, text: mail.write(
        letter.to, REFEREE, "", text, Authentication_Results=SIGNED
    ),
}


class Mishap:
    """A game that is backed up as it begins, and a mailbox that keeps what is sent later."""

    def __init__(self, database, folder, kind="time-cube"):
        self.club, self.backup, self.mailbox = Rehearsal(database), folder / "friday.bak", []
        self.club.new_game(kind, PLAYERS, seed="restore")
        moving.back_up(self.club.referee.database, self.backup)

    def send(self, name, text, way="signed replies"):
        raw = WAYS[way](self.club.inbox(name)[-1], text)
        self.club.deliver(raw)
        self.mailbox.append(Arrival(raw, self.club.now))

    def restore(self):
        club = self.club
        club.now += timedelta(days=3)
        moving.restore(self.backup, club.referee.database, overwrite=True)
        resume_games(club.referee)
        with club.referee.database.transaction() as session:
            club.referee.receive(session, self.mailbox)
        return club.run()


@pytest.mark.parametrize("way", WAYS)
def test_three_turns_are_lost(database, tmp_path, way):
    mishap = Mishap(database, tmp_path)
    for turn in (1, 2, 3):
        for name in PLAYERS:
            mishap.send(name, f"Rant turn{turn}\nBet {turn}", way)
    club, letters = mishap.club, mishap.restore()

    for name in PLAYERS:
        first, *later = (x for x in letters if x.to.startswith(name))
        assert "resumes from step 1" in first.text
        assert "due by Fri 8 Jan 21:00" in first.text
        assert "Round 2 of 5: your answer is due by Fri 8 Jan 21:00" in later[-1].text
    assert not any("Refused" in letter.subject or letter.code for letter in letters)
    assert not any(f"turn{turn}" in letter.text for letter in letters for turn in (2, 3))
    assert (club.state_json()["round"], bet_of(club, 0), bet_of(club, 1)) == (2, None, None)
    with club.referee.database.reading() as session:
        assert MailStatus.HELD not in set(session.scalars(select(Mail.status)))
    mishap.send("ann", "Bet 9", way)
    assert bet_of(club, 0) == 9


def test_a_reply_to_a_game_that_was_lost_is_told_so(tmp_path):
    mishap = Mishap("", tmp_path)
    lost = mishap.club.new_game("time-cube", PLAYERS, name="later")[0]
    mishap.restore()
    answer = only(mishap.club.mail("ann", "Bet 3", lost, Authentication_Results=SIGNED)).text
    assert "was lost when the referee was restored" in answer and "no order begins" not in answer


def test_mail_for_a_later_round_never_lands_on_the_restored_one(database, tmp_path):
    mishap = Mishap(database, tmp_path)
    mishap.send("ann", "Bet 1", "new mails")
    mishap.club.pass_deadline()
    mishap.send("ann", "Bet 2", "new mails")
    mishap.restore()
    assert (mishap.club.state_json()["round"], bet_of(mishap.club, 0)) == (1, 1)


def test_a_late_reply_to_a_lost_letter_is_refused_with_the_cause(database, tmp_path):
    mishap = Mishap(database, tmp_path)
    club = mishap.club
    club.pass_deadline()
    lost = club.inbox("ann")[-1]
    mishap.restore()
    refusal = only(club.deliver(WAYS["signed replies"](lost, "Bet 5")))
    assert "undone when the game was restored" in refusal.text
    assert bet_of(club, 0) is None


def test_no_roll_comes_again_and_the_record_still_verifies(database, tmp_path):
    mishap = Mishap(database, tmp_path, "time-risk")
    club, rolls = mishap.club, set()
    for _ in range(3):
        with club.table() as table:
            chance = table.chance()
            rolls.add(tuple(chance.die() for _ in range(20)))
        mishap.restore()
    assert len(rolls) == 3
    club.mail("bob", "RESIGN")
    record = json.loads(only(club.mail("ann", "RECORD")).part("application/json"))
    assert "restore" in [step["cause"] for step in record["steps"]]
    assert verify(record).replayed


def test_nothing_counts_after_the_first_mail_that_is_undone(database, tmp_path):
    mishap = Mishap(database, tmp_path)
    for turn in (1, 2):
        mishap.send("ann", f"Rant up\nBet {turn}", "new mails")
        mishap.send("bob", "STATUS")
        mishap.send("bob", "Pass")
    mishap.restore()
    assert (mishap.club.state_json()["round"], bet_of(mishap.club, 0)) == (1, 1)


def test_a_voided_key_stays_void(database, tmp_path):
    mishap = Mishap(database, tmp_path)
    club, leaked = mishap.club, mishap.club.inbox("ann")[0]
    for text in ("STATUS", "NEW KEY"):
        mishap.send("ann", text, "unsigned replies")
    mishap.restore()
    assert only(club.mail("ann", "Bet 5", leaked)).code
