"""What a host sees and hears, and what holds across all of a person's games."""

from datetime import timedelta
from functools import partial

import pytest

from gamemaster.mail import client as mail
from gamemaster.referee.admin import privacy
from gamemaster.store import outbox, people
from gamemaster.store.club import browsers
from gamemaster.store.tables import Browser, LetterRow
from gamemaster.testing.rehearsal import AS_SHIPPED, REFEREE, SIGNED, Rehearsal


def rehearsal(database="", **settings):
    usual = AS_SHIPPED | {"pictures": False, "limits": {"sender_per_hour": 1000}}
    return Rehearsal(database, **usual | settings)


def two_games(database="", **settings):
    club = rehearsal(database, **settings)
    club.new_game("time-cube", ["ann", "cy"], {"vacation_days": 5}, name="monday")
    club.new_game("time-cube", ["ann", "bob", "cy"])
    return club


def said(letters, name):
    to = name if "@" in name else f"{name}@example.org"
    return " ".join(" ".join(f"{x.subject} {x.text}" for x in letters if x.to == to).split())


def signed(club, name, text):
    return club.write(name, text, Authentication_Results=SIGNED)


def days(club, count):
    return club.wait_until(club.now + timedelta(days=count))


def vacations(club, game):
    with club.table(game) as table:
        return {s.name: [(v["first"], v["days"]) for v in s.vacations] for s in table.seats}


def test_a_player_and_the_host_talk_by_replying_in_a_game_or_outside_any():
    club = two_games()
    for send in (club.mail, partial(signed, club)):
        (asked,) = [x for x in send("ann", "PRESS TO HOST: More time?") if x.is_press]
        assert "| More time?" in said([asked], "host")
        (answer,) = [x for x in club.mail("host", "Yes.\nBet 20", asked) if x.is_press]
        assert "From the host" in said([answer], "ann")
        assert "| Thanks" in said(
            club.mail("ann", "Thanks", answer, Authentication_Results=SIGNED), "host"
        )
    assert "More time" not in said(club.letters, "bob") + said(club.letters, "cy")
    quoting = "PRESS TO HOST: VACATION 3 Jan to 5 Jan did not work"
    assert "did not work" in said(club.mail("bob", quoting), "host")
    assert said(club.mail("bob", f"{quoting}\nBet 20"), "host") == ""
    # A reply that has lost its headers is still no move.
    letters = club.write("host", "Pass", f"Re: {asked.subject}")
    assert "I cannot tell whose press this answers" in said(letters, "host")


def test_a_question_without_an_answer_is_passed_on_only_if_its_writer_agrees():
    club = two_games()
    (offer,) = club.mail("bob", "Is there pizza at the {club} on Thursday?")
    assert "Shall I ask the host?" in offer.text
    assert said(club.mail("bob", "Pass", offer), "host") == ""
    assert "I will not ask the host" in said(club.mail("bob", "No, thanks.", offer), "bob")
    for reply in ("yes please", "ask the host"):
        assert "| Is there pizza at the club on" in said(club.mail("bob", reply, offer), "host")
    assert "Bet 4" in said(club.mail("bob", "Bet 4\n\nPlease tell the host that I'm sick."), "bob")
    passed_on = said(club.mail("bob", "yes"), "host")
    assert "I'm sick" in passed_on
    assert "Bet 4" not in passed_on
    assert "Shall I ask" not in said(club.mail("bob", "When is the deadline?"), "bob")


