"""Deals between two main players who both negotiated."""

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.rules import artifacts, resolution, ships
from gamemaster.games.schismic_encounter.rules.draft import Draft
from gamemaster.kit import trades
from gamemaster.kit.cards import without
from gamemaster.kit.trades import Terms

FAILURE_SHIPS = 3


def bargain(draft: Draft, seat: Seat, move: trades.Move) -> bool | None:
    """Take a seat's word on some terms. True if a deal is made, False if it fails, else None."""
    _withdraw(draft, seat, keeping=() if move.word == "withdraw" else move.terms)
    if move.word == "withdraw":
        return None
    other = draft.now.opponent(seat)
    book, proposal = trades.agree(draft.now.book, seat, move.terms, offer=move.word == "offer")
    if proposal.matched:
        return _strike(draft, move.terms)
    draft.change_encounter(book=book)
    if move.word == "offer":
        terms = trades.as_facts(move.terms)
        draft.tell(other, "offered", seat=seat, number=proposal.number, terms=terms)
        draft.change_intent(other, answered=False)
    if seat in draft.now.refusing:
        draft.change_encounter(refusing=without(draft.now.refusing, seat))
        draft.announce("relented", seat=seat)
    return None


def refuse(draft: Draft, seat: Seat) -> bool:
    """Take a seat's NO DEAL, and say whether both have now said it."""
    _withdraw(draft, seat)
    if seat not in draft.now.refusing:
        draft.change_encounter(refusing=(*draft.now.refusing, seat))
        draft.announce("no_deal", seat=seat)
        draft.change_intent(draft.now.opponent(seat), answered=False)
    return len(draft.now.refusing) == 2


def fail(draft: Draft) -> None:
    """No deal: both main players pay."""
    powers = resolution.powers_of(draft.state)
    draft.announce("deal_failed", seats=draft.now.mains)
    for seat in draft.now.mains:
        draft.forfeit(seat, FAILURE_SHIPS)
    resolution.add_warriors_tokens(draft, powers, [])


def _withdraw(draft: Draft, seat: Seat, keeping: Terms = ()) -> None:
    other = draft.now.opponent(seat)
    book, offers = trades.withdraw_from(draft.now.book, seat, other, keeping)
    draft.change_encounter(book=book)
    for offer in offers:
        draft.tell(other, "offer_withdrawn", seat=seat, number=offer.number)


def _strike(draft: Draft, terms: Terms) -> bool:
    mains, powers = draft.now.mains, resolution.powers_of(draft.state)
    draft.announce("deal_struck", seats=mains)
    if artifacts.fires(draft, "QUASH"):
        fail(draft)
        return False
    draft.tell(mains, "deal_terms", terms=trades.as_facts(terms))
    _move_cards(draft, terms)
    for colony in (handover for handover in terms if handover.kind == "colony"):
        draft.state, moving = ships.lift(draft.state, colony.receiver, colony.amount)
        draft.state = ships.land(draft.state, colony.receiver, colony.what, moving)
        draft.announce("colony_given", seat=colony.receiver, planet=colony.what, ships=moving)
    _move_schizoids(draft, terms)
    resolution.drop_tick_tocks_token(draft, powers)
    resolution.add_warriors_tokens(draft, powers, mains)
    return True


def _move_cards(draft: Draft, terms: Terms) -> None:
    for giver in draft.now.mains:
        given = [h for h in terms if h.giver == giver and h.kind == "card"]
        cards = [h.what for h in given for _ in range(h.amount)]
        hand = list(draft[giver].hand)
        # A CARDZAP that was promised may have just been spent on a QUASH.
        cards = [hand.pop(hand.index(card)) for card in cards if card in hand]
        if cards:
            receiver = draft.now.opponent(giver)
            draft.take(giver, cards)
            draft.give(receiver, cards)
            draft.announce("cards_given", seat=giver, receiver=receiver, count=len(cards))


def _move_schizoids(draft: Draft, terms: Terms) -> None:
    given = [h for h in terms if h.kind == "schizoid"]
    # All are looked up first, as taking one away renumbers the rest.
    cards = {h: draft.state.schizoids(h.giver)[h.what] for h in given}
    for handover, card in cards.items():
        name = handover.what.partition("/")[0]
        left = without(draft.state.planets[name].hidden, card)
        draft.state = draft.state.with_planet(name, hidden=left)
    for seat in draft.now.mains:
        if gained := [card for handover, card in cards.items() if handover.receiver == seat]:
            draft.hide(seat, gained)
