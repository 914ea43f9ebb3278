"""Orders from a browser are mail: the same reading, limits, staleness and receipts."""

import pytest

from gamemaster.store import inbox
from gamemaster.testing.rehearsal import Rehearsal
from gamemaster.web.site import Site
from tests.support.web import WEB, Visitor

POSITION = """
game = "illuminati"
turn = "BAVA"
uncontrolled = ["PENT", "MAFI"]
seat = [{ illuminati = "BAVA", money = 18 }, { illuminati = "GNOM", money = 12 }]
"""
OPEN_QUESTION = "Give Bob 3 or 4"


def mails(club):
    with club.referee.database.reading() as session:
        return inbox.count(session)


def conspiracy(database=""):
    club = Rehearsal(database, web=WEB, letters="short", notices="needed")
    club.new_game("illuminati", ["ann", "bob"], position=POSITION, seed="web")
    return club, Visitor(club).admit("ann")


def money(visitor):
    return int(visitor.get("/games/friday").words("//*[@class='panel private']").split()[4])


def test_ordinary_words_get_a_receipt_on_the_page_and_by_mail():
    club, ann = conspiracy()
    page = ann.send("Hi! I'll grab the Pentgon, and throw in six... no, make it 8 ✨")
    assert "Accepted: NOW: Attack to control Pentagon" in page.receipt
    assert "spend 8 MB" in page.receipt
    letter = club.inbox("ann")[-1]
    assert letter.verdict == "accepted" and "spend 8 MB" in letter.text


def test_a_button_is_a_move_and_so_is_its_number(club, ann):
    page = ann.get("/games/friday")
    action, fields = page.form("//form[@id='buttons']")
    assert "Accepted" in ann.post(action, fields | {"orders": page.buttons[0]}).receipt
    assert "your answer is in" in ann.get("/games/friday").words()
    bob = Visitor(club).admit("bob")
    rant = bob.get("/games/friday").buttons[1].splitlines()[0].removeprefix("Rant ")
    assert rant in bob.send("the second one").receipt


def test_refused_words_come_back_in_the_box(ann):
    page = ann.send("Rant <i>rise up</i>\nBet 5000")
    assert "None of it took effect" in page.receipt and "A bet runs from" in page.receipt
    assert page.tree.get_element_by_id("orders").text.strip() == "Rant <i>rise up</i>\nBet 5000"


def test_questions_and_help_are_answered_on_the_page(ann):
    assert "Tue 5 Jan 21:00" in ann.send("When is the deadline?").receipt
    assert "PROPOSE END" in ann.send("HELP").words()


@pytest.mark.parametrize("database", ["sqlite", "postgresql"])
def test_a_second_tap_gives_once_and_a_fresh_page_gives_again(database, request):
    _, ann = conspiracy(request.getfixturevalue("postgres_url") if database != "sqlite" else "")
    page = ann.get("/games/friday")
    for _ in range(3):
        assert "Accepted" in ann.send("Give 2 MB to Bob", page).receipt
    assert money(ann) == 16
    ann.send("Give 2 MB to Bob")
    assert money(ann) == 14
    assert "Nothing is done until" in ann.send(OPEN_QUESTION).receipt
    assert "Accepted" in ann.send("1").receipt
    assert "friday" in Visitor(ann.club).get("/").words()


def test_a_question_is_answered_on_the_page_once():
    club, ann = conspiracy()
    asking = ann.send(f"{OPEN_QUESTION}\n\nPRESS TO Bob: a present")
    assert "Nothing is done until you answer" in asking.receipt and money(ann) == 18
    action, fields = asking.form("//form[@id='buttons']")
    assert "Accepted" in ann.post(action, fields | {"orders": asking.buttons[0]}).receipt
    assert any("a present" in letter.text for letter in club.inbox("bob"))
    left = money(ann)
    assert "That question is closed" in ann.send("1", asking).receipt
    assert money(ann) == left < 18


def test_a_question_can_be_declined_or_answered_by_mail():
    club, ann = conspiracy()
    asking = ann.send(OPEN_QUESTION)
    assert "nothing was done" in ann.send(asking.buttons[-1]).receipt and money(ann) == 18
    ann.send(OPEN_QUESTION)
    assert club.mail("ann", "1")[0].verdict == "accepted"
    assert "That question is closed" in ann.get("/games/friday").receipt


def test_orders_answer_the_position_that_the_page_showed(club, ann):
    old = ann.get("/games/friday")
    club.pass_deadline()
    page = ann.send("Rant rise up", old)
    assert "This answer is stale" in page.receipt
    assert "Accepted" in ann.send("Rant rise up", page).receipt


def test_an_offer_that_was_swapped_behind_the_page_is_not_accepted():
    club, ann = conspiracy()
    club.mail("bob", "Offer to Ann: I give 5 MB, I get 1 MB")
    fair = ann.get("/games/friday")
    assert any("accept" in text.lower() for text in fair.buttons)
    club.mail("bob", "Cancel trade\nOffer to Ann: I give 1 MB, I get 9 MB")
    assert "does not show the offer that is open now" in ann.send("Accept", fair).receipt
    assert money(ann) == 18
    page = ann.get("/games/friday")
    club.mail("bob", "Standing: neutral")  # a secret step, which changes nothing for her
    assert "Accepted" in ann.send("Accept", page).receipt
    assert money(ann) == 10


