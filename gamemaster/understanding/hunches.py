"""Guesses at words that no form fits: "rob b5" names a city, so it may be any order that takes one.

The learnt weights choose among them. A hunch is offered, and never obeyed unasked.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from gamemaster.api.phrasing import Form
from gamemaster.understanding import replies
from gamemaster.understanding.candidates import Candidate, amended
from gamemaster.understanding.fitting import frames
from gamemaster.understanding.fitting.accounting import Account
from gamemaster.understanding.fitting.frames import Fit, Frame
from gamemaster.understanding.fitting.pieces import Piece, verb_of
from gamemaster.understanding.fitting.slots import Filling, fillers, fillings, is_reversed
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Mention, Page

_LONGEST = 60  # tokens
_OPEN = ("", "musing", "report")
_COST = 8
_STRAY = 3  # the cost of a name or number that is left over. A player's costs a third of it.
_MOST_STRAY = 4


def hunches(mail: LooseMail, reading: Candidate) -> Iterator[Candidate]:
    """The reading, with one more order in place of a run of its chat."""
    page = mail.page
    if len(page.tokens) > _LONGEST:
        return
    for run in _runs(mail, reading):
        span = range(run[0].span.start, run[-1].span.stop)
        is_only_talk = reading.orders and not any(piece.concerns for piece in run)
        for frame, fit in [*_of_forms(mail, span), *_of_buttons(mail, span)]:
            if (is_only_talk and not fit.core) or _contradicts(fit.text, reading):
                continue
            drawn_on = [piece for piece in run if fit.core.intersection(piece.span)] or run
            taken = run[run.index(drawn_on[0]) : run.index(drawn_on[-1]) + 1]
            at = range(taken[0].span.start, taken[-1].span.stop)
            order = Piece("order", at, taken[0].sentence, fit.text, fit.cost, 1, fit, frame)
            yield amended(page, _in_place_of(taken, replace(order, is_hunch=True), reading))


def _contradicts(order: str, reading: Candidate) -> bool:
    """Whether it says again what the reading does, or answers an offer that the reading answers."""
    answers = {"accept", "decline"}
    is_said = order.lower() in reading.text.lower().splitlines()
    return is_said or (verb_of(order) in answers and not answers.isdisjoint(reading.verbs))


def _runs(mail: LooseMail, reading: Candidate) -> Iterator[list[Piece]]:
    """Each stretch of chat, and each of its clauses that names something."""
    page, moods = mail.page, {clause.span: clause.mood for clause in mail.reader.clauses}
    pieces = sorted(reading.orders + reading.rest, key=lambda piece: piece.span.start)
    for is_chat, group in groupby(pieces, lambda p: not p.text and moods.get(p.span) in _OPEN):
        run = [piece for piece in group if any(page.tokens[at].tells for at in piece.span)]
        if is_chat and run:
            yield run
            yield from ([piece] for piece in run if run[1:] and _named(page, piece.span))


def _in_place_of(chat: Sequence[Piece], order: Piece, reading: Candidate) -> Candidate:
    orders = sorted([*reading.orders, order], key=lambda piece: piece.span.start)
    rest = tuple(piece for piece in reading.rest if piece not in chat)
    changed = replace(reading, orders=tuple(orders), rest=rest)
    cost, doubts = sum(piece.cost for piece in chat), sum(piece.doubts for piece in chat)
    return changed.plus(order.cost - cost, order.doubts - doubts)


def _of_forms(mail: LooseMail, span: range) -> Iterator[tuple[Frame, Fit]]:
    """Each order that the letter may expect, if it takes in nearly all the names and numbers."""
    page = mail.page
    named, spoken = _named(page, span), frames.spoken_before(page, span)
    for frame in {frame.form.order: frame for frame in mail.expected}.values():
        if frame.form.order.endswith(":"):
            continue
        alike = (each.form for each in mail.expected if each.form.order == frame.form.order)
        verbs = [hit for form in alike for cue in form.cues for hit in page.find(cue, span)]
        for filling in _fillings(page, span, frame):
            filled = [filler for each in filling.values() for filler in each]
            core = frozenset(at for filler in filled for at in filler.at)
            stray = _cost_of([m for m in named if core.isdisjoint(m.at)])
            missing = frame.missing(filling)
            is_askable = not missing or (filling and frames.may_ask(frame, missing, filling))
            if stray > _MOST_STRAY or not is_askable or _is_denied(page, span, core):
                continue
            used = core.union(*(filler.marker for filler in filled))
            cost = _COST + stray + is_reversed(frame.slots, filling) - len(used - core) / 4
            account = Account(used.union(*verbs), core, cost - bool(verbs), (), 0)
            for fit in frames.written(frame, filling, account, spoken):
                if not fit.is_sample:
                    yield frame, fit


def _fillings(page: Page, span: range, frame: Frame) -> Iterator[Filling]:
    """With the markers that we know, such as "aided by", and then as if there were none."""
    found = {name: list(fillers(page, span, slot)) for name, slot in frame.slots.items()}
    yield from fillings(frame.slots, dict(found))
    if any(found[name] for name, slot in frame.slots.items() if slot.marked):
        free = {name: replace(slot, marked=False) for name, slot in frame.slots.items()}
        yield from fillings(free, {n: [f._replace(marker=()) for f in found[n]] for n in found})


def _of_buttons(mail: LooseMail, span: range) -> Iterator[tuple[Frame, Fit]]:
    """Each sample reply that these words could describe. Its `core` is what only it says."""
    page, named = mail.page, _named(mail.page, span)
    for number, (text, terms) in enumerate(mail.buttons.items()):
        others = set().union(*(each for key, each in mail.buttons.items() if key != text))
        used = frozenset(at for at in span if page.tokens[at].tags & terms)
        core = frozenset(at for at in used if page.tokens[at].tags & (terms - others))
        placed = page.exactly(replies.place_words(number + 1, list(mail.buttons)), span)
        used, core = used.union(*placed), core.union(*placed)
        strays = [m for m in named if used.isdisjoint(m.at)]
        stray = _cost_of(strays)
        cost, frame = _COST - len(core) / 2, mail.picking(Form(text))
        if stray > _MOST_STRAY or _is_denied(page, span, core):
            continue
        yield frame, Fit(text, cost + stray, (), used, core, 0)
        for new in (mention for mention in strays if mention.terminal == "NUMBER" and core):
            # "The oil attack, capped at 15" has the writer's own sum in place of ours.
            slots = dict.fromkeys(new.at, "sum")
            for old in list(replies.SUM.finditer(text))[-2:]:
                changed = text[: old.start()] + new.key + text[old.end() :]
                fit = Fit(changed, cost + _STRAY / 2, (), used | {*slots}, core, 0, slots=slots)
                yield frame, fit


def _named(page: Page, span: range) -> list[Mention]:
    firm = (m for m in page.within(span) if not (m.doubtful or page.tokens[m.at.start].idle))
    return list({mention.at: mention for mention in firm}.values())


def _cost_of(strays: Sequence[Mention]) -> float:
    return sum(_STRAY / 3 if mention.terminal == "SEAT" else _STRAY for mention in strays)


def _is_denied(page: Page, span: range, core: frozenset[int]) -> bool:
    """Whether a negation stands shortly before a name that the order would take."""
    denials = [at for at in span if page.tokens[at].text in english.NEGATIONS]
    return any(at + step in core for at in denials for step in (1, 2, 3))
