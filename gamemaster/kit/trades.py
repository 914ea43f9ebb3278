"""The trade desk: terms that take effect once every party has agreed to the same ones.

A game keeps a `Book` in its state. It says what can be traded and when, moves the goods and words
the events. The desk keeps the book, and reads the lines that grammars/trades.lark parses.
"""

import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass, replace
from typing import Any, Literal

from gamemaster.api import Line, Prompt, Refusal, Seat


@dataclass(frozen=True, slots=True, order=True)
class Handover:
    """One seat gives another `amount` of something: ("money", "", 10) or ("card", "FBI", 1)."""

    giver: Seat
    receiver: Seat
    kind: str
    what: str = ""
    amount: int = 1


Terms = tuple[Handover, ...]


@dataclass(frozen=True, slots=True)
class Proposal:
    """Terms and who has agreed to them. The others know of it only if it was offered."""

    terms: Terms
    agreed: frozenset[Seat]
    offered: bool = False
    serial: int = 0  # tells its timer from that of the same terms sent again

    @property
    def parties(self) -> frozenset[Seat]:
        """Everyone who gives or gets."""
        return parties_to(self.terms)

    @property
    def matched(self) -> bool:
        """Whether all the parties have agreed."""
        return self.agreed >= self.parties

    @property
    def knowing(self) -> frozenset[Seat]:
        """Who knows of these terms, and so is told when they lapse."""
        return self.parties if self.offered else self.agreed

    @property
    def number(self) -> int:
        return number_of(self.terms)

    def timer(self, days: int) -> Prompt:
        """The prompt, asking nobody, at whose close these terms lapse."""
        return Prompt(id=f"trade-{self.serial}", kind="trade", days=days)


Book = tuple[Proposal, ...]


@dataclass(frozen=True, slots=True)
class Move:
    """A seat's order about some terms. A "trade" is an offer that the others are not told of."""

    word: Literal["offer", "trade", "accept", "decline", "withdraw"]
    terms: Terms

    def write(self, spelt: str) -> str:
        """The order's text: new terms are spelt out, and others go by their number."""
        new = self.word in ("offer", "trade")
        return f"{self.word.title()} {spelt if new else number_of(self.terms)}"


def number_of(terms: Terms) -> int:
    """What `Accept` quotes. It comes from the terms: a count would betray other trades."""
    return zlib.crc32(repr(terms).encode()) % 9000 + 1000


def terms_of(handovers: Iterable[Handover]) -> Terms:
    """The one form that the same terms take, in whatever order or pieces they were written."""
    sums: Counter[tuple[Seat, Seat, str, str]] = Counter()
    for h in handovers:
        sums[h.giver, h.receiver, h.kind, h.what] += h.amount
    return tuple(sorted(Handover(*key, amount) for key, amount in sums.items() if amount))


def parties_to(terms: Terms) -> frozenset[Seat]:
    """Everyone who gives or gets."""
    return frozenset(seat for h in terms for seat in (h.giver, h.receiver))


def spell(terms: Terms, names: Sequence[str], goods: Callable[[str, str, int], str]) -> str:
    """Terms as an order gives them. `goods` words a handover's kind, what and amount."""
    return "; ".join(f"{names[h.giver]} gives {goods(h.kind, h.what, h.amount)}" for h in terms)


def as_facts(terms: Iterable[Handover]) -> list[dict[str, Any]]:
    """Terms as an event can hold them."""
    return [asdict(handover) for handover in terms]


def agree(
    book: Book, seat: Seat, terms: Terms, *, offer: bool, serial: int = 0
) -> tuple[Book, Proposal]:
    """Propose terms, or accept them. Where terms have timers, `serial` is an unused number."""
    known = next((p for p in book if p.terms == terms), Proposal(terms, frozenset(), False, serial))
    proposal = replace(known, agreed=known.agreed | {seat}, offered=known.offered or offer)
    return (*strike_out(book, terms), proposal), proposal


def strike_out(book: Book, terms: Terms) -> Book:
    """The book without these terms, which are carried out or declined, or have lapsed."""
    return tuple(proposal for proposal in book if proposal.terms != terms)


def withdraw(book: Book, seat: Seat, terms: Terms | None = None) -> Book:
    """Take back this seat's agreement to these terms, or to all."""
    changed = (
        replace(p, agreed=p.agreed - {seat}) if terms in (None, p.terms) else p for p in book
    )
    return tuple(p for p in changed if p.agreed)


def withdraw_from(
    book: Book, seat: Seat, other: Seat, keeping: Terms = ()
) -> tuple[Book, list[Proposal]]:
    """Take back a seat's terms for another seat. Also gives the offers among them, to report."""
    earlier = [p for p in agreed_by(book, seat) if other in p.parties and p.terms != keeping]
    for proposal in earlier:
        book = withdraw(book, seat, proposal.terms)
    return book, [proposal for proposal in earlier if proposal.offered]


def known_to(book: Book, seat: Seat | None) -> Book:
    """What a seat may see: its own proposals and those offered to it, but not who else agreed.

    Once all have agreed, that is no secret among them.
    """
    seen = (p for p in book if seat in p.knowing)
    blanked = (
        Proposal(p.terms, p.agreed if p.matched else p.agreed & {seat}, p.offered) for p in seen
    )
    return tuple(sorted(blanked, key=lambda p: p.terms))


def agreed_by(book: Book, seat: Seat) -> list[Proposal]:
    """The terms that a seat stands by, and may withdraw."""
    return [proposal for proposal in book if seat in proposal.agreed]


def offered_to(book: Book, seat: Seat) -> list[Proposal]:
    """The offers that wait for a seat's answer."""
    return [proposal for proposal in book if seat in proposal.knowing - proposal.agreed]


def named_in(line: Line, proposals: Iterable[Proposal]) -> list[Proposal]:
    """The proposals that fit an `accept`, `decline` or `withdraw`, by its number and its seats."""
    numbers, seats = set(line.numbers()), set(line.numbers("SEAT"))
    return [p for p in proposals if numbers <= {p.number} and seats <= p.parties]


def quoted(book: Book, seat: Seat, line: Line) -> Proposal:
    """The offer to this seat whose number the line quotes."""
    offers = offered_to(book, seat)
    if not offers:
        raise Refusal("No offer is waiting for your answer. It may have been withdrawn.", line)
    token = line.token("NUMBER")
    found = named_in(line, offers) if token else []
    if not found:
        numbers = " or ".join(str(p.number) for p in offers)
        raise Refusal(f"Give the number of an offer that is open to you: {numbers}.", line, token)
    if len(found) > 1:
        raise Refusal("Two offers have that number. Write out the terms instead.", line, token)
    return found[0]


def directed(line: Line, seat: Seat, other: Seat, *goods: str) -> Iterator[tuple[Seat, Seat, Line]]:
    """Each of the `goods` (grammar rules) in two seats' terms, after its giver and its receiver.

    The writer gives until one of these rules turns it round: `i_give`, `i_get`, `exchange`, or
    `gives` and `gets`, which name a SEAT.
    """
    giving = True
    for part in line.parts("i_give", "i_get", "exchange", "gives", "gets", *goods):
        if part.kind in goods:
            yield (seat, other, part) if giving else (other, seat, part)
        elif part.kind in ("gives", "gets"):
            (named,) = part.tokens("SEAT")
            if int(named) not in (seat, other):
                raise Refusal("These terms are between two players. Name no third.", line, named)
            giving = (int(named) == seat) == (part.kind == "gives")
        else:
            giving = not giving if part.kind == "exchange" else part.kind == "i_give"
