"""A mail that is not plainly orders, stage by stage: page, clauses, pieces, candidates."""

import re
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import groupby

from gamemaster.api import Line, Suggestion
from gamemaster.api.phrasing import NO, YES, Form, Phrasing
from gamemaster.understanding import replies
from gamemaster.understanding.candidates import Candidate, candidates
from gamemaster.understanding.chat import chat
from gamemaster.understanding.fitting.frames import Frame
from gamemaster.understanding.fitting.pieces import WRITTEN, Piece, Reader, verb_of
from gamemaster.understanding.judge import Typed
from gamemaster.understanding.labels import all_said, label_forms
from gamemaster.understanding.situation import Interpretation, Situation
from gamemaster.understanding.table import table_phrasing
from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import cut
from gamemaster.understanding.text.courtesies import mark_courtesies
from gamemaster.understanding.text.moods import with_moods
from gamemaster.understanding.text.page import Page, TooTangled, own_paragraphs, phrases_of
from gamemaster.understanding.traits import likeness, traits_of

_TAKING_BACK = f"{english.RETRACTIONS}|{english.CORRECTIONS}|{english.REPORTS}"
_COMMON = sorted(
    {
        word
        for phrase in phrases_of(f"{_TAKING_BACK}|{english.MUSINGS}|{english.COURTESY}|{YES}|{NO}")
        for word in phrase
    }
    | {*english.HARMLESS, *english.TRICKY, *english.NEGATIONS, *english.REGRETS}
)


def may_take_back(lines: Sequence[str]) -> bool:
    """A quick test of chat, for a mail that is too long to read closely."""
    wary = f"{_TAKING_BACK}|{english.STRICT_CONDITIONS}"
    phrases = "|".join(re.escape(phrase.strip()) for phrase in wary.split("|"))
    return bool(re.search(rf"\b(?:{phrases})\b", "\n".join(lines), re.IGNORECASE))


