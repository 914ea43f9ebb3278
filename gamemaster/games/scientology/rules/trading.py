"""Trades of cash, cards, Engram Squares and writs: by agreement, or at standing prices."""

from dataclasses import asdict, replace

from gamemaster.api import Seat
from gamemaster.games.scientology.rules import justice
from gamemaster.games.scientology.rules.draft import Draft
from gamemaster.games.scientology.state import State
from gamemaster.kit import trades
from gamemaster.kit.cards import without
from gamemaster.kit.trades import Handover, Terms


def unmet(state: State, terms: Terms) -> list[Handover]:
    """The handovers that their givers cannot make."""
    return [handover for handover in terms if _lacks(state, handover)]


def _lacks(state: State, handover: Handover) -> bool:
    """Whether the giver has too little of something. A card face down in a view could be any."""
    member, what = state.members[handover.giver], handover.what
    held = {
        "cash": member.cash,
        "card": member.hand.count(what) + member.hand.count("?"),
        "square": state.lots(handover.giver).count(what),
        "writ": [str(granter) for granter in member.writs].count(what),
    }
    return held[handover.kind] < handover.amount


def move(draft: Draft, seat: Seat, order: trades.Move) -> None:
    """Carry out one order about a trade."""
    (other,) = trades.parties_to(order.terms) - {seat}
    if draft.over or not (draft[seat].playing and draft[other].playing):
        draft.tell(seat, "trade_void", seat=other)
    elif order.word == "decline":
        # One who can no longer keep their offer hears the same of a no as of a yes: no free look.
        short = [h for h in unmet(draft.state, order.terms) if h.giver == other]
        if short and draft.state.edition > 1:
            _fail(draft, order.terms, short)
        else:
            draft.tell(other, "declined", seat=seat)
        draft.update(book=trades.strike_out(draft.state.book, order.terms))
    elif order.word == "withdraw":
        _withdraw(draft, seat, other)
    else:
        offer = order.word == "offer"
        book, proposal = trades.agree(draft.state.book, seat, order.terms, offer=offer)
        draft.update(book=book)
        if proposal.matched:
            _exchange(draft, order.terms)
            return
        _withdraw(draft, seat, other, keeping=order.terms)
        if offer:
            terms = trades.as_facts(order.terms)
            draft.tell(other, "offered", seat=seat, number=proposal.number, terms=terms)
            draft.change(other, courted=True)


def shop(draft: Draft, buyer: Seat) -> None:
    """As its turn begins, a seat buys each card that it wants and lacks, where it is cheapest."""
    for card, most in draft[buyer].standing.buying.items():
        prices = {
            seat: draft[seat].standing.selling[card]
            for seat in draft.state.rivals(buyer)
            if card in draft[seat].standing.selling and card in draft[seat].hand
        }
        if card in draft[buyer].hand or not prices:
            continue
        seller, price = min(prices.items(), key=lambda entry: entry[1])
        # Paying its last dollar would put the buyer out.
        if price <= most and price < draft[buyer].cash and draft.can_spend(buyer, price):
            draft.pay(buyer, price, seller)
            draft.pass_card(seller, buyer, card, "a card for it")


def lapse(draft: Draft) -> None:
    """Unmatched terms end with the prompt."""
    for proposal in draft.state.book:
        draft.tell(proposal.knowing, "trade_lapsed", terms=trades.as_facts(proposal.terms))
    draft.update(book=())


def _withdraw(draft: Draft, seat: Seat, other: Seat, keeping: Terms = ()) -> None:
    book, offers = trades.withdraw_from(draft.state.book, seat, other, keeping)
    draft.update(book=book)
    for offer in offers:
        draft.tell(other, "withdrawn", seat=seat, number=offer.number)


def _exchange(draft: Draft, terms: Terms) -> None:
    draft.update(book=trades.strike_out(draft.state.book, terms))
    parties = sorted(trades.parties_to(terms))
    if short := unmet(draft.state, terms):
        _fail(draft, terms, short)
        return
    for handover in terms:
        _deliver(draft, handover)
    covered = (replace(h, what="a card") if h.kind == "card" else h for h in terms)
    draft.announce("traded", terms=trades.as_facts(trades.terms_of(covered)))
    if cards := [asdict(handover) for handover in terms if handover.kind == "card"]:
        draft.tell(parties, "cards_traded", terms=cards)
    justice.declare(draft)


def _fail(draft: Draft, terms: Terms, short: list[Handover]) -> None:
    parties = sorted(trades.parties_to(terms))
    draft.tell(parties, "trade_failed", seats=parties)
    for handover in short:
        draft.tell(handover.giver, "fell_short", handover=asdict(handover))


def _deliver(draft: Draft, h: Handover) -> None:
    giver, receiver = draft[h.giver], draft[h.receiver]
    if h.kind == "cash":
        draft.change(h.giver, cash=giver.cash - h.amount)
        draft.change(h.receiver, cash=receiver.cash + h.amount)
    elif h.kind == "card":
        draft.hand_over(h.giver, h.receiver, *[h.what] * h.amount)
    elif h.kind == "square":
        draft.give_square(h.what, h.receiver)
    else:
        writs = [int(h.what)] * h.amount
        draft.change(h.giver, writs=without(giver.writs, *writs))
        # A seat that buys back its own writ tears it up.
        draft.change(h.receiver, writs=(*receiver.writs, *(w for w in writs if w != h.receiver)))
