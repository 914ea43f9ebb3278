"""Asking, answering, and what must hold whatever is typed."""

import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path
from random import Random

import pytest

from gamemaster.api import Refusal
from gamemaster.games.registry import find_game, game_names, usual_size
from gamemaster.orders.message import MAX_BYTES
from gamemaster.testing import Match
from gamemaster.understanding import Asked, interpret
from tests.understanding import twins
from tests.understanding.twins import SETS, at, reply

CHAT = ["Hi all!", "On holiday this week, so briefly.", "What a day.", "I don't trust Cy."]


def said(read):
    return list(read.reading.echo)


def moments(game, count):
    """A seat's situation and the bot's mail, at steps of a seeded game."""
    match = Match(game, usual_size(game), "understanding")
    for move in list(islice((m for m in match.moves() if m.seat is not None), 0, 4 * count, 4)):
        match.state = move.before
        yield twins.situation_of(match, {}, match.state.names[move.seat]), move.text


def test_a_clean_mail_is_obeyed_as_it_was_typed():
    read = interpret("Against 3", at("bystander", "Cy"))
    assert (read.text, read.mended, said(read)) == (
        "Against 3",
        False,
        ["NOW: AGAINST, spend 3 MB"],
    )


def test_a_mended_mail_parts_its_orders_chat_and_questions():
    read = interpret("Long day at work. six then. When is it due?", at("attacker"))
    assert (read.text, read.mended) == ("Spend 6", True)
    assert (read.skipped, read.questions) == (["Long day at work."], ["When is it due?"])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        *(
            (text, "Against 3")
            for text in ("yes", "Yep, thanks!", "1", "the first", "against", "👍")
        ),
        *((text, "For 3") for text in ("2", "number two", "the second one", "for", "For 3")),
        ("no, against 5", "Against 5"),
    ],
)
def test_a_reply_picks_a_choice(text, meant):
    situation = at("bystander", "Cy")
    asking = interpret("3", situation)
    assert [choice.text for choice in asking.choices] == ["Against 3", "For 3"]
    assert not asking.text
    assert said(reply(situation, asking, text)) == said(interpret(meant, situation))


@pytest.mark.parametrize("text", ["no", "neither", "No thanks", "none of those"])
def test_no_to_our_choices_orders_nothing(text):
    situation = at("bystander", "Cy")
    read = reply(situation, interpret("3", situation), text)
    assert (read.declined, read.text, read.ask) == (True, "", "")


@pytest.mark.parametrize("text", ["mafia", "with the Mafia please", "use the maffia"])
def test_a_missing_piece_is_asked_for_alone_and_finishes_the_whole_mail(text):
    asking = interpret("cash in the slush fund, then take the pentagon, spend 5", at("turn"))
    assert asking.ask == "With which group?"
    whole = interpret("Play Slush Fund\nControl PENT with MAFI\nSpend 5", at("turn"))
    assert said(reply(at("turn"), asking, text)) == said(whole)


def test_a_missing_number_comes_with_no_numbered_choices():
    situation = at("bystander", "Cy")
    asking = interpret("stop him!", situation)
    assert (asking.ask, asking.choices) == ("How much will you spend?", ())
    assert reply(situation, asking, "2").text == "Against 2"


def test_two_missing_pieces_are_asked_for_in_turn():
    lobby = at("lobby", name="table")
    name = interpret("I want to host a game of Time Cube", lobby)
    size = reply(lobby, name, "sunday")
    assert (name.ask, size.ask) == ("What shall it be called?", "For how many players?")
    assert reply(lobby, size, "four people").text == "NEW GAME time-cube sunday FOR 4 PLAYERS"


@pytest.mark.parametrize(
    "text", ["Ok, I'll leave.", "I resign. Or so you wish", "Give 5 MB to Cthulhu, he wishes"]
)
def test_what_cannot_be_undone_is_confirmed_and_then_done(text):
    situation = at("offturn", "Bob")
    asking = interpret(text, situation)
    assert not asking.text and asking.choices
    assert reply(situation, asking, "yes").text == asking.choices[0].text
    assert interpret(
        asking.choices[0].text, replace(situation, asked=Asked(choices=[asking.choices[0].text]))
    ).text