class LooseMail:
    """Raises TooTangled, here or in any method, if it would take too long."""

    def __init__(self, text: str, situation: Situation, typed: Typed) -> None:
        self.situation, self.typed = situation, typed
        parts = own_paragraphs(text)
        text = "\n\n".join([*parts[:1], *(part for part in parts[1:] if not _is_small_print(part))])
        game, table = _game_phrasing(situation), table_phrasing(situation, text)
        own, common = (
            [Frame.of(form, each.slots) for form in each.forms] for each in (game, table)
        )
        # What a hunch may be: no free text, and of the table's orders only a yes to its letter.
        self.expected = [f for f in own if not any(slot.pattern for slot in f.slots.values())]
        self.expected += [f for f in common if f.form.weak and YES in f.form.cues[0]]
        forms = own + common
        buttons = _buttons(situation)
        self._picks = {
            each.text: (traits_of(each, buttons), [*likeness(text, each, buttons)])
            for each in buttons
        }
        self.pointing = [
            self.picking(form) for form in replies.pointing_forms(situation.asked.examples)
        ]
        if draft := situation.asked.draft:
            alike = [f.form for f in forms if any(f"{{{name}}}" in draft for name in f.slots)]
            allowed = {phrase for form in alike for phrase in form.also.split("|")}
            also = "|".join(sorted({"use", *allowed} - {*english.WITHHOLDING.split("|")}))
            self.pointing.append(Frame.of(Form(draft, also=also), {**table.slots, **game.slots}))
        forms += self.pointing
        self._asides = game.asides
        self._language = language = situation.languages[0]
        slots = [slot for frame in forms for slot in frame.slots.values()]
        self.slots = [
            slot for slot in {id(each): each for each in slots}.values() if not slot.pattern
        ]
        self._terminals = sorted(
            {terminal for slot in slots for terminal in slot.terminal.split("|")}
            | {*language.grammar.patterns, *(game.named or language.vocabulary), "SEAT"}
        )
        verbs = {p[0] for f in game.forms for cue in f.cues for p in phrases_of(cue) if not p[1:]}
        verbs |= {*language.grammar.openers, "best"}
        self.terms_of = terms_of = cache(self._terms_of)
        self.page_of = cache(lambda orders: Page(orders, language, self._terminals))
        forms += map(self.picking, label_forms(buttons, terms_of, verbs))
        self.buttons = {each.text: set(terms_of(all_said(each))) for each in buttons}
        phrases = [game.idle, *(p for f in forms for p in (*f.form.cues, f.form.also))]
        phrases += [p for slot in slots for p in (slot.after, slot.before, *slot.words)]
        keywords = [word for each in situation.languages for word in each.grammar.keywords]
        self.page = Page(text, language, self._terminals, _lexicon(*phrases, *keywords))
        self._mark_idle(f"{game.idle}|{table.idle}")
        mark_courtesies(self.page)
        clauses = with_moods(self.page, list(cut(self.page)))
        self.reader = Reader(self.page, clauses, situation, forms)
        self._pieces = self._find_pieces(typed)

    def picking(self, form: Form) -> Frame:
        """The frame of a form that picks one of the letter's mails."""
        return Frame(form, {}, True, *self._picks.get(form.order, ()))

    def _terms_of(self, text: str) -> list[str]:
        page = self.page_of(text[:400])
        named = {at: m for m in page.mentions if not m.slip for at in m.at}
        slight = self._language.grammar.fillers | english.LINKS | {"off", "out", "you", "if"}
        terms = [
            f"{named[at].terminal}:{named[at].key.replace(' ', '_')}" if at in named else token.text
            for at, token in enumerate(page.tokens)
            if token.tells and token.text not in slight
        ]
        return [term for term, _ in groupby(terms)]

    def _mark_idle(self, phrases: str) -> None:
        """The game's idle words, and the writer's own name."""
        situation = self.situation
        own = "|".join([f"SEAT:{situation.seat}", *re.findall(r"\w+", situation.name.lower())])
        fillers = "|".join(self._language.grammar.fillers - english.HARMLESS)
        page = self.page
        things = {
            at for mention in page.mentions if mention.terminal != "SEAT" for at in mention.at
        }
        hits = page.exactly(f"{phrases}|{fillers}")
        telling = {
            at for at, t in enumerate(page.tokens) if t.is_figure or t.text in english.NEGATIONS
        }
        # No form may borrow a word of "two attacks" or "no ships moving".
        page.mute([at for hit in hits if not telling.isdisjoint(hit) for at in hit])
        # In "and cash my Slush Fund", it is a verb.
        acting = {hit[1] for hit in page.exactly("and cash my|and cash the|and cash in")}
        for at in {at for hit in hits for at in hit} - acting:
            page.tokens[at].idle = True
            page.tokens[at].tags.add("UNIT_WORD")
        for at in page.covered_by(own):
            if at in things:
                page.tokens[at].tags.discard("SEAT")  # "the Gnomes" is then the writer's own card
            else:
                page.tokens[at].idle = True

    def _find_pieces(self, typed: Typed) -> list[Piece]:
        reader, asked = self.reader, self.situation.asked
        if asked.draft:
            orders = list(reader.orders(set()))
            if pointed := {p.span for p in orders if p.frame in self.pointing and not p.doubts}:
                # It gives the missing piece, whatever else it could mean.
                orders = [p for p in orders if p.span not in pointed or p.frame in self.pointing]
                return [*orders, *reader.corrections(), *chat(reader, orders, ())]
        accepted = self._accepted(typed)
        settled = {at for span, _ in accepted for at in span}
        orders = list(reader.orders(settled))
        # What the order language accepts keeps its meaning, unless it is only reported.
        for span, text in accepted:
            clause = next(c for c in reader.clauses if c.span.stop > span.start)
            quoted = clause.mood in ("report", "musing") and clause.marker[0] < span.start
            if not (quoted and clause.mood == "report"):
                orders.append(Piece("order", span, clause.sentence, text, WRITTEN, quoted))
        # An opening "nope" corrects nothing, and may turn an offer down.
        settled.update(
            *(p.span for p in orders if p.is_answer and p.span == reader.clauses[0].span)
        )
        corrections = [piece for piece in reader.corrections() if settled.isdisjoint(piece.span)]
        skipped = [span for span, _ in self._locate(typed.parsed.skipped if typed.legal else [])]
        values = [piece for piece in corrections if piece.kind == "value"]
        return [*orders, *corrections, *chat(reader, [*orders, *values], skipped)]

    def _accepted(self, typed: Typed) -> list[tuple[range, str]]:
        """The lines that parse and need no second look."""
        lines = list(self._locate([line.text for _, line in typed.parsed.orders]))
        if typed.parsed.errors:
            # The lines beside a fault may be part of it.
            lines = [
                line
                for above, line, below in zip(lines, lines[1:], lines[2:], strict=False)
                if above[0].stop + 1 == line[0].start and line[0].stop + 1 == below[0].start
            ]
        elif len(lines) < len(typed.parsed.orders):
            raise TooTangled
        refused = typed.objection.text if typed.objection else ""
        # Beside other words, "Help!" may be a call for allies, and "No wait" a correction.
        vague = [line for _, line in typed.parsed.orders if line.kind in ("help", "ready")]
        is_of_all = typed.objection and (not refused or re.match("(?i)(?:only )?if ", refused))
        vague += [line for _, line in typed.parsed.orders if is_of_all]
        # Lines of the refused kind may share its fault, or be one list with it.
        kinds = {line.kind for _, line in typed.parsed.orders if line.text == refused}
        alike = [line for _, line in typed.parsed.orders if line.kind in kinds]
        vague += [x for x in alike if verb_of(x.text) == verb_of(refused) or _is_a_name(x)]
        is_open = {refused, *(line.text for line in vague)}
        return [line for line in lines if line[1] not in is_open]

    def _locate(self, texts: Sequence[str]) -> Iterator[tuple[range, str]]:
        tokens = self.page.tokens
        flat, end = self.page.text.replace("\n", " "), 0
        for text in texts:
            if match := re.compile(re.escape(text), re.IGNORECASE).search(flat, end):
                start, end = match.span()
                places = [at for at, t in enumerate(tokens) if start <= t.start < end]
                if any(tokens[at].is_word for at in places):
                    first = places[0]
                    while tokens[first - 1].text in ("and", "then"):
                        first -= 1
                    yield range(first, places[-1] + 1), text

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every way to take the mail, the likeliest first."""
        return candidates(self.page, self._pieces, self.page_of, self._asides)

    def as_chat(self) -> Candidate:
        """The mail, taken as holding no order."""
        rest = tuple(p for p in self._pieces if p.kind in ("chat", "question"))
        return Candidate((), rest, sum(p.cost for p in rest), sum(p.doubts for p in rest))

    def suppositions(self, candidate: Candidate, asked: Sequence[str]) -> Sequence[str]:
        """`asked`, but a question that follows an order is of it: "Attack c1, any good?"."""
        questions = [piece for piece in candidate.rest if piece.kind == "question"]
        if len(asked) != 1 or not questions or len(candidate.orders) != 1 or candidate.samples:
            return asked
        (order,) = candidate.orders
        is_of_it = self.page.exactly(english.OF_AN_ORDER, questions[0].span)
        if not is_of_it or order.span.start > questions[0].span.start or "\n" in order.text:
            return asked
        supposed = self.page.typed(order.span) if order.is_guess else f"If I {order.text}"
        return [f"{supposed}, {asked[0]}"]

    def aside(self, candidate: Candidate) -> Interpretation:
        """The chat and the questions of a candidate, as they were typed."""
        page = self.page
        asking = {piece.sentence for piece in candidate.rest if piece.kind == "question"}
        ordering = {piece.sentence for piece in candidate.orders}
        if not ordering:  # a request that gives no order is a question: "can you say who won?"
            requests = {at[0] for _, at, _ in page.matches(english.REQUEST)}
            asking.update(c.sentence for c in self.reader.clauses if requests & set(c.span))
        said: dict[bool, list[str]] = {True: [], False: []}
        for (sentence, asks), group in groupby(
            sorted(candidate.rest, key=lambda piece: piece.span.start),
            lambda p: (p.sentence, p.kind == "question" or p.sentence in asking - ordering),
        ):
            pieces = list(group)
            start, stop = pieces[0].span.start, pieces[-1].span.stop
            if sentence in ordering and any(start < p.span.start < stop for p in candidate.orders):
                said[asks] += [page.typed(piece.span) for piece in pieces]
            else:
                said[asks].append(
                    page.typed(range(start, stop + (page.tokens[stop].text in ".!?")))
                )
        return Interpretation(skipped=said[False], questions=said[True])


def _game_phrasing(situation: Situation) -> Phrasing:
    game = situation.game
    if game is None or situation.seat is None:
        return Phrasing()
    return game.phrasing(situation.view) or replies.usual_phrasing(game.examples(situation.view))


def _buttons(situation: Situation) -> list[Suggestion]:
    """The letter's sample replies, with the labels of those that the game would still suggest."""
    game, mails = situation.game, situation.asked.examples
    if game is None or situation.seat is None or not (mails or situation.asked.choices):
        return []
    suggested = {each.text: each for each in game.suggestions(situation.view)}
    # One who is answering our question may still speak of the buttons of the letter before it.
    return [suggested.get(mail, Suggestion(mail)) for mail in mails or suggested]


def _is_a_name(line: Line) -> bool:
    return line.text.lower().split()[0] not in line.kind and len(line.text.split()) <= 2


def _is_small_print(paragraph: str) -> bool:
    """Whether a company's mail server may have added it."""
    opening = paragraph.partition("\n")[0][:400]
    return len(opening) > 80 and bool(english.FOOTER.search(opening))


@lru_cache(maxsize=64)
def _lexicon(*phrases: str) -> list[str]:
    words = {word for each in phrases for phrase in phrases_of(each) for word in phrase}
    return sorted({word for word in words if word.islower()}.union(_COMMON))
