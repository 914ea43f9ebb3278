"""Treasuries, the bank's ledger, and the digits that notices show."""

from bisect import bisect_right
from collections.abc import Iterable

from gamemaster.api import Seat
from gamemaster.games.illuminati.components.layout import Illegal
from gamemaster.games.illuminati.orders import Sums
from gamemaster.games.illuminati.state import State

DIGIT_FLOORS = (0, 1, 10, 20, 40, 60, 80, 100)


def digit(amount: int) -> int:
    """All that the public learns of a treasury."""
    return bisect_right(DIGIT_FLOORS, amount) - 1


def least_on(view: State, card: str) -> int:
    """The least that a treasury can hold, by the latest notice."""
    return DIGIT_FLOORS[view.digits.get(card, 0)]


def publish(state: State) -> State:
    """Bring the digits and the counts of specials up to date, for a notice."""
    digits = {card: digit(n) for dossier in state.dossiers for card, n in dossier.money.items()}
    return state.but(digits=digits, hands=tuple(len(d.specials) for d in state.dossiers))


def credit(state: State, seat: Seat, sums: Iterable[tuple[str, int]]) -> State:
    """Add to a seat's treasuries, or take from them. The caller accounts for the other side."""
    money = dict(before := state.dossiers[seat].money)
    for card, amount in sums:
        money[card] = money.get(card, 0) + amount
        if not money[card]:
            del money[card]
    return state if money == before else state.with_dossier(seat, money=money)


def earn(state: State, seat: Seat, *sums: tuple[str, int]) -> State:
    """The bank pays."""
    state, paid_out = credit(state, seat, sums), sum([amount for _, amount in sums])
    return state.but(issued=state.issued + paid_out) if paid_out else state


def pay(state: State, seat: Seat, *sums: tuple[str, int]) -> State:
    """The bank is paid."""
    return earn(state, seat, *[(card, -amount) for card, amount in sums])


def forfeit(state: State, seat: Seat, cards: Iterable[str]) -> State:
    """These treasuries go to the bank."""
    return pay(state, seat, *((card, state.money(seat, card)) for card in cards))


def hand_over(state: State, giver: Seat, receiver: Seat, cards: Iterable[str]) -> State:
    """These treasuries follow their cards to another player."""
    sums = [(card, state.money(giver, card)) for card in cards]
    return credit(credit(state, giver, [(card, -n) for card, n in sums]), receiver, sums)


def need(state: State, seat: Seat, card: str, amount: int) -> None:
    """Raise Illegal unless the card holds this much."""
    if (held := state.money(seat, card)) < amount:
        raise Illegal(f"{card} holds {held} MB, and this takes {amount}.", card, for_now=True)


def share_out(state: State, seat: Seat, shares: Sums) -> State:
    """Set the named treasuries. The Illuminati, unless it is named, makes up the difference."""
    layout, total, wanted = state.players[seat].layout, state.wealth(seat), dict(shares)
    for card in wanted:
        if card not in layout.cell:
            raise Illegal(f"{card} is not in your structure.", card)
    all_named = sum(wanted.values()) == total
    for card in layout.cards[1:]:
        wanted.setdefault(card, 0 if all_named else state.money(seat, card))
    wanted.setdefault(layout.root, max(0, total - sum(wanted.values())))
    if sum(wanted.values()) != total:
        raise Illegal(
            f"That comes to {sum(wanted.values())} MB, counting the groups that you did not name, "
            f"and you have {total} MB to share. Leave {layout.root} out and it takes the rest.",
            for_now=True,
        )
    return credit(state, seat, [(card, n - state.money(seat, card)) for card, n in wanted.items()])
