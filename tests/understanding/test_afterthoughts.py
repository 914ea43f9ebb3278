"""A second mail that goes on from a sealed answer has the effect of one whole mail."""

import pytest

from benchmarks.phrasings import Twin, load
from tests.understanding.twins import SETS

ATTACKED = {"setup": [["BAVA", "Control PENT with BAVA\nSpend 6"]]}


def outcome(place, mails):
    game, scene, seat = place
    scene = load(SETS / f"{game}.toml")[0][scene] | (ATTACKED if game == "illuminati" else {})
    twin = Twin(scene, seat)
    for mail in mails:
        receipt = twin.send(mail)
        if "cannot be undone" in receipt.text:
            receipt = twin.send("yes")
        assert receipt.verdict in ("accepted", "empty"), receipt.text
    return twin.outcome()


MEMETIC, RISK = ("memetic-domination", "turn", "Ann"), ("time-risk", "deploy", "Ann")
ILLUMINATI = ("illuminati", "turn", "CTHU")


@pytest.mark.parametrize(
    ("place", "mails", "whole"),
    [
        (MEMETIC, ["Move U1 to b2", "also research violence"], "Move U1 to b2\nResearch Violence"),
        (MEMETIC, ["Move U1 to b2", "send U2 to c1 too"], "Move U1 to b2\nMove U2 to c1"),
        (
            MEMETIC,
            ["Move U1 to b2\nBuild missionary", "Zeal on", "actually c1 instead of b2"],
            "Move U1 to c1\nBuild missionary\nZeal on",
        ),
        (RISK, ["Deploy c2 d2 b3", "d5, not d2", "change c2 to e3"], "Deploy e3 d5 b3"),
        (ILLUMINATI, ["Against 3", "sorry, make that 6"], "Against 6"),
        # A gift is made once.
        (ILLUMINATI, ["Against 3\nGive 2 to Bob", "oops, make it 6"], "Give 2 to Bob\nAgainst 6"),
        (ILLUMINATI, ["Against 3", "Also give 2 to Bob"], "Against 3\nGive 2 to Bob"),
        # A whole new answer replaces the old one, and chat leaves it.
        (MEMETIC, ["Move U1 to b2", "Research Violence"], "Research Violence"),
        (MEMETIC, ["Move U1 to b2", "Actually, move U2 to c1"], "Move U2 to c1"),
        (MEMETIC, ["Move U1 to b2", "also good luck all"], "Move U1 to b2"),
    ],
)
def test_two_mails_are_read_as_one(place, mails, whole):
    assert outcome(place, mails) == outcome(place, [whole])
