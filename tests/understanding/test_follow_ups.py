"""Replies to the referee's own "Which do you mean?"."""

from dataclasses import replace

import pytest

from gamemaster.understanding import Asked, interpret
from gamemaster.understanding.judge import judge
from tests.understanding.twins import at, reply

SIDES = ("bystander", "Cy"), ["Against 2", "For 2"]
ATTACK = ("turn",), ["Attack to control PENT with MAFI\nSpend 4\nEither way: end turn"]
AIDED = ("turn",), ["Attack to control PENT with MAFI aided by BAVA\nSpend 4"]
AIMS = ("turn",), ["Attack to destroy PENT with BAVA", "Attack to control PENT with BAVA"]
TRANSFERS = ("end",), ["Transfer 6 from HOLL to BAVA\nTransfer 9 from MAFI to BAVA"]
GIFT = ("turn",), ["Give 5 to Gnomes"]
RANT = ("round", "Ann", "time-cube"), ["Rant Rise up!\nBet 40"]


def asked(question, **more):
    scene, choices = question
    return replace(at(*scene), asked=Asked(choices=choices, **more))


def offered(read):
    return [choice.text for choice in read.choices]


@pytest.mark.parametrize(
    ("question", "text", "meant"),
    [
        # A choice is picked by its place, or by what sets it apart.
        (SIDES, "yep thats it", "Against 2"),
        (SIDES, "2\ufe0f\u20e3", "For 2"),
        (SIDES, "the last one please", "For 2"),
        (SIDES, "against, like I said", "Against 2"),
        (AIMS, "control, not destroy", "Control PENT with BAVA"),
        (RANT, "yes thats what I said", "Rant Rise up!\nBet 40"),
        # A sum or a name in it is changed, and the rest stays.
        (SIDES, "the first but make it 4", "Against 4"),
        (RANT, "yes but 45", "Rant Rise up!\nBet 45"),
        (AIDED, "yes but spend 7", "Control PENT with MAFI aided by BAVA\nSpend 7"),
        # A part is left out, or an order is added.
        (AIDED, "yes but without the bavarians", "Control PENT with MAFI\nSpend 4"),
        (
            TRANSFERS,
            "yep thanks, and end my turn",
            "Transfer 6 from HOLL to BAVA\nTransfer 9 from MAFI to BAVA\nEnd turn",
        ),
        # Exact orders keep their meaning.
        (RANT, "Bet 5", "Bet 5"),
        (SIDES, "Neutral", "Neutral"),
        (AIDED, "Pass", "Pass"),
        (RANT, "Pass\n\nSee you on Friday", "Pass"),
        (RANT, "Bet 5\n\nThanks for that, Ann", "Bet 5"),
    ],
)
def test_the_whole_mail_is_carried_out_as_mended(question, text, meant):
    situation = asked(question)
    read = interpret(text, situation)
    assert read.text, read.choices
    assert read.reading.echo == judge(meant, situation).reading.echo


@pytest.mark.parametrize(
    ("question", "text", "meant"),
    [
        (
            TRANSFERS,
            "yes but only 5 from the mafia",
            "Transfer 6 from HOLL to BAVA\nTransfer 5 from MAFI to BAVA",
        ),
        (ATTACK, "yes but don't end my turn", "Control PENT with MAFI\nSpend 4"),
        (AIDED, "1 but 2 less", "Control PENT with MAFI aided by BAVA\nSpend 2"),
        (AIDED, "spend 7", "Control PENT with MAFI aided by BAVA\nSpend 7"),
        (
            ATTACK,
            "yes, with the bavarians helping",
            "Control PENT with MAFI aided by BAVA\nSpend 4\nEither way: end turn",
        ),
    ],
)
def test_a_harder_change_is_obeyed_or_is_the_first_choice(question, text, meant):
    situation = asked(question)
    read = interpret(text, situation)
    assert judge(meant, situation).is_like(judge(read.text or offered(read)[0], situation))


@pytest.mark.parametrize(
    "text",
    [
        "hang on",
        "let me think about it",
        "whats the difference?",
        "3 kids screaming here, will reply later",
        "yes if Bob is against too",
        "1 or 2, I cant decide",
        "thanks",
        pytest.param("What a week it has been. " * 150, id="too long to read closely"),
    ],
)
def test_talk_leaves_the_question_open(text):
    read = interpret(text, asked(SIDES))
    assert read.ask and read.takes_up and not read.text


