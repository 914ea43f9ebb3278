"""The part that each word of a reply plays in a meaning, and the doubts that come of that."""

from collections.abc import Sequence
from functools import cached_property

from gamemaster.api.phrasing import YES
from gamemaster.understanding import replies
from gamemaster.understanding.fitting.accounting import listed
from gamemaster.understanding.follow_ups.changes import Change
from gamemaster.understanding.follow_ups.meanings import Meaning, terms_in
from gamemaster.understanding.follow_ups.plain import goes_on_from_a_choice
from gamemaster.understanding.judge import Legal
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.text import english

NEW = "{new}"  # it gives a change
OLD = "{old}"  # it names what is changed or left out
KEPT = "{kept}"  # it names what stays
ALL = "{all}"  # it names what every choice has
OTHER = "{other}"  # it names what only another choice has
PLACE = "{place}"  # it tells the choice's number
COUNT = "{count}"  # it only seems to tell that: "3 visitors", "second thoughts"
STRAY = "{stray}"  # it is a name or a number that no choice has

_DENYING = english.NEGATIONS | {
    *"than skip drop minus forget except instead omit remove cut don't dont".split()
}
_HESITATING = english.HESITATIONS - {"but", "if"}
_SHIFTING = frozenset("more less fewer extra double twice half".split())
_MOST_LEFT = 3
_AMENDING = frozenset("but except without minus though only plus also too both".split())
_LINKING = english.TRICKY | english.NEGATIONS | {*replies.SAMPLE, *_AMENDING}


