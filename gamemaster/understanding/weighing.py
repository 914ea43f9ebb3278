"""The doubts that show only when a mail's orders and its other words are seen together."""

import re
from collections.abc import Sequence
from itertools import pairwise

from gamemaster.api.phrasing import ALL
from gamemaster.understanding.fitting.accounting import listed
from gamemaster.understanding.fitting.pieces import Piece, verb_of
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page

_PICKS = f"{english.BY_ORDINAL}|{english.BY_NUMBER}|do that one"
_ACKNOWLEDGING = frozenset("ok okay k fine alright right sure".split())


def doubts_of_the_whole(
    page: Page, orders: Sequence[Piece], rest: Sequence[Piece], withdrawn: bool
) -> tuple[str, ...]:
    """`rest` is the chat and the questions. If `withdrawn`, it also holds orders taken back."""
    if not orders:
        return ()
    verbs = {verb_of(piece.text) for piece in orders}
    loose = [piece.text for piece in orders if piece.fit]
    sums = [mention for mention in page.mentions if mention.terminal == "NUMBER"]
    is_only_an_answer = all(piece.is_weak for piece in orders)
    after = range(orders[-1].span.stop, len(page.tokens))
    ends_turn = any("end turn" in piece.text.lower() for piece in orders)
    counters = any(piece.is_guess and verb_of(piece.text) == "offer" for piece in orders)
    doubts = {
        "has talk for an order": sum(map(_as_talk, orders)) if orders[1:] else 0,
        "says one order twice": len(set(loose)) < len(loose),
        "repeats a sum": any(_repeats_a_sum(*pair) for pair in pairwise(orders)),
        "has a limit and no sum": 2 * _only_limits(orders),
        "ends a turn that goes on": 2 * bool(ends_turn and page.matches(english.PLAYING_ON)),
        "answers twice": len({piece.text for piece in orders if piece.is_weak}) > 1,
        "only thanks": any(
            p.is_answer and page.exactly("ok thanks|okay thanks", p.span) for p in orders
        ),
        # "OK, but I want 15" accepts nothing.
        "haggles": 2 * bool({"accept", "offer"} <= verbs and (counters or page.exactly("but|if"))),
        "says yes and no": 2 * _says_yes_and_no(orders),
        # "All in" was counted before the card brought its money.
        "counts too soon": any(_plays_before_all(page, *pair) for pair in pairwise(orders)),
        # In "3 against, 6 if Bob is too", the 6 may be in place of the 3 or on top of it.
        "may add or replace": len(sums) > 1
        and any(re.fullmatch(r"If [^+]*[^:+]", text) for text in loose),
        "only supposes": 2 * any(_only_supposes(page, *pair) for pair in pairwise(orders)),
        "cannot wait": any(_cannot_wait(*pair) for pair in pairwise(orders)),
        "describes a button": any(_is_a_description(page, piece) for piece in orders),
        "passes over a pick": _passes_over_a_pick(page, orders),
        # "Only the Mafia's transfer" picks less than the whole button.
        "narrows a pick": any(p.points and "\n" in p.text and _narrows(page, p) for p in orders),
        "passes over a thing": _passes_over_a_thing(page, orders, rest),
        # "Sounds great, but I have no time"
        "objects": is_only_an_answer and bool(page.exactly(english.OBJECTIONS, after)),
        "is lost in talk": is_only_an_answer
        and not withdrawn
        and _is_lost_in_talk(page, orders, rest),
    }
    return listed(doubts)


def _repeats_a_sum(before: Piece, piece: Piece) -> bool:
    """In "take A, spend 4, no, B, spend 4", the sums are not to be added."""
    verb, *words = piece.text.lower().split()
    is_a_sum = len(words) == 1 and words[0].isdigit()
    return is_a_sum and bool(re.search(rf"\s{re.escape(verb)} \d+$", before.text.lower()))


def _only_limits(orders: Sequence[Piece]) -> bool:
    """With no sum to bound, a limit is more likely the sum itself."""
    others = [piece for piece in orders if not english.LIMIT_ALONE.fullmatch(piece.text)]
    others = [piece for piece in others if verb_of(piece.text) != "maximum" or not orders[1:]]
    has_no_sum = all(p.fit and not any(map(str.isdigit, p.text.split())) for p in others)
    return len(others) < len(orders) and has_no_sum


