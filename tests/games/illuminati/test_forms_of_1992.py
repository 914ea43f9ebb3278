"""Whatever the rules of 1992 tell a player to send, in our own words, however it is laid out."""

import textwrap
from functools import cache

import pytest

from tests.games.illuminati.support import match_at
from tests.support.games import assert_refused, echo
from tests.support.illuminati import position_of, seat_of

POSITION = position_of(
    seat_of("UFOS", 32, "IRS S UFOS 50", "KGB E IRS 10", goal="GNOM", specials=["Bribery"]),
    seat_of("GNOM", 40, "FBI N GNOM 4", specials=["Interference"]),
    seat_of("CTHU", 60),
    seat_of("DISC", 20),
    turn="UFOS",
    uncontrolled=["PENT", "TREK"],
    rolls=[[6, 6]],
)
ATTACK = "Attack to control the Pentagon with the IRS"
ON_A_RIVAL = "Attack to neutralize the FBI with the IRS"
DECLARED = "NOW: Attack to control PENT with IRS"
# Who writes, and the mails that came before.
MOMENTS = {
    "turn": (0, []),
    "attacking": (0, [(0, ATTACK)]),
    "responding": (2, [(0, ATTACK)]),
    "asking": (3, []),
    "privilege": (1, [(0, f"{ATTACK}, privileged using Bribery")]),
}


@cache
def at(moment):
    match, (seat, mails) = match_at(POSITION), MOMENTS[moment]
    for writer, text in mails:
        match.mail(writer, text)
    return match, seat


def layouts(lines, widths):
    """One a line; as a paragraph; and as mail programs wrap either."""
    paragraph = " ".join(lines)
    yield from ("\n".join(lines), paragraph)
    for width in widths:
        yield textwrap.fill(paragraph, width)
        yield "\n".join(textwrap.fill(line, width) for line in lines)


RESPONSE = [
    "Cthulu is AGAINST the attack.",
    "I will spend up to 12 MBs on the attack.",
    "Limit: 25MB",
    "If the UFOs are FOR -4, AGAINST +8.",
    "If Gnomes are NEUTRAL, +3",
    "If Gnomes are FOR .and. UFOs are FOR, +11",
    "For every other group for, +6, to limit",
]
ITEMISED = [
    f"{ATTACK}, with transferable power from the KGB.",
    "Power: 5 + 2",
    "Bonus: +4 Government",
    "Total resistance: 6",
    "The attack is not privileged.",
    "Base: 5 MB.",
    "Maximum 10 MB.",
    "The maximum roll I will allow is 8.",
    "If Gnomes are AGAINST, +20",
]
WHOLE_MAILS = [
    (
        "responding",
        RESPONSE,
        "NOW: AGAINST, spend 12 MB, limit 25; if UFOs are FOR, -4; if UFOs are AGAINST, +8; "
        "if Gnomes are NEUTRAL, +3; if Gnomes are FOR and UFOs are FOR, +11; "
        "for each of Discordians that is FOR, +6",
    ),
    (
        "turn",
        ITEMISED,
        f"{DECLARED} aided by KGB. FOR, spend 5 MB, limit 10, max 8; if Gnomes are AGAINST, +20; "
        "not privileged / Your figures agree with mine: "
        "Power: 5 + 2; Bonus: +4 Government; Total resistance: 6",
    ),
]


@pytest.mark.parametrize(("moment", "lines", "read"), WHOLE_MAILS, ids=["response", "attack"])
def test_a_whole_mail_reads_the_same_in_every_layout(moment, lines, read):
    for text in layouts(lines, range(30, 101)):
        assert echo(*at(moment), text) == read, text


def test_a_wrapped_response_may_stand_among_greetings():
    for width in (50, 72):
        text = textwrap.fill(" ".join(RESPONSE) + ". Thanks!", width)
        read = echo(*at("responding"), f"Hi all,\n{text}\nCy", ["Hi all,", "Thanks!", "Cy"])
        assert read == WHOLE_MAILS[0][2]


def test_a_response_needs_no_capitals():
    assert echo(*at("responding"), " ".join(RESPONSE).lower()) == WHOLE_MAILS[0][2]


