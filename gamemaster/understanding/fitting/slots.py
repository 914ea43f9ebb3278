"""Sharing a run's names and numbers among the slots of a form."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, islice, pairwise, product
from typing import NamedTuple

from gamemaster.api.phrasing import ALL, Slot
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Hit, Mention, Page

_MOST_FILLERS = 6
_MOST_WAYS = 200


class Filler(NamedTuple):
    """Words that could fill a slot."""

    value: str
    at: Hit
    marker: Hit = ()
    doubtful: bool = False
    is_foreign: bool = False  # its name is not among those that make sense now


Filling = dict[str, list[Filler]]


def fillings(slots: Mapping[str, Slot], found: Filling) -> Iterator[Filling]:
    """Each way to share the names and numbers among the slots."""
    claimed = {filler.at for each in found.values() for filler in each if filler.marker}
    markers = [(filler.at, set(filler.marker)) for each in found.values() for filler in each]
    for name, slot in slots.items():
        # "To the Mafia" is never where the money comes from, nor "help from" a plain "from".
        free = [f for f in found[name] if f.marker or not (slot.marked or f.at in claimed)]
        free = [f for f in free if not any(at == f.at and set(f.marker) < m for at, m in markers)]
        found[name] = free if slot.many else free[:_MOST_FILLERS]
    single = [name for name, slot in slots.items() if not slot.many]
    for chosen in islice(product(*([*found[name], None] for name in single)), _MOST_WAYS):
        filling = {name: [filler] for name, filler in zip(single, chosen, strict=True) if filler}
        taken = [at for (filler,) in filling.values() for at in filler.at]
        if len(taken) > len(set(taken)) or sum(f.is_foreign for f in chosen if f) > 1:
            continue
        for name in (name for name in slots if name not in single):
            for filler in sorted(found[name], key=lambda f: (f.at[0], -len(f.at))):
                if set(taken).isdisjoint(filler.at):
                    filling.setdefault(name, []).append(filler)
                    taken += filler.at
        yield filling


def fillers(page: Page, span: range, slot: Slot, any_name: bool = False) -> Iterator[Filler]:
    """All the words that could fill a slot. With `any_name`, the rules may say why one cannot."""

    def fills(mention: Mention) -> bool:
        is_among = slot.among is None or mention.terminal == "NUMBER" or mention.key in slot.among
        return is_among and mention.terminal in slot.terminal.split("|")

    found = [Filler(m.written, tuple(m.at), (), m.doubtful) for m in page.within(span) if fills(m)]
    found += [
        Filler(str(value), hit, doubtful=page.is_guessed(hit, phrases))
        for phrases, value in slot.words.items()
        for hit in page.find(phrases, span, gap=1)
        if not (slot.terminal == "NUMBER" and _is_no_sum(page, hit))
    ]
    found += _all_but(page, span, slot)
    if any_name and slot.among is not None and not slot.many:
        named = [
            m for m in page.within(span) if m.terminal in set(slot.terminal.split("|")) - {"SEAT"}
        ]
        known = {filler.at for filler in found}
        others = [m for m in named if not (m.doubtful or tuple(m.at) in known)]
        found += [Filler(m.written, tuple(m.at), is_foreign=True) for m in others]
    found += [each for one in found if slot.many for each in _counted(page, span, slot, one)]
    earlier = [m for m in page.within(range(span.start)) if fills(m)]
    if earlier and slot.terminal != "NUMBER":
        is_clear = len({m.written for m in earlier}) == 1
        is_needed = slot.ask or slot.terminal == "SEAT"
        pronouns = "there|him|her|it|them" if is_clear and is_needed and not found else "there"
        pronouns += "|on it|to it|onto it|on them|to them|reinforce it" * (not found)
        # "There" is where something went, and not where it came from.
        latest = max(earlier, key=lambda m: (page.tokens[m.at[0] - 1].text != "from", m.at.stop))
        found += [
            Filler(
                latest.written,
                hit[-1:],
                doubtful=not is_clear and page.tokens[hit[0]].text != "there",
            )
            for hit in page.exactly(pronouns, span)[:1]
        ]
    if slot.pattern:
        texts = [
            Filler(text, at, whole)
            for text, at, whole in page.matches(slot.pattern)
            if at and whole[0] in span and whole[-1] in span
            if not slot.terminal or any(named.at[0] in at for named in found)
        ]
        found = texts if slot.terminal else found + texts
    found = [
        filler._replace(marker=filler.marker or _marker(page, span, slot, filler.at))
        for filler in sorted(found, key=lambda f: (f.at[0], -len(f.at)))
    ]
    # A marker at either end is the whole list's: "aided by A and B", "A and B help".
    for at in range(len(found) - 1 if slot.many else 0):
        one, other = found[at : at + 2]
        between = {t.text for t in page.tokens[one.at[-1] + 1 : other.at[0]] if not t.idle}
        between -= english.DETERMINERS
        acts = between == {","} and page.tokens[other.at[-1] + 1].tells  # "with A's help, B takes"
        if one.marker and not other.marker and between <= {"and", ","} and not acts:
            found[at + 1] = other._replace(marker=one.marker)
        elif not one.marker and between == {"and"} and max(other.marker, default=0) > other.at[0]:
            found[at] = one._replace(marker=other.marker[-1:])
    yield from found


def _is_no_sum(page: Page, hit: Hit) -> bool:
    """In "all six", the number counts. "That will be all" and "the antiwar lot" name none."""
    tokens = page.tokens
    is_split = tokens[hit[-1]].text == "lot" and tokens[hit[-1] - 1].text not in ("the", "whole")
    is_other = "NUMBER" in tokens[hit[-1] + 1].tags or tokens[hit[0] - 1].text in ("be", "us")
    return is_split or (tokens[hit[-1]].text == "all" and is_other)


def _all_but(page: Page, span: range, slot: Slot) -> Iterator[Filler]:
    """What "all but 3" or "keep 3 and spend the rest" comes to, if the slot knows the whole."""
    wholes = [n for phrases, n in slot.words.items() if ALL in phrases and isinstance(n, int)]
    if not wholes:
        return
    keeping = product(page.exactly(english.KEPT_BACK, span), page.exactly("rest", span))
    hits = page.exactly(english.ALL_BUT, span) + [kept + rest for kept, rest in keeping]
    for whole, hit in product(wholes, hits):
        kept = next(int(m.key) for m in page.mentions if m.terminal == "NUMBER" and m.at[0] in hit)
        yield Filler(str(max(0, whole - kept)), hit, doubtful=page.tokens[hit[-1]].text == "rest")


def _counted(page: Page, span: range, slot: Slot, filler: Filler) -> Iterator[Filler]:
    """A name with its count, as a list: "both my yellows", "three twos", "one of my Pardons"."""
    at = filler.at[0] - 1
    while page.tokens[at].text in ("my", "the", "of"):
        at -= 1
    last, after = page.tokens[filler.at[-1]], page.tokens[filler.at[-1] + 1]
    is_plural = last.text.endswith("s") and not filler.value.endswith("s")
    is_plural = is_plural or after.text in ("cards", "pieces")
    counts = [int(m.key) for m in page.within(span) if m.terminal == "NUMBER" and at in m.at]
    counts += [2] * (at in span and page.tokens[at].text == "both")
    is_several = is_plural and counts and counts[0] <= _MOST_FILLERS and " " not in filler.value
    is_one = counts == [1] and page.tokens[at].text == "one"
    is_one = is_one and not (last.is_figure or slot.many in filler.value)
    if is_one or (is_several and counts[0] > 1):
        yield Filler(slot.many.join([filler.value] * counts[0]), (*range(at, filler.at[-1] + 1),))


def _marker(page: Page, span: range, slot: Slot, at: Hit) -> Hit:
    """The phrase that points to these words as this slot's."""

    def adjoins(start: int, stop: int) -> bool:
        between = page.tokens[start + 1 : stop]
        if between[1:] and between[-1].text == "'s" and "SEAT" in between[-2].tags:
            between = between[:-2]  # "for Ann's Slush Fund"
        small = (t.text in english.DETERMINERS or t.text in ":=" or t.idle for t in between)
        return start < stop and all(small)

    ahead = [hit for hit in page.find(slot.after, span, gap=1) if adjoins(hit[-1], at[0])]
    behind = [hit for hit in page.find(slot.before, span, gap=1) if adjoins(at[-1], hit[0])]
    ahead = [hit for hit in ahead if hit != (span.start,) or page.tokens[hit[0]].text != "and"]
    return max(ahead, key=len, default=()) + max(behind, key=len, default=())


