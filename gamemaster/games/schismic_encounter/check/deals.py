"""The terms of a deal."""

from collections.abc import Iterable

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.schismic_encounter.check import fleets
from gamemaster.games.schismic_encounter.check.mail import Mail
from gamemaster.games.schismic_encounter.components import COLOURS, MOST_SENT
from gamemaster.games.schismic_encounter.orders import colours, in_ships, spell
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit import trades
from gamemaster.kit.trades import Handover, Move


def propose(mail: Mail, line: Line) -> None:
    other = _opponent(mail, line)
    for token in (token for part in line.parts("partner") for token in part.tokens("SEAT")):
        if int(token) != other:
            raise Refusal(f"You are dealing with {COLOURS[other]} alone.", line, token)
    parts = trades.directed(line, mail.me, other, "cards", "colony", "schizoid", "named")
    handovers = [_handover(mail, giver, receiver, part) for giver, receiver, part in parts]
    if not handovers:
        form = "Offer: I give colony {} with 2 ships; I get colony {} with 2 ships".format(
            *(mail.view.homes(seat)[0] for seat in (mail.me, other))
        )
        reason = "Something must change hands: a card, a schizoid card or a colony."
        raise Refusal(f"{reason} Name it, as in: {form}", line)
    for seat in mail.now.mains:
        if sum(h.giver == seat and h.kind == "colony" for h in handovers) > 1:
            raise Refusal(f"{COLOURS[seat]} may give only one colony.", line)
    terms = trades.terms_of(handovers)
    if line.kind == "offer":
        _stand_by(mail, line, Move("offer", terms), "Offer")
    else:
        opening = f"Deal, if {COLOURS[other]} sends the same terms unprompted"
        _stand_by(mail, line, Move("trade", terms), opening)


def accept(mail: Mail, line: Line) -> None:
    _opponent(mail, line)
    proposal = trades.quoted(mail.now.book, mail.me, line)
    _stand_by(mail, line, Move("accept", proposal.terms), f"Accept {proposal.number}")


def decline(mail: Mail, line: Line) -> None:
    """Turning down an invitation is staying out. An offer is simply left unanswered."""
    if mail.view.phase != "deal":
        fleets.stay(mail, line)
        mail.echo += [f"No offer {n} is open, so that declines to join" for n in line.numbers()]
        return
    _opponent(mail, line)
    raise Refusal("To turn terms down, send an Offer of your own, or write: No deal", line)


def withdraw(mail: Mail, line: Line) -> None:
    _opponent(mail, line)
    mine = trades.named_in(line, trades.agreed_by(mail.now.book, mail.me))
    if not mine:
        raise Refusal("You have no such terms to withdraw. To refuse to deal, write: No deal", line)
    mail.order(bargain=Move("withdraw", mine[0].terms))
    mail.answer("Withdraw your terms")


def no_deal(mail: Mail, line: Line) -> None:
    other = COLOURS[_opponent(mail, line)]
    mail.once("terms", line)
    mail.order(no_deal=True, bargain=None)
    also = "; your own terms are withdrawn" * _has_terms(mail)
    mail.answer(f"No deal: it fails once {other} says so too, or at the deadline{also}")


def fault(view: State, terms: Iterable[Handover]) -> str | None:
    """Why these terms cannot be met, so far as this view shows."""
    for h in terms:
        giver, receiver = COLOURS[h.giver], COLOURS[h.receiver]
        if h.kind == "card" and h.giver == view.me:
            if (held := view.players[h.giver].hand.count(h.what)) < h.amount:
                return f"You would give {h.amount} {h.what}, and you hold {held}."
        elif h.kind == "schizoid" and (h.what not in view.schizoids(h.giver) or h.amount > 1):
            places = ", ".join(place.removesuffix("/1") for place in view.schizoids(h.giver))
            return f"{giver} can give each of these schizoid cards once: {places or 'none'}."
        elif h.kind == "colony":
            there = view.planets[h.what].ships
            if not there[h.giver]:
                return f"{giver} has no colony on {h.what}, and so cannot give one there."
            if there[h.receiver]:
                return f"{receiver} already has a colony on {h.what}. Choose another planet."
            if (fleet := ships.fleet(view, h.receiver)) < h.amount:
                return f"{receiver} has only {in_ships(fleet)} to move in."
    return None


def _opponent(mail: Mail, line: Line) -> Seat:
    mail.during(line, "Deals are made only after both main players have played N.", "deal")
    if mail.me not in mail.now.mains:
        raise Refusal(f"Only the main players ({colours(mail.now.mains)}) can deal.", line)
    return mail.now.opponent(mail.me)


def _has_terms(mail: Mail) -> bool:
    return bool(trades.agreed_by(mail.now.book, mail.me))


def _stand_by(mail: Mail, line: Line, bargain: Move, opening: str) -> None:
    mail.once("terms", line)
    if reason := fault(mail.view, bargain.terms):
        raise Refusal(reason, line)
    mail.order(bargain=bargain)
    replacing = " (this replaces your earlier terms)" * _has_terms(mail)
    mail.answer(f"{opening}: {spell(bargain.terms)}{replacing}")


def _handover(mail: Mail, giver: Seat, receiver: Seat, part: Line) -> Handover:
    (token,) = part.tokens("CARD", "PLANET", "SCHIZOID")
    number = next(iter(part.numbers()), 1)
    if part.kind == "cards":
        return Handover(giver, receiver, "card", str(token))
    if part.kind == "named":
        places = [p for p, card in mail.view.schizoids(giver).items() if card == token]
        place = places[0].removesuffix("/1") if places else mail.view.homes(giver)[0]
        reason = f"Terms give a schizoid card by its planet, never by name, as in: schizoid {place}"
        raise Refusal(reason, part, token)
    if part.kind == "schizoid":
        handover = Handover(giver, receiver, "schizoid", f"{token}/{number}")
    elif not part.numbers():
        reason = f"Say how many ships move in, as in: colony {token} with 2 ships"
        raise Refusal(reason, part, token)
    elif 1 <= number <= MOST_SENT:
        handover = Handover(giver, receiver, "colony", str(token), number)
    else:
        raise Refusal(f"A colony takes 1 to {MOST_SENT} ships.", part, part.token("NUMBER"))
    if problem := fault(mail.view, [handover]):
        raise Refusal(problem, part, token)
    return handover