@pytest.mark.parametrize("text", ["neither", "no thats not it", "nah forget it", "none of those"])
def test_a_no_closes_it(text):
    read = interpret(text, asked(SIDES))
    assert read.declined and not (read.text or read.ask)


@pytest.mark.parametrize(
    ("question", "text"),
    [
        (AIDED, "yes and juggle the teapots"),
        (AIDED, "yes but gently"),
        (AIDED, "yes, 7 or 8"),
        (SIDES, "the first, no the second, no the first"),
        (SIDES, "1, unless Ann backs down"),
        (SIDES, "1 but 5 less"),
        (SIDES, "Against 2 or for 2"),
        (AIDED, "Transfer 12 from MAFI to BAVA"),
        (AIMS, "2, with the mafia helping"),
        ((("turn",), ["Transfer 2 from BAVA to HOLL"]), "yes but from the mafia"),
        (RANT, "Ticket 1"),
        (RANT, "Case 47"),
        (GIFT, "ok what"),
        (GIFT, "yes but 50"),
        (GIFT, "yes but 3"),
        (GIFT, "yeah he wishes"),
    ],
)
def test_what_may_say_more_is_not_obeyed_as_less(question, text):
    assert not interpret(text, asked(question)).text


def test_a_choice_that_holds_the_missing_piece_keeps_its_other_parts():
    choices = ["Control PENT with MAFI aided by BAVA", "Control PENT with HOLL"]
    situation = asked((("turn",), choices), draft="Control PENT with {leader}")
    read = interpret("the mafia", situation)
    assert [read.text, *offered(read)][not read.text] == choices[0]


@pytest.mark.parametrize(
    ("question", "text", "kept"),
    [
        (
            (("turn", "Ann", "memetic-domination"), ["Move U1 U2 to b2", "Zeal on"]),
            "the first, and build a missionary",
            "Move U1 U2 to b2",
        ),
        (RANT, "the rant, but bet 44 not 40", "Rant Rise up!"),
    ],
)
def test_a_reply_that_happens_to_parse_keeps_the_choice_that_it_speaks_of(question, text, kept):
    read = interpret(text, asked(question))
    assert kept in (read.text or offered(read)[0])


def test_what_cannot_be_added_is_named():
    read = interpret("yes and offer Cy a deal for the pentagon", asked(TRANSFERS))
    assert 'could not fit in "and offer Cy a deal' in read.ask


def test_choices_that_are_put_again_keep_their_numbers():
    read = interpret("the second, no the first, or the second", asked(SIDES))
    assert offered(read) == SIDES[1] or len(read.choices) == 1


def test_a_number_cannot_be_both_a_sum_and_the_place_of_another_choice():
    assert len(interpret("Bet 3 or 2", at(*RANT[0])).choices) == 1
    assert len(interpret("Bet 20 or 30", at(*RANT[0])).choices) == 2


def test_a_number_answers_how_many():
    situation = at("turn", "Ann", "time-risk")
    asking = interpret("send some from c2 into b2", situation)
    assert asking.ask.startswith("How many")
    for sum_ in "12":
        assert reply(situation, asking, sum_).text == f"Move {sum_} c2 b2"


def test_a_sum_to_keep_is_no_answer_to_how_much():
    situation = asked((("attacker",), []), draft="Spend {sum}")
    assert interpret("ok whatever I have but keep 5 back", situation).text != "Spend 5"


def test_asking_for_the_odds_leaves_the_question_open():
    read = interpret("what are my odds?", asked(AIDED))
    assert read.questions and offered(read) == AIDED[1]


def test_talk_leaves_a_missing_piece_missing():
    situation = asked((SIDES[0], []), draft="Against {sum}", ask="How much will you spend?")
    read = interpret("ugh what a day", situation)
    assert (read.ask, read.draft) == ("How much will you spend?", "Against {sum}")


def test_a_yes_to_what_can_no_longer_be_done_agrees_to_nothing_else():
    situation = asked((("turn", "Ann", "opus-dei"), ["Play Induction Plato 9"]))
    read = interpret("yes go on then mate", situation)
    assert read.refusals and not read.text
