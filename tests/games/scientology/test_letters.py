"""What the buttons promise, and what a letter says first."""

from dataclasses import replace

from gamemaster.kit.cards import Deck
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window
from gamemaster.testing import Match
from tests.games.scientology.support import GAME


def test_the_top_button_brings_what_it_says():
    match = Match(GAME, 2, "promise", {"batch": 3})
    state = match.state.changing(0, square=14, hand=(), dice=(4, 2, 1, 2))
    state = state.changing(1, hand=(), misses=3)
    match.state = replace(state, deck=Deck(("PARDON",) * 5))
    best = GAME.suggestions(GAME.view(match.state, 0))[0]
    assert best.reason == "Moving 1, 2, 2 brings 2 cards, $400."
    match.mail(0, best.text)
    match.close(GAME.prompts(match.state)[0])
    assert (len(match.state.members[0].hand), match.state.members[0].cash) == (2, 900)


def test_a_player_who_is_put_out_is_told_at_once_and_names_stay_text():
    match = Match(GAME, 3, "out", {"batch": 1})
    state = match.state.changing(0, hand=("SELL",), dice=(4, 4))
    match.state = replace(state.changing(1, cash=100), names=("UP", "<Bob>", "Cy"))
    match.mail(0, "Auto SELL at POOREST")
    move = match.close(GAME.prompts(match.state)[0])
    bob = Window(Templates(), GAME, match.state, 1)
    assert bob.personal(move.events[0], move.before) == "! You are out, for having no money."
    news = bob.text("news.html", news=[(move.events[0], "")])
    assert "UP moved 4. Took $100 from you with Hard Sell. You went out" in news
    cy = Window(Templates(), GAME, match.state, 2).text("news.html", news=[(move.events[0], "")])
    assert "Took $100 from &lt;Bob&gt; with Hard Sell." in cy


def test_the_news_gives_each_card_its_effect_and_each_deed_its_doer():
    match = Match(GAME, 2, "news", {"batch": 2})
    state = match.state.changing(0, hand=("UP", "UP", "DOWN", "COMMEV"), dice=(4, 4, 4))
    match.state = state.changing(1, hand=(), dice=(1, 1, 1))
    move = match.close(GAME.prompts(match.state)[0])
    bob = Window(Templates(), GAME, match.state, 1)
    assert bob.text("news.txt", news=[(event, "") for event in move.events]).strip() == (
        "- Ann moved 4-4 and rose to level 3. Cut your Ethics to 7 with Scapegoat. Put you on "
        "trial with Doubter Reported. You got a sentence: a lost turn, then jail. Ann fell to "
        "Ethics 7.\n- You did not move. Missed a turn. Went to jail. Paid Ann $150 as a "
        "ransom. Left jail by barter."
    )
    assert "Scapegoat on you, which cut your Ethics to 7." in bob.personal(
        move.events[0], move.before
    )


def test_standing_orders_mean_the_same_in_the_names_that_letters_use():
    match = Match(GAME, 2, "names")
    mail = "Auto SELL DOWN at Bob\nHold UP\nDefend FOLDER DEMOTE RPF\nSpare HIKE BOOK"
    assert "Auto Hard Sell, Scapegoat at Bob" in (named := GAME.spell_out(mail))
    assert match.read(0, named).orders == match.read(0, mail).orders
