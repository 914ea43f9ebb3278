import pytest

from gamemaster.api import Refusal
from gamemaster.games.memetic_domination.components.tables import DESCRIPTIONS
from gamemaster.testing import Match
from tests.games.memetic_domination.players import GAME, table
from tests.support import games

test_every_form_in_the_guide_is_accepted = games.guide_forms_test(GAME, table)


@pytest.mark.parametrize(
    ("mail", "echo"),
    [
        ("Please send U1, U2 into b4.", "Move U2 to b4"),
        (
            "Move unit 2 to c1 and build a cloaked operative",
            "Build a Cloaked operative in b1 (400)",
        ),
        ("Research the next tool", "Research Violence (400)"),
        ("Vote for the Religious Right", "Vote for Bob in Council, until you change it"),
        ("Zeal on\nMove U1 U2 a1", "Warning: too few units stay to stop a riot in b1"),
    ],
)
def test_how_a_mail_is_read(mail, echo):
    assert echo in table("turn").read(0, mail).echo


@pytest.mark.parametrize(
    ("mail", "reason"),
    [
        ("Move U1 d1", "Cities run from a1 to c4"),
        ("Move U1 a1\nMove U1 c1", "has an order above"),
        ("Sneak U2 a1", "Write MOVE"),
        ("Build sensor a1", "You can build in b1"),
        ("Build Summoner", "Write SPECIAL"),
        ("Build 2 sensors", "just one"),
        ("Research\nResearch", "once a turn"),
        ("Research Threats", "your next is Violence"),
        ("Probe a1", "such as b3"),
        ("Probe b3\nProbe b3\nProbe U3", "twice a turn"),
        ("Bid walls 3000", "you have 2500"),
        ("Pass\nResearch", "units with no order hold"),
        ("Zeal on\nZeal off", "two ZEAL orders"),
        ("Faction Own", "are settled"),
    ],
)
def test_a_refusal_says_what_to_write(mail, reason):
    with pytest.raises(Refusal, match=reason):
        table("turn").read(0, mail)


@pytest.mark.parametrize("name", DESCRIPTIONS)
def test_everything_can_be_shown(name):
    reading = Match(GAME, 2, "show").read(0, f"What is {name}?")
    assert reading.orders is None
    assert [note.facts["name"] for note in reading.notes] == [name]
