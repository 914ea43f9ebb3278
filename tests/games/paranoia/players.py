"""A table set for each kind of prompt, and a player who sends random legal mails."""

from dataclasses import replace

from gamemaster.games.paranoia import Paranoia
from gamemaster.games.paranoia.components import Backpack
from gamemaster.games.paranoia.state import Request
from gamemaster.testing import Match
from tests.support.games import legal_mails

GAME = Paranoia()


def any_line(view, rng):
    held = view.team[view.me].backpack.pieces or "R"
    who, side, number = rng.choice(view.names), rng.choice(["pocket", "pack"]), rng.randint(1, 3)
    piece, some = rng.choice(held), " ".join(rng.sample(held, rng.randint(1, len(held))))
    lines = {
        "elect": [f"vote {who}", "abstain"],
        "act": [
            *(f"{verb} {who}" for verb in ("snoop", "patdown", "accuse", "power", "fun")),
            *(f"{verb} {who} {piece} {side}" for verb in ("frame", "firefight")),
            *["draw", f"play {piece}", f"play {piece}", f"draw return {some} into {side}"] * 2,
            *["paperwork", "power", f"stow {side} {some}"],
        ],
        "react": [
            *(f"{verb} {number}" for verb in ("approve", "deny", "join", "yield", "cover")),
            *["approve all", "pass", "power", f"power {who}"],
            *[f"shoot {number} {who}", f"shoot {number} {who} ifaimed"],
        ],
    }
    return rng.choice(lines[view.phase])


def at_random(view, rng):
    """A few random lines, kept if they are legal together."""
    mail = []
    for mail, reading in legal_mails(GAME, view, (any_line(view, rng) for _ in range(40))):
        orders = reading.orders
        if len(mail) > 2 or (view.phase != "react" and (orders.action or orders.voted)):
            break
    return "\n".join(mail)


def table(when):
    match = Match(GAME, 3, "orders")
    state = match.state.changing(0, backpack=Backpack(("R", "B"), ("V",)), power="burn")
    if when != "election":
        state = replace(state, phase="act", order=(0, 1, 2), leader=0, mission="prototype")
    if when == "reaction":
        requests = (Request(1, 2, "accuse"), Request(2, 0, "accuse"))
        fight = Request(1, 2, "firefight", "V", "pack")
        state = replace(state, phase="react", requests=(*requests, fight))
    match.state = state
    return match