@pytest.mark.parametrize("made_by", ["mail", "command"])
def test_the_welcome_names_the_host(made_by):
    club = rehearsal()
    if made_by == "mail":
        text = "NEW GAME time-cube friday FOR 2 PLAYERS\nINVITE ann@example.org\nSEAT BOT"
        sender = "Hilda Marsh <host@example.org>"
        club.deliver(mail.write(sender, REFEREE, "", text, Authentication_Results=SIGNED))
        assert "Hilda invites you" in said(club.letters, "ann")
        assert "Your host is Hilda (host@example.org)" in said(club.mail("ann", "yes"), "ann")
        assert "| Hello" in said(club.mail("ann", "PRESS TO Hilda: Hello"), "host")
    else:
        welcome = said(club.new_game("time-cube", ["ann", "bot"]), "ann")
        assert "The host has given you a seat" in welcome
        assert "Your host is host@example.org" in welcome


def test_an_invitations_subject_gives_the_size_and_is_enough_to_answer_it_by():
    club = rehearsal()
    (invitation,) = club.new_game("time-cube", [], seats=3, invited=["ann@example.org"])
    assert invitation.subject == "[friday] An invitation to play Time Cube, for 3 players"
    (receipt,) = club.write(
        "ann", "yes", f"Re: {invitation.subject}", Authentication_Results=SIGNED
    )
    assert receipt.verdict == "accepted" and "JOIN GAME friday AS Ann" in receipt.text


def test_the_host_hears_once_of_each_who_declines():
    club, noes = rehearsal(), ["no thanks", "STOP", "LEAVE GAME", "I decline", "Sorry, I can't"]
    guests = [f"guest{letter}@example.org" for letter in "abcde"]
    club.new_game("time-cube", ["ann"], seats=3, invited=guests)
    for guest, no in zip(guests, noes, strict=True):
        (invitation,) = club.inbox(guest)
        letters = club.mail(guest, no, invitation)
        assert f"{guest} will not play" in said(letters, "host"), no
        assert said(letters, "ann") == ""
        assert said(club.mail(guest, no, invitation), "host") == ""


def test_my_games_puts_your_turn_first_and_says_how_each_stands():
    club = two_games()
    club.new_game("time-cube", ["ann", "bob"], {"rounds": 1}, name="done")
    club.mail("ann", "Rant Educated stupid\nBet 3")
    club.mail("bob", "Pass")
    club.mail("ann", "GAME friday\nPass")
    club.mail("bob", "GAME friday\nLEAVE SEAT")
    club.mail("cy", "VACATION 9 Jan TO 10 Jan")
    text = said(signed(club, "ann", "MY GAMES"), "ann")
    assert text.index("Your turn in monday") < text.index("friday (Time Cube)") < text.index("done")
    assert "waiting for you since Mon 4 Jan 12:00 UTC, due Tue 5 Jan 21:00 UTC" in text
    assert "Vacant: the seat of Bob" in text
    assert "Cy is away from Sat 9 Jan to Sun 10 Jan" in text
    assert "Won by you" in text
    club.pass_deadline()
    assert "Cy has missed 1 turn" in said(club.write("host", "MY GAMES"), "host")


@pytest.mark.parametrize(
    ("reader", "players", "sees"),
    [
        ("ann", ["ann", "bob", "cy"], False),
        ("host", ["host", "bob", "cy"], False),
        ("host", ["ann", "bob", "cy"], True),
    ],
)
def test_who_has_answered_is_kept_from_all_who_play(reader, players, sees):
    lists = []
    for answers in (False, True):
        club = rehearsal()
        club.new_game("time-cube", players)
        with club.table() as table:
            table.seats[1].late = 2  # so a late answer is at once a missed turn
        club.wait_until(club.now + timedelta(hours=34))
        if answers:
            assert "marked late" in said(club.mail("bob", "Pass"), "bob")
        lists.append(said(signed(club, reader, "MY GAMES"), reader))
    assert (lists[0] != lists[1]) == sees
    assert ("waiting for Ann and Cy since" in lists[1]) == sees


