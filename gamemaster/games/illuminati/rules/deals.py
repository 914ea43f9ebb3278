"""Gifts, trades and offers."""

from dataclasses import replace

from gamemaster.api import Seat, Step, announce, tell
from gamemaster.games.illuminati.components.layout import Illegal, Links
from gamemaster.games.illuminati.orders import Berth, Deal, Give, Place, wording
from gamemaster.games.illuminati.rules import actions, hands, money, structures
from gamemaster.games.illuminati.state import ACTIONS, State
from gamemaster.kit import trades
from gamemaster.kit.trades import Handover, Proposal, Terms, known_to, parties_to

TRADE_DAYS = 3
_MOST_OPEN = 10  # for each seat, since each has a timer and a line in its parties' letters


class _Fault(Exception):
    """One party cannot keep its side of a trade."""

    def __init__(self, seat: Seat, reason: str) -> None:
        self.seat, self.reason = seat, reason


def give(state: State, seat: Seat, order: Give) -> Step[State]:
    """Hand over money and specials. Only the receiver is told."""
    if state.attack and state.attack.privileged:
        raise Illegal("Nothing may change hands during a privileged attack. A Trade would wait.")
    _need_players(state, [order.receiver])
    state = _take(state, seat, order.money, order.specials)
    giver = None if order.anonymous else seat
    event = tell(
        order.receiver, "gift", seat=giver, goods=wording.goods(order.money, order.specials)
    )
    return Step(_deliver(state, order.receiver, order.money, order.specials), (event,))


def _need_players(state: State, seats: list[Seat]) -> None:
    for seat in seats:
        if not state.players[seat].playing:
            raise Illegal(f"{state.title(seat)} left the game.")


def _take(state: State, seat: Seat, amount: int, specials: tuple[str, ...]) -> State:
    root = state.players[seat].illuminati
    money.need(state, seat, root, amount)
    hands.need(state, seat, specials)
    return hands.remove(money.credit(state, seat, [(root, -amount)]), seat, specials)


def _deliver(state: State, seat: Seat, amount: int, specials: tuple[str, ...]) -> State:
    root = state.players[seat].illuminati
    return hands.add(money.credit(state, seat, [(root, amount)]), seat, specials)


def _money_and_specials(handover: Handover) -> tuple[int, tuple[str, ...]]:
    """The money and the specials in a handover."""
    specials = (handover.what,) * handover.amount if handover.kind == "special" else ()
    return handover.amount if handover.kind == "money" else 0, specials


def groups_in(terms: Terms) -> list[Handover]:
    """The handovers that cost an action."""
    return [handover for handover in terms if handover.kind == "group"]


def berth(state: State, seat: Seat, order: Berth) -> Step[State]:
    """Note where an incoming group shall go."""
    kept = (place for place in state.dossiers[seat].berths if place.card != order.to.card)
    return Step(state.with_dossier(seat, berths=(*kept, order.to)))


def deal(state: State, seat: Seat, order: Deal) -> Step[State]:
    """Agree to terms, or back out of them."""
    if order.how in ("cancel", "decline"):
        return _back_out(state, seat, order)
    terms = order.terms
    if order.how == "accept" and all(p.terms != terms for p in known_to(state.book, seat)):
        raise Illegal("That offer is no longer open.")
    others = [p for p in trades.agreed_by(state.book, seat) if p.terms != terms]
    if order.how != "accept" and len(others) >= _MOST_OPEN:
        raise Illegal(
            f'You may have {_MOST_OPEN} trades and offers open. "Cancel offers" ends them.'
        )
    _need_players(state, sorted(parties_to(terms)))
    _check_groups(state, terms)
    try:
        _exchange(state, terms, only=seat)
    except _Fault as fault:
        raise Illegal(fault.reason, for_now=True) from None
    offer, serial = order.how == "offer", state.timers + 1
    book, proposal = trades.agree(state.book, seat, terms, offer=offer, serial=serial)
    state = state.but(book=book, timers=serial)
    said = wording.terms(state, terms)
    if proposal.matched:
        waits = [tell(proposal.parties, "trade_waits", terms=said)] * (not is_time(state, terms))
        return Step(state, tuple(waits))
    events = []
    for other in sorted(proposal.parties - {seat}) if offer else ():
        coming = [handover.what for handover in groups_in(terms) if handover.receiver == other]
        facts = {"seat": seat, "terms": said, "number": proposal.number, "groups": coming}
        events.append(tell(other, "offered", **facts))
    return Step(state, tuple(events))


def is_legal(view: State, seat: Seat, order: Deal) -> bool:
    try:
        deal(view, seat, order)
    except Illegal:
        return False
    return True


def acceptable(view: State, seat: Seat) -> list[Proposal]:
    """The offers that a seat could take now."""
    return [p for p in view.book if not p.agreed and is_legal(view, seat, Deal(p.terms, "accept"))]


def _check_groups(state: State, terms: Terms) -> None:
    groups = groups_in(terms)
    for handover in groups:
        if state.owner(handover.what) != handover.giver:
            reason = f"{handover.what} is not a group of {state.title(handover.giver)}."
            raise Illegal(reason, handover.what)
        if sum(h.amount for h in groups if h.what == handover.what) > 1:
            raise Illegal(f"{handover.what} can be handed over only once.", handover.what)
    if len(groups) > ACTIONS:
        raise Illegal(
            f"Each group handed over takes an action, so a trade holds at most {ACTIONS}."
        )
    if groups and not any(_all_touch(groups, seat) for seat in parties_to(terms)):
        raise Illegal("One player, on their turn, must give or get each of the groups in a trade.")


