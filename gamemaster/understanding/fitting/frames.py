"""Fitting a game's forms to a run of words, in whatever order they stand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice, product

from gamemaster.api.phrasing import EACH, Form, Slot
from gamemaster.understanding.fitting.accounting import Account, account_for, listed
from gamemaster.understanding.fitting.slots import (
    Filling,
    fillers,
    fillings,
    is_broken,
    is_contested,
    is_interrupted,
    is_parted,
    is_reversed,
    joined,
    restated,
    spans_sentences,
)
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page

_SLOT = re.compile(r"\{(\w+)\}")
_OPTIONAL = re.compile(r"\[([^][]*\{\w+\}[^][]*)\]")
_MOST_GUESSES = 8
_SHORT = 24  # tokens; in a longer mail, it is too much work to try every name
_FOREIGN = 5  # half the cost of a doubt
_BETWEEN_NAMES = frozenset("and then plus my the to on please , first after too".split())


@dataclass(frozen=True, slots=True)
class Fit:
    """An order that some words could mean."""

    text: str
    cost: float  # among readings with as many doubts, the cheapest is the likeliest
    doubts: tuple[str, ...]
    used: frozenset[int]  # the tokens that it accounts for
    core: frozenset[int]  # those of them that are its cues or fill its slots
    spare: int  # how many telling words it leaves over
    draft: str = ""  # the text with "{slot}" for each piece that was missing
    ask: str = ""
    is_sample: bool = False  # the missing piece is any number at all
    slots: Mapping[int, str] = field(default_factory=dict)  # which slot each token fills


@dataclass(frozen=True, slots=True)
class Frame:
    """A form, with the slots that it names."""

    form: Form
    slots: Mapping[str, Slot]
    points: bool = False  # it picks a whole mail that the letter offered
    traits: Sequence[str] = ()  # of that mail's button
    likeness: Sequence[str] = ()  # the signs of how far the writer's words are the button's

    @classmethod
    def of(cls, form: Form, slots: Mapping[str, Slot]) -> "Frame":
        """Pick a form's slots out of its game's."""
        return cls(form, {n: slots[n] for n in _SLOT.findall(form.order) if n in slots})

    @property
    def required(self) -> list[str]:
        """The slots outside square brackets."""
        return [n for n in self.slots if f"{{{n}}}" in _OPTIONAL.sub("", self.form.order)]

    @property
    def optional_parts(self) -> dict[str, str]:
        """The words in square brackets, by the slot that they hold, unless that is free text."""
        parts = (
            (n, part) for part in _OPTIONAL.findall(self.form.order) for n in _SLOT.findall(part)
        )
        return {name: part for name, part in parts if not self.slots[name].pattern}

    @property
    def is_for_each(self) -> bool:
        """Whether a list of names gives its order once for each."""
        return any(slot.many == EACH for slot in self.slots.values())

    def missing(self, filling: Filling) -> list[str]:
        """The required slots that have no filler and no default."""
        return [n for n in self.required if n not in filling and not self.slots[n].default]

    def write(self, values: Mapping[str, str]) -> str:
        """The order. A required slot with no value stays as it is."""
        for name, value in values.items():
            if EACH in value and self.slots[name].many == EACH:
                return "\n".join(self.write({**values, name: each}) for each in value.split(EACH))
        text = _OPTIONAL.sub(
            lambda part: part[1] * all(name in values for name in _SLOT.findall(part[1])),
            self.form.order,
        )
        return _SLOT.sub(lambda slot: values.get(slot[1], slot[0]), text)


def fits(page: Page, span: range, frame: Frame, verbs: set[int], cued: bool) -> Iterator[Fit]:
    """Each way that the words could be this form.

    `verbs` are the tokens that cue any form. Unless `cued`, an earlier clause held the cues.
    """
    form = frame.form
    cues = form.cues if cued else ()
    if not all(page.find(cue, span) for cue in cues):
        return
    page.spend(len(span) // 2)
    is_a_guess = form.guess or form.faint
    any_name = bool(cues) and not is_a_guess and len(page.tokens) < _SHORT
    found = {name: list(fillers(page, span, slot, any_name)) for name, slot in frame.slots.items()}
    # A word that could fill a slot is never mere chat.
    telling = verbs.union(*(f.at for each in found.values() for f in each if not f.is_foreign))
    markers = "|".join(
        f"{slot.after}|{slot.before}" for slot in frame.slots.values() if slot.marked
    )
    telling.update(hit[0] for hit in page.exactly(markers, span) if len(hit) == 1)
    spoken = spoken_before(page, span)
    also = f"{form.also}|{english.APIECE}" if frame.is_for_each else form.also
    idioms = {hit[-1] for hit in page.exactly(english.IDLE_FOR, span)}
    for filling in fillings(frame.slots, found):
        page.spend(1)
        missing = frame.missing(filling)
        if not (cues or filling) or (missing and not may_ask(frame, missing, filling)):
            continue
        unknown = [name for name in missing if not frame.slots[name].implied]
        if unknown and not (cued or (len(filling) > 1 and not missing[1:])):
            continue  # with its verb in an earlier clause, it may share one more piece
        if missing and any(all(page.is_guessed(h, c) for h in page.find(c, span)) for c in cues):
            continue  # too little is left
        filled = [filler for each in filling.values() for filler in each]
        filled += restated(frame.slots, filling, found)
        is_whole = not (unknown or frame.points)
        if account := account_for(page, span, cues, also, filled, telling, is_whole):
            if account.doubts and any(filler.is_foreign for filler in filled):
                continue
            lists = [each for name, each in filling.items() if frame.slots[name].many == EACH]
            left_out = [slot for name, slot in frame.slots.items() if name not in filling]
            doubts = {
                "is a guess": is_a_guess and not _is_only_names(page, span, frame, account),
                "is reversed": is_reversed(frame.slots, filling),
                # With no verb, to fill in a piece as well is too much: "5 from the Mafia".
                "fills in too much": not form.cues
                and any(len(frame.slots[name].among or "") > 2 for name in unknown),
                "is contested": is_contested(frame.slots, filling, found, idioms),
                # "For 5" lacks no side.
                "guesses what was said": any(
                    account.used.isdisjoint(f.at) and not page.tokens[f.at[0]].tells
                    for name in missing
                    for f in found[name]
                    if f.value in frame.slots[name].words.values()
                ),
                "is interrupted": 2 * is_interrupted(filling, account.core),
                "has a broken list": 2 * any(is_broken(page, each) for each in lists),
                "has a parted list": any(
                    is_parted(page, x, account.used) for x in filling.values()
                ),
                "spans sentences": any(spans_sentences(page, each) for each in filling.values()),
                "may share a sum": _may_be_shared(page, span, frame, filling),
                # In "6 on c3 and c4", the c4 is not given the rest.
                "inherits a default": not cued and any(slot.default for slot in left_out),
            }
            account = account._replace(doubts=account.doubts + listed(doubts))
            yield from written(frame, filling, account, spoken)


def spoken_before(page: Page, span: range) -> list[str]:
    """The names before these words, the latest first."""
    named = [m for m in page.within(range(span.start)) if m.terminal != "NUMBER"]
    return [m.key for m in sorted(named, key=lambda mention: -mention.at.start)]


def _may_be_shared(page: Page, span: range, frame: Frame, filling: Filling) -> bool:
    """In "6 on c2 and c3", the 6 may be for each of them or for both."""
    slots = {name: frame.slots[name] for name in filling}
    is_a_list = any(EACH in joined(slot, filling[name]) for name, slot in slots.items())
    has_a_sum = any(slot.terminal == "NUMBER" and not slot.many for slot in slots.values())
    return is_a_list and has_a_sum and not page.exactly(english.APIECE, span)


def _is_only_names(page: Page, span: range, frame: Frame, account: Account) -> bool:
    """Whether a bare reply says nothing else, so that it cannot be talk: "Slush Fund"."""
    if frame.form.cues or frame.form.weak or any(slot.pattern for slot in frame.slots.values()):
        return False
    rest = {page.tokens[at].text for at in span if at not in account.core}
    # "Ugh, Murphy's law" plays no card.
    is_a_sigh = any(token.text in english.ASIDES for token in page.tokens[: span.start])
    return rest <= _BETWEEN_NAMES and not is_a_sigh


def may_ask(frame: Frame, missing: Sequence[str], filling: Filling) -> bool:
    """Whether enough was said to be worth asking for the rest."""
    slots = [frame.slots[name] for name in missing]
    if any(not slot.ask or slot.among == [] for slot in slots):
        return False
    guessed = sum(slot.among is not None and not slot.implied for slot in slots)
    return (
        len(missing) <= 2 and guessed <= max(1, len(filling)) and (bool(filling) or not slots[1:])
    )


def written(frame: Frame, filling: Filling, account: Account, spoken: list[str]) -> Iterator[Fit]:
    """A missing piece is guessed, and first from among the names `spoken` of before."""
    slots, missing = frame.slots, frame.missing(filling)
    values = {name: slots[name].default for name in frame.required if slots[name].default}
    values |= {name: joined(slots[name], each) for name, each in filling.items()}
    is_sample = any(slots[name].among is None and not slots[name].implied for name in missing)
    # Where another form reads a zero, as "Neutral" may, that one is meant.
    cost = account.cost + any(f.value == "0" for each in filling.values() for f in each)
    cost += _FOREIGN * any(filler.is_foreign for each in filling.values() for filler in each)
    cost += sum(0.25 if slots[name].implied else 1.5 for name in missing)
    guesses = product(*(_likely(slots[name], values, spoken) for name in missing))
    for rank, guess in enumerate(islice(guesses, _MOST_GUESSES)):
        yield Fit(
            frame.write(values | dict(zip(missing, guess, strict=True))),
            cost + rank / 10,
            account.doubts + ("lacks a sum",) * is_sample,
            account.used,
            account.core,
            account.spare,
            frame.write(values) if missing else "",
            slots[missing[0]].ask if missing else "",
            is_sample,
            {at: name for name, each in filling.items() for filler in each for at in filler.at},
        )


def _likely(slot: Slot, values: Mapping[str, str], spoken: Sequence[str]) -> Sequence[str]:
    if slot.implied:
        return slot.implied(values, spoken)
    return sorted(slot.among or [slot.sample], key=lambda key: key not in spoken)