def is_reversed(slots: Mapping[str, Slot], filling: Filling) -> bool:
    """Whether two things of a kind, with nothing to tell them apart, were taken in reverse."""
    plain = [
        (slots[name], filling[name][0])
        for name in slots
        if name in filling and not filling[name][0].marker
    ]
    return any(
        (first.terminal, first.among) == (second.terminal, second.among)
        and first.terminal
        and one.at > other.at
        for (first, one), (second, other) in combinations(plain, 2)
    )


def is_contested(
    slots: Mapping[str, Slot], filling: Filling, found: Filling, explained: set[int]
) -> bool:
    """Whether other words, put to no use, would fill a slot in another way."""
    taken = explained.union(*(f.at + f.marker for each in filling.values() for f in each))
    return any(
        other.value != filling[name][0].value
        and other.value in map(str, slots[name].words.values())
        and not other.doubtful
        and taken.isdisjoint(other.at)
        for name in filling
        if filling[name][0].value in map(str, slots[name].words.values())
        for other in found[name]
    )


def is_interrupted(filling: Filling, core: frozenset[int]) -> bool:
    """Whether the verb or another slot stands inside a list: "Texas sends 4" gives no Texas."""
    return any(
        not core.isdisjoint(range(one.at[-1] + 1, other.at[0]))
        for each in filling.values()
        for one, other in pairwise(each)
    )


