"""What each run of a mail's words could be: an order, chat, a question or a correction."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from gamemaster.api import Line
from gamemaster.api.phrasing import NO, YES
from gamemaster.understanding.fitting import frames, mending
from gamemaster.understanding.fitting.accounting import listed
from gamemaster.understanding.fitting.frames import Fit, Frame
from gamemaster.understanding.lookalikes import misleads
from gamemaster.understanding.situation import Situation
from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import Clause
from gamemaster.understanding.text.page import BREAK, Mention, Page
from gamemaster.understanding.text.questions import opens_a_question

Kind = Literal["order", "value", "retraction", "correction", "chat", "question"]

DOUBT = 10  # the cost of a doubt, which outweighs any mere unlikeliness
_SINGLED_OUT, WRITTEN, _MENDED, _FRAMED, _POINTED = 2.5, 3, 3.5, 4, 6
_SWALLOWED = 7  # HELP swallows any words
_NTH = "|".join(english.ORDINALS).split("|")
_PLACES = [*_NTH, "top", "last", "middle", "bottom", "final"]
_MOST_CUTS = 7  # that one order may reach across


@dataclass(frozen=True, slots=True)
class Piece:
    """One way to take a run of tokens."""

    kind: Kind
    span: range
    sentence: int
    text: str = ""  # an order's canonical text
    cost: float = 0
    doubts: int = 0
    fit: Fit | None = None  # if a form gave it
    frame: Frame | None = None
    values: Sequence[Mention] = ()  # of a correction
    is_own: bool = False  # chat in which the writer says what they will do
    is_polite: bool = False  # chat that is all greetings and thanks
    is_footer: bool = False  # chat in a footer below the first paragraph
    concerns: Sequence[str] = ()  # the names of its doubts, and why chat may matter
    echoes: bool = False  # a question that only its mark makes one: "Ten for that?"
    is_hunch: bool = False  # an order that only its names suggest

    @property
    def price(self) -> float:
        """Its cost, with its doubts."""
        return self.cost + DOUBT * self.doubts

    @property
    def is_weak(self) -> bool:
        """Whether it counts only in a mail with no other order."""
        return bool(self.frame and self.frame.form.weak)

    @property
    def is_guess(self) -> bool:
        """Whether its words alone are too little to be sure of it."""
        return self.is_hunch or self.is_faint or bool(self.frame and self.frame.form.guess)

    @property
    def is_faint(self) -> bool:
        """Whether its form is one that only a high chance can bear out."""
        return bool(self.frame and self.frame.form.faint)

    @property
    def points(self) -> bool:
        """Whether it picks a whole mail that the letter offered."""
        return bool(self.frame and self.frame.points)

    @property
    def is_for_the_table(self) -> bool:
        """Whether one of the table's forms gave it."""
        return bool(self.frame and _is_everyday(self.frame))

    @property
    def is_answer(self) -> bool:
        """Whether it is a yes or no to something particular, such as an offer."""
        return (
            self.is_weak and " " in self.text and any(YES in cue or NO in cue for cue in self.cues)
        )

    @property
    def cues(self) -> Sequence[str]:
        """Those of its form, if it has one."""
        return self.frame.form.cues if self.frame else ()

    @property
    def is_bare(self) -> bool:
        """Whether it is a name or a number with no verb."""
        return bool(self.frame and not self.frame.form.cues)


