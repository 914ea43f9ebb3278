"""The referee asks when it is unsure, and a short reply carries out the whole mail, once."""

import json
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qs, urlsplit

import pytest
from lxml import html

from gamemaster.mail import client as mail
from gamemaster.referee.table.record import verify
from gamemaster.testing.rehearsal import REFEREE, SIGNED, Rehearsal
from tests.support.cube import bet_of, only

DEADLINE = datetime(2027, 1, 5, 21, tzinfo=UTC)
SIGNS = {"Authentication_Results": SIGNED}
UNSURE = "I've had a long week and I think I resign"


def plays(cube, seat=0):
    return cube.state_json()["ranters"][seat]["playing"]


def test_loose_words_are_logged_in_the_order_language_and_verify(cube):
    cube.mail("ann", "hi! I reckon I'll bet twenty this time \U0001f60e")
    assert bet_of(cube, 0) == 20
    for name in ("bob", "cy"):
        cube.mail(name, "RESIGN")
    record = json.loads(only(cube.mail("ann", "RECORD")).part("application/json"))
    assert [step["text"] for step in record["steps"] if step["cause"] == "orders"] == ["Bet 20"]
    assert verify(record).replayed


@pytest.mark.parametrize("reply", ["yes", "Yes please!", "1", "\U0001f44d"])
def test_nothing_happens_until_the_question_is_answered(cube, reply):
    question = only(cube.mail("ann", UNSURE))
    assert "RESIGN" in question.text
    assert "Public notice".upper() not in question.text
    assert plays(cube)
    cube.mail("ann", reply, question)
    assert not plays(cube)


def test_no_drops_it(cube):
    receipt = only(cube.mail("ann", "no", only(cube.mail("ann", UNSURE))))
    assert "nothing was done" in receipt.text
    assert plays(cube)


def test_a_tap_answers_it(cube):
    link = urlsplit(html.fromstring(only(cube.mail("ann", UNSURE)).html).xpath("//a/@href")[0])
    fields = {name: value for name, (value,) in parse_qs(link.query).items()}
    cube.deliver(mail.write("ann@example.org", link.path, fields["subject"], fields["body"]))
    assert not plays(cube)


def test_so_does_a_signed_reply_that_has_lost_its_key(cube):
    cube.write("ann", "yes", f"Re: {only(cube.mail('ann', UNSURE)).subject}", **SIGNS)
    assert not plays(cube)


def test_a_rival_cannot_answer_it(cube):
    cube.mail("bob", "yes", only(cube.mail("ann", UNSURE)), **SIGNS)
    assert plays(cube, 0) and plays(cube, 1)


def test_the_press_of_the_mail_waits_for_the_answer_and_goes_once(cube):
    question = only(cube.mail("ann", "Tell Cy that I am with him\n\nPRESS TO Bob: psst"))
    for _ in range(2):
        cube.mail("ann", "yes", question)
    assert [x.to[:2] for x in cube.letters if x.is_press] == ["cy", "bo"]
    assert "That question is closed" in cube.inbox("ann")[-1].text


def test_later_orders_close_the_question(cube):
    question = only(cube.mail("ann", UNSURE))
    cube.mail("ann", "Bet 5")
    assert "That question is closed" in only(cube.mail("ann", "yes", question)).text
    assert plays(cube)


def test_a_choice_goes_stale_with_its_prompt(cube):
    question = only(cube.mail("ann", "Bet 20 or 30"))
    assert "Nothing is done until you answer" in question.text
    cube.pass_deadline()
    assert "stale" in only(cube.mail("ann", "yes", question)).text
    assert bet_of(cube, 0) is None


def test_asking_does_not_freshen_a_stale_mail(cube):
    old = cube.inbox("ann")[0]
    cube.pass_deadline()
    assert "stale" in only(cube.mail("ann", "Bet 20 or 30", old)).text


@pytest.mark.parametrize("grace", [0, 3])
def test_asking_never_costs_a_timely_player_the_deadline(grace):
    cube = Rehearsal()
    cube.new_game("time-cube", ["ann", "bob"], {"grace": grace})
    cube.wait_until(DEADLINE - timedelta(minutes=1))
    question = only(cube.mail("ann", "Bet 20 or 30"))
    cube.wait_until(DEADLINE + timedelta(hours=5))
    assert "late" not in only(cube.mail("ann", "yes", question)).text.replace("later", "")
    assert bet_of(cube, 0) in (20, 30)


def test_questions_cannot_keep_a_prompt_open_for_long(cube):
    cube.wait_until(DEADLINE - timedelta(minutes=1))
    for _ in range(3):
        assert cube.state_json()["round"] == 1
        cube.mail("ann", "Bet 20 or 30")
        cube.wait_until(cube.now + timedelta(hours=3, minutes=5))
    assert cube.state_json()["round"] == 2


@pytest.mark.parametrize(
    "words", ["I resign. Just kidding!", "Ok, I'll leave.", "Bet 20. Not really."]
)
def test_what_is_taken_back_or_cannot_be_undone_has_no_effect(cube, words):
    before = cube.state_json()
    only(cube.mail("ann", words))
    assert cube.state_json() == before


