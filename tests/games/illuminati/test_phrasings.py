"""What a new player might type, model-written: each is read rightly, or refused with a way on."""

from functools import cache

import pytest

from tests.games.illuminati.support import match_at
from tests.support.games import assert_mended, echo
from tests.support.illuminati import position_of, seat_of

POSITION = position_of(
    seat_of("DISC", 8),
    seat_of("NETW", 18, specials=["Computer Espionage"]),
    turn="NETW",
    uncontrolled=["YUPP", "TEXA", "FBI"],
    rolls=[[1, 1]],
)
ATTACK = "Attack to control YUPP with NETW"
DECLARED = f"NOW: {ATTACK}"
FUNDED = f"{DECLARED}. FOR, spend 6 MB"
PLACE = "Place YUPP north of NETW"
AGAINST = "NOW: AGAINST, spend 3 MB"
SALE = "(number 8021): Discordians give 5 MB to Network; Network gives Computer Espionage"
SALE += " to Discordians"
OFFER = "Offer to Network: I give 5 MB, I get Computer Espionage"
SPY = "Play Computer Espionage on the specials of Discordians"
_WON = [(1, f"{ATTACK}\nSpend 6"), (0, "Against 2")]
# Who writes, and the mails that came before.
MOMENTS = {
    "turn": (1, []),
    "response": (0, _WON[:1]),
    "placing": (1, _WON),
    "offered": (1, [(0, OFFER)]),
    "offering": (0, [(0, OFFER)]),
}

UNDERSTOOD = {
    "turn": [
        ("I attack the Yuppies to control them with the Network", DECLARED),
        ("Take over Yuppies with NETW", DECLARED),
        ("Attack YUPP to control with NETW spend 6", FUNDED),
        ("NETW attacks YUPP to control", DECLARED),
        ("Use NETW to control YUPP", DECLARED),
        ("With NETW, attack to control YUPP", DECLARED),
        (f"{ATTACK} and spend 6 MB, then end turn", f"{FUNDED} / LATER: End turn"),
        (f"{ATTACK} for 6 MB", FUNDED),
        (f"{ATTACK}, spend 6 from NETW, max 8", f"{FUNDED} from NETW, max 8"),
        ("Attack to control YUPP with my Illuminati", DECLARED),
        (f"{ATTACK}\nSpend six", FUNDED),
        (f"{ATTACK}\nSpend $6", FUNDED),
        (f"{ATTACK}\n6 MB", FUNDED),
        (f"{ATTACK}\nPut 6 MB into it", FUNDED),
        (f"{ATTACK}\nSpend up to 6", FUNDED),
        (
            f"{ATTACK}\nIf it works, put it north",
            f"{DECLARED} / If the attack on YUPP succeeds: / LATER: Place YUPP north",
        ),
        ("I pass", "NOW: Pass"),
        ("I'll pass this turn and take the 5 MB", "NOW: Pass; take 5 MB"),
        ("Skip my turn", "NOW: Pass"),
        (SPY, f"NOW: {SPY}"),
        ("What are my odds?", "Odds"),
        ("What does Texas do?", "Show card TEXA"),
        ("Give Discordians 3 MB", "NOW: Give 3 MB to Discordians"),
        ("Give 3 MB to DISC", "NOW: Give 3 MB to Discordians"),
        ("Pay Discordians 3\nPass", "NOW: Give 3 MB to Discordians / NOW: Pass"),
        ("Offer Discordians Computer Espionage for 5 MB", f"NOW: Offer {SALE}"),
        ("Sell Computer Espionage to Discordians for 5 MB", f"NOW: Offer {SALE}"),
        ("Trade Computer Espionage to Discordians for 5 MB", f"NOW: Trade {SALE}"),
    ],
    "response": [
        ("I'm against it, 3 MB", AGAINST),
        ("3 against", AGAINST),
        ("Oppose with 3", AGAINST),
        ("Spend 3 against", AGAINST),
        ("I'll spend 3 MB to stop him", AGAINST),
        ("Block it with 3\nStanding: neutral", f"{AGAINST} / NOW: Standing: NEUTRAL"),
        ("Against 3, min 4", f"{AGAINST}, min 4"),
        ("Support 2", "NOW: FOR, spend 2 MB"),
        ("I stay out of this", "NOW: NEUTRAL"),
        ("Count me out", "NOW: NEUTRAL"),
        ("Abstain", "NOW: NEUTRAL"),
        ("Always neutral", "NOW: Standing: NEUTRAL"),
    ],
    "placing": [
        ("Put the Yuppies on the north arrow", "NOW: Place YUPP north"),
        ("Place it south of NETW", "NOW: Place YUPP south of NETW"),
        ("Place YUPP above NETW", f"NOW: {PLACE}"),
        ("Place YUPP\nnorth of NETW", f"NOW: {PLACE}"),
        ("Place YUPP on NETW", "NOW: Place YUPP on the first arrow of NETW that fits"),
        ("Place YUPP anywhere", "NOW: Place YUPP on the first arrow that fits"),
        ("Yuppies go east\nEnd turn", "NOW: Place YUPP east / NOW: End turn"),
        ("Place YUPP N of NETW and give it 3 MB", f"NOW: {PLACE} with 3 MB"),
        (f"{PLACE}, end turn", f"NOW: {PLACE} / NOW: End turn"),
        (f"{PLACE}\nI'm done", f"NOW: {PLACE} / NOW: End turn"),
        (
            f"{PLACE}\nGive 3 to YUPP from NETW",
            f"NOW: {PLACE} / NOW: Transfer 3 MB from NETW to YUPP",
        ),
    ],
    "offered": [
        ("Accept", f"NOW: Accept {SALE}"),
        ("I accept the Discordians' offer", f"NOW: Accept {SALE}"),
        ("Reject the offer from Discordians", f"NOW: Decline {SALE}"),
    ],
    "offering": [("Cancel my offer", "NOW: Cancel every trade")],
}

