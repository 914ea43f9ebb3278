"""Reading gifts, trades, permissions and claims."""

from collections.abc import Iterator
from typing import cast

from lark import Tree

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.check.blocks import Block
from gamemaster.games.illuminati.check.words import attitude_of, rival_of, seat_of
from gamemaster.games.illuminati.components import SPECIAL_GOALS, TITLES
from gamemaster.games.illuminati.state import State
from gamemaster.kit import trades
from gamemaster.kit.trades import Handover, Proposal, parties_to, terms_of

_CLAIMS = ("has_special", "has_money", "has_goal", "has_attitude", "has_pledged")


def _child(line: Line, rule: str) -> Line | None:
    found = (c for c in line.tree.children if isinstance(c, Tree) and c.data == rule)
    return next((Line(line.text, child) for child in found), None)


def _party(view: State, line: Line, rule: str) -> Seat | None:
    named = _child(line, rule)
    return seat_of(view, line, named.tokens("SEAT", "ME", "WE")[0]) if named else None


def _handovers(view: State, leg: Line, partner: Seat | None) -> Iterator[Handover]:
    me, subject = view.my_seat, _party(view, leg, "party")
    subject = me if subject is None else subject
    other = _party(view, leg, "to" if leg.kind == "gives" else "giver")
    other = (partner if subject == me else me) if other is None else other
    if other is None or other == subject or len(leg.parts("to")) > 1:
        joint = "to" if leg.kind == "gives" else "from"
        example = f"{joint} {view.title(view.rivals(me)[0])}"
        raise Refusal(f'Name one other player for this, as in "{example}".', leg)
    giver, receiver = (subject, other) if leg.kind == "gives" else (other, subject)
    for goods in leg.parts("goods"):  # a second list is what comes back in return
        for token in goods.tokens("NUMBER", "SPECIAL", "GROUP"):
            if token.type != "NUMBER":
                yield Handover(giver, receiver, token.type.lower(), str(token))
            elif int(token):
                yield Handover(giver, receiver, "money", amount=int(token))
            else:
                raise Refusal("A sum that changes hands is at least 1 MB.", leg, token)
        giver, receiver = receiver, giver


def trade(view: State, block: Block) -> o.Order:
    """A trade or an offer, from all its legs."""
    partner = _party(view, block.head, "partner")
    terms = terms_of(h for leg in block.under for h in _handovers(view, leg, partner))
    if view.me not in parties_to(terms) or block.head.tokens("ANONYMOUSLY"):
        other = view.title(view.rivals(view.my_seat)[0])
        example = f"Trade with {other}: I give 10 MB, I get Bribery"
        raise Refusal(f'Say what you openly give or get, as in "{example}".', block.head)
    if partner is not None and partner not in parties_to(terms):
        raise Refusal(f"These terms leave out {view.title(partner)}.", block.head)
    (how,) = block.head.values("DEAL")
    if how == "sell" and all(handover.receiver != view.me for handover in terms):
        raise Refusal('Name your price at the end, as in "for 5 MB".', block.head)
    return o.Deal(terms, "trade" if how == "trade" else "offer")


def gift(view: State, block: Block) -> o.Order:
    """A gift. One with a group in it is an offer, since the receiver must agree."""
    line = block.head
    terms = terms_of(_handovers(view, line, None)) if line.kind == "gives" else ()
    if not terms or any(handover.giver != view.me for handover in terms):
        raise Refusal('These are terms. Put "Trade:" or "Offer:" in front of them.', line)
    anonymous = any(said.tokens("ANONYMOUSLY") for said in block.lines)
    if line.tokens("GROUP"):
        if anonymous:
            raise Refusal("Only money and specials can be given anonymously.", line)
        return o.Deal(terms, "offer")
    specials = tuple(line.values("SPECIAL"))
    return o.Give(terms[0].receiver, sum(line.numbers()), specials, anonymous)


def _meant(line: Line, proposals: list[Proposal]) -> Proposal:
    if group := line.value("GROUP"):
        fitting = [p for p in proposals if any(handover.what == group for handover in p.terms)]
    else:
        fitting = trades.named_in(line, proposals)
    if len(fitting) != 1:
        listed = ", ".join(str(proposal.number) for proposal in proposals)
        reason = f"Give the number of an open one: {listed}." if listed else "You have none open."
        raise Refusal(f"Which trade or offer? {reason}", line)
    return fitting[0]


def answer_offer(view: State, block: Block) -> o.Order:
    """Accepting or declining."""
    proposal = _meant(block.head, trades.offered_to(view.book, view.my_seat))
    return o.Deal(proposal.terms, "accept" if block.kind == "accept" else "decline")


def cancel_trade(view: State, block: Block) -> o.Order:
    """Withdrawing one set of terms, or all."""
    if not block.head.numbers():
        return o.Deal((), "cancel")
    return o.Deal(_meant(block.head, trades.agreed_by(view.book, view.my_seat)).terms, "cancel")


def allow(view: State, block: Block) -> o.Order:
    """Leave to confirm."""
    line = block.head
    asker = rival_of(view, line, line.tokens("SEAT", "ME")[0])
    if line.part(*_CLAIMS):
        claim = claim_in(view, line)
        if claim.owner != view.me:
            raise Refusal("You can allow claims about your own secrets only.", line)
        return o.Allow(asker, "claim", claim=claim)
    topic = "specials" if line.value("TOPIC") == "special" else line.value("TOPIC")
    for card in line.tokens("CARD"):
        if topic != "money" or view.owner(card) != view.me:
            raise Refusal('Name a card of your own, as "money on" it.', line, card)
    return o.Allow(asker, cast("o.Topic", topic), "".join(line.values("CARD")))


def claim_in(view: State, line: Line) -> o.Claim:
    """The claim that a line makes."""
    (said,) = line.parts(*_CLAIMS)
    (holder,) = said.parts("holder")[0].tokens("CARD", "SEAT", "ME")
    comparison: o.Comparison = (
        "at least" if said.part("at_least") else "at most" if said.part("at_most") else "exactly"
    )
    if card := next((c for place in said.parts("kept_on") for c in place.tokens("CARD")), None):
        if view.owner(card) != (named := seat_of(view, line, holder)):
            raise Refusal(f"{card} is not a card of {view.title(named)}.", line, card)
        holder = card
    if said.kind == "has_money" and holder.type == "CARD" and not said.part("in_all"):
        if (owner := view.owner(holder)) is None:
            raise Refusal(f"Nobody holds {holder}, so it has no money.", line, holder)
        return o.Claim(owner, "money", str(holder), comparison, said.numbers()[0])
    owner = seat_of(view, line, holder)
    if said.kind == "has_special":
        return o.Claim(owner, "special", said.values("SPECIAL")[0])
    if said.kind == "has_attitude":
        return o.Claim(owner, "attitude", attitude_of(said.values("ATTITUDE")[0]))
    if said.kind == "has_goal":
        (goal,) = said.parts("target")[0].tokens("CARD")
        if goal not in SPECIAL_GOALS:
            goals = ", ".join(TITLES[code] for code in SPECIAL_GOALS)
            raise Refusal(f"A goal is that of one of these: {goals}.", line, goal)
        return o.Claim(owner, "goal", str(goal))
    amount = said.numbers()[0]
    if said.kind == "has_pledged" or said.part("in_all"):
        fact = said.kind == "has_pledged"
        return o.Claim(owner, "pledge" if fact else "total", "", comparison, amount)
    return o.Claim(owner, "money", view.players[owner].illuminati, comparison, amount)
