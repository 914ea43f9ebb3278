"""Fitting a game's forms to a run of words, in whatever order they stand."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from gamemaster.api.phrasing import Form, Slot
from gamemaster.understanding.fitting.accounting import Account, account_for
from gamemaster.understanding.fitting.slots import (
    Filling,
    fillers,
    fillings,
    is_contested,
    is_interrupted,
    is_reversed,
    joined,
    restated,
)
from gamemaster.understanding.text.page import Page

_SLOT = re.compile(r"\{(\w+)\}")
_OPTIONAL = re.compile(r"\[([^][]*\{\w+\}[^][]*)\]")
_MOST_GUESSES = 8


@dataclass(frozen=True, slots=True)
class Fit:
    """An order that some words could mean."""

    text: str
    cost: float  # among readings with as many doubts, the cheapest is the likeliest
    doubts: int
    used: frozenset[int]  # the tokens that it accounts for
    core: frozenset[int]  # those of them that are its cues or fill its slots
    spare: int  # how many telling words it leaves over
    draft: str = ""  # the text with "{slot}" for each piece that was missing
    ask: str = ""
    is_sample: bool = False  # the missing piece is any number at all


@dataclass(frozen=True, slots=True)
class Frame:
    """A form, with the slots that it names."""

    form: Form
    slots: Mapping[str, Slot]
    points: bool = False  # it picks a whole mail that the letter offered

    @classmethod
    def of(cls, form: Form, slots: Mapping[str, Slot]) -> "Frame":
        """Pick a form's slots out of its game's."""
        return cls(form, {n: slots[n] for n in _SLOT.findall(form.order) if n in slots})

    @property
    def required(self) -> list[str]:
        """The slots outside square brackets."""
        return [n for n in self.slots if f"{{{n}}}" in _OPTIONAL.sub("", self.form.order)]

    def write(self, values: Mapping[str, str]) -> str:
        """The order. A required slot with no value stays as it is."""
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
    found = {name: list(fillers(page, span, slot)) for name, slot in frame.slots.items()}
    # A word that could fill a slot is never mere chat.
    telling = verbs.union(*(filler.at for each in found.values() for filler in each))
    markers = "|".join(
        f"{slot.after}|{slot.before}" for slot in frame.slots.values() if slot.marked
    )
    telling.update(hit[0] for hit in page.exactly(markers, span) if len(hit) == 1)
    spoken = {mention.key for mention in page.within(range(span.start))}
    for filling in fillings(frame.slots, found):
        page.spend(1)
        missing = [n for n in frame.required if n not in filling and not frame.slots[n].default]
        if not (cues or filling) or (missing and not _may_ask(frame, missing, filling)):
            continue
        if missing and not (cued or (len(filling) > 1 and not missing[1:])):
            continue  # with its verb in an earlier clause, it may share one more piece
        if missing and any(all(page.is_guessed(h, c) for h in page.find(c, span)) for c in cues):
            continue  # too little is left
        filled = [filler for each in filling.values() for filler in each]
        filled += restated(frame.slots, filling, found)
        is_whole = not (missing or frame.points)
        if account := account_for(page, span, cues, form.also, filled, telling, is_whole):
            is_guess = form.guess and not _is_only_names(page, span, frame, account)
            doubts = account.doubts + is_guess + is_reversed(frame.slots, filling)
            # With no verb, to fill in a piece as well is too much: "5 from the Mafia".
            doubts += not form.cues and any(len(frame.slots[n].among or "") > 2 for n in missing)
            doubts += is_contested(frame.slots, filling, found)
            doubts += 2 * is_interrupted(filling, account.core)
            yield from _written(frame, filling, missing, account._replace(doubts=doubts), spoken)


def _is_only_names(page: Page, span: range, frame: Frame, account: Account) -> bool:
    """Whether a bare reply says nothing else, so that it cannot be talk: "Slush Fund"."""
    if frame.form.cues or frame.form.weak or any(slot.pattern for slot in frame.slots.values()):
        return False
    rest = {page.tokens[at].text for at in span if at not in account.core}
    return rest <= {
        "and",
        "then",
        "plus",
        "my",
        "the",
        "to",
        "on",
        "please",
        ",",
        "first",
        "after",
        "too",
    }


def _may_ask(frame: Frame, missing: Sequence[str], filling: Filling) -> bool:
    """Whether enough was said to be worth asking for the rest."""
    slots = [frame.slots[name] for name in missing]
    if any(not slot.ask or slot.among == [] for slot in slots):
        return False
    guessed = sum(slot.among is not None for slot in slots)
    return (
        len(missing) <= 2 and guessed <= max(1, len(filling)) and (bool(filling) or not slots[1:])
    )


def _written(
    frame: Frame, filling: Filling, missing: Sequence[str], account: Account, spoken: set[str]
) -> Iterator[Fit]:
    """A missing piece is guessed, and first from among the names `spoken` of before."""
    slots = frame.slots
    values = {name: slots[name].default for name in frame.required if slots[name].default}
    values |= {name: joined(slots[name], each) for name, each in filling.items()}
    is_sample = any(slots[name].among is None for name in missing)
    # Where another form reads a zero, as "Neutral" may, that one is meant.
    cost = (
        account.cost + 1.5 * len(missing) + any(f.value == "0" for e in filling.values() for f in e)
    )
    likely = (slots[name].among or [slots[name].sample] for name in missing)
    guesses = product(*(sorted(keys, key=lambda key: key not in spoken) for keys in likely))
    for rank, guess in enumerate(islice(guesses, _MOST_GUESSES)):
        yield Fit(
            frame.write(values | dict(zip(missing, guess, strict=True))),
            cost + rank / 10,
            account.doubts + is_sample,
            account.used,
            account.core,
            account.spare,
            frame.write(values) if missing else "",
            slots[missing[0]].ask if missing else "",
            is_sample,
        )
