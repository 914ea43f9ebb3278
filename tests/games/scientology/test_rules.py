"""Whole games: what is conserved, and that no seat can hold play up."""

from collections import Counter
from dataclasses import replace

from gamemaster.api import announce
from gamemaster.games.scientology import components
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window
from gamemaster.testing import Match
from tests.games.scientology.support import GAME, any_legal_mail


def notes_in(events):
    for event in events:
        for notes in event.facts.get("turns", [event.facts.get("notes", [])]):
            yield from notes


def cash_in_play(state):
    return sum(member.cash for member in state.members)


def test_random_play_conserves_cards_and_cash_and_reaches_every_card():
    seen, templates = set(), Templates()
    for number in range(40):
        players = 2 + number % 3
        match = Match(GAME, players, f"random-{number}", {"cap": 60})
        for move in match.moves(dict.fromkeys(range(players), any_legal_mail)):
            state, notes = match.state, list(notes_in(move.events))
            cards = Counter(state.deck.cards) + Counter(c for m in state.members for c in m.hand)
            assert cards == {kind: tech.copies for kind, tech in components.TECH.items()}
            assert cards.total() == 35
            assert all(
                m.cash >= 0 and m.cash % 50 == 0 and 1 <= m.ethics <= 12 for m in state.members
            )
            assert all(deed.owner in state.playing for deed in state.deeds.values())
            assert all(w in state.rivals(s) for s in state.playing for w in state.members[s].writs)
            signs = {"collected": 1, "bought": -1, "paid": -1}
            told = sum(
                signs[k] * f["cash"] for k, f in notes if k in signs and f.get("payee") is None
            )
            if state.playing == move.before.playing:
                assert cash_in_play(state) == cash_in_play(move.before) + told
            seen |= {facts["card"] for kind, facts in notes if kind == "played"}
            seen |= {facts["entry"] for kind, facts in notes if kind == "defended"}
            Window(templates, GAME, state, number % 2).tell(move.events)
        assert match.result
        assert not match.refused
    assert seen == {*components.PLAYABLE, "FOLDER", "BRIBE", "DEMOTE", "RPF"}


def test_offers_and_changed_orders_never_start_a_new_deadline():
    match = Match(GAME, 2, "spoiler")
    (before,) = GAME.prompts(match.state)
    for mail in ["Offer Bob $50", "Offer Bob $100", "Cancel offer", "Demand all LOOK", "Done"] * 3:
        match.mail(1, "Done")
        match.mail(0, mail)
        (prompt,) = GAME.prompts(match.state)
        assert replace(prompt, answered=before.answered) == before


def test_only_a_game_that_the_cap_decides_ends_at_the_limit():
    match = Match(GAME, 2, "limit", {"cap": 20})
    capped = replace(match.state, rounds=20, winners=(0,))
    assert GAME.result(capped).at_limit
    assert not GAME.result(capped.changing(0, level=8)).at_limit
    assert not GAME.result(capped.changing(1, playing=False)).at_limit


def test_the_summary_of_the_news_names_a_square_that_is_bought():
    square = next(n for n, each in enumerate(components.BOARD) if each.effect == "lot")
    turn = [["rolled", {"seat": 1, "roll": 2}], ["landed", {"square": square}]]
    turn.append(["bought", {"seat": 1, "cash": 200}])
    window = Window(Templates(), GAME, Match(GAME, 2, "bought").state, 0)
    summary = window.text("news.html", news=[(announce("round", number=1, turns=[turn]), "")])
    name = components.lot_name(components.BOARD[square].engram)
    assert f"Bob moved 2. Bought {name} for $200." in summary
