from gamemaster.referee.admin.privacy import forget
from gamemaster.referee.club.standings import standings
from gamemaster.testing.rehearsal import Rehearsal
from tests.support.cube import only


def test_they_come_by_mail_with_no_address(over):
    letter = only(over.mail("bob", "STANDINGS"))
    rows = [line.split(":")[0] for line in letter.text.splitlines() if ", won " in line]
    assert rows == ["1. Ann", "2. Bob (you)", "3. Cy"]
    assert "@" not in letter.text


def test_the_forgotten_leave_them_and_the_others_keep_their_ratings(over):
    with over.referee.transaction() as tx:
        before = {each.name: each.rating for each in standings(tx.session)[0].players}
        forget(tx, "ann@example.org")
        after = {each.name: each.rating for each in standings(tx.session)[0].players}
    assert after == {"Bob": before["Bob"], "Cy": before["Cy"]}


def test_the_last_letter_answers_who_won(over):
    assert "The game was won by Ann." in only(over.mail("bob", "Who won?")).text


def test_an_unknown_kind_of_game_is_refused(over):
    letter = only(over.mail("bob", "SHOW STANDINGS chess"))
    assert letter.verdict == "refused" and 'no kind of game or season called "chess"' in letter.text


def test_a_game_does_not_count_for_one_whom_the_host_replaced():
    club = Rehearsal()
    club.new_game("time-cube", ["ann", "bob", "cy", "di"], {"rounds": 1})
    club.mail("di", "LEAVE SEAT")
    club.write("host", "GAME friday\nREPLACE Cy WITH BOT\nREPLACE Di WITH BOT")
    club.pass_deadline()
    with club.referee.reading() as tx:
        stayed = {p.name: p.reliability.stayed for p in standings(tx.session)[0].players}
    assert stayed == {"Ann": 1, "Bob": 1, "Di": 0}


def test_a_seat_that_was_left_wins_for_the_bot():
    club = Rehearsal()
    club.new_game("time-cube", ["ann", "bob"], {"rounds": 1})
    club.mail("ann", "LEAVE SEAT")
    club.mail("bob", "Pass")
    last = club.inbox("bob")[-1]
    assert "The bot in Ann's seat wins" in last.subject
    assert "Winner: the bot in the seat of Ann." in last.text
    assert "won by the bot in the seat of Ann" in only(club.mail("bob", "Who won?")).text
    assert "Won by the bot in the seat of Ann" in only(club.mail("bob", "MY GAMES")).text
