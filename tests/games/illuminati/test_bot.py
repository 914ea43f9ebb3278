import json
from contextlib import suppress
from functools import partial
from itertools import islice
from random import Random

import pytest

from gamemaster.api import Refusal
from gamemaster.games.illuminati import bot
from gamemaster.games.illuminati.bot import deals
from gamemaster.games.illuminati.bot.judgement import Race
from gamemaster.games.illuminati.orders import wording
from gamemaster.games.illuminati.rules import money
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window
from gamemaster.testing import Match
from tests.games.illuminati import random_play
from tests.games.illuminati.support import GAME, check_invariants, lavish_match, match_at
from tests.support.illuminati import position_of, seat_of


@pytest.mark.parametrize("players", GAME.spec.seats)
def test_bots_finish_with_every_card_and_megabuck_accounted_for(players):
    match = Match(GAME, players, f"quick-{players}")
    writers = {0: partial(bot.write, stepwise=True)}
    for _ in match.moves(writers):
        check_invariants(match.state)
    assert match.result.winners
    assert not match.refused


def test_the_bot_beats_random_play():
    games = 10
    won = sum(
        Match(GAME, 2, f"duel-{n}").play({n % 2: random_play.write}).winners == {1 - n % 2}
        for n in range(games)
    )
    assert won >= 0.8 * games


def table(*seats, turn="BAVA", uncontrolled=("PENT", "YUPP")):
    """Each seat is its Illuminati and its money, then its groups, and any other TOML."""
    written = []
    for root, cash, groups, *more in seats:
        links = (
            f"{card} {way} {root} 0" for card, way in zip(groups.split(), "NESW", strict=False)
        )
        written += [seat_of(root, cash, *links, turns=4), *(f"{line}\n" for line in more)]
    return match_at(position_of(*written, turn=turn, uncontrolled=uncontrolled))


def mail_of(match, seat, manner="strong"):
    """The bot's mail, which must be legal."""
    text = bot.write(GAME.view(match.state, seat), Random(0), manner)
    match.read(seat, text)
    return text


def holding(*specials):
    return f"specials = {list(specials)}"


NEARLY_HOME = ("BAVA", 30, "MAFI NEWY CIA")  # power 30 of 35
MODEST = ("NETW", 20, "HOLL FAST")
POOR = ("BERM", 10, "FEMI GIRL")


def test_it_takes_what_it_can_get_and_leaves_long_shots_alone():
    match = table(("BAVA", 23, "BOYS"), ("NETW", 30, "ICC FEDR"), uncontrolled=("SLA", "VIDE"))
    ranked = bot.ranking(GAME.view(match.state, 0))
    attacks = {option.orders[0].target: option.chance for option in ranked if option.chance}
    assert "VIDE" in attacks and attacks.keys() <= {"SLA", "VIDE"}
    assert min(attacks.values()) > 0.5


def test_it_joins_in_against_a_winning_attack_and_not_against_an_ordinary_one():
    match = table(NEARLY_HOME, (*MODEST, holding("Murphy's Law")), POOR)
    match.mail(0, "Control PENT with BAVA\nSpend 20")
    assert mail_of(match, 1) == "Arm Murphy's Law\nAGAINST, spend 20 MB"
    match = table(("BAVA", 30, "BOYS"), MODEST, POOR)
    match.mail(0, "Control PENT with BAVA\nSpend 20")
    assert mail_of(match, 1) == "NEUTRAL"


@pytest.mark.parametrize(
    ("hand", "words"),
    [
        (["Deep Agent"], "Play Deep Agent"),
        (["Interference"], "Play Interference"),
        (["Media Campaign", "Whispering Campaign"], "against the privilege"),
        (["Media Campaign"], "No interference"),
    ],
)
def test_it_breaks_privilege_to_stop_a_win(hand, words):
    match = table(NEARLY_HOME, (*MODEST, holding(*hand)), POOR)
    match.mail(0, "Control PENT with BAVA, privileged\nSpend 20")
    assert words in mail_of(match, 1)


@pytest.mark.parametrize(
    ("seat", "words"),
    [
        ((*NEARLY_HOME, holding("Bribery")), "Play Bribery on PENT"),
        ((*NEARLY_HOME, holding("Assassination")), "Arm Assassination"),
        ((*NEARLY_HOME, holding("Espionage", "Deep Agent")), "Espionage on the money of Network"),
        (NEARLY_HOME, "privileged"),
        (("BAVA", 5, "HOLL", holding("Slush Fund")), "Play Slush Fund"),
        (("BAVA", 5, "OIL VIDE", holding("Market Manipulation")), "Play Market Manipulation"),
        (("BAVA", 5, "HOLL", holding("Secrets")), "Standing: Secrets"),
        (("BAVA", 5, "OMCL TEXA BOYS PUNK"), "\nAdd "),
    ],
)
def test_it_uses_its_cards_and_powers(seat, words):
    match = table(seat, ("NETW", 60, "FAST MOON"), ("BERM", 30, "FEMI COPY"))
    assert words in mail_of(match, 0)


