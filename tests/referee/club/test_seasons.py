from datetime import timedelta

import pytest

from gamemaster.referee.club.standings import season_table
from gamemaster.store.club import seasons
from gamemaster.testing.rehearsal import Rehearsal

NEW = """NEW SEASON time-cube spring FOR 2 ROUNDS
OPTION rounds = 1
INVITE ann@example.org, bob@example.org, cy@example.org"""


@pytest.fixture
def club(database):
    """Ann and Bob have joined, and Cy has not answered."""
    club = Rehearsal(database)
    club.write("host", NEW)
    club.mail("ann", "yes")
    club.mail("bob", "yes")
    return club


def season(club):
    with club.referee.reading() as tx:
        return season_table(tx.session, seasons.listing(tx.session)[0])


def wait(club, days):
    for _ in range(days):
        club.wait_until(club.now + timedelta(days=1, minutes=1))


def test_the_silent_are_asked_once_more_and_then_it_starts(club):
    wait(club, 4)
    assert season(club).stage == "lobby" and len(club.inbox("cy")) == 2
    wait(club, 1)
    assert (season(club).round, [each.name for each in season(club).entrants]) == (
        1,
        ["Ann", "Bob"],
    )


def test_a_latecomer_plays_from_the_next_round(club):
    club.write("host", "START SEASON spring")
    (receipt,) = club.mail("cy", "yes")
    assert "You will have a seat from round 2" in receipt.text
    club.mail("ann", "Rant hello\nBet 0")
    club.mail("bob", "Rant hello\nBet 9")
    with club.table("spring-2a") as table:
        assert sorted(seat.name for seat in table.seats) == ["Ann", "Bob", "Cy"]


@pytest.mark.parametrize("order", ["START SEASON", "END SEASON", "INVITE zed@example.org"])
def test_a_member_cannot_give_the_hosts_orders(club, order):
    assert club.mail("ann", order)[0].verdict == "refused"
    assert season(club).stage == "lobby" and not club.inbox("zed")


def test_a_round_that_the_host_cuts_short_earns_nothing(club):
    club.write("host", "START SEASON spring")
    asked = {name: club.inbox(name)[-1] for name in ("ann", "bob")}
    club.write("host", "END SEASON spring")
    for name, bet in ("ann", 0), ("bob", 9):
        club.mail(name, f"Rant hello\nBet {bet}", asked[name])
    assert "The game is over" in club.inbox("ann")[-1].text
    table = season(club)
    assert (table.stage, table.champions) == ("finished", [])
    assert not any(each.points for each in table.entrants)


def test_a_table_where_nobody_writes_does_not_hold_it_up_for_ever(database):
    club = Rehearsal(database)
    club.write("host", NEW.replace("rounds = 1", "rounds = 10"))
    for name in ("ann", "bob", "cy"):
        club.mail(name, "yes")
    wait(club, 22)
    assert season(club).stage == "finished"
    assert any("is held up" in letter.subject for letter in club.inbox("host"))


def test_a_season_is_explained_and_listed_before_any_game_has_ended(club):
    (invitation,) = club.inbox("cy")
    assert "THE GAME" in invitation.text
    for question, word in (("RULES", "highest score"), ("How does betting work?", "your guess")):
        (answer,) = club.mail("cy", question, invitation)
        assert word in answer.text and "Which game" not in answer.text
    assert "send JOIN SEASON spring" in club.mail("cy", "JOIN GAME spring")[0].text
    assert "You are invited" in club.mail("cy", "MY GAMES")[0].text
    assert "Yet to answer: Cy" in club.write("host", "MY GAMES")[0].text
    listed = club.mail("ann", "MY GAMES")[0].text
    assert "spring (a season)" in listed and "Cy" not in listed

    club.write("host", "START SEASON spring")
    table = club.write("host", "STANDINGS spring")[0].text
    assert "Playing: Ann and Bob" in table and "- spring-1a: " in table and "Cy" not in table


def test_the_host_hears_once_of_all_who_walked_out(club):
    club.write("host", "START SEASON spring")
    club.mail("ann", "LEAVE SEAT")
    letters = club.mail("bob", "LEAVE SEAT")
    assert [x.subject for x in letters if " out" in x.subject] == [
        "Season spring: 2 members are out"
    ]
    club.write("host", NEW.replace("spring", "summer"))
    assert "THE SEASON SPRING" in club.write("host", "STANDINGS")[0].text