def test_the_host_gets_alerts_and_one_digest_and_not_each_step(database):
    club = rehearsal(database, hosts=["host@example.org", "deputy@example.org"])
    club.write("host", "NEW GAME time-cube monday FOR 2 PLAYERS WITH rounds = 2\nSEAT BOT")
    club.mail("host", "INVITE dee@example.org")
    assert "only if it needs you" in said(club.mail("dee", "yes"), "host")
    club.new_game("time-cube", ["ann", "bob", "cy"], {"rounds": 1})
    heard = len(club.inbox("host"))
    for name in ("dee", "dee", "ann"):
        club.mail(name, "Pass")
    club.mail("bob", "LEAVE SEAT")
    (alert,) = club.inbox("host")[heard:]
    assert alert.subject.startswith("[friday] Bob has left the game")
    assert "Accepted" in said(club.mail("host", "REPLACE Bob WITH BOT", alert), "host")
    club.mail("cy", "Pass")
    later = days(club, 9)
    assert sorted(x.to for x in later) == ["deputy@example.org", "host@example.org"]
    for host in ("host", "deputy"):
        assert "monday: The game is over. Won by HugoBot" in said(later, host)
        assert "friday: The game is over" in said(later, host)


def test_the_host_hears_of_stalls():
    club = rehearsal()
    club.new_game("time-cube", ["ann", "bob"], name="silent")
    club.new_game("time-cube", ["cy", "dee"], name="called", roll_call=True)
    club.new_game("time-cube", ["eve", "bot"], name="late", roll_call=True)
    days(club, 2)
    club.mail("cy", "READY")
    club.mail("eve", "READY")
    text = said(days(club, 2), "host")
    assert "[silent] The game has stalled" in text
    assert "called: It has stalled" in text
    assert "The roll call has been waiting for Dee" in text
    assert "late: It has stalled" not in text


def ask_to_move(club, name, address):
    (held,) = club.mail(name, f"CHANGE ADDRESS TO {address}")
    assert held.to == f"{name}@example.org"
    club.mail(name, held.code, held)
    return club.inbox(address)[-1]


def test_a_change_of_address_moves_everything_and_shuts_the_old_one_out(database):
    club, new = two_games(database), "ann@example.net"
    old_letter = club.inbox("ann")[-1]
    (press,) = [x for x in club.mail("ann", "PRESS TO Bob: Hi") if x.is_press]
    (held,) = club.write("ann", "GAME friday\nRESIGN")
    asking = ask_to_move(club, "ann", new)
    # Neither a yes, nor the code from another address, is a confirmation.
    assert "has not changed yet" in said(club.mail(new, "What is this?", asking), new)
    club.mail("bob", asking.code, asking)
    assert said(club.mail("cy", "PRESS TO Ann: Still there?"), "ann")

    letters = club.mail(new, asking.code, asking)
    assert f"Your games have moved to {new}" in said(letters, "ann")
    games = {x.subject.split()[0]: x for x in letters if x.to == new}
    for game in ("[friday]", "[monday]"):
        assert "Your sealed bet: 7" in said(club.mail(new, "Bet 7\nSTATUS", games[game]), new)
    assert "| Hello" in said(club.mail("bob", "Hello", press), new)
    assert f"Ann has a new address: {new}" in said(club.mail("bob", "STATUS"), "bob")

    (refusal,) = club.mail("ann", "STATUS", old_letter, Authentication_Results=SIGNED)
    assert "this mail did not count" in refusal.text
    assert "resigns" not in said(club.mail("ann", held.code, held), "bob")
    assert club.mail(new, "Pass", old_letter)[0].code  # the old letter's key is void


