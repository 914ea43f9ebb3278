"""The RPF, barter, Comm Evs and SP-declares."""

from collections import Counter
from collections.abc import Mapping

from gamemaster.api import Seat
from gamemaster.games.scientology.components import ABOVE_SUSPICION, BRIBE, LOT_SQUARES
from gamemaster.games.scientology.rules.draft import Draft
from gamemaster.games.scientology.state import Demand, Member
from gamemaster.kit.seats import put

DEMOTION = 4


def release(draft: Draft, seat: Seat) -> None:
    """Free a prisoner."""
    draft.change(seat, jailed=False)
    draft.note("freed", seat=seat)
    draft.shift_ethics(seat, 2)


def barter(draft: Draft, prisoner: Seat) -> None:
    """Free a prisoner who accepts every rival's demand, and can meet them all."""
    demands = {seat: draft.state.demand(seat, prisoner) for seat in draft.state.rivals(prisoner)}
    if obstacle := _obstacle(draft, prisoner, demands):
        draft.note("stays")
        draft.note_privately(prisoner, "barter_failed", order=obstacle[0], demand=obstacle[1])
        return
    draft.note("barters", seat=prisoner)
    for seat, demand in demands.items():
        _meet(draft, prisoner, seat, demand)
    release(draft, prisoner)
    declare(draft)


def comm_ev(draft: Draft, caller: Seat, accused: Seat) -> None:
    """Try the accused, by the first usable entry of its DEFEND list."""
    member = draft[accused]
    if member.ethics >= ABOVE_SUSPICION:
        draft.note("cleared", seat=accused)
        return
    usable = {
        "FOLDER": "FOLDER" in member.hand,
        "BRIBE": draft.can_spend(accused, BRIBE),
        "DEMOTE": member.ethics > DEMOTION + 1,
        "RPF": True,
    }
    entry = next((entry for entry in member.standing.defend if usable[entry]), None)
    if entry is None:
        draft.note("declared", seat=accused, crime="undefended")
        remove(draft, accused)
        return
    draft.note("defended", seat=accused, entry=entry, accuser=caller)
    if entry == "FOLDER":
        draft.spend(accused, "FOLDER")
        comm_ev(draft, accused, caller)
    elif entry == "BRIBE":
        draft.pay(accused, BRIBE)
    elif entry == "DEMOTE":
        draft.shift_ethics(accused, -DEMOTION)
    else:
        draft.change(accused, misses=member.misses + 1, sentenced=True)


def declare(draft: Draft) -> None:
    """Put out each seat that has no cash or no Ethics, if a rival will have it so."""
    for seat in draft.state.round_from(draft.on_turn):
        member = draft[seat]
        if draft.over or (member.cash > 0 and member.ethics > 1):
            continue
        if any(_covers(draft, rival, seat) for rival in draft.state.rivals(seat)):
            draft.note("declared", seat=seat, crime="ethics" if member.cash else "broke")
            remove(draft, seat)


def remove(draft: Draft, seat: Seat) -> None:
    """Take a seat out, with all that it holds. The last live seat wins."""
    draft.spend(seat, *draft[seat].hand)
    for other, member in enumerate(draft.state.members):
        draft.change(other, writs=tuple(granter for granter in member.writs if granter != seat))
    state, gone = draft.state, draft[seat]
    out = Member(square=gone.square, cash=0, level=gone.level, ethics=gone.ethics, playing=False)
    draft.update(
        members=put(state.members, seat, out),
        deeds={engram: deed for engram, deed in state.deeds.items() if deed.owner != seat},
        book=tuple(proposal for proposal in state.book if seat not in proposal.parties),
    )
    if len(live := draft.state.playing) == 1:
        draft.note("survived", seat=live[0])
        draft.update(winners=tuple(live))


def _covers(draft: Draft, seat: Seat, suspect: Seat) -> bool:
    targets = draft[seat].standing.declare
    return targets is None or any(draft.state.aim(seat, target) == suspect for target in targets)


def _obstacle(draft: Draft, seat: Seat, demands: Mapping[Seat, Demand]) -> tuple[str, str] | None:
    """The prisoner's order that stands in the way, if any, and the demand that it fails."""
    standing = draft[seat].standing
    for demand in demands.values():
        unwilling = demand.kind not in standing.accept or demand.cash > standing.accept_cash
        if demand.kind != "NOTHING" and unwilling:
            return "ACCEPT", demand.kind
    kinds = Counter(demand.kind for demand in demands.values())
    if kinds["CASH"] and not draft.can_spend(seat, sum(d.cash for d in demands.values())):
        return "RESERVE", "CASH"
    if kinds["CARD"] > len(draft.spare_cards(seat)):
        return "SPARE", "CARD"
    return ("", "SQUARE") if kinds["SQUARE"] > len(draft.state.lots(seat)) else None


def _meet(draft: Draft, prisoner: Seat, seat: Seat, demand: Demand) -> None:
    match demand.kind:
        case "CASH":
            draft.pay(prisoner, demand.cash, seat)
        case "CARD":
            draft.pass_card(prisoner, seat, draft.spare_cards(prisoner)[0], "a card")
        case "SQUARE":
            deeds = draft.state.deeds
            engram = min(draft.state.lots(prisoner), key=lambda e: (deeds[e].price, LOT_SQUARES[e]))
            draft.give_square(engram, seat)
            draft.note("gained_lot", seat=seat, engram=engram)
        case "LOOK":
            draft.note("gained", seat=seat, what="a look at the hand")
            draft.note_privately(seat, "looked", seat=prisoner, cards=draft[prisoner].hand)
        case "WRIT":
            draft.change(seat, writs=(*draft[seat].writs, prisoner))
            draft.note("gained", seat=seat, what="a writ")
