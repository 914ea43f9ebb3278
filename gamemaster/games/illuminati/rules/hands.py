"""Drawing, holding and using up specials. Secrets may cancel any use."""

from collections.abc import Sequence

from gamemaster.api import Seat, Step, announce, tell
from gamemaster.games.illuminati.components import EFFECT, SECRETS, SENATE, UNSEEN, label
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.state import State
from gamemaster.kit.cards import holds, without

NEEDS = {"secrets": SECRETS, "senate": SENATE}  # the special behind each standing order


def draw(state: State, seat: Seat | None) -> Step[State]:
    """Turn up a card, if there is one. With no seat to take it, a special is discarded."""
    if not state.deck:
        return Step(state)
    card, state = state.deck[0], state.but(deck=state.deck[1:])
    if card == UNSEEN:
        return Step(state)
    if card not in EFFECT:
        state = state.but(uncontrolled=(*state.uncontrolled, card))
        return Step(state, (announce("drew_group", seat=seat, card=card),))
    if seat is None:
        state = state.but(discards=(*state.discards, card))
        return Step(state, (announce("burned", card=card),))
    events = (announce("drew_special", seat=seat), tell(seat, "your_special", card=card))
    return Step(add(state, seat, [card]), events)


def need(state: State, seat: Seat, cards: Sequence[str]) -> None:
    """Raise Illegal unless the seat holds all of these."""
    hand = state.dossiers[seat].specials
    for place, card in enumerate(cards):
        if not holds(hand, cards[: place + 1]):
            what = f"another {label(card)}" if card in hand else label(card)
            held = ", ".join(map(label, hand)) or "none"
            raise Illegal(f"You do not hold {what}. Your specials: {held}.", card, for_now=True)


def add(state: State, seat: Seat, cards: Sequence[str]) -> State:
    """Put specials into a hand."""
    return state.with_dossier(seat, specials=(*state.dossiers[seat].specials, *cards))


def remove(state: State, seat: Seat, cards: Sequence[str]) -> State:
    """Take specials from a hand. Whatever was waiting to use them lapses."""
    dossier = state.dossiers[seat]
    hand = without(dossier.specials, *cards)
    return state.with_dossier(
        seat,
        specials=hand,
        armed=tuple(card for card in dossier.armed if card in hand),
        standing=tuple(s for s in dossier.standing if NEEDS.get(s.occasion) not in cards),
        counter=dossier.counter if dossier.counter and holds(hand, dossier.counter.cards) else None,
    )


def discard(state: State, seat: Seat, cards: Sequence[str]) -> State:
    """From a hand to the discards."""
    return remove(state, seat, cards).but(discards=(*state.discards, *cards))


def cancel(state: State, seat: Seat, victim: Seat, card: str) -> Step[State]:
    """Spend Secrets on another player's card."""
    event = announce("cancelled", seat=seat, victim=victim, card=card)
    return Step(discard(state, seat, [SECRETS]), (event,))


def use(
    state: State, seat: Seat, card: str, on: str = "", *, discarded: bool = False
) -> tuple[Step[State], bool]:
    """Announce a special and use it up. Also returns whether it takes effect."""
    need(state, seat, [card])
    event = announce("discarded" if discarded else "played", seat=seat, card=card, on=on)
    step = Step(discard(state, seat, [card]), (event,))
    for rival in state.rivals(seat):
        for order in state.dossiers[rival].standing:
            if (
                order.occasion == "secrets"
                and card in (order.cards or [card])
                and seat in (order.rivals or [seat])
                and (order.discards or not discarded)
            ):
                return step.then(cancel, rival, seat, card), False
    return step, True