def test_a_change_of_address_signs_browsers_out_and_sends_queued_letters_on():
    club, new = two_games(), "ann@example.net"
    with club.referee.transaction() as tx:
        ann, until = people.address(tx.session, "ann@example.org").person, tx.now + timedelta(9)
        digest = browsers.digest_of("cookie")
        tx.session.add(
            Browser(digest=digest, person=ann, signed_in=True, asked_at=tx.now, expires=until)
        )
    asking, club.sending = ask_to_move(club, "ann", new), False
    club.mail("bob", "PRESS TO Ann: On its way")
    club.mail(new, asking.code, asking)
    with club.referee.transaction() as tx:
        assert browsers.holding(tx.session, "cookie", tx.now, signed_in=True) is None
        queued = outbox.next_letters(tx.session, tx.now, 50, prompts_only=False)
        assert [x.address for x in queued if b"On its way" in x.raw and b"press]" in x.raw] == [new]
    club.sending = True
    club.run()
    with club.referee.transaction() as tx:
        privacy.forget(tx, new)
        kept = outbox.next_letters(tx.session, tx.now, 50, prompts_only=False)
        assert not any(b"ann@" in letter.raw for letter in kept)
        assert outbox.count(tx.session, LetterRow.address.startswith("ann@")) == 0


def test_a_change_of_address_can_be_neither_forged_nor_forced():
    club = two_games()
    assert [x.to for x in club.write("ann", "CHANGE ADDRESS eve@example.net")] == [
        "ann@example.org"
    ]
    (held,) = club.mail("bob", "CHANGE ADDRESS ann@example.org TO eve@example.net")
    assert "is not yours" in said(club.mail("bob", held.code, held), "bob")
    assert club.inbox("eve@example.net") == []

    asking = ask_to_move(club, "ann", "eve@example.net")
    club.mail("ann", "NEW KEY")
    assert "called off" in said(club.mail(asking.to, asking.code, asking), asking.to)
    asking = ask_to_move(club, "ann", "bob@example.org")
    assert "has games of its own" in said(club.mail("bob", asking.code, asking), "ann")
    asking = ask_to_move(club, "ann", "late@example.net")
    club.now += timedelta(days=8)
    club.mail(asking.to, asking.code, asking)
    with club.table("friday") as table:
        assert [s.person.address[:4] for s in table.seats] == ["ann@", "bob@", "cy@e"]


def test_the_host_moves_a_player_to_an_address_that_was_only_invited():
    club, new = two_games(), "ann@example.net"
    club.new_game("time-cube", [], name="open", seats=2, invited=[new])
    club.write("host", f"CHANGE ADDRESS ann@example.org TO {new}")
    club.write(new, club.inbox(new)[-1].code)
    with club.table("friday") as table:
        assert table.seats[0].person.address == new


@pytest.mark.parametrize(
    ("writer", "order", "games"),
    [
        ("ann", "VACATION 9 Jan TO 10 Jan", "friday monday"),
        ("ann", "I'm away from 9 Jan to 10 Jan", "friday monday"),
        ("ann", "VACATION Saturday 9 Jan for 2 days in all my games", "friday monday"),
        ("ann", "VACATION 9 Jan TO 10 Jan IN monday", "monday"),
        ("ann", "VACATION 9 Jan TO 10 Jan FOR monday", "monday"),
        ("ann", "vacation for game monday: 9-10 Jan", "monday"),
        ("ann", "GAME monday\nVACATION 9 Jan TO 10 Jan", "monday"),
        ("ann", "I'm away 9 Jan to 10 Jan in this game only", "friday"),
        ("host", "VACATION FOR Ann 9 Jan TO 10 Jan", "friday monday"),
        ("host", "VACATION FOR ann@example.org: 9 Jan TO 10 Jan IN friday", "friday"),
        ("host", "Vacation Ann 9 Jan to 10 Jan", "friday monday"),
        ("host", "VACATION 9 Jan TO 10 Jan FOR Ann", "friday monday"),
        ("cy", "VACATION FOR Ann 9 Jan TO 10 Jan", ""),
    ],
)
def test_a_vacation_covers_all_games_unless_one_is_named(writer, order, games):
    club = two_games()
    letters = club.mail(writer, order)
    assert len([x for x in letters if x.to == f"{writer}@example.org"]) == 1
    for game in ("friday", "monday"):
        assert vacations(club, game)["Ann"] == [("2027-01-09", 2)] * (game in games)
        assert vacations(club, game)["Cy"] == []
    if writer == "host":
        assert "The host entered that" in said(letters, "ann")
        club.mail("host", "CANCEL VACATION FOR Ann")
        assert vacations(club, "friday")["Ann"] == vacations(club, "monday")["Ann"] == []