FIGURES = [
    "Power: 5",
    "My total power is 5",
    "I am attacking with 5 power",
    "Bonus: +4 Government",
    "Bonus: +4 for Government",
    "Bonuses: +4 (both Government)",
    "Bonus: +8 Government, -4 Violent vs Peaceful",
    "Bonuses:\n+8 Government\n-4 Violent",
    "Bonus: +8\nPenalty: 4\nTotal bonus: +4",
    "Alignment bonus: +4",
    "Alignment: +4",
    "Bonus: +4 Government bonus",
    "Resistance: 6 + 0 for proximity = 6",
    "The total resistance of the Pentagon is 6",
    "The Pentagon's resistance is 6",
    "Base roll: 3",
    "I get +4 in bonuses for alignment",
    "+4 bonus for Government",
    "Alignment: +4\nSpecial bonus: 0",
    "Power: 5 Bonus: +4 Resistance: 6",
]
AIDED = [
    ", with transferable power from the KGB",
    " with 2 transferable power from the KGB",
    " plus the transferable power of the KGB",
    " and transferable power from KGB",
    "\nTransferable power from the KGB",
    "\nPower: 5\nTransferable power: 2 from the KGB\nTotal power: 7",
    "\nPower: 5 (IRS) + 2 (KGB) = 7",
    ", using the transferable power of the KGB (2)",
    " with 5 power + 2 from the KGB",
    "\nPower: 7 (5 IRS + 2 KGB)",
    "\nPower 5 from the IRS plus 2 transferable from the KGB",
]


@pytest.mark.parametrize("figures", FIGURES)
def test_figures_that_agree_are_said_to(figures):
    read = echo(*at("turn"), f"{ATTACK}\n{figures}")
    assert read.startswith(f"{DECLARED} / Your figures agree with mine: ")
    assert [c for c in read if c.isdigit()] == [c for c in figures if c.isdigit()]


@pytest.mark.parametrize("aid", AIDED)
def test_transferable_power_names_an_aide_and_spends_nothing(aid):
    assert echo(*at("turn"), ATTACK + aid).split(" / ")[0] == f"{DECLARED} aided by KGB"


@pytest.mark.parametrize(
    "figures",
    [
        "Total resistance: 16",
        "Resistance: 16 (6 + 10 for proximity)",
        "Resistance: 6\nProximity: +10",
        "Bonuses: +4 Government, +6 to neutralize",
    ],
)
def test_the_figures_of_an_attack_on_a_rival(figures):
    assert "agree with mine" in echo(*at("turn"), f"{ON_A_RIVAL}\n{figures}")


@pytest.mark.parametrize(
    ("moment", "text", "words"),
    [
        ("turn", f"{ATTACK}\nPower: 5 + 3", "You make the power 8, and I make it 5"),
        ("turn", f"{ATTACK}\nPower: 4 + 2 = 5", "does not add up"),
        ("turn", f"{ATTACK}\nNo bonuses", "You make the bonus 0, and I make it 4"),
        ("turn", f"{ATTACK}\nBonuses: none", "You make the bonus 0, and I make it 4"),
        ("turn", f"{ATTACK}\nBonus: +4 Government\nBonus: +2", "You make the bonus 6"),
        ("turn", f"{ON_A_RIVAL}\nTotal resistance: 6", "and I make it 16"),
        ("turn", f"{ATTACK}\nThe attack is privileged", "costs you a special"),
        ("turn", f"{ATTACK}, privileged using Bribery\nNot privileged", "Leave one out"),
        ("turn", "Transfer 5 MB to KGB", '"from" which card'),
        ("turn", f"{ATTACK}\nPlace PENT west\nTransfer 5 MB to KGB", '"from" which card'),
        ("turn", f"{ATTACK}\nGive 5 MB to Gnomes, if it succeeds", "above the orders that wait"),
        ("turn", "Pass Next turn", "above the orders that wait"),
        ("turn", "The gift is anonymous", "under the gift"),
        ("turn", "Trade with Gnomes: I give 5 MB to Cthulhu", "leave out Gnomes"),
        ("attacking", "Call off the attack on the FBI", "is on PENT"),
        ("responding", "Against 9, minimum 4 MB", "without MB"),
        ("responding", "For 9, maximum roll 4 MB", "without MB"),
        ("responding", "For 9, max/min 9/3 MB", "without MB"),
        ("responding", "For 9\nMaximum 8 MB", "above your limit of 8"),
        ("responding", "For 5\n10/2", '"/"'),
        ("responding", "For\nStake 5", "looks like an order"),
        ("asking", "Confirm that the Gnomes have 10 MB on KGB", "not a card of Gnomes"),
    ],
)
def test_what_cannot_be_meant_is_refused(moment, text, words):
    assert_refused(*at(moment), text, words)