MENDED = {
    "turn": [
        ("control yuppies", f'"{ATTACK}"', ATTACK),
        ("Grab the Yuppies\nEnd turn", f'"{ATTACK}"', ATTACK),
        ("Attack to control YUPP with 6 MB", f'"{ATTACK}"', f"{ATTACK} with 6 MB"),
        ("Attack Yuppies with NETW", "Say what for", ATTACK),
        ("Atack to control YUPP with NETW", 'Did you mean "attack"', ATTACK),
        ("Attack to contol YUPP with NETW", 'Did you mean "control"', ATTACK),
        (f"{ATTACK}\nSpend everything", "a number", f"{ATTACK}\nSpend 18"),
        (f"{ATTACK}\nDon't spend anything", "send no order", ATTACK),
        (f"{ATTACK}\nIf it fails, pass", "Write End turn", f"{ATTACK}\nIf it fails, end turn"),
        (
            f"{ATTACK}\nonly if nobody opposes",
            "Call off if",
            f"{ATTACK}\nCall off if Discordians are NEUTRAL",
        ),
        (f"Spend 6\n{ATTACK}", "put it under that attack", f"{ATTACK}\nSpend 6"),
        ("Don't attack to control YUPP", "send no order", "Pass"),
        ("pass unless Discordians pay me", "takes no condition", "Pass"),
        ("Pass and take 50 MB", "earns 5 MB", "Pass"),
        ("Use Computer Espionage on Discordians", "on the specials of Discordians", SPY),
        ("Spy on Discordians\nPass", "Play Computer Espionage on", SPY),
        (
            "Sell Computer Espionage to Discordians",
            "Name your price",
            "Sell Computer Espionage to Discordians for 5 MB",
        ),
        ("Give 3 MB to Discordains", "Did you mean", "Give 3 MB to Discordians"),
    ],
    "response": [
        ("Spend 3", '"Against 3"', "Against 3"),
        ("Agianst 3", 'Did you mean "against"', "Against 3"),
        ("nuetral", 'Did you mean "neutral"', "neutral"),
        ("I'm not against", "send no order", "Neutral"),
        ("Pass", "write Neutral", "Neutral"),
        ("For 2\nAgainst 3", "one attitude", "Against 3"),
        ("Against 3, max 5", "MIN where money AGAINST", "Against 3, min 5"),
        (
            "Against 1\nOffer to Network: I give 2 MB, I want 5 MB",
            '"I get 5 MB"',
            "Against 1\nOffer to Network: I give 2 MB, I get 5 MB",
        ),
    ],
    "placing": [
        ("North\nEnd turn", '"arrow"', "North arrow\nEnd turn"),
        ("YUPP north of NETW", '"goes"', "YUPP goes north of NETW"),
        (f"{PLACE}\n3 MB to YUPP", '"Transfer 5 MB', f"{PLACE}\nTransfer 3 MB from NETW to YUPP"),
        ("Place NETW north of YUPP", "Place YUPP", PLACE),
        ("Place YUPP nort of NETW", 'Did you mean "north"', PLACE),
        (f"{PLACE}\nMove 3 MB to YUPP", '"from"', f"{PLACE}\nMove 3 MB to YUPP from NETW"),
        (f"{PLACE}\nGive 3 MB to YUPP", '"from"', f"{PLACE}\nGive 3 MB to YUPP from NETW"),
    ],
    "offered": [
        ("Accept offer #1234", "8021", "Accept 8021"),
        ("Accept if she adds 2 MB", "takes no condition", "Decline"),
        ("Acept", 'Did you mean "accept"', "Accept"),
    ],
}


