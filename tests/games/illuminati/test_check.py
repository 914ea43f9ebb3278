import logging

import pytest
from lark import Lark

from gamemaster.testing import Match
from tests.games.illuminati.support import GAME, match_at
from tests.support.games import assert_forms_parse, assert_refused, guide_forms, parse
from tests.support.illuminati import position_of, seat_of

POSITION = position_of(
    seat_of(
        "UFOS",
        32,
        "BOYS N UFOS 0",
        "IRS S UFOS 50",
        "KGB E IRS 10",
        specials=["Bribery", "Slush Fund", "Whispering Campaign", "Secrets"],
    ),
    seat_of("GNOM", 12, "OIL N GNOM 4"),
    seat_of("NETW", 12),
    turn="UFOS",
    uncontrolled=["PENT", "TREK"],
)
ATTACK = "Control PENT with IRS\n"


def test_every_form_in_the_guide_parses():
    match = Match(GAME, 8, "everyone")
    forms = [form for column in (1, -1) for form in guide_forms(GAME, "Orders", column)]
    assert len(set(forms)) > 80
    for form in forms:
        parsed = parse(match, form)
        assert parsed.orders and not (parsed.errors or parsed.skipped), form
    corrections = (form.removeprefix("ADJUST ") for form in guide_forms(GAME, "For the host"))
    assert_forms_parse(match, corrections, "adjustment")


def test_the_grammar_has_no_conflict_and_no_keyword_named_like_a_card(caplog):
    path = GAME.spec.grammar
    with caplog.at_level(logging.WARNING, logger="lark"):
        paths = [str(path.parent)]
        lark = Lark.open(path, parser="lalr", start="order", import_paths=paths, debug=True)
    assert "conflict" not in caplog.text
    names = GAME.vocabulary(GAME.view(match_at(POSITION).state, 0))
    assert not {terminal.name for terminal in lark.terminals} & set(names)


@pytest.mark.parametrize(
    ("mail", "echo"),
    [
        ("I attack the Pentagon with the I.R.S. to control it", "Attack to control PENT with IRS"),
        ("IRS attacks to control PENT, aided by KGB and the UFOs.", "IRS aided by KGB, UFOS"),
        ("Use IRS to control PENT with help from my Illuminati", "with IRS aided by UFOS"),
        ("Attempt to neutralise OIL with IRS and KGB", "neutralize OIL with IRS aided by KGB"),
        ("Take control of the Pentagon with IRS, spending 5MB", "FOR, spend 5 MB"),
        (ATTACK + "aided by KGB\nprivileged, discarding Bribery", "KGB, privileged using Bribery"),
        (ATTACK + "Spend 5 from IRS and 3 from UFOS", "5 MB from IRS, spend 3 MB from UFOS"),
        (ATTACK + "If it succeeds place it on IRS's west arrow", "LATER: Place PENT west of IRS"),
        (ATTACK + "If it works, end turn. If not, drop KGB", "PENT fails: LATER: Drop KGB"),
        (ATTACK + "Give 1 to Bob\nIf it fails: give 2 to Bob", "NOW: Give 1 MB to Gnomes If"),
        (ATTACK + "Place it west, if it succeeds", "LATER: Place PENT west"),
        (ATTACK + "End turn, either way", "LATER: End turn"),
        (ATTACK + "If it fails: give 2 to Bob", "LATER: Give 2 MB to Gnomes"),
        (
            ATTACK + "If it succeeds:\nControl TREK with UFOS\nIf it fails:\nEnd turn",
            "If the attack on PENT fails:",
        ),
        (
            ATTACK + "If it succeeds:\nControl TREK with UFOS\nIf it succeeds:\nEnd turn",
            "If the attack on TREK succeeds:",
        ),
        ("Play Whispering Campaign on Trekkies with IRS", "destroy TREK with IRS using Whisper"),
        ("Bribe the Pentagon, east of UFOS", "Play Bribery on PENT east of UFOS"),
        ("Send 5 megabucks to KGB from IRS", "Transfer 5 MB from IRS to KGB"),
        ("I'll pass this turn", "NOW: Pass"),
        ("My goal is the Gnomes", "Goal Gnomes"),
        ("Give Bob 5 MB and Bribery", "Give 5 MB and Bribery to Gnomes"),
        ("Offer Gnomes 10 MB for OIL", "UFOs give 10 MB to Gnomes; Gnomes give OIL to UFOs"),
        ("Trade with Gnomes:\nI give 1\nI get 2\nGive 3 to Network", "NOW: Give 3 MB to Network"),
        ("Trade with Gnomes:\nI give 1\nI get 2\nI give 3 to Net", "; UFOs give 3 MB to Network"),
        ("Standing: Secrets on any special", "on any special by anyone, not discards"),
    ],
)
def test_ways_to_give_an_order(mail, echo):
    assert echo in " ".join(match_at(POSITION).read(0, mail).echo)


