"""The card step: queued PLAY lines, then everything on AUTO."""

from dataclasses import replace

from gamemaster.api import Seat
from gamemaster.games.scientology.components import ABOVE_SUSPICION, AIMED, CARD_STEP, LEVELS
from gamemaster.games.scientology.rules import justice, squares
from gamemaster.games.scientology.rules.draft import Draft
from gamemaster.games.scientology.state import Play
from gamemaster.kit.cards import without

HARD_SELL = 250
LEVY = 100


def card_step(draft: Draft, seat: Seat) -> None:
    """Play what the orders ask for, of the cards held as the step begins."""
    eligible = [*draft[seat].hand, *["WRIT"] * len(draft[seat].writs)]
    for play in draft[seat].standing.plays:
        if play.card in CARD_STEP and play.card in eligible and _try(draft, seat, play, auto=False):
            eligible.remove(play.card)
    auto = draft[seat].standing.auto
    for card in CARD_STEP:
        for _ in range(eligible.count(card) if card in auto else 0):
            _try(draft, seat, Play(card, auto[card]), auto=True)


def pardon(draft: Draft, seat: Seat) -> bool:
    """Free a prisoner who holds a PARDON and has ordered it, and say whether it was."""
    standing = draft[seat].standing
    queued = Play("PARDON") in standing.plays
    if "PARDON" not in draft[seat].hand or not (queued or "PARDON" in standing.auto):
        return False
    if queued:
        _cross_off(draft, seat, Play("PARDON"))
    draft.spend(seat, "PARDON")
    draft.note("played", seat=seat, card="PARDON", target=None)
    justice.release(draft, seat)
    return True


def _try(draft: Draft, seat: Seat, play: Play, *, auto: bool) -> bool:
    """Play one card or writ if it can be played, and say whether it was."""
    member, card = draft[seat], play.card
    if draft.over or member.jailed or not (card in member.hand or card == "WRIT"):
        return False
    victims = _victims(draft, seat, play)
    if auto and card in ("COMMEV", "WRIT"):
        victims = [victim for victim in victims if draft[victim].ethics < ABOVE_SUSPICION]
    if card in (*AIMED, "WRIT") and not victims:
        return False
    if auto and card == "HIKE" and not draft.can_spend(seat, LEVY):
        return False
    if not auto:
        _cross_off(draft, seat, play)
    if card == "WRIT":
        draft.change(seat, writs=without(member.writs, victims[0]))
    else:
        draft.spend(seat, card)
    draft.note("played", seat=seat, card=card, target=victims[0] if victims else None)
    if victims:
        _play_on_rival(draft, seat, card, victims[0])
    else:
        _play_untargeted(draft, seat, card)
    justice.declare(draft)
    return True


def _victims(draft: Draft, seat: Seat, play: Play) -> list[Seat]:
    named = None if play.target is None else draft.state.aim(seat, play.target)
    if play.card == "WRIT":
        return [writ for writ in draft[seat].writs if play.target is None or writ == named]
    return [] if named is None else [named]


def _play_on_rival(draft: Draft, seat: Seat, card: str, victim: Seat) -> None:
    if card == "SELL":
        draft.pay(victim, HARD_SELL, seat)
    elif card == "BOOK":
        draft.pay(victim, LEVY)
    elif card == "DOWN":
        draft.shift_ethics(victim, -2)
    else:
        justice.comm_ev(draft, seat, victim)


def _play_untargeted(draft: Draft, seat: Seat, card: str) -> None:
    if card == "UP":
        draft.change(seat, level=draft[seat].level + 1)
        draft.note("level", seat=seat, level=draft[seat].level)
        if draft[seat].level == len(LEVELS):
            draft.update(winners=(seat,))
    elif card == "HIKE":
        for payer in draft.state.round_from(seat):
            draft.pay(payer, LEVY)
    else:
        squares.advance(draft, seat, 1)


def _cross_off(draft: Draft, seat: Seat, play: Play) -> None:
    standing = draft[seat].standing
    draft.change(seat, standing=replace(standing, plays=without(standing.plays, play)))
