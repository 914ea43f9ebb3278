import pytest

from gamemaster.api import Refusal
from tests.games.paranoia.players import GAME, table
from tests.support import games

test_every_form_in_the_guide_is_accepted = games.guide_forms_test(GAME, table)


@pytest.mark.parametrize(
    ("mail", "echo"),
    [
        ("I'll play violet, or else blue.", "Play violet or blue"),
        ("Put blue and violet in my pack", "Stow POCKET red; PACK blue, violet"),
        ("Stow pocket V", "Stow POCKET red, violet; PACK blue"),
        ("Draw 1, return red", "Draw 1 as room allows, into the POCKET first, returning red"),
        ("Snoop Bob and burn Cy", "Use BURN on Cy"),
    ],
)
def test_how_a_mail_is_read(mail, echo):
    assert echo in table("action").read(0, mail).echo


@pytest.mark.parametrize(
    ("when", "mail", "reason"),
    [
        ("action", "Frame Bob red pack", "Your contraband: blue, violet"),
        ("action", "Play red", "You can play blue or violet"),
        ("action", "Play blue\nPlay blue", "one turn action a round"),
        ("action", "Snoop Ann", "Choose Bob or Cy"),
        ("action", "Stow pocket R B V", "takes two pieces"),
        ("action", "Stow pocket R pack B", "left out: violet"),
        ("action", "Draw 2\nReturn red", "one line: Draw 2 return red"),
        ("action", "Draw 3", "DRAW 1 or DRAW 2"),
        ("action", "Draw return R R", "no more red"),
        ("action", "Shield", "Your power is BURN"),
        ("action", "Burn", "needs a target"),
        ("action", "Approve 1", "time for a turn action"),
        ("reaction", "Approve", "Say which"),
        ("reaction", "Approve 3", "number 1 or 2"),
        ("reaction", "Join 2", "number 1"),
        ("reaction", "Yield 3", "from 1 to 2"),
        ("reaction", "Draw", "actions are fixed"),
    ],
)
def test_a_refusal_says_what_to_write(when, mail, reason):
    with pytest.raises(Refusal, match=reason):
        table(when).read(0, mail)


@pytest.mark.parametrize(
    ("when", "mail", "line"),
    [
        ("election", "Cancel\nVote Bob", "Cancel what I sent before"),
        ("reaction", "Join 1\nPass", "Pass on everything else"),
        ("reaction", "Deny all\nApprove 1", "Deny all (replaced where a later line differs)"),
        ("reaction", "Stay out\nJoin 1", "Stay out (replaced where a later line differs)"),
        ("reaction", "Cover 3\nShoot Cy", "Cover 3 (replaced where a later line differs)"),
    ],
)
def test_a_line_that_changes_nothing_still_shows(when, mail, line):
    assert line in table(when).read(0, mail).echo


def test_lines_about_different_requests_do_not_replace_each_other():
    assert "replaced" not in games.echo(table("reaction"), 0, "Deny 2\nApprove 1")
