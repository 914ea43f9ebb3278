"""Whether a reading is sure enough to be obeyed unasked."""

from collections.abc import Sequence

from gamemaster.understanding.candidates import Candidate
from gamemaster.understanding.shortlist import CLEAR_LEAD, Option, Shortlist

SURE = 0.8
_SURE_DESPITE_DOUBTS = 0.9
# The doubts of an order that a high chance may excuse.
_MILD = {
    "guesses a verb",
    "joins sentences",
    "leaves a chance",
    "leaves a strange word",
    "leaves a tricky word",
    "swallows a command",
}
# And those of chat that it may not.
_GRAVE = {
    "bargains",
    "commands",
    "sets terms",
    "is a joined imperative",
    "denies",
    "has a verb and a sum",
}


def is_sure(best: Option, listed: Shortlist) -> bool:
    """No weight excuses a grave doubt, and a plain mail with no word left over needs none."""
    reading = best.candidate
    # The mails that taught us each had one meaning, so the weights cannot tell when a mail has two.
    is_contested = has_rival(best, listed.readings) or listed.is_cut_short
    if is_contested or _grave_doubts(reading) or _is_second_best(reading, listed):
        return False
    if (reading.is_clean and _needs_no_weights(reading)) or _is_exact_above_a_footer(reading):
        return True
    leaves_words = reading.doubts or not all(piece.is_polite for piece in reading.rest)
    return best.chance > (_SURE_DESPITE_DOUBTS if leaves_words and not reading.is_written else SURE)


def has_rival(option: Option, found: Sequence[Option]) -> bool:
    """The same kinds of order, with more filled in, are no rival."""
    own = option.candidate
    others = (each.candidate for each in found if each is not option)
    close = (each for each in others if each.price < own.price + CLEAR_LEAD)
    return any(each.gaps <= own.gaps or each.verbs != own.verbs for each in close)


def _grave_doubts(reading: Candidate) -> int:
    talk = [p for p in reading.rest if p.kind == "chat" and _GRAVE.isdisjoint(p.concerns)]
    named = [name for piece in reading.orders for name in piece.concerns]
    faint = [piece for piece in reading.orders if piece.is_faint and "is a guess" in piece.concerns]
    mild = sum(piece.doubts for piece in talk) + sum(name in _MILD for name in named) + len(faint)
    return reading.doubts - mild


def _is_second_best(reading: Candidate, listed: Shortlist) -> bool:
    """Whether the words that it passes over may be those of an order that was refused."""
    loose = [piece.fit for piece in reading.orders if piece.fit and not piece.points]
    passes_over = listed.refusal and any(fit.cost and not fit.draft for fit in loose)
    return bool(passes_over) and reading.price >= listed.lowest_price + CLEAR_LEAD


def _is_exact_above_a_footer(reading: Candidate) -> bool:
    """A footer's words are too various for the weights to know, and it spoils no order."""
    is_exact = reading.is_written and not reading.doubts
    return is_exact and all(piece.is_polite or piece.is_footer for piece in reading.rest)


def _needs_no_weights(reading: Candidate) -> bool:
    """Whether it is too simple or too harmless to rest on weights, which may not know the game."""
    orders = reading.orders
    is_answer = all(piece.is_bare or piece.is_weak or piece.points for piece in orders)
    is_a_list = len({piece.sentence for piece in orders}) == len(orders) > 1
    only_shows = all(piece.text.startswith("SHOW ") for piece in orders)
    return reading.is_written or is_answer or is_a_list or only_shows
