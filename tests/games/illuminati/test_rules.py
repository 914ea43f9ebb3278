import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gamemaster.games.illuminati.components import CARDS, GROUPS, ILLUMINATI, SPECIALS
from gamemaster.games.illuminati.components.layout import Link, lay_out
from gamemaster.games.illuminati.rules.abilities import bonus
from gamemaster.games.illuminati.rules.attacks.spending import Pledge, settle
from gamemaster.testing import Match
from tests.games.illuminati.support import GAME, match_at
from tests.support.games import assert_refused
from tests.support.illuminati import position_of, seat_of

A, C, X, Y = range(4)


def pro(seat, points, stop=10):
    return Pledge(seat, 1, points, stop)


def con(seat, points, stop=2):
    return Pledge(seat, -1, points, stop)


@pytest.mark.parametrize(
    ("base", "pledges", "number", "spent"),
    [
        (4, [pro(A, 3), con(X, 2)], 5, [3, 2]),
        (4, [pro(A, 15), con(X, 3)], 10, [9, 3]),
        (4, [pro(A, 10), pro(C, 5), con(X, 2)], 10, [5, 3, 2]),
        (7, [pro(A, 2), con(X, 10), con(Y, 5)], 2, [2, 4, 3]),
        (7, [con(X, 5), con(Y, 5)], 2, [3, 3]),
        (3, [pro(A, 3), pro(C, 10, 8)], 8, [3, 2]),
        (3, [pro(A, 6), pro(C, 10, 8)], 9, [6, 0]),
        (7, [pro(A, 9, 6), con(X, 9, 8)], 7, [0, 0]),
        (5, [pro(A, 20, 9), con(X, 6), con(Y, 4, 7)], 9, [14, 6, 4]),
        (12, [pro(A, 5)], 12, [0]),
        (8, [pro(A, 1), con(X, 12)], 2, [1, 7]),
    ],
)
def test_the_spending_table(base, pledges, number, spent):
    assert settle(base, pledges, A) == (
        number,
        {p.seat: n for p, n in zip(pledges, spent, strict=True)},
    )


def open_auction(number, pledges, rng):
    """Anyone who wants to may spend a point, in any order. The keenest on a side goes first."""
    left = {pledge: pledge.points for pledge in pledges}
    while keen := [p for p in pledges if left[p] and (p.stop - number) * p.sign > 0]:
        side = rng.choice(keen).sign
        bidder = max((p for p in keen if p.sign == side), key=lambda p: p.stop * side)
        left[bidder] -= 1
        number += side
    return number, {pledge.seat: pledge.points - left[pledge] for pledge in pledges}


BIDS = st.lists(
    st.tuples(st.sampled_from([1, -1]), st.integers(1, 25), st.integers(1, 10)), max_size=8
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.integers(-20, 25), BIDS, st.randoms(use_true_random=False))
def test_sealed_pledges_end_where_an_open_auction_would(base, bids, rng):
    pledges = [
        Pledge(seat, 1 if seat == A else sign, *bid) for seat, (sign, *bid) in enumerate(bids)
    ]
    number, spent = settle(base, pledges, A)
    reached, openly = open_auction(base, pledges, rng)
    assert number == reached
    for pledge in pledges:
        assert 0 <= spent[pledge.seat] <= pledge.points
        # Outside the pot, a pledge is spent as in the open or, if it was outbid, returned.
        if pledge.stop != number and pledge.seat != A:
            outbid = (pledge.stop - number) * pledge.sign < 0
            assert spent[pledge.seat] == (0 if outbid else openly[pledge.seat])
    surplus = abs(base + sum(p.sign * spent[p.seat] for p in pledges) - number)
    assert surplus < max(1, sum(pledge.stop == number for pledge in pledges))


def test_the_box_holds_every_card():
    assert (len(ILLUMINATI), len(GROUPS), len(SPECIALS)) == (8, 83, 15)