@pytest.mark.parametrize(
    ("mail", "reason", "word"),
    [
        ("Attack the Pentagon with IRS", "Say what for", ""),
        ("Control Pentagn with IRS", "Did you mean Pentagon?", "Pentagn"),
        ("Control the Gnomes with IRS", "An Illuminati cannot be attacked", "Gnomes"),
        ("Control CIA with IRS", "CIA is not in play", "CIA"),
        ("Control KGB with IRS", "KGB is already yours", "KGB"),
        ("Neutralize PENT with IRS", "PENT is already uncontrolled", "PENT"),
        ("Control PENT with OIL", "OIL is not yours", "OIL"),
        ("Destroy PENT with BOYS", "BOYS has no power", "BOYS"),
        ("Destroy KGB with IRS aided by KGB", "attack on itself", "KGB"),
        ("Control PENT with IRS aided by BOYS", "no transferable power", "BOYS"),
        ("Control PENT with IRS using Bribery", "privileged using Bribery", "Bribery"),
        (ATTACK + "Spend 3 from KGB", "only from IRS or UFOS", "KGB"),
        (ATTACK + "Max 15", 'write "Limit 15"', "15"),
        (ATTACK + "Place PENT north of IRS", "Its open arrows: west", "IRS"),
        (ATTACK + "If it fails: spend 3", "straight under the attack", ""),
        ("If it succeeds: end turn", "Declare it above this", ""),
        ("Place KGB west of IRS", "write Move", ""),
        ("Move IRS north of KGB", "KGB moves with IRS", "KGB"),
        ("Play Swiss Bank Account", "You do not hold Swiss", "Swiss Bank Account"),
        ("Arm Slush Fund", "acts at once", "Slush Fund"),
        ("End turn\nDrop KGB", "Your turn has ended", ""),
        ("Against 3", "No attack is pending", ""),
        ("Give 33 to Gnomes", "UFOS holds 32 MB", ""),
        ("Give KGB to Gnomes anonymously", "Only money and specials", ""),
        ("Gnomes give 5 to me", 'Put "Trade:"', ""),
        ("Trade: Gnomes give 5 to Network", "Say what you openly give or get", ""),
        ("Goal KGB", "Choose one of", "KGB"),
        ("Give me permission to confirm my goal", "That is you", "me"),
        (ATTACK + "Call off the attack on OIL", "is on PENT", "OIL"),
        ("Accept 7", "You have none open", ""),
        ("Allow Gnomes to confirm that OIL has 4 MB", "your own secrets only", ""),
    ],
)
def test_a_refusal_names_the_cause_and_points_at_it(mail, reason, word):
    assert_refused(match_at(POSITION), 0, mail, reason, at=word or None)


@pytest.mark.parametrize(
    ("mail", "echo"),
    [
        ("I am against the attack on OIL and will spend 5", "AGAINST, spend 5 MB"),
        ("I'll chip in 5 against", "AGAINST, spend 5 MB"),
        ("Against.\n5 MB", "AGAINST, spend 5 MB"),
        ("against 8 limit 20 min 4", "AGAINST, spend 8 MB, limit 20, min 4"),
        (
            "We support it with 5, max/min 9/3",
            "FOR, spend 5 MB, max 9; min 3 (a roll, not money; it changes nothing)",
        ),
        (
            "For\nIf Ann is FOR .or. .not. Bob is FOR .and. Ann is neutral, +1",
            "FOR; if UFOs are FOR or (not Gnomes are FOR and UFOs are NEUTRAL), +1",
        ),
        (
            "If Gnomes are FOR 5 against, AGAINST 2 for",
            "NEUTRAL; if Gnomes are FOR, +5 AGAINST; if Gnomes are AGAINST, +2 FOR",
        ),
    ],
)
def test_ways_to_respond(mail, echo):
    match = match_at(POSITION)
    match.mail(0, "Control OIL with IRS")
    reading = match.read(2, mail)
    assert (reading.echo, reading.answers) == ([f"NOW: {echo}"], ["respond-2"])


def test_a_free_order_neither_answers_nor_renews_the_prompt():
    match = match_at(POSITION)
    before = GAME.prompts(match.state)
    mail = "Standing: neutral\nGive 1 to Gnomes\nPlay Slush Fund\nNext turn: pass"
    assert not match.read(0, mail).answers
    match.mail(0, mail)
    assert GAME.prompts(match.state) == before


def test_a_shift_under_an_accept_is_not_lost():
    match = match_at(POSITION)
    match.mail(1, "Give OIL to UFOs")
    assert_refused(match, 0, "Accept OIL\nShift KGB east", "Only a puppet that would collide")


def test_a_question_is_answered_once_however_often_it_is_put():
    reading = match_at(POSITION).read(0, "Odds\nShow card IRS\nShow card KGB\n" * 100)
    assert reading.echo == ["Odds", "Show card IRS", "Show card KGB"]
    assert len(reading.notes) == 3