def test_an_order_that_cannot_be_done_is_refused_with_the_reason():
    read = interpret("mafia takes the pentagon with help from hollywood, then done", at("turn"))
    assert "no transferable power" in read.refusals[0].reason and not read.choices


def test_the_table_judges_its_own_orders():
    closed = replace(at("invited", name="table"), legal=lambda _: Refusal("friday is full."))
    read = interpret("Count me in!", closed)
    assert (read.text, read.refusals[0].reason) == ("", "friday is full.")


@pytest.mark.parametrize("text", ["try: mafia takes the pentagon", "TRY mafia takes the pentagon"])
def test_a_trial_stays_a_trial(text):
    assert interpret(text, at("turn")).text.startswith("TRY\n")


@pytest.mark.parametrize("text", ["❤️", "👍\n\nAnn Example reacted via Gmail"])
def test_a_reaction_is_no_answer_to_an_offer(text):
    read = interpret(text, at("offer", "Bob"))
    assert (read.reaction, read.text) == (True, "")


@pytest.mark.parametrize(("text", "meant"), [("👍", "Accept 5462"), ("👎", "Decline 5462")])
def test_a_typed_thumb_to_an_offer_is_asked_about(text, meant):
    read = interpret(text, at("offer", "Bob"))
    assert (read.text, [choice.text for choice in read.choices]) == ("", [meant])


@pytest.mark.parametrize("joint", ["", " "])
def test_a_button_works_with_its_line_breaks_lost(joint):
    button = next(mail for mail in at("turn").asked.examples if mail.count("\n") == 2)
    assert interpret(button.replace("\n", joint), at("turn")).text == button


@pytest.mark.parametrize(
    ("text", "meant"), [("2", "take 2"), ("two please", "take 2"), ("tkae 2 stones", "take 2")]
)
def test_a_game_that_gives_no_phrasing_gets_numbers_and_spelling(text, meant, monkeypatch):
    monkeypatch.syspath_prepend(Path(__file__).parents[2] / "examples" / "gamemaster-nim")
    nim = __import__("gamemaster_nim").Nim()
    monkeypatch.delitem(sys.modules, "gamemaster_nim")
    situation = twins.situation_of(Match(nim, 2, "nim"), {}, "Ann")
    assert said(interpret(text, situation)) == said(interpret(meant, situation))


@pytest.mark.parametrize("name", game_names())
def test_chat_changes_no_order_and_a_retraction_stops_every_one(name):
    rng = Random(name)
    for situation, mail in moments(find_game(name), 6):
        chatty = interpret(f"{rng.choice(CHAT)}\n\n{mail}\n\nCheers,\nZed", situation)
        assert chatty.text and said(chatty) == said(interpret(mail, situation)), mail
        assert not interpret(f"{mail}\n\nActually no, forget all that", situation).text, mail
        assert not interpret(f"Last time Zed wrote:\n{mail}", situation).text, mail


@pytest.mark.parametrize("name", ["table", *game_names()])
def test_any_jumble_of_words_gives_one_kind_of_answer(name):
    _, cases = twins.load(SETS / f"{name}.toml")
    rng = Random(name)
    words = [word for case in cases for word in case["says"].split(" ")] + [*'?!"{}[]|:\n']
    for case in rng.sample(cases, 15):
        text = " ".join(rng.choices(words, k=rng.randint(1, 14)))
        read = interpret(text, situation := at(case["scene"], case["seat"], name))
        assert sum(map(bool, (read.text, read.ask, read.refusals))) <= 1, text
        assert len(read.choices) <= 3, text
        assert not read.choices or reply(situation, read, "yes").text == read.choices[0].text, text


def test_a_mail_too_long_to_read_closely_is_obeyed_only_if_nothing_takes_it_back():
    story = "It rained all day and the dog slept.\n" * (MAX_BYTES // 400)
    assert interpret(f"Spend 6\n\n{story}", at("attacker")).text
    assert interpret(f"Spend 6\n\n{story}\nJust kidding", at("attacker")).refusals


def test_a_line_under_a_message_is_still_an_order():
    read = interpret("tell Bob: hands off\nPass", at("turn"))
    assert read.text.splitlines() == ["PRESS TO Gnomes: hands off END PRESS", "Pass"]


def test_a_rival_may_write_while_a_group_is_being_placed():
    assert said(interpret("cash in my swiss account", at("place", "Bob")))