class Reader:
    """Finds the orders that a page could hold."""

    def __init__(
        self,
        page: Page,
        clauses: Sequence[Clause],
        situation: Situation,
        forms: Sequence[Frame],
    ) -> None:
        self.page, self.clauses, self._situation = page, clauses, situation
        self.languages = languages = situation.languages
        self.forms = forms = [f for f in forms if all(map(page.find, f.form.cues))]
        cued = [(f, hit) for f in forms for cue in f.form.cues for hit in self._cues(f, cue)]
        cues = [hit for _, hit in cued]
        openers = set(languages[0].grammar.openers)
        self._starts = {hit[0] for hit in cues if len(hit) > 1 or page.tokens[hit[0]].tells}
        self._starts |= {at for at, t in enumerate(page.tokens) if t.tells and t.text in openers}
        headings = [cue for f in forms if f.form.order.endswith(":") for cue in f.form.cues[:1]]
        self._starts |= {hit[-1] + 1 for cue in headings for hit in page.find(cue)}
        self._starts -= {at for mention in page.mentions for at in mention.at[1:]}
        self._starts = {at - (page.tokens[at - 1].text in ("my", "the")) for at in self._starts}
        # The table's verbs are everyday words, which tell only at the head of a clause.
        heads = {at for c in clauses for at in [i for i in c.span if page.tokens[i].tells][:1]}
        heads = {at for at in heads if page.tokens[at - 1].text not in ("be", "on", "'m", "am")}
        self.verbs: dict[int, set[str]] = defaultdict(set)  # with the orders that each may give
        for frame, hit in cued:
            if len(hit) == 1 and (hit[0] in heads or not _is_everyday(frame)):
                self.verbs[hit[0]].add(verb_of(frame.form.order))
        slots = [slot for frame in forms if not frame.points for slot in frame.slots.values()]
        phrases = {phrase for slot in slots for phrase in slot.words}
        self.fillers = {at for phrase in phrases for hit in page.exactly(phrase) for at in hit}
        for at, token in enumerate(page.tokens if len(languages) > 1 else ()):
            if token.text in openers:
                self.verbs[at].add(token.text)

    @cached_property
    def words(self) -> list[str]:
        """Each token as the weights know it. Every reading of the mail needs them."""
        return [self.page.kind_or_word(at) for at in range(len(self.page.tokens))]

    def _cues(self, frame: Frame, cue: str) -> list[tuple[int, ...]]:
        """A form's cue, unless it is too slight to show that an order begins."""
        hits = [] if frame.form.weak or frame.points else self.page.find(cue)
        return [hit for hit in hits if not self.page.is_guessed(hit, cue)]

    def orders(self, settled: set[int]) -> Iterator[Piece]:
        """Each order that a run of words could be, leaving the `settled` tokens alone."""
        for span, clauses in self._runs():
            self.page.spend(1)
            if not settled.isdisjoint(span) or not any(self.page.tokens[at].is_word for at in span):
                continue
            found = [*self._parsed(span, clauses), *self._framed(span, clauses)]
            best: dict[tuple[str, bool, bool], Piece] = {}
            for piece in sorted(found, key=lambda piece: piece.price):
                if piece.doubts < 4 and not (piece.doubts and self._is_remark(clauses[0], piece)):
                    best.setdefault((piece.text, piece.is_weak, piece.points), piece)
            yield from best.values()

    def _runs(self) -> Iterator[tuple[range, list[Clause]]]:
        """Whole clauses, and parts of them that begin with a verb, for people leave out commas."""
        cuts: list[tuple[range, Clause]] = []
        for clause in self.clauses:
            starts = [at for at in clause.span if at == clause.span.start or at in self._starts]
            stops = [*starts[1:], clause.span.stop]
            cuts += [(range(*ends), clause) for ends in zip(starts, stops, strict=True)]
        for at, (first, opening) in enumerate(cuts):
            clauses: list[Clause] = []
            begins = self.page.tokens[first.start].start
            for count, (last, clause) in enumerate(cuts[at:]):
                is_far = (
                    count >= _MOST_CUTS
                    and BREAK in self.page.text[begins : self.page.tokens[last.start].start]
                )
                if is_far or clause.paragraph != opening.paragraph:
                    break
                clauses += [] if clause in clauses[-1:] else [clause]
                span = range(first.start, last.stop)
                if count < _MOST_CUTS or self._is_whole_line(span):
                    yield span, [*clauses]

    def _is_whole_line(self, span: range) -> bool:
        tokens = self.page.tokens
        after = next(t for t in tokens[span.stop :] if t.is_word or t.text == BREAK)
        inside = (token.text for token in tokens[span.start : span.stop])
        return after.text == BREAK and BREAK not in inside

    def _is_remark(self, clause: Clause, piece: Piece) -> bool:
        """A doubtful order is not worth asking about in words that only tell of something."""
        if piece.fit and clause.marker and piece.fit.used.issuperset(clause.marker):
            return False
        if clause.mood == "question" and self.page.exactly("can i|may i|can you", clause.span[:2]):
            return False
        is_told = piece.doubts > 1 and clause.told
        # A report may have ended: "Di said 10, Cy said 0, defend with 5".
        is_reported = clause.mood == "report" and clause.marker[0] in clause.span
        return clause.mood in ("footer", "question") or is_reported or bool(is_told)

    def _parsed(self, span: range, clauses: Sequence[Clause]) -> Iterator[Piece]:
        page, first = self.page, clauses[0]
        tokens = page.tokens[span.start : span.stop]
        is_courtesy = any(t.idle for t in tokens) and not any(
            t.tells or t.is_figure for t in tokens
        )
        is_line = self._is_whole_line(span)
        if is_courtesy or (clauses[-1].sentence > first.sentence and not is_line):
            return
        mended = mending.parsed(page, span, self.languages)
        if mended is None:
            return
        if mended.repaired and clauses[1:] and mended.line.text.startswith(","):
            return  # in "yes, and play the Slush Fund", the yes is no small word to drop
        if mended.language is self.languages[-1] and not self._is_a_sentence(span, clauses):
            return  # "wait", "stop" and "here" are everyday words
        text, cost = mended.line.text, _MENDED if mended.repaired else WRITTEN
        misleading = misleads(Line(page.typed(span), mended.line.tree), self._situation)
        if mended.line.tokens("TEXT", "WORD"):
            # Free text runs to the end of its line, and the moods inside it are its own.
            is_inside = any(page.tokens[at].tells for at in range(first.span.start, span.start))
            opens = tokens[0].tells and tokens[0].text in self.languages[0].grammar.openers
            opens = opens and mended.language is not self.languages[-1]
            is_its_own = opens and first.mood == "question"  # "Rant Who hid the truth?"
            asks = first.mood == "question" and not is_its_own
            if asks or is_inside or misleading or not is_line:
                return
            text = page.text[tokens[0].start :].partition("\n")[0]
            mused = bool(first.marker) and first.marker[0] <= span.start and not is_its_own
            if mended.line.kind == "help":
                cost, mused = _SWALLOWED, mused or not self.verbs.keys().isdisjoint(span)
        elif len(self.clauses) > 1 and any(clause.turn for clause in clauses):
            return
        else:
            looks_up = first.mood == "question" and first.marker[0] in span and not mended.repaired
            looks_up = looks_up and opens_a_question(page.tokens[first.marker[0]].text)
            looks_up = looks_up and not page.tokens[span.stop].is_word
            mused = any(clause.marker for clause in clauses) and not looks_up
            mused = mused or (mended.repaired and any(clause.told for clause in clauses))
        cost += _seams(span, clauses)
        doubts = listed(
            {"guesses a verb": mended.doubtful, "is in a mood": mused, "misleads": 2 * misleading}
        )
        yield Piece("order", span, first.sentence, text, cost, len(doubts), concerns=doubts)

    def _is_a_sentence(self, span: range, clauses: Sequence[Clause]) -> bool:
        tokens = self.page.tokens[span.start : span.stop]
        words = sum(token.is_word and token.text not in english.CONJUNCTIONS for token in tokens)
        others = [c for c in self.clauses if c.sentence == clauses[0].sentence and c not in clauses]
        whole = (span.start, span.stop) == (clauses[0].span.start, clauses[-1].span.stop)
        idle = all(self.page.tokens[at].idle for clause in others for at in clause.span)
        return whole and (idle or words > 1)

    def _framed(self, span: range, clauses: Sequence[Clause]) -> Iterator[Piece]:
        page, first = self.page, clauses[0]
        whole = (span.start, span.stop) == (first.span.start, clauses[-1].span.stop)
        tail = page.tokens[clauses[-1].span.start : span.stop]
        is_cut = clauses[1:] and span.stop < clauses[-1].span.stop
        if is_cut and not any(token.is_named for token in tail):
            return  # in "keep the 14, play the 10", the second verb is not the 14's
        parts = [c for c in clauses if c in (first, clauses[-1]) or page.words(c.span)]
        for frame in self.forms:
            form = frame.form
            is_slight = form.weak or frame.points or not form.cues
            if is_slight and (not whole or clauses[-1].mood == "footer"):
                continue
            cued = not (whole and self._inherits(frame, span, first))
            for fit in frames.fits(page, span, frame, set(self.verbs), cued):
                # A clause that gives the order nothing is no part of it.
                if any(fit.used.isdisjoint(c.span) or self._is_another(c, fit) for c in parts):
                    continue
                if frame.points and not self._picks(fit, parts):
                    continue
                if any(c.turn and not fit.used.issuperset(c.span) for c in clauses):
                    continue
                moods = self._moods(frame, fit, span, clauses)
                if fit.draft and (moods or (fit.doubts[1:] and _is_everyday(frame))):
                    continue  # "I might help Bob" is no reason to ask how much
                most = 2 - (frame.points or bool(moods))
                if (frame.points or not form.cues) and len(fit.doubts + moods) > most:
                    continue
                cost = fit.cost + _seams(span, clauses) + (not cued) / 2
                cost += self._cost(frame, fit, span, parts)
                doubts = fit.doubts + moods + self._doubts_across(frame, fit, span, parts)
                yield Piece(
                    "order",
                    span,
                    first.sentence,
                    fit.text,
                    cost,
                    len(doubts),
                    fit,
                    frame,
                    concerns=doubts,
                )

    def _moods(
        self, frame: Frame, fit: Fit, span: range, clauses: Sequence[Clause]
    ) -> tuple[str, ...]:
        """The doubts that its words are only asked, mused on or told."""
        first = clauses[0]
        # Inside free text, such as a message, a question is the reader's to answer.
        is_free = frame.form.cues and any(slot.pattern for slot in frame.slots.values())
        inside = [c for c in clauses[1:] if is_free and c.span[-1] in fit.core]
        inside = [c for c in inside if min(c.marker, default=0) >= first.span.stop - 1]
        moody = [c for c in clauses if c.mood and c not in inside]
        told = [at for clause in clauses for at in clause.told if at in span]
        doubts: dict[str, int] = {
            "is in a mood": any(not (c.marker and fit.used.issuperset(c.marker)) for c in moody),
            "is told": not fit.used.issuperset(told),
        }
        # Only the table takes a question for an order: "Which games are open?"
        if any(c.mood == "question" for c in moody) and not _is_everyday(frame):
            doubts["is asked"] = max(0, 1 + frame.points - sum(doubts.values()))
        return listed(doubts)

    def _cost(self, frame: Frame, fit: Fit, span: range, parts: Sequence[Clause]) -> float:
        tokens, verb = self.page.tokens, verb_of(frame.form.order)
        cost = self._cost_of_pointing(fit) if frame.points else _FRAMED
        cost += not frame.points and any(tokens[at].is_named for at in fit.used - fit.core)
        cost += 2 * (tokens[span[-1]].text == "for" and tokens[span.stop].is_word)
        cost += _SWALLOWED * any(self._starts.intersection(x) for x in _tolerated(fit, parts))
        return cost + _FRAMED * any(
            tokens[after.span.start].text == "then" and self._commands(clause.span, verb)
            for clause, after in pairwise(parts)
        )

    def _doubts_across(
        self, frame: Frame, fit: Fit, span: range, parts: Sequence[Clause]
    ) -> tuple[str, ...]:
        """The doubts that its clauses are all one order."""
        tokens, verb = self.page.tokens, verb_of(frame.form.order)
        spare = [at for at in span if tokens[at].tells and at not in fit.used]
        # In "Cy can search, Bob can't", the "not" is not the search's.
        denials = {at for at in fit.core if tokens[at].text == "not"}
        is_misplaced = frame.form.cues[1:] and denials and denials.isdisjoint(parts[0].span)
        # In "9, she'll defend hard", the verb is not the writer's.
        told = [c for c in parts if c.told and fit.core.isdisjoint({*c.told}) and parts[1:]]
        doubts = {
            "borrows a verb": any(
                not fit.core.isdisjoint(c.span) and fit.slots.keys().isdisjoint(c.span)
                for c in told
            ),
            "joins sentences": len(spare) > 1 and parts[-1].sentence > parts[0].sentence,
            "borrows a not": 2 * bool(is_misplaced),
            "swallows a command": any(self._commands(x, verb) for x in _tolerated(fit, parts)),
        }
        return listed(doubts)

    def _cost_of_pointing(self, fit: Fit) -> float:
        """ "The one that bets 54" picks a sample reply, although "bets 54" is an order."""
        hits = self.page.exactly(english.SINGLING_OUT)
        return _SINGLED_OUT if any(hit[-1] in fit.core for hit in hits) else _POINTED

    def _commands(self, span: range, besides: str) -> bool:
        """Whether a clause opens with the verb of another order: "and spend a bit"."""
        first = next((at for at in span if self.page.tokens[at].tells), None)
        is_condition = self.page.words(span) & english.CONDITIONS
        return first in self.verbs and besides not in self.verbs[first] and not is_condition

    def _is_another(self, clause: Clause, fit: Fit) -> bool:
        """Whether a clause only repeats the verb, for something else: "and build a zorb"."""
        tokens, span = self.page.tokens, clause.span
        telling = [at for at in span if tokens[at].tells]
        if not (telling and telling[0] in self.verbs and fit.core.isdisjoint(span)):
            return False
        is_a_line = span.start > 0 and tokens[span.start - 1].text == BREAK
        return is_a_line or not fit.used.issuperset(telling)

    def _picks(self, fit: Fit, parts: Sequence[Clause]) -> bool:
        """Whether an ordinal is of a sample reply, and not of something else: "first turn"."""
        tokens = self.page.tokens
        after = [at + 1 for at in fit.core if tokens[at].text in _PLACES]
        # In "the option with three transfers", the three only counts.
        after += [at + 1 for at in fit.core if tokens[at].is_figure and at + 1 in self.verbs]
        after = [at for at in after if tokens[at].text != "and"]
        is_of_another = any(
            tokens[at].is_word and not (tokens[at].idle or tokens[at].text == "please")
            for at in after
            if at not in fit.used
        )
        is_of_another |= any(tokens[at].idle and tokens[at].text == "one" for at in fit.core)
        # In "the first one but with 5", it is the place that picks, and "just the one" counts.
        words = range(parts[0].span.start, parts[-1].span.stop)
        is_of_another |= any(tokens[at].text in _NTH and at not in fit.core for at in words)
        is_of_another |= any(hit[-1] == max(fit.core) for hit in self.page.exactly("the one"))
        is_of_another |= any(hit[0] in fit.core for hit in self.page.exactly("one of my"))
        # Nor is "the stop option but with 2" option 2.
        is_of_another |= any(hit[-1] in fit.core for hit in self.page.exactly("but with NUMBER"))
        # "Take the $200 and the best route" picks two.
        is_of_another |= any(self.page.exactly("and the best", c.span) for c in parts[1:])
        return len({c.sentence for c in parts}) == 1 and not is_of_another

    def _inherits(self, frame: Frame, span: range, clause: Clause) -> bool:
        """Whether the verb was said earlier in the sentence: "move U1 to a1 and U2 to c1"."""
        cues, page = frame.form.cues, self.page
        if not cues or frame.form.weak or not (frame.required[1:] or frame.is_for_each):
            return False
        if any(at in self.verbs and page.tokens[at].tells for at in span):
            return False
        start = next(c for c in self.clauses if c.sentence == clause.sentence).span.start
        earlier = range(start, span.start)
        return all(page.find(cue, earlier) and not page.find(cue, span) for cue in cues)

    def corrections(self) -> Iterator[Piece]:
        """The words that take back or correct, and the bare names and numbers that follow them."""
        page, before = self.page, None
        for clause in self.clauses:
            span = clause.span
            if clause.turn and clause.mood != "footer":
                yield Piece(clause.turn, span, clause.sentence)
            elif (before and before.turn) or page.exactly("instead|or|no|but", span):
                # "20, or maybe 30" and "Cy, no Di" may or may not replace the first.
                is_second = page.tokens[span.start].text == "or"
                is_open = is_second or bool(page.exactly("no|but", span) and before)
                named = [m for m in page.within(span) if not m.doubtful]
                named = [m for m in named if m.key.isdigit() or page.tokens[m.at.start].tells]
                spare = {
                    at
                    for hit in page.find("use|make|instead|from|or|no|maybe|perhaps", span)
                    for at in hit
                }
                rest = [at for at in span if at not in spare and page.tokens[at].tells]
                for at in {m.at for m in named if all(i in m.at for i in rest)}:
                    values = [m for m in named if m.at == at]
                    cost, doubts = (
                        _SWALLOWED if is_second else WRITTEN,
                        is_open or bool(clause.mood),
                    )
                    yield Piece("value", span, clause.sentence, "", cost, doubts, values=values)
            before = clause


def verb_of(order: str) -> str:
    """The word that says what kind of order it is."""
    words = re.findall(r"[a-z]+", order.lower())
    return next((word for word in words if word not in english.HARMLESS - {"for", "move"}), "")


def _is_everyday(frame: Frame) -> bool:
    """Whether it is one of the table's forms, which are written in capitals."""
    return frame.form.order.split()[0].isupper() and not frame.points


def _tolerated(fit: Fit, parts: Sequence[Clause]) -> list[range]:
    """The clauses that give an order nothing that it needs, and so may be another order."""
    return [c.span for c in parts if fit.core.isdisjoint(c.span) and not c.turn]


def _seams(span: range, clauses: Sequence[Clause]) -> float:
    """A little for each comma that an order reaches across, and for each that it lacks."""
    return (len(clauses) - 1 + (span.start != clauses[0].span.start)) / 4
