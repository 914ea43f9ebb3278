from datetime import timedelta

from gamemaster.store import games


def seated(club):
    with club.table("friday-rematch") as table:
        return table.row.stage, sorted(seat.name for seat in table.seats)


def last_of_friday(club, name):
    return [letter for letter in club.inbox(name) if "[friday]" in letter.subject][-1]


def test_everyone_who_taps_joins_the_same_one(over):
    for name in ("bob", "bob", "cy", "ann"):
        over.mail(name, "REMATCH", last_of_friday(over, name))
    assert seated(over) == ("running", ["Ann", "Bob", "Cy"])
    with over.table() as table:
        old = games.named(table.tx.session, "friday")
        assert table.row.name == "friday-rematch"
        assert table.row.options == old.options and table.row.secret != old.secret


def test_nobody_waits_for_one_who_says_no(over):
    over.mail("bob", "REMATCH")
    over.mail("cy", "no thanks")
    over.mail("ann", "yes")
    assert seated(over) == ("running", ["Ann", "Bob"])


def test_it_starts_without_one_who_never_answers(over):
    over.mail("bob", "REMATCH")
    over.mail("ann", "yes")
    assert seated(over)[0] == "lobby"
    over.wait_until(over.now + timedelta(days=3, minutes=1))
    over.run()
    assert seated(over) == ("running", ["Ann", "Bob"])


def test_it_is_called_off_if_nobody_comes(over):
    over.mail("bob", "REMATCH")
    over.wait_until(over.now + timedelta(days=3, minutes=1))
    over.run()
    assert seated(over)[0] == "finished"


def test_a_stranger_cannot_take_a_kept_seat(over):
    over.mail("bob", "REMATCH")
    over.write("zed", "JOIN GAME friday-rematch")
    over.mail("zed", over.inbox("zed")[-1].code)
    assert over.inbox("zed")[-1].verdict == "refused"
    assert seated(over) == ("lobby", ["Bob"])


def test_a_game_in_progress_has_none(cube):
    for text in ("START REMATCH", "REMATCH", "Rematch please!\n\nThanks,\nAnn"):
        (letter,) = cube.mail("ann", text)
        assert letter.verdict == "refused" and "friday is not over" in letter.text
    assert cube.mail("ann", "Bet 5\n\nRant evil\n\nRematch!")[0].verdict == "accepted"


def test_its_kept_seats_are_not_advertised_and_its_players_see_who_is_awaited(over):
    over.mail("ann", "REMATCH")
    listed = over.mail("ann", "LIST GAMES")[0].text
    assert "No game wants players" in listed and "yet to answer: Bob and Cy" in listed
    over.mail("bob", "no")
    assert "1 seat free" in over.mail("ann", "LIST GAMES")[0].text
    over.mail("cy", "no")
    assert "Called off" in over.inbox("ann")[-1].subject
