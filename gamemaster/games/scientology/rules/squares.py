"""Moving round the board, and what each square does."""

from gamemaster.api import Seat
from gamemaster.games.scientology.components import BOARD, FIRST_PRICE, STEP
from gamemaster.games.scientology.rules import justice
from gamemaster.games.scientology.rules.draft import Draft
from gamemaster.kit.cards import without

RENT = 50
CLEAR = 5  # from this level, restimulation may jail


def advance(draft: Draft, seat: Seat, steps: int) -> None:
    """Move, collect for square 0 if it is reached or passed, and resolve the square landed on."""
    laps, at = divmod(draft[seat].square + steps, len(BOARD))
    draft.change(seat, square=at)
    if laps and at:
        draft.note("passed")
        _collect(draft, seat, BOARD[0].amount)
        draft.draw(seat)
    draft.note("landed", square=at)
    square = BOARD[at]
    match square.effect:
        case "credit":
            _collect(draft, seat, square.amount)
            draft.draw(seat)
        case "cash":
            _collect(draft, seat, square.amount)
        case "draw":
            draft.draw(seat)
        case "lot":
            _restimulate(draft, seat, square.engram)
            _buy(draft, seat, square.engram)
        case "engram" if square.engram not in draft[seat].engrams:
            draft.change(seat, engrams=tuple(sorted((*draft[seat].engrams, square.engram))))
            draft.note("engram", engram=square.engram)
        case "ethics":
            draft.shift_ethics(seat, square.amount)
        case "jail":
            draft.jail(seat)
        case "miss":
            draft.change(seat, misses=draft[seat].misses + 1)
            draft.note("will_miss")
    justice.declare(draft)


def _collect(draft: Draft, seat: Seat, cash: int) -> None:
    draft.change(seat, cash=draft[seat].cash + cash)
    draft.note("collected", cash=cash)


def _restimulate(draft: Draft, lander: Seat, engram: str) -> None:
    if (deed := draft.state.deeds.get(engram)) is None:
        return
    for seat in draft.state.round_from(lander):
        if engram not in draft[seat].engrams:
            continue
        draft.pay(seat, RENT, None if seat == deed.owner else deed.owner)
        if draft[seat].level >= CLEAR:
            draft.note("restimulated", seat=seat, roll=(roll := draft.chance.die()))
            if roll == 1:
                draft.jail(seat)
        if engram in draft[seat].standing.cure and (spare := draft.spare_cards(seat)):
            draft.spend(seat, spare[0])
            draft.change(seat, engrams=without(draft[seat].engrams, engram))
            draft.note("cured", seat=seat, engram=engram)
            draft.note_privately(seat, "you_gave_up", card=spare[0], engram=engram)


def _buy(draft: Draft, seat: Seat, engram: str) -> None:
    deed, bid = draft.state.deeds.get(engram), draft[seat].standing.bids[engram]
    if draft[seat].jailed or (deed and deed.owner == seat):
        return
    least = deed.price + STEP if deed else FIRST_PRICE
    price = bid.price if bid.exact and deed else least
    if least <= bid.price and draft.can_spend(seat, price):
        draft.change(seat, cash=draft[seat].cash - price)
        draft.give_square(engram, seat, price)
        draft.note("bought", seat=seat, cash=price)
