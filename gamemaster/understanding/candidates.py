"""Whole mails, put together from pieces, with what was taken back or corrected left out."""

import re
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from heapq import nsmallest
from itertools import pairwise

from gamemaster.understanding.fitting.pieces import DOUBT, Piece, verb_of
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page
from gamemaster.understanding.weighing import doubts_of_the_whole

_BEAM = 80
_FIGURE = re.compile(r"\b[1-9]\d*\b")
_MOST_VARIANTS = 8


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to take the whole mail."""

    orders: tuple[Piece, ...] = ()
    rest: tuple[Piece, ...] = ()  # chat, questions, and whatever was taken back
    cost: float = 0
    doubts: int = 0
    withdrawn: bool = False
    concerns: Sequence[str] = ()  # the names of the doubts that are no one piece's

    @property
    def price(self) -> float:
        """Its cost, with its doubts."""
        return self.cost + DOUBT * self.doubts

    @property
    def is_clean(self) -> bool:
        """Whether it has no doubt, leaves only courtesies over, and cuts no order short."""
        has_spare_words = any(piece.fit and piece.fit.spare for piece in self.orders)
        is_filled_in = self.orders[1:] and self.gaps
        has_talk = any(self.orders[1:] or not piece.is_polite for piece in self.rest)
        return not (self.doubts or has_talk or has_spare_words or is_filled_in)

    @property
    def is_written(self) -> bool:
        """Whether all its orders were typed in the order language."""
        return not any(piece.fit for piece in self.orders)

    @property
    def text(self) -> str:
        """The mail, in the order language."""
        return _joined([piece.text for piece in self.orders])

    @property
    def draft(self) -> str:
        """The mail, with a gap for each missing piece."""
        return _joined([(p.fit and p.fit.draft) or p.text for p in self.orders])

    @property
    def samples(self) -> list[Piece]:
        """The orders that lack a piece which we cannot guess."""
        return [piece for piece in self.orders if piece.fit and piece.fit.is_sample]

    @property
    def is_blind(self) -> bool:
        """Whether it has a hunch that draws on no name or number."""
        return any(piece.is_hunch and piece.fit and not piece.fit.core for piece in self.orders)

    @property
    def is_guessed(self) -> bool:
        """Whether the words of one of its orders are too little to be sure of it."""
        return any(piece.is_guess for piece in self.orders)

    @property
    def verbs(self) -> list[str]:
        """What kind each of its orders is."""
        return [verb_of(piece.text) for piece in self.orders]

    @property
    def gaps(self) -> int:
        """How many of its orders had a piece filled in."""
        return sum(bool(piece.fit and piece.fit.draft) for piece in self.orders)

    @property
    def guesses(self) -> int:
        """How many of its doubts come from a form, and not from words that do not fit."""
        return len(self.samples) + sum(bool(p.doubts and p.is_guess) for p in self.orders)

    @property
    def unread(self) -> list[Piece]:
        """The words that it leaves out, although they seem to matter."""
        return [piece for piece in self.rest if piece.kind == "chat" and piece.doubts]

    @property
    def asks(self) -> bool:
        """Whether it holds a question, and not just an echo of the letter."""
        return any(piece.kind == "question" and not piece.echoes for piece in self.rest)

    def reads_better(self, other: "Candidate") -> bool:
        """Whether it takes the same words for orders, with fewer doubts and no less whole."""
        ours, theirs = ([piece.span for piece in each.orders] for each in (self, other))
        is_whole = not (self.gaps and any(piece.points for piece in other.orders))
        return ours == theirs and self.doubts < other.doubts and is_whole

    def plus(self, cost: float = 0, doubts: int = 0) -> "Candidate":
        """The same, but less likely."""
        return replace(self, cost=self.cost + cost, doubts=self.doubts + doubts)

    def with_first_two_swapped(self) -> "Candidate":
        """The same, with a doubt for the change."""
        first, second, *others = self.orders
        swapped = replace(self, orders=(second, first, *others))
        return replace(swapped.plus(doubts=1), concerns=(*self.concerns, "is reordered"))

    def without(self, dropped: Sequence[Piece]) -> "Candidate":
        """The same, with some orders taken back."""
        orders = tuple(piece for piece in self.orders if piece not in dropped)
        taken_back = tuple(replace(piece, kind="chat", doubts=0) for piece in dropped)
        doubts = self.doubts - sum(piece.doubts for piece in dropped)
        return Candidate(orders, self.rest + taken_back, self.cost, doubts, withdrawn=True)


def _joined(lines: Sequence[str]) -> str:
    # A line in lower case could be taken for the wrapped end of the one above.
    return "\n".join(line[0].upper() + line[1:] for line in lines)


def candidates(
    page: Page, pieces: Sequence[Piece], read: Callable[[str], Page], asides: Sequence[str]
) -> list[Candidate]:
    """The likeliest first. `read` finds the names and numbers in a canonical order."""
    found = []
    for path in _paths(page, pieces):
        page.spend(3 * len(path))
        if any(_parts_a_deal(page, *pair) for pair in pairwise(path)):
            continue
        for candidate in _settled(page, path, read):
            weak = [piece for piece in candidate.orders if piece.is_weak]
            is_mixed = 0 < len(weak) < len(candidate.orders)
            firm = [p for p in candidate.orders if not (p.is_weak or p.is_for_the_table)]
            firm = [piece for piece in firm if _verb(piece) not in asides]
            is_odd = firm and not all(piece.is_answer for piece in weak)
            if not (is_odd and any(_is_slight(page, piece) for piece in weak)):
                whole = _in_order(page, amended(page, candidate))
                doubts = doubts_of_the_whole(page, whole.orders, whole.rest, whole.withdrawn)
                is_plain = not is_odd and all(_is_plain(page, piece) for piece in weak)
                doubts += ("mixes in an answer",) * (is_mixed and not is_plain)
                found.append(replace(whole.plus(doubts=len(doubts)), concerns=doubts))
    # A heading such as "If it succeeds:" is nothing without an order under it.
    found = [c for c in found if not (c.text.endswith(":") and c.orders[-1].frame)]
    # Beside a question, "I don't understand" needs no more than its answer.
    found = [each for each in found if not (each.text == "HELP" and each.doubts and each.asks)]
    return sorted(found, key=lambda candidate: candidate.price)


def _parts_a_deal(page: Page, deal: Piece, after: Piece) -> bool:
    """In "Offer Bob 30, I get Texas", the second half is no attack on Texas."""
    is_other = after.frame and _verb(after) not in english.DEALING
    return bool(_verb(deal) in english.DEALING and is_other and page.exactly("i get", after.span))


def _is_slight(page: Page, answer: Piece) -> bool:
    """Whether it is too little to stand beside an order. In "2, but spend 5" it is enough."""
    is_amended = page.exactly("but", range(answer.span.stop, answer.span.stop + 2))
    return answer.is_bare or (answer.points and not (is_amended and answer.span.start == 0))


def _is_plain(page: Page, answer: Piece) -> bool:
    """Whether a yes or no is more than the "ok" or "no," that may begin any order."""
    return not answer.points and sum(page.tokens[at].is_word for at in answer.span) > 1


def _paths(page: Page, pieces: Sequence[Piece]) -> list[tuple[Piece, ...]]:
    """The cheapest ways to cover every word."""
    words = [at for at, token in enumerate(page.tokens) if token.is_word]
    starting: dict[int, list[Piece]] = defaultdict(list)
    for piece in pieces:
        starting[bisect_left(words, piece.span.start)].append(piece)
    reached: dict[int, list[tuple[float, tuple[Piece, ...]]]] = defaultdict(list, {0: [(0, ())]})
    for count in range(len(words)):
        best = nsmallest(_BEAM, reached.pop(count, []), key=lambda way: way[0])
        for piece in starting[count]:
            stop = bisect_left(words, piece.span.stop)
            page.spend(len(best) // 8)
            reached[stop] += [(price + piece.price, (*path, piece)) for price, path in best]
    return [path for _, path in nsmallest(_BEAM, reached[len(words)], key=lambda way: way[0])]


def _settled(page: Page, path: Sequence[Piece], read: Callable[[str], Page]) -> list[Candidate]:
    """Follow a path, letting each retraction and correction act on the orders before it."""
    found = [Candidate()]
    turns: list[Piece] = []  # since the last order
    for piece in path:
        found = [each.plus(piece.cost, piece.doubts) for each in found]
        if piece.kind in ("retraction", "correction"):
            turns.append(piece)
        elif piece.kind in ("chat", "question"):
            found = [replace(each, rest=(*each.rest, piece)) for each in found]
        else:
            if piece.kind == "value":
                amends = any(each.points for each in path) and page.exactly("but", piece.span)
                if not (turns or amends or page.exactly("instead|or|no", piece.span)):
                    return []  # in "1 no 2 yes", the "no" is taken
                found = [new for each in found for new in _revalued(each, piece, read)]
            else:
                found = [new for each in found for new in _added(page, each, piece, turns)]
            found, turns = found[:_MOST_VARIANTS], []
    # In "Call it off, I've changed my mind", the retraction only gives the reason.
    undoing = {p.sentence for p in path if p.kind == "order" and _verb(p) in ("call", "cancel")}
    if any(turn.kind == "retraction" and turn.sentence not in undoing for turn in turns):
        return [new for each in found for new in _retracted(each)]
    # "Actually" may lead to words that we could not read, and "sorry" is only polite.
    after = path[path.index(turns[0]) :] if turns else ()
    said = {page.tokens[at].text for piece in after for at in piece.span}
    hangs = said - {"sorry", "actually"} and any(
        page.typed(t.span).lower() != "sorry" for t in turns
    )
    # But "Spend 6. Spend 8, sorry" is no order to spend 14.
    return [
        each.plus(doubts=bool((hangs and each.orders) or (turns and _ends_twice(each))))
        for each in found
    ]


def _ends_twice(candidate: Candidate) -> bool:
    last = [re.sub(r"\d+", "", piece.text.lower()) for piece in candidate.orders[-2:]]
    return len(last) == 2 and last[0] == last[1]


def _retracted(candidate: Candidate) -> Iterator[Candidate]:
    """ "Forget that" may mean the last order, or all of them."""
    orders = candidate.orders
    yield candidate.without(orders) if orders else candidate
    if len(orders) > 1:
        yield candidate.without(orders[-1:]).plus(0.5)


def _added(
    page: Page, candidate: Candidate, piece: Piece, turns: Sequence[Piece]
) -> Iterator[Candidate]:
    def ending(before: Candidate) -> Candidate:
        return replace(before, orders=(*before.orders, piece))

    orders = candidate.orders
    said = {page.typed(turn.span).lower() for turn in turns}
    retracts = any(turn.kind == "retraction" for turn in turns)
    is_joined = page.tokens[piece.span.start].text == "and"  # "turn it down and offer 9 instead"
    is_joined = is_joined or any(o.points or _verb(o) == "decline" for o in orders[-1:])
    replaces = turns or (
        page.exactly("instead|rather|after all|actually", piece.span) and not is_joined
    )
    figures = _FIGURE.findall(orders[-1].text) if orders else []
    if replaces and len(figures) > len(_FIGURE.findall(piece.text)) > 0:
        # It may correct only one part of a longer order, and "the last three" surely does.
        if page.exactly("the last", piece.span):
            return
        candidate = candidate.plus(doubts=1)
    if replaces and figures and piece.fit and piece.fit.is_sample:
        # "4 to help her, I mean to stop her" keeps the sum.
        text = re.sub(r"\{\w+\}", figures[0], piece.fit.draft)
        piece = replace(piece, text=text, fit=replace(piece.fit, draft="", is_sample=False))
    if orders and not replaces and _differs_in_number(orders[-1], piece):
        # "Spend 3... 5" is no order to spend 8.
        yield ending(candidate.without(orders[-1:])).plus(doubts=1)
        yield ending(candidate).plus(0.5, doubts=1)
    elif not (orders and replaces):
        yield ending(candidate)
        if orders and _wavers(page, orders[-1], piece):
            yield ending(candidate.without(orders[-1:])).plus(doubts=1)
    elif _verb(orders[-1]) == _verb(piece) and said != {"sorry"} and not (retracts and orders[1:]):
        yield ending(candidate.without(orders[-1:]))
    else:
        alike = [at for at, order in enumerate(orders) if _verb(order) == _verb(piece)]
        if alike:
            at = alike[-1]
            yield ending(candidate.without(orders[at:]))
            kept = candidate.without([orders[at]])
            yield replace(kept, orders=(*orders[:at], piece, *orders[at + 1 :])).plus(0.5)
        # "Take c1, but I'd rather save my money" may take nothing back.
        is_slight = piece.is_weak and (retracts or not turns or piece.points)
        yield from (ending(each).plus(0.25, is_slight) for each in _retracted(candidate))
        if " " not in piece.text and figures:
            # "For 3. Oops, I mean against" may keep the sum.
            kept = candidate.without(orders[-1:])
            whole = replace(piece, text=f"{piece.text} {figures[0]}")
            yield replace(kept, orders=(*kept.orders, whole))
        is_said = _verb(piece) in map(verb_of, orders[-1].text.splitlines()[1:])
        if not (retracts or (turns and is_said)):
            yield ending(candidate).plus(0.5 if turns else 0)


def _wavers(page: Page, before: Piece, piece: Piece) -> bool:
    """Whether a second thought may lie between two orders: "Red 2... too obvious. Red 4"."""
    between = range(before.span.stop, piece.span.start)
    return bool(between) and bool(".." in page.typed(between) or page.exactly("no", between))


def _differs_in_number(before: Piece, piece: Piece) -> bool:
    one, other = (set(each.text.lower().split()) for each in (before, piece))
    is_loose = (before.fit or piece.fit) and not before.points and any(map(str.isdigit, one))
    return bool(is_loose and other - one) and all(word.isdigit() for word in other - one)


def _verb(piece: Piece) -> str:
    return verb_of(piece.text)


def amended(page: Page, candidate: Candidate) -> Candidate:
    """ "The first one, but bet 42": an order in place of the line of its kind in a sample reply."""
    picked = [piece for piece in candidate.orders if piece.points]
    if len(picked) != 1:
        return candidate.plus(doubts=len({piece.text for piece in picked}) > 1)
    (sample,) = picked
    others = [piece for piece in candidate.orders if piece is not sample]
    lines = sample.text.splitlines()
    said = {re.sub(r"^(?:and |then )+|my ", "", piece.text.lower()) for piece in others}
    if others and said <= {line.lower().rpartition(": ")[2] for line in lines}:
        return replace(candidate, orders=(sample,))  # they only repeat it
    verbs = set(map(_verb, others))
    # "Spend 4" takes the place of "FOR, spend 8".
    kept = [line for line in lines if verbs.isdisjoint(map(verb_of, line.split(",")))]
    if kept == lines:  # "Deny the first one and the second one" picks no button
        # And after "but", another order was meant to change it in some way.
        objects = any(page.exactly("but", piece.span) for piece in others)
        picks = page.exactly(english.BY_ORDINAL)
        return candidate.plus(doubts=len(picks) > 1 or objects)
    orders = [replace(sample, text="\n".join(kept))] * bool(kept) + others
    is_meant = page.exactly("but|instead|except|change") and len(lines) - len(kept) == 1
    return replace(candidate, orders=tuple(orders)).plus(doubts=bool(kept) and not is_meant)


def _revalued(
    candidate: Candidate, piece: Piece, read: Callable[[str], Page]
) -> Iterator[Candidate]:
    """ "Make that 4": the new name or number in place of an earlier one of its kind."""
    pages = [read(order.text) for order in candidate.orders]
    for value in piece.values:
        old = [
            (at, mention)
            for at, page in enumerate(pages)
            for mention in page.mentions
            if mention.terminal == value.terminal and not mention.slip
        ][::-1]
        is_number = value.terminal == "NUMBER"
        for rank, (place, mention) in enumerate(old):
            same = [(place, mention)] if is_number else [o for o in old if o[1].key == mention.key]
            orders = list(candidate.orders)
            for at, each in same:
                start, end = pages[at].tokens[each.at[0]].start, pages[at].tokens[each.at[-1]].end
                text = orders[at].text[:start] + value.written + orders[at].text[end:]
                orders[at] = replace(orders[at], text=text)
            if mention.key == value.key:
                continue
            unclear = is_number and (rank > 0 or sum(at == place for at, _ in old) > 1)
            yield replace(candidate, orders=tuple(orders)).plus(rank / 20, unclear)


def _in_order(page: Page, candidate: Candidate) -> Candidate:
    """Headings go before their orders ("pass next turn"), and what is said twice counts once."""
    orders: list[Piece] = []
    for piece, after in zip(candidate.orders, [*candidate.orders[1:], None], strict=False):
        last = orders[-1] if orders else None
        is_left_hanging = piece.text.endswith(":") and (
            not after or after.sentence > piece.sentence
        )
        if after and piece.text.endswith(":") and after.text.startswith(piece.text):
            continue  # "standing order: always neutral"
        is_its_end = last and piece.text.endswith(":") and piece.span.start == last.span.stop
        is_repeated = last and (last.is_for_the_table or _verb(last) == _verb(piece))
        if is_repeated and (is_left_hanging or is_its_end):
            continue  # "every notice from now on", "a standing defence in future"
        if last and is_left_hanging and piece.frame and last.sentence == piece.sentence:
            orders.insert(sum(order.sentence < piece.sentence for order in orders), piece)
        elif last and page.exactly("but first", piece.span[:2]):
            orders.insert(-1, piece)
        elif not (last and _repeats(last, piece)):
            orders.append(piece)
    return replace(candidate, orders=tuple(orders))


def _repeats(before: Piece, piece: Piece) -> bool:
    """Two moves of the same sum may both be meant, but not two passes."""
    is_same = before.text.lower() == piece.text.lower() and bool(before.fit or piece.fit)
    return is_same and (piece.points or piece.is_bare or not re.search(r"\b[1-9]\d?\b", piece.text))
