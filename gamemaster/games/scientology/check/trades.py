"""Checking offers, and the answers to them."""

from collections.abc import Callable

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.scientology.check.mail import Mail, sum_in
from gamemaster.games.scientology.components import MOST_DEMANDED
from gamemaster.games.scientology.orders import goods, spell
from gamemaster.games.scientology.rules.trading import unmet
from gamemaster.kit import trades
from gamemaster.kit.trades import Handover, Move, Terms


def _propose(mail: Mail, line: Line) -> None:
    named = [token for part in line.parts("partner") for token in part.tokens("SEAT")]
    other = mail.rival(line, named[0])
    for token in named:
        if int(token) != other:
            raise Refusal("A trade is between two players. Name no third.", line, token)
    parts = trades.directed(line, mail.me, other, "cash", "tech", "lot", "writ")
    terms = trades.terms_of(_handover(giver, receiver, part) for giver, receiver, part in parts)
    if not terms:
        raise Refusal("Something must change hands: cash, a card, a square or a writ.", line)
    mail.once(f"terms for {other}", line)
    mail.once(repr(terms), line)
    _check(mail, line, terms)
    name = mail.names[other]
    opening = f"Offer to {name}"
    if line.kind == "trade":
        opening = f"Trade, if {name} sends the same terms unprompted"
    earlier = any(other in p.parties for p in trades.agreed_by(mail.view.book, mail.me))
    mail.moves.append(Move("offer" if line.kind == "offer" else "trade", terms))
    note = " (this replaces your earlier terms for them)" * earlier
    mail.echo.append(f"{opening}: {spell(mail.names, terms)}{note}")


def _answer(mail: Mail, line: Line) -> None:
    accepting = line.kind == "accept"
    for token in line.tokens("NUMBER"):
        if accepting and int(token) <= MOST_DEMANDED:
            reason = f"No offer has that number. To limit a barter, write: Accept CASH {token}"
            raise Refusal(reason, line, token)
    proposal = trades.quoted(mail.view.book, mail.me, line)
    mail.once(repr(proposal.terms), line)
    if accepting:
        _check(mail, line, proposal.terms)
    mail.moves.append(Move("accept" if accepting else "decline", proposal.terms))
    mail.echo.append(f"{line.kind.title()} {proposal.number}: {spell(mail.names, proposal.terms)}")


def _withdraw(mail: Mail, line: Line) -> None:
    mail.once("withdraw", line)
    for token in line.tokens("SEAT"):
        mail.rival(line, token)
    mine = trades.named_in(line, trades.agreed_by(mail.view.book, mail.me))
    if not mine:
        raise Refusal("You have no such terms to withdraw.", line)
    # Earlier terms go before any new ones in the same mail are added.
    mail.moves[:0] = [Move("withdraw", proposal.terms) for proposal in mine]
    mail.echo += [f"Withdraw: {spell(mail.names, proposal.terms)}" for proposal in mine]


def _handover(giver: Seat, receiver: Seat, part: Line) -> Handover:
    if part.kind == "cash":
        return Handover(giver, receiver, "cash", amount=sum_in(part))
    (what,) = part.values("TECH", "ENGRAM", "SEAT")
    return Handover(
        giver, receiver, {"tech": "card", "lot": "square", "writ": "writ"}[part.kind], what
    )


def _check(mail: Mail, line: Line, terms: Terms) -> None:
    for h in unmet(mail.view, terms):
        who = "You do" if h.giver == mail.me else f"{mail.names[h.giver]} does"
        what = goods(mail.names, h.kind, h.what, h.amount)
        raise Refusal(f"{who} not have {what} to give. Offer other terms.", line)


READERS: dict[str, Callable[[Mail, Line], None]] = {
    "offer": _propose,
    "trade": _propose,
    "accept": _answer,
    "decline": _answer,
    "withdraw": _withdraw,
}
