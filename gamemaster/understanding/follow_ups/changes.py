"""The ways in which a few words could change a mail that we offered: "yes, but 6"."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from gamemaster.api.phrasing import Slot
from gamemaster.understanding.fitting.pieces import Piece, verb_of
from gamemaster.understanding.fitting.slots import Filler, fillers, joined
from gamemaster.understanding.judge import Legal
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.text.page import Page

_MOST_READINGS = 12
_MOST_PAIRED = 30
_LONGEST_LEAD = 4  # words that go with a name which is left out: "aided by the"
_LISTING = (" ", ", ", " and ")
_MORE_OR_LESS = {"more|extra|another|higher|add": 1, "less|fewer|lower|off": -1}


@dataclass(frozen=True, slots=True)
class Change:
    """`new` stands in place of the characters from `start` to `end`."""

    kind: str
    start: int
    end: int
    new: str = ""
    words: frozenset[int] = frozenset()  # the reply's tokens that give `new`
    signs: tuple[str, ...] = ()
    doubts: int = 0
    is_a_swap: bool = False  # of one name, sum or word for another

    @property
    def adds(self) -> bool:
        """Whether it takes nothing away."""
        return self.start == self.end


def changed(text: str, changes: Sequence[Change]) -> str:
    """The mail with all of them made."""
    for change in sorted(changes, key=lambda each: (-each.start, -each.end)):
        text = text[: change.start] + change.new + text[change.end :]
    return "\n".join(line[0].upper() + line[1:] for line in text.splitlines() if line)


def ways_to_change(choice: Legal, reply: LooseMail) -> Iterator[tuple[Change, ...]]:
    """Each change alone, the same change wherever it fits, and each two that do not clash."""
    offered, page = choice.text, reply.page_of(choice.text)
    inside = [*_swaps(page, reply), *_omissions(page, reply.page)]
    found = [each for each in inside if not _is_in_free_text(each, choice)]
    found += [*_additions(offered, reply), *_orders(offered, reply)]
    found = list({(each.start, each.end, each.new): each for each in found[::-1]}.values())[::-1]
    yield from ((each,) for each in found)
    alike = defaultdict(list)
    for each in found:
        old = offered[each.start : each.end].lower()
        alike[each.kind, old if each.new else verb_of(old), each.new].append(each)
    yield from (tuple(each) for (_, old, _), each in alike.items() if old and each[1:])
    for one, other in combinations(sorted(found, key=lambda x: -len(x.words))[:_MOST_PAIRED], 2):
        is_apart = one.end <= other.start or other.end <= one.start
        if is_apart and one.start != other.start and one.words.isdisjoint(other.words):
            yield one, other


def _is_in_free_text(change: Change, choice: Legal) -> bool:
    """The words of a rant or a message are the writer's own, and name nothing."""
    texts = [text for _, line in choice.parsed.orders for text in line.values("TEXT")]
    found = (re.search(re.escape(text), choice.text) for text in texts)
    return any(x and x.start() <= change.start + 1 and change.end <= x.end() for x in found)


def _swaps(offered: Page, reply: LooseMail) -> Iterator[Change]:
    """A name, a sum or a direction, in place of one that could fill the same slot or beside it."""
    lists = (slot for slot in reply.slots if slot.marked and slot.many and slot.before)
    helpers = {each.at for slot in lists for each in _values(reply.page, slot) if each.marker}
    for slot in reply.slots:
        news = _values(reply.page, slot)
        olds = _values(offered, slot) if news else []
        reply.page.spend(len(news) * len(olds))
        for rank, old in enumerate(reversed(olds)):
            start, end = offered.tokens[old.at[0]].start, offered.tokens[old.at[-1]].end
            for new in (each for each in news if each.value.lower() != old.value.lower()):
                what = "sum" if new.value.isdigit() else "name" if slot.terminal else "word"
                signs = (
                    f"{what} {min(rank, 2)} from the end of {min(len(olds), 3)}",
                    f"{what} after {offered.kind_or_word(old.at[0] - 1).strip()}",
                    *[f"{what} marked alike"] * bool(old.marker and new.marker),
                    *[f"{what} led alike"] * (_lead(offered, old) == _lead(reply.page, new)),
                    *[f"{what} is one of several"]
                    * bool(olds[1:] and not (old.marker and new.marker)),
                    *[f"{what} is there already"] * any(new.value == x.value for x in olds),
                )
                # In "with the Mafia helping", the Mafia is no new leader.
                is_misplaced = new.at in helpers and not slot.marked
                leads = {_lead(offered, old), _lead(reply.page, new)}
                is_misplaced |= "from" in leads and not leads.isdisjoint(("to", "into", "onto"))
                words, doubts = frozenset(new.at), new.doubtful + is_misplaced
                yield Change(f"swaps a {what}", start, end, new.value, words, signs, doubts, True)
                if slot.many in _LISTING and not rank:
                    yield Change("adds a name", end, end, slot.many + new.value, words, (), doubts)
                for phrases, way in _MORE_OR_LESS.items() if old.value.isdigit() else ():
                    if what == "sum" and (hits := reply.page.exactly(phrases)):
                        total = str(int(old.value) + way * int(new.value))
                        yield Change("shifts a sum", start, end, total, words.union(*hits), signs)