def test_it_sees_a_hoard_beyond_the_highest_digit():
    match = Match(GAME, 2, "hoard")
    for _ in range(60):
        seat = match.state.turn.seat
        match.state = match.state.with_player(seat, turns=0)
        match.mail(seat, "Pass")
        if match.state.wealth(seat) > 125:
            break
    guess = Race(GAME.view(match.state, 1 - seat)).positions[seat].cash
    assert guess == match.state.wealth(seat) > 125


def test_it_goes_for_a_hoarder_who_is_about_to_win():
    match = table(("BAVA", 60, "CIA IRS", holding("Senate")), ("GNOM", 9, "HOLL"), POOR)
    assert "Senate" not in mail_of(match, 0)
    state = money.publish(money.earn(match.state, 1, ("GNOM", 130)))
    match.state = state.but(reckoned=(60, 139, 10))
    assert "Senate Investigating Committee on Gnomes" in mail_of(match, 0)


def test_it_backs_an_attack_on_the_leader_by_as_much_as_the_others_leave_to_it():
    match = table(
        NEARLY_HOME, ("NETW", 25, "HOLL FAST"), ("BERM", 40, "FEMI GIRL"), ("CTHU", 30, "COPY"),
        turn="NETW",
    )  # fmt: skip
    match.mail(1, "Neutralize MAFI with NETW\nSpend 25")
    (respond,) = bot.ranking(GAME.view(match.state, 2))[0].orders
    assert "FOR" in mail_of(match, 2)
    assert [condition.seat for condition in respond.response.clauses[0].conditions] == [3]


def test_the_top_of_a_letter_says_when_its_reader_can_win():
    def warning(*seats):
        state = table(*seats, turn=seats[0][0]).state
        return Window(Templates(), GAME, state, 0).text("warning.txt")

    assert "You can win in this turn, if your attack to" in warning(NEARLY_HOME, MODEST, POOR)
    assert "End your turn to win" in warning(("GNOM", 150, "BOYS"), MODEST, POOR)
    assert not warning(("BAVA", 30, "BOYS"), MODEST, POOR)


def answered(match, offer):
    """The kinds of event that the bot in seat 1 causes by answering seat 0's offer."""
    match.mail(0, offer)
    move = next(match.moves({0: None}))
    assert move.seat == 1
    return [event.kind for event in move.events]


def trading_table(*specials):
    return table(
        ("BAVA", 99, "BOYS PUNK"), ("NETW", 20, "HOLL FAST COPY", holding(*specials)), POOR
    )


def test_it_answers_an_offer_at_once_with_yes_no_or_its_own_price():
    ask = "Offer to Network: I give {} MB, I get {}".format
    assert answered(trading_table("Bribery"), ask(50, "Bribery")) == ["traded"]
    assert answered(trading_table("Bribery"), ask(5, "Bribery")) == ["trade_off"]
    match = trading_table()
    assert answered(match, ask(1, "COPY")) == ["trade_off", "offered"]
    (counter,) = match.state.book
    match.mail(0, f"Accept {counter.number}")
    assert match.state.owner("COPY") == 0


def test_a_refusal_does_not_tell_whether_it_holds_the_card():
    offer = "Offer to Network: I give 5 MB, I get Bribery"
    assert answered(trading_table("Bribery"), offer) == answered(trading_table(), offer)


@pytest.mark.parametrize("wanted", ["Bribery", "19 MB"])
def test_a_trade_that_could_be_cancelled_shows_no_secret(wanted):
    def answer(turn):
        seats = ("BAVA", 99, "BOYS TEXA"), ("NETW", 19, "HOLL", holding("Bribery")), POOR
        offer = f"Offer to Network: I give 60 MB and TEXA, I get {wanted}"
        return answered(table(*seats, turn=turn), offer)

    assert "traded" in answer("BAVA")
    assert answer("BERM") == ["trade_off"]