NOT_PRIVILEGED = f"{DECLARED}; not privileged"
PRIVILEGED = f"{DECLARED}, privileged using Bribery"
NO_EFFECT = "(a roll, not money; it changes nothing)"
SPECIALS = "NOW: Allow Discordians to confirm my specials"
SAME = {
    ("turn", NOT_PRIVILEGED): [
        f"{ATTACK}\nThe attack is not privileged",
        f"{ATTACK}. This attack isn't privileged.",
        f"{ATTACK}\nThis is not a privileged attack",
        f"{ATTACK}, not privileged",
        f"{ATTACK}\nThis attack will not be privileged",
        f"{ATTACK}\nPrivileged: no",
        f"Attack orders:\n{ATTACK}\nNo privilege",
    ],
    ("turn", PRIVILEGED): [
        f"{ATTACK}\nThe attack is privileged, discarding Bribery",
        f"{ATTACK}\nThis is a privleged attack, using Bribery",
        f"{ATTACK}\nI am making the attack privileged with Bribery",
        f"{ATTACK}\nI discard Bribery to make it privileged",
        "Privileged attack to control the Pentagon with the IRS, discarding Bribery",
    ],
    ("turn", f"{DECLARED} / LATER: Place PENT west of IRS with 5 MB"): [
        f"{ATTACK}\nPlace the Pentagon west of the IRS and transfer 5 MB to it",
        f"{ATTACK}\nPlace the Pentagon west of the IRS\nTransfer 5 MB to the Pentagon",
    ],
    ("responding", "NOW: FOR, spend 5 MB"): [
        "For\nBase 5",
        "Attitude: FOR\nBase amount: 5 MB",
        "Attack response: FOR. My base is 5.",
        "FOR, with a base of 5MB",
        "I am FOR the attack. The base amount of money I will spend is 5.",
        "Cthulhu is FOR the attack, and will contribute 5 MB unconditionally",
    ],
    ("responding", "NOW: FOR, spend 5 MB, limit 10"): [
        "For 5\nMaximum 10 MB",
        "For 5, max 10MB",
        "For 5\nMax $10",
        "For 5\nMaximum 10\nMB",
        "For 5\nMaximum amount: 10",
        "For 5. The maximum I am willing to spend is 10.",
        "For 5. I will spend a maximum of 10.",
        "For 5, up to a maximum of 10 megabucks",
        "For 5\nMy total limit is 10",
        "For 5, 10 MB maximum",
        "For 5\nI am willing to spend up to 10 MB",
        "For 5, no more than 10 MB",
    ],
    ("responding", "NOW: FOR, spend 5 MB, limit 30"): ["For 5\nMaximum: 30"],
    ("responding", "NOW: FOR, spend 5 MB, max 8"): [
        "For 5\nThe maximum roll I will allow is 8",
        "For 5. I will allow a maximum roll of 8.",
        "For 5\nMax roll: 8",
    ],
    ("responding", "NOW: AGAINST, spend 5 MB, min 4"): ["Against 5\nMy minimum roll is 4"],
    ("responding", f"NOW: FOR, spend 5 MB; max 10 {NO_EFFECT}"): ["For 5\nMaximum 10"],
    ("responding", f"NOW: FOR, spend 5 MB, max 8; min 3 {NO_EFFECT}"): [
        "For 5\nMaximum/minimum roll: 8/3",
        "For 5, max roll 8, min roll 3",
    ],
    ("responding", 'NOW: FOR, limit 9; nothing is pledged without "Spend"'): ["For, limit 9 MB"],
    ("responding", "NOW: FOR, spend 9 MB"): ["For, at most 9 MB"],
    ("responding", "NOW: NEUTRAL; if Gnomes are FOR or not UFOs are FOR, +5 AGAINST"): [
        "Cthulhu is NEUTRAL towards the attack.\n"
        "Conditions: If Gnomes are FOR the attack .or. .not. UFOs FOR, I will contribute 5 AGAINST"
    ],
    ("responding", "NOW: FOR; if Gnomes are FOR or Gnomes are NEUTRAL, +5"): [
        "For. If the Gnomes are FOR .or. NEUTRAL, +5"
    ],
    ("attacking", "NOW: Call off"): [
        "I am calling off the attack",
        "I call off my attack on the Pentagon",
    ],
    ("attacking", "NOW: FOR; call off if Gnomes are NEUTRAL; spend 0 MB"): [
        "Base 0\nCall off the attack if the Gnomes are NEUTRAL",
        "Base: 0. If the Gnomes are NEUTRAL, I will call off the attack.",
    ],
    ("privilege", "NOW: Play Interference"): ["I use my Interference card"],
    ("turn", "NOW: Give 5 MB to Gnomes"): [
        "Gift 5 MB to the Gnomes",
        "I make a gift of 5 MB to the Gnomes",
        "Gift to the Gnomes: 5 MB",
    ],
    ("turn", "NOW: Give Bribery to Gnomes anonymously"): [
        "Anonymous gift of Bribery to the Gnomes",
        "Give Bribery to the Gnomes as an anonymous gift",
        "Give Bribery to the Gnomes. Make it anonymous.",
        "Give Bribery to the Gnomes\nThe gift is anonymous",
    ],
    ("turn", SPECIALS): [
        "Allow the Discordians to confirm my special card",
        "Allow the Discordians to find out what my special card is",
        "I give the Discordians permission to confirm my special cards",
        "I give permission to the Discordians to confirm my special",
        "The Discordians have my permission to confirm my special card",
        "The Discordians may confirm my special card",
    ],
    ("turn", "NOW: Allow Discordians to confirm money on IRS"): [
        "Allow the Discordians to confirm how much money I have on the IRS"
    ],
    ("asking", "NOW: Confirm UFOs have Bribery"): [
        "Please confirm that the UFOs' special card is Bribery",
        "Confirm or deny: the UFOs have the Bribery card",
    ],
    ("asking", "NOW: Confirm GNOM has exactly 40 MB"): [
        "Confirm that the Gnomes have 40 MB on their main group"
    ],
    ("asking", "NOW: Confirm FBI has at least 3 MB"): [
        "Confirm whether the Gnomes have at least 3 MB on the FBI"
    ],
}