def _as_talk(piece: Piece) -> int:
    """Beside a whole order, "I'll be away" and "I'll bet later" are more likely talk."""
    lacks_a_piece = bool(piece.fit and piece.fit.is_sample)
    is_stray = piece.is_bare and piece.doubts > piece.is_guess
    is_an_excuse = piece.text in ("VACATION today", "VACATION tomorrow")
    return lacks_a_piece * (1 + piece.is_for_the_table) + 2 * (is_stray or is_an_excuse)


def _only_supposes(page: Page, order: Piece, look_up: Piece) -> bool:
    """As in "with 2 MB, what are the odds"."""
    asks = page.exactly("what", look_up.span) and page.exactly(english.OF_AN_ORDER, look_up.span)
    return bool(asks) and order.sentence == look_up.sentence


def _cannot_wait(heading: Piece, order: Piece) -> bool:
    """A card or a gift takes effect at once, even under "Next turn:"."""
    is_heading = bool(heading.frame and heading.text.endswith(":"))
    is_heading |= heading.text.lower().rstrip(",") == "next turn"
    return is_heading and verb_of(order.text) in ("play", "give", "accept")


def _says_yes_and_no(orders: Sequence[Piece]) -> bool:
    texts = {piece.text for piece in orders}
    return any(text.replace("Accept", "Decline") in texts - {text} for text in texts)


def _plays_before_all(page: Page, card: Piece, order: Piece) -> bool:
    is_a_sum = order.fit and any(map(str.isdigit, order.text.split()))
    return bool(verb_of(card.text) == "play" and is_a_sum and page.exactly(ALL, order.span))


def _passes_over_a_thing(page: Page, orders: Sequence[Piece], rest: Sequence[Piece]) -> bool:
    """Whether the writer's own words name a card or a place that no order does."""
    things = [m for m in page.mentions if m.terminal not in ("SEAT", "NUMBER") and not m.slip]
    things = [m for m in things if page.tokens[m.at.start].tells]
    ordered = {m.key for m in things for piece in orders if m.at.start in piece.span}
    own = {at for piece in rest if piece.is_own and not piece.doubts for at in piece.span}
    return any(m.key not in ordered and m.at.start in own for m in things)


def _passes_over_a_pick(page: Page, orders: Sequence[Piece]) -> bool:
    """Whether "the first one" or "the 89% one" stands inside an order that is not picked by it."""
    picks = [hit[0] for hit in page.exactly(_PICKS)]
    picks += [at - 1 for (at,) in page.exactly("one|option") if page.tokens[at - 1].is_chance]
    return any(p.fit and at in p.span and at not in p.fit.core for p in orders for at in picks)


def _is_a_description(page: Page, order: Piece) -> bool:
    """ "The invite everyone one" is a whole button, and not just the order that it names."""
    words = [page.tokens[at].text for at in order.span if not page.tokens[at].idle]
    is_shaped = words[:1] == ["the"] and words[-1] in ("one", "option") and len(words) > 2
    return (
        is_shaped and not order.points and sum(page.tokens[at].is_figure for at in order.span) < 2
    )


def _narrows(page: Page, pick: Piece) -> bool:
    named = (page.tokens[hit[-1] + 1] for hit in page.exactly("only the|just the", pick.span))
    return any(token.is_named for token in named) and not page.exactly("one|option", pick.span)


def _is_lost_in_talk(page: Page, answers: Sequence[Piece], rest: Sequence[Piece]) -> bool:
    """Whether a bare yes, no or name may be only a part of the talk around it."""
    said = {page.tokens[at].text for piece in rest for at in piece.span if page.tokens[at].tells}
    words = {page.tokens[at].text for piece in answers for at in piece.span}
    return bool(said) and bool(
        any(piece.is_bare for piece in answers)
        or words <= _ACKNOWLEDGING
        or page.tokens[answers[0].span.start - 1].is_named  # "Cy yes Di no"
        or said & english.HESITATIONS
        or page.exactly(english.REPORTS)
        or any(piece.kind == "question" and not piece.echoes for piece in rest)
    )
