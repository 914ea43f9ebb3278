"""A bot that takes the best route, aims cards to put rivals out, and keeps well clear of $0."""

from dataclasses import replace

from gamemaster.api import Seat
from gamemaster.games.scientology.bot import routes
from gamemaster.games.scientology.components import ENGRAMS
from gamemaster.games.scientology.orders import Orders
from gamemaster.games.scientology.rules.trading import unmet
from gamemaster.games.scientology.state import Bid, Demand, State
from gamemaster.kit.trades import Move, Proposal, offered_to

_WORTH = {"UP": 900, "SELL": 300, "PARDON": 200, "FOLDER": 200, "DOWN": 200, "COMMEV": 200}


def choose(view: State) -> Orders:
    """Standing orders for the next batch, and an answer to each offer."""
    me = view.my_seat
    member, rivals = view.members[me], [view.members[seat] for seat in view.rivals(me)]
    standing = member.standing
    if standing.auto.get("DOWN") != "lowest":
        standing = replace(
            standing,
            auto=standing.auto | {"SELL": "poorest", "BOOK": "poorest", "DOWN": "lowest"},
            accept=("CASH", "CARD", "SQUARE", "LOOK"),
            accept_cash=150,
            reserve=600,
            spare=("HIKE", "BOOK", "AUDIT", "COMMEV", "FOLDER", "DOWN"),
            defend=("FOLDER", "RPF"),
        )
    bids = {}
    for engram in ENGRAMS:
        # Owning a square charges its owner too, so it pays only against other carriers.
        payers = sum(engram in rival.engrams for rival in rivals) - 2 * (engram in member.engrams)
        bids[engram] = Bid(150 if payers > 0 else 0)
    standing = replace(standing, bids=bids, cure=ENGRAMS if member.level >= 5 else ())
    if member.dice:
        best = next((route.dice for route in routes.ranked(view, me)), ())
        selling = {"PARDON": 300} if member.hand.count("PARDON") > 1 else {}
        buying = {"UP": _WORTH["UP"]} | ({"PARDON": 400} if member.jailed else {})
        standing = replace(standing, route=best, buying=buying, selling=selling)
    demands = member.demands if member.demands[0].kind == "CARD" else (Demand(kind="CARD"),)
    moves = (
        Move("accept" if is_good(view, me, offer) else "decline", offer.terms)
        for offer in offered_to(view.book, me)
    )
    return Orders(standing, demands, tuple(moves), answers=True)


def is_good(view: State, me: Seat, proposal: Proposal) -> bool:
    """Whether an offer gains more than it gives, and leaves the reserve."""
    if unmet(view, proposal.terms) or any(h.giver == me and h.what == "UP" for h in proposal.terms):
        return False
    gain, cash = 0, view.members[me].cash
    for h in proposal.terms:
        signed = h.amount if h.receiver == me else -h.amount
        gain += signed * (1 if h.kind == "cash" else _WORTH.get(h.what, 100))
        cash += signed * (h.kind == "cash")
    return gain > 0 and cash >= min(view.members[me].cash, view.members[me].standing.reserve)