@pytest.mark.parametrize("code", [code for code in GROUPS if CARDS[code].ability("bonus")])
def test_a_groups_bonus_applies_as_its_text_says(code):
    layout, text = lay_out("GNOM", (Link(code, "GNOM", "N"),)), CARDS[code].text
    aims = ["control", "neutralize", "destroy"]
    aims = aims if text.startswith("Attack") else [text.split()[0].lower()]
    for named, amount in re.findall(r"([\w, ]*?) ?\+(\d)", text.split(" ", 1)[1]):
        for word in re.findall(r"[A-Z]\w+", named) or ["PENT"]:
            target = (word, ()) if word in CARDS else ("PENT", (word,))
            expected = ((code, int(amount)),)
            for aim in ("control", "neutralize", "destroy"):
                assert bonus(layout, aim, code, *target) == expected * (aim in aims)
            assert bonus(layout, aims[0], "GNOM", *target) == expected * ("all your" in text)
        assert bool(bonus(layout, aims[0], code, "OIL", ())) == (not named)


SPOILERS = position_of(
    seat_of("UFOS", 0, goal="GNOM", specials=["Bribery", "Slush Fund", "Whispering Campaign"]),
    seat_of("GNOM", 0, specials=["Interference", "Deep Agent", "Secrets"]),
    turn="UFOS",
    uncontrolled=["PENT", "TREK", "MAFI", "BOYS"],
    rolls=[[1, 1], [1, 1]],
)


def test_a_turn_drawn_out_by_both_sides_has_eleven_prompts():
    """Only a new prompt starts a new deadline."""
    match, seen = match_at(SPOILERS), {}

    def step(seat=None, text=""):
        seen.update({prompt.id: prompt.kind for prompt in GAME.prompts(match.state)})
        match.mail(seat, text) if text else match.close(GAME.prompts(match.state)[0])

    for target, price, key in (
        ("PENT", "Bribery", "Interference"),
        ("TREK", "Slush Fund", "Deep Agent"),
    ):
        step(0, f"Control {target} with UFOS, privileged using {price}")
        step(1, f"Play {key}")
        step()
        assert_refused(match, 1, "Play Secrets on " + price, "No rival's")
        step()
        step(0, f"Place {target}")
    assert_refused(match, 0, "Control MAFI with PENT", "no action left")
    step(0, "End turn")
    assert list(seen.values()) == ["act", *["interfere", "respond", "respond", "place", "act"] * 2]


def test_calling_off_gives_no_action_back():
    match = match_at(SPOILERS)
    for target in ("PENT", "TREK"):
        match.mail(0, f"Control {target} with UFOS")
        match.mail(0, "Call off")
    assert_refused(match, 0, "Control MAFI with UFOS", "no action left")


def test_orders_sent_again_and_again_leave_an_attack_its_deadline():
    match = Match(GAME, 3, "again")
    attacker = match.state.turn.seat
    match.mail(attacker, GAME.examples(GAME.view(match.state, attacker))[0])
    (before,) = GAME.prompts(match.state)
    rival, to = match.state.rivals(attacker)[0], match.state.title(attacker)
    for text in ["Against 1", "Neutral", f"Offer to {to}: I give 1", "Cancel offers"] * 3:
        match.mail(rival, f"{text}\nStanding: no interference\nCancel standing")
        assert [p.id for p in GAME.prompts(match.state) if p.asked] == [before.id]


@pytest.mark.parametrize(
    ("form", "most", "way_out"),
    [
        ("Offer to Bob: I give 1, I get {}", 10, "Cancel offers"),
        ("Allow Bob to confirm that I have {} MB", 40, "Revoke Bob"),
    ],
)
def test_a_seat_opens_only_so_many_timers(form, most, way_out):
    match = Match(GAME, 2, "timers")
    match.mail(0, "\n".join(form.format(n + 1) for n in range(most)))
    assert_refused(match, 0, form.format(99), f"You may have {most}")
    match.mail(0, form.format(1))
    match.mail(1, form.format(1).replace("Bob", "Ann"))
    match.mail(0, f"{way_out}\n{form.format(99)}")