@cache
def at(moment):
    match, (seat, mails) = match_at(POSITION), MOMENTS[moment]
    for writer, text in mails:
        match.mail(writer, text)
    if moment == "placing":
        match.close(*match.game.prompts(match.state))
    return match, seat


def cases(table):
    return [(moment, *case) for moment, rows in table.items() for case in rows]


@pytest.mark.parametrize(("moment", "text", "read"), cases(UNDERSTOOD))
def test_a_phrasing_is_understood(moment, text, read):
    assert echo(*at(moment), text) == read


@pytest.mark.parametrize(("moment", "text", "words", "next_try"), cases(MENDED))
def test_a_mistake_is_refused_with_the_way_to_mend_it(moment, text, words, next_try):
    assert_mended(*at(moment), text, words, next_try)


def test_chat_around_orders_is_skipped():
    chat = ["Hi all!", "Thanks, Bob"]
    assert echo(*at("turn"), f"{chat[0]}\n{ATTACK}\nSpend 6\n{chat[1]}", chat) == FUNDED
    chat = ["For what it's worth, good luck"]
    assert echo(*at("response"), f"{chat[0]}\nNeutral", chat) == "NOW: NEUTRAL"


# The forms of the rules for play by mail, each where it is legal.

TABLE = """
game = "illuminati"
turn = "{turn}"
uncontrolled = [{free}]
rolls = [[1, 1]]
[[seat]]
illuminati = "UFOS"
money = 32
goal = "GNOM"
specials = [{ufos}]
groups = [
  {{ card = "IRS", master = "UFOS", arrow = "{irs}", money = 50 }},
  {{ card = "KGB", {kgb}, money = 10 }},
  {held}
]
[[seat]]
illuminati = "GNOM"
money = 12
specials = ["Assassination"]
groups = [{gnomes}]
[[seat]]
illuminati = "NETW"
money = 30
specials = ["Interference"]
[[seat]]
illuminati = "CTHU"
money = 12
specials = [{cthulhu}]
"""
_USUAL = {
    "turn": "UFOS",
    "free": '"PENT", "TREK"',
    "ufos": '"Bribery", "Slush Fund", "Murphy\'s Law"',
    "irs": "S",
    "kgb": 'master = "IRS", arrow = "E"',
    "held": '{ card = "FBI", master = "UFOS", arrow = "N" }',
    "gnomes": "",
    "cthulhu": "",
}
_GNOMES_FBI = {"held": "", "gnomes": '{ card = "FBI", master = "GNOM", arrow = "N" }'}
_KGB_FACING_EAST = {"irs": "W", "kgb": 'master = "UFOS", arrow = "S"'}
_THREE_WAY = (
    "Trade: UFOs give 10 MB to Gnomes; Gnomes give Assassination to UFOs; "
    "Gnomes give FBI to Cthulhu"
)
_PENT = "Attack to control Pentagon with IRS aided by KGB, UFOS"
_PENDING = [(0, _PENT)]
_LONG_RESPONSE = """\
The Network is AGAINST the attack. I will spend up to 8 MBs on the attack. Limit: 20MB
Min 4
If the UFOs are AGAINST -3, FOR +6.
If Gnomes are NEUTRAL, +2
If Gnomes are FOR .and. .not. UFOs are AGAINST, +5
For every other group for, +4, to limit"""
_ON_TURN = [
    _PENT,
    "Transfer 5 MB from IRS to KGB",
    "Drop FBI",
    "Play Slush Fund",
    "Play Bribery on PENT, east of UFOS",
    "Pass",
    "End turn",
    f"{_PENT}\nIf it succeeds:\nDrop FBI\nIf it fails:\nDrop KGB\nEither way:\nEnd turn",
    "Control PENT with IRS aided by KGB, FBI\nPower: 9  Bonus: +4  Resistance: 6",
    "Trade with Gnomes: I give 10 MB, I get Assassination",
    "Give 5 MB to Gnomes",
    "Give Bribery to Gnomes anonymously",
    "Standing: neutral",
    "Standing when Gnomes attack:\nagainst 3",
    "Standing defence:\nspend 5",
    "Standing: no interference",
    *(
        f"Allow Gnomes to confirm {what}"
        for what in ("my specials", "my money", "money on IRS", "my goal", "my response")
    ),
    "Allow Gnomes to confirm everything",
    "Allow Gnomes to confirm that IRS has at least 30 MB",
]
_CLAIMS = [
    "UFOs have Assassination",
    "IRS has 50 MB",
    "IRS has at least 50 MB",
    "IRS has at most 50 MB",
    "UFOs' goal is Gnomes",
    "UFOs are FOR",
    "UFOs pledged at least 5",
]
_RESPONSES = [
    _LONG_RESPONSE,
    "against\nspend 8\nlimit 20",
    "for 5\nmax 9",
    "for 5\nmax/min 9/3",
    "against 3\nMin 1",
    "If Gnomes are FOR, 5 against",
]
_ATTACKERS = ["Spend 5 from UFOS", "Arm Murphy's Law", "Call off", "Call off if Gnomes are NEUTRAL"]
_PRIVILEGED = [(0, "Control PENT with IRS, privileged using Bribery")]
FORMS = [
    *(({}, [], 0, text) for text in _ON_TURN),
    *(({}, _PENDING, 1, f"Confirm {claim}") for claim in _CLAIMS),
    *(({}, _PENDING, 2, text) for text in _RESPONSES),
    *(({}, _PENDING, 0, text) for text in _ATTACKERS),
    ({}, _PRIVILEGED, 2, "Play Interference"),
    ({}, _PRIVILEGED, 2, "No interference"),
    ({}, [], 1, "Next turn:\nPass"),
    ({}, [(1, "Next turn:\nPass")], 1, "Cancel plan"),
    ({}, [(0, "Standing: neutral")], 0, "Cancel standing"),
    ({}, [(0, "Trade with Gnomes: I give 10 MB, I get Assassination")], 0, "Cancel trade"),
    ({}, [(0, "Allow Gnomes to confirm my goal")], 0, "Revoke Gnomes"),
    ({}, [(0, "Give FBI to Cthulhu")], 3, "Accept FBI north of CTHU"),
    ({}, [], 0, "how much has IRS"),
    (_GNOMES_FBI, [], 0, _THREE_WAY),
    (_GNOMES_FBI, [], 0, "Attack to neutralize FBI with IRS aided by KGB, UFOS"),
    (_GNOMES_FBI, [], 0, "Attack to destroy FBI with IRS aided by KGB, UFOS"),
    (_KGB_FACING_EAST, [], 0, f"{_PENT}\nPlace PENT south of IRS with 5 MB"),
    (_KGB_FACING_EAST, [], 0, "Move FBI east of KGB"),
    (
        _GNOMES_FBI | {"turn": "CTHU", "ufos": "", "cthulhu": '"Bribery"'},
        [],
        3,
        "Destroy the FBI with CTHU, privileged using Bribery",
    ),
]


@pytest.mark.parametrize(("changes", "mails", "seat", "text"), FORMS)
def test_a_form_of_the_rules_is_carried_out(changes, mails, seat, text):
    match = match_at(TABLE.format(**_USUAL | changes))
    for writer, earlier in mails:
        match.mail(writer, earlier)
    assert echo(match, seat, text)
    match.mail(seat, text)