@pytest.mark.parametrize("settings", [{"limits": {"sender_per_hour": 2}}])
def test_the_limit_on_mail_holds_and_still_lets_a_due_move_through(club, ann):
    club.mail("ann", "STATUS")
    ann.send("HISTORY")
    assert "These orders are kept" in ann.send("MY GAMES").receipt
    assert "Accepted" in ann.send("Rant rise up").receipt


def test_a_hosts_orders_still_need_a_code(club):
    club.write("host", "MY GAMES")
    host = Visitor(club).admit("host")
    assert "reply with the code" in host.send("PAUSE GAME").receipt
    assert "Paused" not in host.get("/games/friday").words()
    club.mail("host", club.inbox("host")[-1].code)
    assert "Paused" in host.get("/games/friday").words()


def test_a_mail_cannot_pass_for_a_browsers(club):
    forged = {"Message_ID": "<1@browser.invalid>"}
    (letter,) = club.write("ann", "Pass", "[friday] Your orders at the live table", **forged)
    assert letter.code


def test_somebody_with_no_seat_joins_with_a_tap(club, ann):
    club.write("host", "NEW GAME time-risk monday FOR 3 PLAYERS")
    page = ann.get("/games/monday")
    assert "You have a seat" in ann.send(page.buttons[0], page).words()


def test_the_outcome_follows_the_receipt_and_the_last_page_offers_a_rematch(club, ann):
    club.new_game("time-cube", ["ann", "bob"], {"rounds": 1}, name="monday")
    sealed = ann.send("Rant evil\nBet 9", ann.get("/games/monday"))
    assert "What happened" not in sealed.words("//*[@class='now']")
    club.mail("bob", "Rant rise up\nBet 9")
    page = ann.get("/games/monday")
    assert "Round 1 is over" in page.words("//*[@class='now']")
    assert "a seat in monday-rematch" in ann.send(page.buttons[0], page).receipt


def test_orders_wait_in_the_inbox_while_the_referee_is_busy(club, monkeypatch):
    monkeypatch.setattr("gamemaster.web.forms._LOOKS", 0)
    monkeypatch.setattr("gamemaster.web.orders._MOST_UNREAD", 2)
    ann = Visitor(club, Site(club.referee, lambda: None)).admit("ann")
    assert "about to read them" in ann.send("Bet 5").receipt
    ann.send("Rant rise up")
    assert "Too many of your orders are waiting" in ann.send("Bet 6").words()
    club.run()
    assert "rise up" in ann.get("/games/friday").receipt


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"token": "x"}, "signed out"),
        ({"token": "é"}, "signed out"),
        ({"notice": "99"}, "does not know"),
        ({"notice": "-1"}, "not one that the referee wrote"),
        ({"serial": ""}, "not one that the referee wrote"),
    ],
)
def test_a_bad_form_is_refused_and_its_words_come_back(club, ann, change, cause):
    words = "Rant </textarea> to bob@example.org"
    action, fields = ann.get("/games/friday").form("//form[@id='box']")
    page = ann.post(action, fields | {"orders": words} | change)
    assert page.status in (400, 403) and cause in page.words() and mails(club) == 0
    assert page.tree.get_element_by_id("words").text.strip() == words


def test_empty_huge_and_late_forms_are_refused(club, ann):
    page = ann.get("/games/friday")
    assert "The box was empty" in ann.send(" \n").words()
    assert "longer than a mail may be" in ann.send("x" * 70_000).words()
    assert ann.send("x" * 400_000).status == 413
    club.mail("ann", "NEW KEY")
    assert "signed out" in ann.send("Pass", page).words()
    assert mails(club) == 1


def test_the_offer_to_ask_the_host_is_taken_up_by_a_button_or_in_words(club, ann):
    page = ann.send("Is there a prize?")
    assert page.buttons[-1] == "PRESS TO HOST: Is there a prize? END PRESS"
    assert "PRESS TO HOST" in ann.send("ask the host", page).receipt
    assert "Is there a prize?" in club.inbox("host")[-1].text
    assert "I will not ask" in ann.send("no", ann.send("Is there pizza?")).receipt


def test_the_move_that_was_asked_about_is_the_first_button(ann):
    assert ann.send("what if I bet twenty two?").buttons[0].lower() == "bet twenty two"


def test_a_rematch_wants_players_only_once_a_kept_seat_is_declined():
    club = Rehearsal(web=WEB)
    club.new_game("time-cube", ["ann", "bob", "cy"], {"rounds": 1})
    club.pass_deadline()
    Visitor(club).admit("ann").send("REMATCH")
    anyone = Visitor(club)
    assert "friday-rematch" in anyone.get("/").words()
    assert "Wants players" not in anyone.get("/").words()
    club.mail("bob", "no")
    assert "Wants players" in anyone.get("/").words()