def test_a_vacation_goes_as_far_as_each_allowance_and_into_later_games(database):
    club = two_games(database)
    receipt = said(club.mail("ann", "VACATION 9 Jan TO 15 Jan"), "ann")
    assert "NOT booked in monday: That is 7 days, and your allowance has 5 left" in receipt
    club.new_game("time-cube", ["ann", "bob"], {"vacation_days": 3}, name="later")
    assert vacations(club, "later")["Ann"] == [("2027-01-09", 3)]
    club.mail("ann", "CANCEL VACATION IN later")
    assert vacations(club, "friday")["Ann"] == [("2027-01-09", 7)]
    club.mail("ann", "CANCEL VACATION")
    club.new_game("time-cube", ["ann", "bob"], name="last")
    assert vacations(club, "friday")["Ann"] == vacations(club, "last")["Ann"] == []


def test_a_games_maker_enters_a_vacation_with_a_code_and_only_in_their_games():
    club = two_games(anyone_may_create=True)
    club.mail("bob", "NEW GAME time-cube bobs FOR 2 PLAYERS\nSEAT BOT\nINVITE ann@example.org")
    club.mail("bob", club.inbox("bob")[-1].code)
    club.mail("ann", "yes")
    (held,) = club.mail("bob", "VACATION FOR Ann 9 Jan TO 10 Jan")
    assert vacations(club, "bobs")["Ann"] == []
    club.mail("bob", held.code)
    assert (len(vacations(club, "bobs")["Ann"]), vacations(club, "friday")["Ann"]) == (1, [])


def test_one_mail_opens_several_games_or_none():
    club = rehearsal()
    text = (
        "NEW GAME time-cube one FOR 2 PLAYERS\nrounds = 2\nINVITE ann@example.org\n\n"
        "NEW GAME time-cube two FOR 2 PLAYERS\nINVITE bob@example.org\nSEAT BOT\n\n"
        "NEW GAME time-cube three FOR 2 PLAYERS\nJOIN GAME two\nGAME one\nSEAT BOT"
    )
    (refusal,) = club.write("host", f"{text}\nINVITE nobody")
    assert refusal.verdict == "refused"
    club.write("host", text.replace("INVITE bob@example.org\n", ""))
    assert "Round 1 of 2" in said(club.mail("ann", "yes"), "ann")
    with club.table("two") as two:
        assert two.running
    with club.table("three") as three:
        assert three.seats == []


def test_a_table_talks_after_the_end():
    club = rehearsal()
    club.new_game("time-cube", ["ann", "bob", "cy"], {"rounds": 1})
    for name, order in (("cy", "RESIGN"), ("ann", "Pass"), ("bob", "Pass")):
        club.mail(name, order)
    assert "The table can still talk" in club.inbox("ann")[-1].text
    letters = club.mail("cy", "PRESS TO ALL: Good game. I should have said\nBet 20")
    assert "| Good game" in said(letters, "ann")
    (press,) = [x for x in letters if x.to == "bob@example.org"]
    assert "| Thanks" in said(club.mail("bob", "Thanks", press), "cy")
    letters = signed(club, "ann", "PRESS TO Bob: Again?")
    assert "| Again?" in said(letters, "bob")