@pytest.mark.parametrize(
    ("moment", "read", "text"), [(*key, text) for key, texts in SAME.items() for text in texts]
)
def test_a_form_is_understood(moment, read, text):
    chat = ["Attack orders:"] * text.startswith("Attack orders:")
    assert echo(*at(moment), text, chat) == read


def test_a_party_confirms_a_trade_by_its_terms():
    terms = "trade with the Gnomes: I give 5 MB, I get Interference"
    assert echo(*at("turn"), f"I confirm the {terms}") == echo(*at("turn"), terms)


@pytest.mark.parametrize(
    "chat",
    [
        "This is war, Bob",
        "It was a good attack",
        "Not again, Bob",
        "The Gnomes can whistle for it",
        "Total disaster!",
        "Special thanks to Bob",
        "It will end badly for Bob",
        "At work until 6 tonight, sorry",
        "Spending the weekend away",
        "+44 20 7946 0958",
        "Attacking me was a mistake",
        "My response:",
    ],
)
def test_talk_that_begins_like_these_forms_is_still_talk(chat):
    assert echo(*at("responding"), f"{chat}\n\nNeutral", [chat]) == "NOW: NEUTRAL"


def test_a_maximum_in_megabucks_caps_what_is_spent():
    match = match_at(POSITION)
    match.mail(0, ATTACK)
    match.mail(1, "Against 20")
    match.mail(2, "For 5\nIf Gnomes are AGAINST, +20\nMaximum 10 MB")
    match.close(*match.game.prompts(match.state))
    assert match.state.money(2) == 50
