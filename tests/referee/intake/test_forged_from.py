import re
from datetime import timedelta

import pytest

from gamemaster.mail import client as mail
from gamemaster.testing.rehearsal import REFEREE, SIGNED, Rehearsal
from tests.support.cube import bet_of, only

NO_KEY_IN = {
    "address": {"To": REFEREE},
    "parent": {"In_Reply_To": "<rewritten@relay.example>"},
    "references": {"References": "<rewritten@relay.example>"},
}


@pytest.mark.parametrize("kept", NO_KEY_IN)
def test_the_key_counts_wherever_it_survives(cube, kept):
    lost = {k: v for place, each in NO_KEY_IN.items() if place != kept for k, v in each.items()}
    letter = cube.inbox("ann")[0]
    headers = {"To": letter.header("Reply-To")} | lost
    cube.mail("ann", "Bet 7", **headers)
    assert bet_of(cube, 0) == 7


def test_a_server_that_rewrites_message_ids_and_has_no_plus_addresses():
    cube = Rehearsal(plus_addresses=False)
    letter = cube.new_game("time-cube", ["ann", "bob"])[0]
    assert "+" not in letter.header("Reply-To")
    thread = f"{letter.header('References')} <new@relay.example>"
    cube.mail("ann", "Bet 7", In_Reply_To="<new@relay.example>", References=thread)
    assert bet_of(cube, 0) == 7


def test_each_letter_has_its_own_key_which_no_reader_can_see(cube):
    cube.mail("ann", "Bet 7")
    keys = [re.search(r"\+(\w+)@", letter.header("Reply-To"))[1] for letter in cube.letters]
    assert len(set(keys)) == len(cube.letters) == 4
    for key, letter in zip(keys, cube.letters, strict=True):
        assert key not in letter.subject + letter.text + re.sub(r"<[^>]*>", "", letter.html)


def test_a_from_header_alone_is_held_until_its_code_comes_back_in_new_text(cube):
    request = only(cube.write("ann", "Bet 7", Reply_To="mallory@example.net"))
    assert request.to == "ann@example.org"
    assert "| Bet 7" in request.text
    assert "by Tue 5 Jan 21:00 UTC" in request.text
    assert request.code.split()[1] not in request.subject

    reminder = only(cube.mail("ann", "Yes that was me", request))
    assert "still held" in reminder.text
    assert bet_of(cube, 0) is None

    receipt = only(cube.mail("ann", request.code.lower(), request))
    assert "Accepted" in receipt.subject
    assert bet_of(cube, 0) == 7
    assert "mistyped, used" in only(cube.mail("ann", request.code)).text


def test_a_code_releases_nothing_for_a_rival_or_after_a_week(cube):
    request = only(cube.write("ann", "RESIGN"))
    assert "Refused" in only(cube.mail("bob", request.code)).subject
    cube.now += timedelta(days=8)
    cube.mail("ann", request.code, request)
    assert cube.state_json()["ranters"][0]["playing"]


def test_orders_typed_again_beside_the_code_do_not_count_twice(cube):
    request = only(cube.write("ann", "PRESS TO Bob: hello"))
    letters = cube.mail("ann", f"{request.code}\nPRESS TO Bob: hello", request)
    assert sum(letter.is_press for letter in letters) == 1
    assert "only the code was read" in cube.inbox("ann")[-1].text


def test_a_signed_mail_needs_no_key_and_then_a_key_alone_is_not_enough(cube):
    cube.write("ann", "Bet 7", Authentication_Results=SIGNED)
    assert bet_of(cube, 0) == 7
    assert only(cube.mail("ann", "Bet 8")).code
    assert bet_of(cube, 0) == 7


def test_a_verdict_from_any_other_server_proves_nothing(cube):
    forged = SIGNED.replace("mx.example.org", "mx.example.net")
    assert only(cube.write("ann", "Bet 7", Authentication_Results=forged)).code