class Parts:
    """A reply as one meaning takes it. `of` holds each token's part, or "" if it has none."""

    def __init__(self, reply: LooseMail, meaning: Meaning, choices: Sequence[Legal]) -> None:
        self.reply, self.meaning, self.choices = reply, meaning, choices
        self.tokens = reply.page.tokens
        self.offers = [self.terms(each) for each in choices]
        self.own = self.terms(meaning.legal) if meaning.legal else set()
        self.base = base = choices[meaning.number - 1].text if meaning.number else ""
        cut = (terms_in(base[each.start : each.end], reply) for each in meaning.changes)
        self._old = set[str]().union(*cut) - self.own
        self._new = frozenset[int]().union(*(each.words for each in meaning.changes))
        self._places = replies.places_named(reply.page, [each.text for each in choices])
        self.of = [self._part(at) for at in range(len(self.tokens))]
        self._unused = {t.text for t, part in zip(self.tokens, self.of, strict=True) if not part}
        self._agreed = reply.page.covered_by(YES)
        self._spare = set(self.left) - self._agreed  # left over, and no part of a yes

    def terms(self, legal: Legal) -> set[str]:
        """The words by which the letter lets its reader know these orders."""
        said = self.reply.terms_of(". ".join(legal.choice.said))
        side = {"for"} & set(legal.text.lower().split()[:1])
        return {*terms_in(legal.text, self.reply), *said, *side} - english.NEGATIONS

    def _part(self, at: int) -> str:
        token, number = self.tokens[at], self.meaning.number
        verbs = self.reply.reader.verbs.get(at, set())
        tags = token.tags | verbs if token.tells else {self.reply.reader.words[at]}
        if at in self._new:
            return NEW
        if number and at in self._places[number - 1]:
            return COUNT if self._counts(at) else PLACE
        if tags & self._old:
            return OLD
        if tags & self.own:
            return ALL if self.offers[1:] and all(tags & each for each in self.offers) else KEPT
        if any(tags & each for each in self.offers):
            return OTHER
        return STRAY * (token.tells and (token.is_named or token.is_figure))

    def _counts(self, at: int) -> bool:
        after = self.tokens[at + 1]
        return "UNIT_WORD" in after.tags or (after.tells and after.text not in _LINKING)

    @cached_property
    def denied(self) -> set[str]:
        """The parts of the words that come shortly after a "not", a "without" or an "all but"."""
        buts = {hit[-1] for hit in self.reply.page.exactly("all but|everything but|anyone but")}
        return {
            self.of[at]
            for clause in self.reply.reader.clauses
            for at in clause.span
            for before in range(max(clause.span.start, at - 3), at)
            if self.reply.reader.words[before] in _DENYING or before in buts
        } - {""}

    @cached_property
    def left(self) -> list[int]:
        """The telling words that play no part."""
        return [at for at, token in enumerate(self.tokens) if token.tells and not self.of[at]]

    def lines_named(self, change: Change) -> tuple[bool, bool]:
        """Whether the reply names the line that is changed, and whether it names another."""
        lines = [terms_in(line, self.reply) for line in self.base.splitlines()]
        own = lines.pop(self.base.count("\n", 0, change.start))
        others = set[str]().union(*lines)
        said = {tag for at, t in enumerate(self.tokens) if self.of[at] != NEW for tag in t.tags}
        said.update(*self.reply.reader.verbs.values())
        return bool(lines and said & own - others), bool(said & others - own)

    @property
    def unfitted(self) -> range | None:
        """The first clause with a name, a number or a verb that plays no part."""
        verbs = self._spare.intersection(self.reply.reader.verbs)
        odd = verbs | {at for at, part in enumerate(self.of) if part == STRAY}
        odd |= {at for at in self.left if self.tokens[at - 1].text in {"and", *_AMENDING}}
        spans = (each.span for each in self.reply.reader.clauses if each.mood != "question")
        return next((span for span in spans if odd.intersection(span)), None)

    @property
    def says_nothing(self) -> bool:
        """Whether the reply has no yes, and no word that plays a part."""
        return not (self._agreed or any(self.of))

    @property
    def says_more(self) -> bool:
        """Whether the reply does more than agree to a choice, or point at it."""
        return bool(self.meaning.changes or self._spare)

    @property
    def is_less_than_a_choice(self) -> bool:
        """As "Against" is, when we offered "Against 5"."""
        return not self.meaning.number and any(self.own < each for each in self.offers)

    @cached_property
    def grave_doubts(self) -> tuple[str, ...]:
        """Signs that the reply says more than this, or something else. No weight excuses one."""
        page, meaning, words = self.reply.page, self.meaning, self._unused
        moods = {each.mood for each in self.reply.reader.clauses}
        placed = [each for each in self._places if each - self._new]
        opening = {at for each in self.reply.reader.clauses[:1] for at in each.span[:2]}
        others = self._spare - self.reply.reader.verbs.keys()
        nouns = [at for at in others if self.tokens[at].text not in {*_LINKING, "make"}]
        swaps = [each for each in meaning.changes if each.is_a_swap]
        return listed(
            {
                "leaves a name or number": STRAY in self.of,
                "leaves a condition": bool(words & english.CONDITIONS),
                "leaves an or": "or" in words,
                "leaves more or less": bool(words & _SHIFTING),
                "adds to what is not agreed": any(c.adds for c in meaning.changes)
                and not (
                    goes_on_from_a_choice(self.reply) or {KEPT, ALL} & {*self.of} or "too" in words
                ),
                "leaves a change": bool(words & _AMENDING) and not meaning.changes,
                "leaves an and": any(self.tokens[at - 1].text == "and" for at in self.left),
                "leaves many words": len(self._spare) > _MOST_LEFT,
                # "Ticket 1" is neither a choice nor a sum.
                "numbers something else": any(self.tokens[at + 1].is_figure for at in nouns),
                "names two places": len(placed) > 1,
                "denies what it keeps": bool(self.denied & {KEPT, ALL, NEW}),
                "muses": bool(moods & {"musing", "report"}),
                "puts off": bool(page.exactly(english.POSTPONEMENTS) or words & _HESITATING),
                "agrees to less": bool(opening & self._agreed.union(*placed))
                and not meaning.number,
                "is less than a choice": self.is_less_than_a_choice,
                "changes another line": (False, True) in map(self.lines_named, swaps),
                "guesses": any(each.doubts for each in meaning.changes),
                "changes twice": len(meaning.changes) > 1,
            }
        )

    @property
    def mild_doubts(self) -> tuple[str, ...]:
        """Those that a high chance may excuse."""
        verbs, words, changes = self.reply.reader.verbs, self._unused, self.meaning.changes
        unsaid = self._old.difference(*(token.tags for token in self.tokens))
        return listed(
            {
                "leaves a verb": any(at in verbs for at in self._spare),
                "leaves a qualifier": bool(words & english.QUALIFIERS and not self.denied),
                "leaves a negation": bool(words & english.NEGATIONS and not self.denied),
                "names another choice": OTHER in self.of and OTHER not in self.denied,
                "drops what is not named": OLD not in self.of and not all(c.new for c in changes),
                "loses a name": bool(unsaid) and any(c.kind == "replaces a line" for c in changes),
                "wavers": any(each.turn for each in self.reply.reader.clauses[1:]),
                "says nothing of it": self.says_nothing,
            }
        )
