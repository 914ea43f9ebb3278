"""A bare Accept takes the offer that its writer saw, or none."""

import pytest

from gamemaster.testing.rehearsal import Rehearsal
from tests.support.illuminati import position_of, seat_of

POSITION = position_of(
    seat_of("UFOS", 30),
    seat_of("GNOM", 12, specials=["Bribery"]),
    turn="UFOS",
    uncontrolled=["PENT", "TREK"],
)


@pytest.fixture
def offered():
    """A table, and the letter that tells Bob of Ann's offer."""
    table = Rehearsal()
    table.new_game("illuminati", ["ann", "bob"], seed="x", position=POSITION)
    table.mail("ann", "Offer to Bob: I give 10 MB, I get Bribery")
    letter = table.inbox("bob")[-1]
    assert "10 MB" in letter.text
    return table, letter


def bobs_goods(table):
    dossier = table.state_json()["dossiers"][1]
    return dossier["money"]["GNOM"], len(dossier.get("specials", ()))


@pytest.mark.parametrize("text", ["Accept", "I accept Ann's offer"])
def test_an_accept_of_an_offer_since_replaced_is_refused(offered, text):
    table, letter = offered
    table.mail("ann", "Cancel offer\nOffer to Bob: I give 1 MB, I get Bribery")
    table.mail("bob", text, letter)
    assert "does not show the offer that is open now" in " ".join(
        table.inbox("bob")[-1].text.split()
    )
    assert bobs_goods(table) == (12, 1)
    table.mail("bob", text)
    assert bobs_goods(table) == (13, 0)


def test_an_accept_still_works_after_unrelated_steps(offered):
    table, letter = offered
    table.mail("ann", "Give 2 MB to Bob")
    table.mail("ann", "Standing: neutral")
    table.mail("bob", "Accept", letter)
    assert bobs_goods(table) == (24, 0)