def is_broken(page: Page, each: Sequence[Filler]) -> bool:
    """Whether more than "and" stands between the names of a list, as in "2 to 4"."""
    gaps = (page.words(range(one.at[-1] + 1, other.at[0])) for one, other in pairwise(each))
    small = {"and", ",", *english.DETERMINERS, *english.PREPOSITIONS}
    return any(gap - small or gap == {"to"} for gap in gaps)


def is_parted(page: Page, each: Sequence[Filler], used: frozenset[int]) -> bool:
    """Whether a strange word stands between two names of a list: "U1 joins U2", "U5 through U9"."""
    gaps = [range(one.at[-1] + 1, other.at[0]) for one, other in pairwise(each)]
    lone = (page.tokens[gap[0]] for gap in gaps if len(gap) == 1 and gap[0] not in used)
    return any(token.tells for token in lone)


def spans_sentences(page: Page, each: Sequence[Filler]) -> bool:
    """Whether a list of names runs over a full stop: "Keep the Razor. Induction on Kant"."""
    names = [filler for filler in each if not page.tokens[filler.at[0]].is_figure]
    return bool(names) and "." in page.words(range(names[0].at[-1], names[-1].at[0]))


def restated(slots: Mapping[str, Slot], filling: Filling, found: Filling) -> list[Filler]:
    """Words that say again, in another way, what fills a slot: "all in, 30"."""
    taken = {at for each in filling.values() for filler in each for at in filler.at}
    return [
        other
        for name, (filler, *_) in filling.items()
        if filler.value in map(str, slots[name].words.values())
        for other in found[name]
        if other.value == filler.value and taken.isdisjoint(other.at) and not other.doubtful
    ]


def joined(slot: Slot, each: list[Filler]) -> str:
    """A slot's text. "Both missionaries" names them once, but "1 1" is two dice."""
    values = [filler.value for filler in each]
    phrased = {str(value) for value in slot.words.values() if slot.terminal != "NUMBER"}
    return slot.many.join(
        v for at, v in enumerate(values) if v not in phrased or v not in values[:at]
    )
