"""Questions, as the referee answers them."""

from json import loads

import pytest

from gamemaster.testing.rehearsal import Rehearsal
from tests.answers.support import illuminati


@pytest.fixture
def club():
    match, club = illuminati("Attack to control PENT with BAVA"), Rehearsal()
    club.new_game("illuminati", match.state.names)
    club.set_state_json(loads(match.game.save(match.state)))
    return club


def reply_to(club, text):
    before = club.state_json()
    (letter,) = club.mail("ann", text)
    assert club.state_json() == before
    return " ".join(letter.text.split())


def test_my_odds_are_those_of_the_pending_attack(club):
    assert "before money, a chance of 17%" in reply_to(club, "What are my odds?")


def test_a_card_that_is_asked_about_is_shown_once(club):
    letter = reply_to(club, "What is the KGB?")
    assert letter.count("(KGB)") == 1 and "KGB: power" not in letter


def test_a_sixth_question_is_not_dropped_in_silence(club):
    letter = reply_to(club, "\n".join(f"What if I spend {sum_}?" for sum_ in range(1, 7)))
    assert ("With 5 MB for it" in letter, "With 6 MB for it" in letter) == (True, False)
    assert "I answer 5 questions a mail." in letter


def test_an_invited_friend_is_told_what_kind_of_game_it_is_but_no_address():
    club = Rehearsal()
    club.mail("host", "NEW GAME time-cube den FOR 3 PLAYERS\nINVITE ann@example.org")
    (letter,) = club.mail("ann", "What kind of game is it? Who is the host?")
    assert "A party game." in letter.text and "The host is host@" not in letter.text


def test_a_player_is_told_who_the_host_is(club):
    assert "The host is host@example.org." in reply_to(club, "Who is the host?")
