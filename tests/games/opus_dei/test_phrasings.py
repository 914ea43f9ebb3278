"""What a newcomer might type. The phrasings are model-written, from the letters alone."""

from dataclasses import replace

from gamemaster.games.opus_dei import OpusDei
from gamemaster.games.opus_dei.state import Earth
from gamemaster.testing import Match
from tests.support import games
from tests.support.games import echo

POT = ("Mesmer", "Kramer", "Socrates", "Zeno", "Hume", "Seneca", "Hypatia", "Kant")
HAND = ("Quantum Leap", "Chaos Theory", "Via Negativa", "Altruism", "Falsification")
MESMER = "Create Mesmer, and end the turn"
UNKNOWN = "Create whoever is then at the front, and end the turn"
LEAP = "Play Quantum Leap Socrates"
SOCRATES = f"{LEAP} / Create Socrates, and end the turn"
TAKE = "from your next turn: create the front human unasked if it is worth that or more"

UNDERSTOOD = {
    "Play Quantum Leap on Socrates and create": SOCRATES,
    "I play Quantum Leap on Socrates, then create him": SOCRATES,
    "Quantum Leap Socrates\nCreate": SOCRATES,
    "Use Quantum Leap on #3\nCreate": "Play Quantum Leap #3 / Create Socrates, and end the turn",
    "Altruism on Cy\nCreate": f"Play Altruism on Cy / {UNKNOWN}",
    "Play Chaos Theory and Via Negativa": f"Play Chaos Theory / Play Via Negativa / {UNKNOWN}",
    "Play Chaos Theory, then pause": "Play Chaos Theory / Pause: you will be asked again",
    "pass": MESMER,
    "No cards this turn, just create": MESMER,
    "End turn": MESMER,
    "Take Mesmer": MESMER,
    "Keep Altruism and Chaos Theory": "Keep Altruism, Chaos Theory",
    "Take 4 or more": f"Take 4, {TAKE}",
    "Take 1": f"Take 1, {TAKE}",
    "What does Falsification do?": "Show card Falsification",
    "Show Kant": "Show card Kant",
    "Play Quantum Leap Zeno": f"Play Quantum Leap Zeno (wasted, for Zeno is FIXED) / {MESMER}",
}
MENDED = [
    ("play quantom leap socrates\ncreate", "Quantum Leap?", LEAP),
    ("Play Socrates Quantum Leap", "a card", LEAP),
    ("Play Quantum Leap\nCreate", "Play Quantum Leap <human>", LEAP),
    ("I'll take Socrates", "play a card that brings Socrates there", LEAP),
    ("Create Socrates", "You would create Mesmer", "Create"),
    (f"{LEAP}\nCreate Mesmer", "You would create Socrates", f"{LEAP}\nCreate"),
    ("Create\nPlay Chaos Theory", "Put it last", "Play Chaos Theory\nCreate"),
    ("Play Altruism, giving Mesmer to Cy", "Play Altruism <rival>", "Play Altruism Cy"),
    ("Play Altruism on me", "not on yourself", "Play Altruism on Bob"),
    ("Don't play Chaos Theory\nCreate", "order", "Create"),
    ("Play Chaos Theory if Kant is not first\nCreate", '"if"', "Play Chaos Theory\nCreate"),
    ("If Socrates is at the front, create", "order", "Create"),
    (
        "Play Chaos Theory\nPlay Via Negativa\nPlay Altruism Bob",
        "Leave one out",
        "Play Chaos Theory\nPlay Altruism Bob",
    ),
    ("Discard Falsification\nCreate", "after Keep", "Keep Altruism\nCreate"),
    ("Play Razor Mesmer", "You would hold: Quantum Leap", LEAP),
    ("Play Falsification Bob", "<player> <Earth card>", "Play Falsification Bob Humanism"),
    ("Play Quantum Leap 3", "#3", "Play Quantum Leap #3"),
    ("Play Altruism Bob not Cy", "the end of the line", "Play Altruism Bob"),
    ("Socrates to the front please\nCreate", "order", f"{LEAP}\nCreate"),
    ("Draw a card\nCreate", "Leave this line out", "Create"),
    ("Play Chaos Theory or Via Negativa", '"or"', "Play Chaos Theory"),
]


def at():
    match = Match(OpusDei(), 4, "phrasings")
    state = replace(match.state, pot=POT).changing(0, hand=HAND)
    match.state = state.changing(1, earth=(Earth("Humanism"),))
    return match


class TestPhrasings(games.Phrasings):
    at, understood, mended = at, UNDERSTOOD.items(), MENDED


def test_chat_around_the_orders_is_skipped():
    text = f"Hi all, tough pot!\n{LEAP}\nCreate\nCheers, Ann"
    assert echo(at(), 0, text, chat=["Hi all, tough pot!", "Cheers, Ann"]) == SOCRATES