def test_a_table_waits_while_all_its_people_are_away(database):
    club = rehearsal(database)
    club.new_game("time-cube", ["ann", "bob", "bot"])
    club.mail("ann", "VACATION 5 Jan TO 9 Jan BOT PLAYS")
    club.mail("bob", "VACATION 5 Jan TO 20 Jan BOT PLAYS")
    letters = days(club, 5)
    assert "the game waits until Sun 10 Jan 00:00" in said(letters, "ann")
    assert "missed" not in said(letters, "ann") and not said(letters, "host")
    assert "Every player is away" in said(club.write("host", "GAME friday\nRESUME GAME"), "host")
    assert "Round 1 of 5: your answer is due by Mon 11 Jan" in said(days(club, 1), "ann")

    assert "Everyone is away" in said(club.mail("ann", "VACATION today BOT PLAYS"), "ann")
    assert "Round 2 of 5: your answer is due" in said(club.mail("bob", "CANCEL VACATION"), "bob")
    club.mail("ann", "LEAVE SEAT")
    letters = club.mail("bob", "VACATION tomorrow for 3 days BOT PLAYS")
    assert "the bots play it to the end" in said(letters, "bob")
    assert "The game is over" in said(days(club, 3), "bob")


def test_a_yes_confirms_a_new_address_and_the_old_one_is_told_what_to_do():
    club = two_games()
    signed(club, "ann", "CHANGE ADDRESS TO ann@example.net")
    new, asking = "ann@example.net", club.inbox("ann@example.net")[-1]
    assert "has not changed yet" in said(club.mail(new, "Yes, who is this?", asking), new)
    assert "have moved here" in said(club.mail(new, "Yes please!\n\nThanks", asking), new)
    assert "Send it again from the new one" in said(signed(club, "ann", "MY GAMES"), "ann")
    assert signed(club, "zed", "MY GAMES") == []


def test_a_stranger_may_write_to_the_host_and_ask_about_the_club():
    club = two_games()
    club.write("host", "NEW SEASON time-cube spring FOR 1 ROUND\nINVITE ann@example.org")
    assert "May I play?" in said(signed(club, "zed", "PRESS TO HOST: May I play?"), "host")
    assert not said(club.write("yan", "PRESS TO HOST: May I play?"), "host")
    assert club.inbox("yan")[-1].subject == "Please confirm your mail"
    assert signed(club, "xena", "PRESS TO Ann: hello") == []
    assert "Nobody has finished" in said(signed(club, "xena", "STANDINGS"), "xena")
    assert "is by invitation" in said(signed(club, "xena", "JOIN SEASON spring"), "xena")


def test_only_the_host_sees_who_is_invited_and_no_list_names_an_unlisted_game():
    club = rehearsal()
    invite = "INVITE ann@example.org, bob@example.org, cy@example.org"
    club.write("host", f"NEW GAME time-cube den FOR 3 PLAYERS\nOPTION unlisted = on\n{invite}")
    club.mail("ann", "yes")
    club.mail("bob", "no")
    assert "Invited, and yet to answer: Cy." in said(club.write("host", "MY GAMES"), "host")
    assert "Cy" not in said(club.mail("ann", "MY GAMES"), "ann")
    assert "No game wants players" in said(signed(club, "zed", "LIST GAMES"), "zed")
    assert "den" not in said(signed(club, "zed", "Can I join a game?"), "zed").split()


@pytest.mark.parametrize(
    "text", ["I'd like to play illuminati", "I'd like to join the club", "how does this work?"]
)
def test_a_stranger_who_names_no_open_game_is_shown_them_and_not_seated(text):
    club = rehearsal()
    club.write("host", "NEW GAME time-cube den FOR 3 PLAYERS")
    (letter,) = club.write("zed", text)
    assert "den (Time Cube) has 3 seats free" in letter.text and not letter.code


@pytest.mark.parametrize("order", ["REMATCH", "CHANGE ADDRESS TO host@example.org"])
def test_a_refused_order_is_quoted_as_the_manual_has_it(order):
    refusal = said(signed(rehearsal(), "host", order), "host")
    assert f"Refused: | {order}" in refusal and "Skipped" not in refusal