def test_an_offer_that_its_maker_cannot_keep_shows_no_secret():
    def heard(*specials):
        match = trading_table(*specials)
        match.mail(0, "Offer to Network: I give 99 MB, I get Bribery\nTransfer 1 from BAVA to BOYS")
        return [event for event in next(match.moves({0: None})).events if event.reaches(0)]

    assert heard("Bribery") == heard()
    assert [event.kind for event in heard()] == ["trade_failed"]


def test_it_stands_by_a_trade_that_waits_but_drops_an_offer_of_its_own():
    match = table(("BAVA", 99, "BOYS"), ("NETW", 20, "HOLL FAST COPY PUNK"), POOR, turn="BERM")
    ask = "Offer to Network: I give {} MB, I get {}".format
    assert answered(match, ask(1, "COPY")) == ["trade_off", "offered"]
    assert answered(match, ask(60, "COPY")) == ["trade_off", "trade_waits"]
    agreed = match.state.book
    assert answered(match, ask(90, "PUNK")) == ["trade_off"]
    assert match.state.book == agreed


def test_a_run_of_small_offers_cannot_milk_it():
    match, rng = trading_table("Deep Agent", "Interference"), Random(1)
    goods = ["Deep Agent", "Interference", "1 MB", "2 MB", "7 MB", "12 MB"]
    trades, before = 0, Race(GAME.view(match.state, 1)).positions[1]
    for _ in range(150):
        with suppress(Refusal):
            match.mail(0, "Offer to Network: I give {}, I get {}".format(*rng.sample(goods, 2)))
            trades += any(e.kind == "traded" for e in match.mail(1, mail_of(match, 1)).events)
    after = Race(GAME.view(match.state, 1)).positions[1]
    assert trades > 3
    assert after.cash + after.hand > before.cash + before.hand


def test_it_sells_nobody_the_win():
    match = table(("BAVA", 99, "MAFI NEWY CIA"), ("NETW", 2, "HOLL FAST TEXA"), POOR)
    assert answered(match, "Offer to Network: I give 99 MB, I get TEXA") == ["trade_off"]


def test_it_offers_a_card_to_the_player_who_has_more_use_for_it():
    match = table(("BAVA", 5, "HOLL", holding("Whispering Campaign")), ("CTHU", 30, "FAST"), POOR)
    (offer,) = deals.offer(GAME.view(match.state, 0), 0)
    match.mail(0, wording.write(match.state, [offer]))
    assert [event.kind for event in next(match.moves({0: None})).events] == ["traded"]


def test_a_caretaker_keeps_the_cards_and_leaves_no_standing_order():
    hand = holding("Bribery", "Slush Fund", "Secrets", "Whispering Campaign")
    match = table(("BAVA", 20, "TABL", hand), MODEST, POOR)
    match.mail(1, "Offer to Bavarians: I give 20 MB, I get Whispering Campaign")
    text = mail_of(match, 0, "caretaker")
    assert text.startswith("Attack")
    assert not any(word in text for word in ("Play", "Standing", "Accept", "Decline", "using"))


def test_the_easy_bot_leaves_rivals_groups_alone():
    match, easy = Match(GAME, 3, "gentle"), partial(bot.write, manner="easy")
    moves = islice(match.moves(dict.fromkeys(range(3), easy)), 24)
    attacks = [e.facts for move in moves for e in move.events if e.kind == "declared"]
    assert len(attacks) > 4
    assert all(attack["owner"] is None for attack in attacks)


def test_the_easy_bot_puts_half_its_money_behind_a_win_and_takes_no_rivals_group_for_one():
    match = table(NEARLY_HOME, ("NETW", 5, "HOLL FAST"), POOR)
    assert "spend 15 MB" in mail_of(match, 0, "easy")
    match = table(NEARLY_HOME, ("NETW", 0, "PENT FAST"), POOR, uncontrolled=())
    assert "Attack to control PENT" in mail_of(match, 0)
    assert "Attack" not in mail_of(match, 0, "easy")


def test_every_ranked_step_is_legal_and_the_first_plays_a_whole_game():
    match = lavish_match(3, "ranked")

    def first(view, _rng):
        mails = [wording.write(view, option.orders) for option in bot.ranking(view)]
        for text in mails:
            match.read(view.me, text, view)
        return mails[0]

    assert match.play({0: first, 1: first})
    assert not match.refused


def test_a_state_without_the_running_totals_plays_on():
    match = Match(GAME, 3, "older")
    stored = json.loads(GAME.save(match.state))
    del stored["reckoned"]
    match.state = GAME.restore(json.dumps(stored), 1)
    list(islice(match.moves(), 10))
    assert len(match.state.reckoned) == 3
    assert not match.refused