def _all_touch(groups: list[Handover], seat: Seat) -> bool:
    return all(seat in (handover.giver, handover.receiver) for handover in groups)


def _back_out(state: State, seat: Seat, order: Deal) -> Step[State]:
    known = {p.terms for p in known_to(state.book, seat) if p.agreed or order.how == "decline"}
    ended = [p for p in state.book if p.terms in known and order.terms in ((), p.terms)]
    if not ended:
        raise Illegal("You have no such trade open. STATUS lists those that you have.")
    book, events = state.book, []
    for proposal in ended:
        if proposal.offered or proposal.matched:
            book = trades.strike_out(book, proposal.terms)
            said = wording.terms(state, proposal.terms)
            if order.how == "decline" and (fault := _unkept(state, proposal)):
                events.append(tell(fault.seat, "trade_failed", terms=said, why=fault.reason))
            else:
                events.append(tell(proposal.parties - {seat}, "trade_off", seat=seat, terms=said))
        else:
            book = trades.withdraw(book, seat, proposal.terms)
    return Step(_with_book(state, book), tuple(events))


def _unkept(state: State, offer: Proposal) -> _Fault | None:
    """One who can no longer keep their offer hears the same of a no as of a yes: no free look."""
    for maker in offer.agreed if state.edition > 1 and len(offer.parties) == 2 else ():
        try:
            _exchange(state, offer.terms, only=maker)
        except _Fault as fault:
            return fault if fault.seat == maker else None
    return None


def _with_book(state: State, book: tuple[Proposal, ...]) -> State:
    """Close some trades, and forget the places that were kept for their groups."""
    for seat, dossier in enumerate(state.dossiers):
        coming = [h.what for p in known_to(book, seat) for h in p.terms if h.receiver == seat]
        if dossier.berths:
            berths = tuple(place for place in dossier.berths if place.card in coming)
            state = state.with_dossier(seat, berths=berths)
    return state.but(book=book)


def lapse(state: State, proposal: Proposal) -> Step[State]:
    """Time is up for these terms."""
    event = tell(proposal.knowing, "trade_lapsed", terms=wording.terms(state, proposal.terms))
    return Step(_with_book(state, trades.strike_out(state.book, proposal.terms)), (event,))


def is_time(state: State, terms: Terms) -> bool:
    """Whether the rules let these terms be carried out now."""
    if not (groups := groups_in(terms)):
        return not (state.attack and state.attack.privileged)
    idle = not state.attack and not state.capture
    return idle and _all_touch(groups, state.turn.seat) and state.turn.actions_left >= len(groups)


def settle(state: State) -> Step[State]:
    """Carry out every agreed trade whose moment has come."""
    step = Step(state)
    for proposal in state.book:
        if proposal.matched and is_time(step.state, proposal.terms):
            step = step.then(_carry_out, proposal)
    return step


def _carry_out(state: State, proposal: Proposal) -> Step[State]:
    said = wording.terms(state, proposal.terms)
    try:
        step = _exchange(state, proposal.terms).noting(tell(proposal.parties, "traded", terms=said))
    except _Fault as fault:
        step = Step(state).noting(
            tell(fault.seat, "trade_failed", terms=said, why=fault.reason),
            tell(proposal.parties - {fault.seat}, "trade_failed", terms=said, why=""),
        )
    else:
        for _ in groups_in(proposal.terms):
            step = Step(actions.take_action(step.state), step.events)
    book = trades.strike_out(state.book, proposal.terms)
    return Step(_with_book(step.state, book), step.events)


def _exchange(state: State, terms: Terms, only: Seat | None = None) -> Step[State]:
    """The whole trade, all that goes out first; or a trial of the side of `only`."""
    branches: dict[str, Links] = {}
    groups = groups_in(terms)
    seat = 0
    try:
        for handover in terms:
            if only in (None, seat := handover.giver):
                state = _take(state, seat, *_money_and_specials(handover))
        # The deeper group goes first, in case it is a puppet of the other.
        for h in sorted(groups, key=lambda h: -state.players[h.giver].layout.depth.get(h.what, 0)):
            state, branches[h.what] = structures.lift(state, seat := h.giver, h.what)
        for handover in terms:
            state = _deliver(state, handover.receiver, *_money_and_specials(handover))
        step = Step(state)
        for handover in (h for h in groups if only in (None, h.receiver)):
            seat = handover.receiver
            step = step.then(_receive, handover, branches[handover.what])
        for seat in (h.giver for h in groups if only in (None, h.giver)):
            structures.need_a_group(step.state, seat)
    except Illegal as illegal:
        raise _Fault(seat, illegal.reason) from None
    return step


def _receive(state: State, handover: Handover, branch: Links) -> Step[State]:
    seat, card = handover.receiver, handover.what
    place = next((p for p in state.dossiers[seat].berths if p.card == card), Place(card))
    events = [announce("handed_over", seat=handover.giver, to=seat, card=card)]
    for unwanted in place.losing:
        whole = structures.attach(state, seat, branch, replace(place, shifts=()))
        if len(whole.state.uncontrolled) == len(state.uncontrolled):
            raise Illegal(f"{card} fits without losing {unwanted}.")
        state, lost = structures.lift(state, seat, unwanted)
        state = structures.release(state, seat, structures.cards_in(lost))
        events.append(announce("dropped", seat=seat, cards=structures.cards_in(lost)))
    state = money.hand_over(state, handover.giver, seat, structures.cards_in(branch))
    return Step(state, tuple(events)).then(structures.attach, seat, branch, place)
