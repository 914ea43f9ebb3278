"""What anybody could work out about the money, from the digits and the public news."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from gamemaster.api import Event, Seat
from gamemaster.games.illuminati.components import CARDS, EFFECT
from gamemaster.games.illuminati.rules import actions, money, turns
from gamemaster.games.illuminati.state import State

_FLOORS = money.DIGIT_FLOORS
_WIDTHS = (0, 8, 9, 19, 19, 19, 19, 900)  # how far above its floor each digit reaches


def reckon(state: State, events: Iterable[Event]) -> State:
    """Publish, and carry each seat's running total through these events.

    Gifts, trades and captured treasuries are not announced, so the digits correct for them.
    """
    state, totals = money.publish(state), list(state.reckoned)
    if not totals:  # a position, or a game stored without them
        guesses = (treasuries(state, seat) for seat in range(len(state.players)))
        return state.but(reckoned=tuple(sum(guess.values()) for guess in guesses))
    for event in events:
        for seat, amount in _flows(state, event) if event.audience is None else ():
            totals[seat] += amount
    for seat, player in enumerate(state.players):
        digits = [state.digits.get(card, 0) for card in player.layout.cards]
        least = sum(_FLOORS[digit] for digit in digits)
        totals[seat] = max(least, min(totals[seat], least + sum(_WIDTHS[d] for d in digits)))
    return state.but(reckoned=tuple(totals))


def _flows(state: State, event: Event) -> Iterator[tuple[Seat, int]]:
    facts, seat = event.facts, event.facts.get("seat", 0)
    if event.kind == "responses":
        yield from ((payer, -paid) for payer, _, paid, _ in facts["rows"])
    elif event.kind == "turn_began":
        yield seat, turns.income_of(state, seat)
    elif event.kind == "turn_lost":
        yield seat, -turns.income_of(state, seat)
    elif event.kind == "passed":
        yield seat, actions.PASS_MONEY
    elif event.kind == "bought_draw":
        yield seat, -CARDS[facts["card"]].abilities[0].amount
    elif event.kind == "taxed":
        due = CARDS[facts["card"]].abilities[0].amount
        for rival in state.rivals(seat):
            yield from ((rival, -due), (seat, due))
    elif event.kind in ("played", "cancelled"):
        effect, worth = EFFECT[facts["card"]], 0
        seat = facts.get("victim", seat)
        if effect.kind in ("cash", "launder"):
            worth = effect.amount
        elif effect.kind == "double_income":
            worth = turns.income_of(state, seat)
        yield seat, worth if event.kind == "played" else -worth


def treasuries(view: State, seat: Seat) -> dict[str, int]:
    """The likely money on each of a seat's cards."""
    cards = view.players[seat].layout.cards
    digits = tuple([view.digits.get(card, 0) for card in cards])
    return _shared_out(cards, digits, view.reckoned[seat] if view.reckoned else None)


@lru_cache(maxsize=256)
def _shared_out(
    cards: tuple[str, ...], digits: tuple[int, ...], total: int | None
) -> dict[str, int]:
    """Each card gets its digit's floor, and the rest goes where it is earned."""
    sums = {card: _FLOORS[digit] for card, digit in zip(cards, digits, strict=True)}
    room = {card: _WIDTHS[digit] for card, digit in zip(cards, digits, strict=True)}
    if total is None:
        return {card: sums[card] + min(room[card] // 2, 10) for card in cards}
    weight = {card: 1 + CARDS[card].income for card in cards}
    left, weights = max(0, total - sum(sums.values())), sum(weight.values())
    for card in sorted(cards, key=lambda card: room[card] / weight[card]):
        share = min(room[card], round(left * weight[card] / weights))
        sums[card], left, weights = sums[card] + share, left - share, weights - weight[card]
    return sums