def test_a_thumbs_up_draws_no_letter(cube):
    assert cube.mail("ann", "\U0001f44d") == []


def seated(club):
    with club.table() as table:
        return [seat.name for seat in table.seats]


@pytest.fixture
def lobby():
    club = Rehearsal()
    club.write("host", "NEW GAME time-cube friday FOR 3 PLAYERS\nINVITE PLAYER ann@example.org")
    return club


def test_an_invitation_is_answered_in_plain_words(lobby):
    lobby.mail("host", "ok, thanks")
    lobby.mail("ann", "How long does it take?")
    assert seated(lobby) == []
    lobby.mail("ann", "Count me in!")
    assert seated(lobby) == ["Ann"]
    lobby.mail("ann", "LEAVE SEAT")
    lobby.mail("ann", "ok")
    assert seated(lobby) == []


def test_a_stranger_may_ask_to_join_in_plain_words(lobby):
    asking = mail.write("zed@example.net", REFEREE, "hello", "Hi, I'd like to join friday please")
    request = only(lobby.deliver(asking))
    lobby.mail("zed@example.net", request.code, request)
    assert seated(lobby) == ["Zed"]


def test_talk_keeps_the_question_and_its_press_for_a_later_yes(cube):
    cube.mail("ann", "Bet 20 or 30\n\nPRESS TO Bob: psst")
    assert "Nothing is done until you answer" in only(cube.mail("ann", "hang on")).text
    cube.mail("ann", "the 20 one")
    assert bet_of(cube, 0) == 20
    assert press_sent(cube) == ["bo"]


def test_a_changed_choice_takes_its_press_along_and_uses_the_question_up(cube):
    question = only(cube.mail("ann", "Bet 20 or 30\n\nPRESS TO Bob: psst"))
    cube.mail("ann", "1 but make it 25", question)
    assert "That question is closed" in only(cube.mail("ann", "yes", question)).text
    assert bet_of(cube, 0) == 25
    assert press_sent(cube) == ["bo"]


def test_a_letter_never_puts_two_questions_that_yes_could_answer(cube):
    letter = only(cube.mail("ann", "Bet 20 or 30. Is zorbing any good for gout?"))
    assert "Nothing is done until you answer" in letter.text
    assert "ask the host" not in letter.text


def test_the_move_that_was_asked_about_is_the_first_button(cube):
    cube.mail("ann", "what if I bet twenty two?")
    assert bet_of(cube, 0) is None
    cube.mail("ann", "the first one")
    assert bet_of(cube, 0) == 22


def press_sent(cube):
    return [x.to[:2] for x in cube.letters if x.is_press]


def test_only_one_copy_of_a_question_can_be_answered(cube):
    first = only(cube.mail("ann", "Tell Cy that I am with him\n\nPRESS TO Bob: psst"))
    second = only(cube.mail("ann", "hang on", first))
    third = only(cube.mail("ann", "hang on", second))
    for letter in (second, first, third):
        cube.mail("ann", "yes", letter)
    assert press_sent(cube) == ["cy", "bo"]


@pytest.mark.parametrize("words", ["thanks", "1 but make it 25"])
@pytest.mark.parametrize("closing", ["1", "Bet 5"])
def test_a_closed_question_is_never_put_again(cube, closing, words):
    question = only(cube.mail("ann", "Bet 20 or 30"))
    cube.mail("ann", closing, question)
    bet = bet_of(cube, 0)
    assert "Nothing is done until" not in only(cube.mail("ann", words, question)).text
    assert bet_of(cube, 0) == bet is not None


@pytest.mark.parametrize("is_late", [False, True])
@pytest.mark.parametrize("talk", ["", "hmm\n\n"])
def test_press_in_a_reply_to_a_question_goes_at_once(cube, talk, is_late):
    question = only(cube.mail("ann", "Bet 20 or 30"))
    if is_late:
        cube.pass_deadline()
    cube.mail("ann", f"{talk}PRESS TO Bob: what do you think?", question)
    assert press_sent(cube) == ["bo"]


@pytest.mark.parametrize("words", ["yes but keep it from Cy", "yes but not cy", "yes, to Cy"])
def test_changed_press_is_never_sent_unasked(cube, words):
    cube.mail("ann", "Tell Bob that Cy is bluffing")
    assert "Nothing is done until" in only(cube.mail("ann", words)).text
    assert press_sent(cube) == []


def test_asking_again_still_warns_of_what_cannot_be_undone(cube):
    cube.mail("ann", UNSURE)
    assert "cannot be undone" in only(cube.mail("ann", "hang on")).text


def test_an_illegal_order_in_reply_to_a_question_gets_its_reason(cube):
    cube.mail("ann", "Bet 20 or 30")
    assert "A bet runs from" in only(cube.mail("ann", "Bet 5000")).text


def test_before_the_start_the_hour_of_deadlines_is_told(lobby):
    assert "21:00" in only(lobby.mail("ann", "what time of day are the deadlines")).text


def test_the_odds_are_given_once():
    club = Rehearsal()
    club.new_game("illuminati", ["ann", "bob", "cy"])
    assert only(club.mail("ann", "what are my odds?")).text.count("Your best attacks") == 1