def test_a_rival_who_answers_a_forwarded_letter_plays_no_seat_without_a_code(cube):
    request = only(cube.mail("bob", "Bet 7", cube.inbox("ann")[0]))
    assert request.to == "bob@example.org"
    cube.mail("bob", request.code, request)
    assert (bet_of(cube, 0), bet_of(cube, 1)) == (None, 7)


def test_a_second_address_is_added_when_the_first_agrees(cube):
    request = only(cube.mail("Ann@Work.Example", "Bet 7", cube.inbox("ann")[0]))
    assert request.to == "ann@example.org"
    assert "ann@work.example" in request.text
    receipt = only(cube.mail("ann", request.code, request))
    assert receipt.to == "ann@work.example"
    cube.mail("ann@work.example", "Bet 8")
    assert bet_of(cube, 0) == 8


def test_new_key_voids_every_earlier_letter(cube):
    first = cube.inbox("ann")[0]
    fresh = only(cube.mail("ann", "NEW KEY"))
    assert only(cube.mail("ann", "Bet 7", first)).code
    assert cube.mail("mallory@example.net", "Bet 7", first) == []
    cube.mail("ann", "Bet 8", fresh)
    assert bet_of(cube, 0) == 8


def test_a_replaced_players_keys_stop_working(cube):
    first = cube.inbox("ann")[0]
    cube.write("host", "GAME friday\nREPLACE Ann WITH zed@example.org")
    assert only(cube.mail("ann", "Bet 7", first)).code


@pytest.mark.parametrize(
    "headers",
    [{"Cc": "BOB@example.org"}, {"To": "friend@example.net", "Cc": REFEREE}],
    ids=["also to a player", "only copies us"],
)
def test_table_talk_is_held(cube, headers):
    request = only(cube.mail("ann", "Resign", **headers))
    assert "table talk" in request.text
    assert cube.state_json()["ranters"][0]["playing"]


def test_a_copy_to_somebody_who_does_not_play_is_no_table_talk(cube):
    cube.mail("ann", "Bet 7", Cc="ann.archive@example.net")
    assert bet_of(cube, 0) == 7


def test_a_hosts_orders_need_a_code_even_with_a_key(cube):
    unsigned = {"Authentication_Results": ""}
    request = only(cube.write("host", "WATCH GAME friday", **unsigned))
    cube.mail("host", request.code, **unsigned)
    request = only(cube.mail("host", "PAUSE GAME", **unsigned))
    assert "a host's orders" in request.text
    assert "Paused" in cube.mail("host", request.code, **unsigned)[0].subject


def test_anyone_may_make_a_game_and_hosts_that_game_alone(database):
    club = Rehearsal(database, anyone_may_create=True, limits={"stranger_letters_per_hour": 3})
    club.new_game("time-cube", ["ann", "bob"])
    club.mail("zed", only(club.write("zed", "NEW GAME time-cube mine FOR 9 PLAYERS")).code)
    signed = {"Authentication_Results": SIGNED}
    assert "not the host" in only(club.write("zed", "END GAME friday", **signed)).text
    many = "\n".join(f"INVITE PLAYER p{n}@example.net" for n in range(3))
    assert "all the invitations" in only(club.write("zed", many, **signed)).text
    assert len(club.write("zed", "INVITE PLAYER p@example.net", **signed)) == 2


def test_strangers_get_help_or_nothing_and_their_words_never_come_back(cube):
    assert cube.write("spam@example.net", "Buy 5 watches\nBet 7") == []
    assert "JOIN" not in only(cube.write("new@example.net", "", subject="help")).subject
    request = only(cube.write("victim@example.net", "JOIN GAME friday\nvisit evil.example"))
    assert "evil.example" not in request.text + request.subject
    junk = mail.write("other@example.net", REFEREE, "", "HELP")
    assert cube.deliver(junk, junk=True) == []


def test_letters_to_strangers_are_capped_and_the_rest_wait(database):
    club = Rehearsal(database, limits={"stranger_letters_per_hour": 2})
    assert [len(club.write(f"s{n}@example.net", "HELP")) for n in range(3)] == [1, 1, 0]
    assert only(club.wait_until(club.now + timedelta(hours=2))).to == "s2@example.net"