def _values(page: Page, slot: Slot) -> list[Filler]:
    plain_words = () if slot.terminal or slot.words else slot.among or ()
    return [
        *fillers(page, range(len(page.tokens) - 1), slot),
        *(Filler(word, hit) for word in plain_words for hit in page.exactly(word.lower())),
    ]


def _lead(page: Page, filler: Filler) -> str:
    before = (token.text for token in reversed(page.tokens[: filler.at[0]]))
    return next((word for word in before if word not in ("the", "my")), "")


def _omissions(offered: Page, reply: Page) -> Iterator[Change]:
    """A line, the lines on one side of another, or a name that the reply repeats."""
    lines = _lines(offered.text)
    for line in lines if lines[1:] else ():
        yield Change("drops a line", *line.span(), signs=(f"drops {verb_of(line[0])}",))
    for line in lines[1:-1]:
        yield Change("drops the end", line.start(), len(offered.text))
        yield Change("drops the start", 0, line.end())
    said, tokens = {mention[:2] for mention in reply.mentions}, offered.tokens
    for name in (m for m in offered.mentions if m[:2] in said and not m.slip and m.at.start):
        for first in range(name.at.start, max(0, name.at.start - _LONGEST_LEAD), -1):
            yield Change("drops a name", tokens[first - 1].end, tokens[name.at[-1]].end)
            if tokens[first - 1].is_named or tokens[first - 1].text == "\n":
                break
        if (after := tokens[name.at.stop]).text in (",", "and"):
            yield Change("drops a name", tokens[name.at.start].start, after.end)


def _additions(offered: str, reply: LooseMail) -> Iterator[Change]:
    """A part that a line's form may have, and the line has not: "and the Mafia helps"."""
    for line in _lines(offered):
        alike = (each for each in reply.expected if verb_of(each.form.order) == verb_of(line[0]))
        parts = {part: f.slots[name] for f in alike for name, part in f.optional_parts.items()}
        for part, slot in parts.items():
            lead, _, end = re.split(r"[{}]", part)
            if lead.strip() and lead.strip().lower() in offered[line.start() :].lower():
                continue
            for filler in _each_and_all(_values(reply.page, slot), slot):
                words, doubts = frozenset(filler.at + filler.marker), int(filler.doubtful)
                signs = (f"adds {part.strip()}", f"part marked {bool(filler.marker)}")
                new = lead + filler.value + end
                yield Change("adds a part", line.end(), line.end(), new, words, signs, doubts)


def _each_and_all(found: list[Filler], slot: Slot) -> list[Filler]:
    if slot.many not in _LISTING or not found[1:]:
        return found
    places = tuple(at for each in found for at in each.at)
    return [Filler(joined(slot, found), places, found[0].marker), *found]


def _orders(offered: str, reply: LooseMail) -> Iterator[Change]:
    """The reply's own orders, among the lines or in place of one of their kind."""
    lines, said = _lines(offered), [set(reply.terms_of(x)) for x in offered.splitlines()]
    readings = [each.orders for each in reply.candidates[:_MOST_READINGS]]
    runs = [*(each for each in readings if each[1:]), *((p,) for each in readings for p in each)]
    for run in (run for run in runs if all(map(_may_be_added, run))):
        new = "\n".join(piece.text for piece in run)
        alike = [at for at, x in enumerate(lines) if verb_of(new) in map(verb_of, x[0].split(","))]
        if any(set(reply.terms_of(piece.text)) <= said[at] for at in alike for piece in run):
            continue  # it only says a line again, or a part of one
        words = frozenset(at for p in run for at in (p.fit.used if p.fit else p.span))
        if 0 in words and _opens_with_a_place(reply.page):
            continue  # in "2, and the best route", the 2 is a choice
        signs = [f"order {concern}" for piece in run for concern in piece.concerns]
        signs += ["order is bare" for piece in run if piece.is_bare]
        signs += ["order is a button" for piece in run if piece.points]
        signs += ["order is filled in" for piece in run if piece.fit and piece.fit.draft]
        # The table's orders are everyday words, and a button may hold more than was asked for.
        doubts = sum(p.doubts + p.points + p.is_for_the_table for p in run)
        for at in alike:
            yield Change("replaces a line", *lines[at].span(), new, words, (*signs,), doubts)
        if any(_but_for_sums(new) in _but_for_sums(lines[at][0]) for at in alike):
            continue  # after "Spend 4", "spend 7" is not to be added
        signs += ["adds one of a kind"] * bool(alike)
        # An order comes last, unless the rules want it earlier or the writer says so.
        end = len(offered)
        yield Change("adds a line", end, end, f"\n{new}", words, (*signs,), doubts)
        for line in (lines[0], lines[-1]):
            start, where = line.start(), (*signs, f"goes before {verb_of(line[0])}")
            yield Change("puts a line first", start, start, f"{new}\n", words, where, doubts)


def _opens_with_a_place(page: Page) -> bool:
    return page.tokens[0].text in ("1", "2", "3") and not page.tokens[1].tells


def _but_for_sums(order: str) -> str:
    return re.sub(r"^(?:and|but|then) |\b\d+\b| mb", "", order.lower())


def _may_be_added(piece: Piece) -> bool:
    return not (piece.is_weak or piece.doubts > 1 or (piece.fit and piece.fit.is_sample))


def _lines(text: str) -> list[re.Match[str]]:
    return list(re.finditer(r".+", text))
