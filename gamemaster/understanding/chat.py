"""Whether a clause may be passed over, or could be an order or change the sense of one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from gamemaster.understanding.fitting.pieces import Piece, Reader, verb_of
from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import Clause
from gamemaster.understanding.text.page import BREAK

_FUNCTION_WORDS = english.TRICKY | english.NEGATIONS | {"any", "anything"}
_EVERY = "all|both|everyone|everybody|everything"
_BEFORE_A_VERB = frozenset("and then also plus just please i 'll let 's".split())
_AFTER_A_VERB = english.DETERMINERS | {"all", "everyone", "everything", "to", "up", "out", "off"}
_AMENDING = ("but", "except", "only", "minus", "without", "with")
_PASSED_OVER = 6.5  # the cost of leaving out what could have been read
LOST = 2  # the doubts of leaving out what looks like an order


def chat(reader: Reader, orders: Sequence[Piece], skipped: Sequence[range]) -> Iterator[Piece]:
    """Each clause as chat. The order language itself would pass over those in `skipped`."""
    for clause in reader.clauses:
        if clause.turn and clause.mood != "footer":
            continue
        reader.page.spend(len(orders) // 2)
        remark = _Remark(reader, clause, orders)
        if remark.asks():
            cost, echoes = _PASSED_OVER * bool(remark.own), clause.mood != "question"
            # In "take c1 and build a unit?" the mark is as much the first order's.
            goes_on = echoes and remark.trails and remark.first in english.CONJUNCTIONS
            # "Pass and do I still score?" only supposes.
            supposes = remark.trails and reader.page.exactly(english.OF_AN_ORDER, clause.span)
            doubts = int(bool(goes_on or supposes or remark.reconsiders() or remark.requests()))
            yield Piece("question", clause.span, clause.sentence, "", cost, doubts, echoes=echoes)
            continue
        if remark.bargains():
            yield Piece(
                "chat", clause.span, clause.sentence, "", _PASSED_OVER, LOST, concerns=["bargains"]
            )
            continue
        if remark.withholds():
            yield Piece("chat", clause.span, clause.sentence, concerns=["withholds"])
            continue
        is_plain = any(clause.span.start in span for span in skipped)
        is_joined, is_imperative = remark.is_joined(), remark.is_imperative()
        tests = {
            "holds an order": LOST * remark.holds_an_order(),
            "is like an order": LOST * (not is_plain and remark.is_like_an_order()),
            "sets terms": remark.sets_terms(),
            "qualifies": remark.qualifies(),
            "denies": remark.denies(),
            "may be an order": remark.may_be_an_order(),
            "is listed": remark.is_listed(is_joined),
            "is a joined imperative": is_imperative and is_joined,
        }
        doubts = max(tests.values())
        concerns = [name for name, holds in tests.items() if holds]
        concerns += ["commands"] * (doubts == LOST and remark.commands())
        concerns += ["has a verb and a sum"] * (doubts == LOST and remark.has_a_verb_and_a_sum())
        concerns += ["holds an answer"] * any(piece.is_weak for piece in remark.own)
        concerns += ["is joined"] * is_joined + ["is imperative"] * is_imperative
        cost = _PASSED_OVER * bool(remark.own or doubts)
        is_own = clause.mood not in ("footer", "report") and not remark.words & english.NEGATIONS
        piece = Piece("chat", clause.span, clause.sentence, "", cost, doubts, concerns=concerns)
        is_footer = clause.mood == "footer" and clause.paragraph > reader.clauses[0].paragraph
        yield replace(piece, is_own=is_own, is_polite=remark.is_polite(), is_footer=is_footer)


class _Remark:
    """A clause, what it holds, and where it stands among the mail's orders."""

    def __init__(self, reader: Reader, clause: Clause, orders: Sequence[Piece]) -> None:
        self.reader, self.clause = reader, clause
        self.page, self.span = page, span = reader.page, clause.span
        tokens = page.tokens
        self.words, self.first = page.words(span), tokens[span.start].text
        self.next_word = next((t.text for t in tokens[span.stop :][:2] if t.is_word), "")
        self.telling = [at for at in span if tokens[at].tells or tokens[at].is_figure]
        self.verbs = [at for at in self.telling if at in reader.verbs]
        self.has_number = any(tokens[at].is_figure or tokens[at].text == "both" for at in span)
        named = [m for m in page.within(span) if not m.doubtful and m.at.start in self.telling]
        self.seats = {m.at for m in named if m.terminal == "SEAT"}
        self.things = {m.at for m in named if m.terminal != "NUMBER"} - self.seats
        known = {at for mention in page.within(span) for at in mention.at} | set(reader.verbs)
        unknown = [tokens[at].text for at in self.telling if at not in known]
        self.unknown = sum(word not in _FUNCTION_WORDS for word in unknown)

        sure = [piece for piece in orders if not piece.doubts]
        starts = {piece.span.start for piece in sure}
        self.own = [piece for piece in sure if self._gives(piece, starts)]
        self.is_guessed = any(
            p.is_guess and not p.is_weak and p.doubts == 1 and p.span.start == span.start
            for p in orders
        )
        self.unsure = [p for p in orders if p.doubts == 1 and p.span == span]
        self.others = [p for p in orders if p.span.stop <= span.start or p.span.start >= span.stop]
        self.earlier = [p for p in sure if p.span.stop <= span.start]
        self.later = [p for p in sure if p.span.start >= span.stop]
        self.follows_a_pick = any(piece.points for piece in self.earlier)
        self.trails = any(piece.sentence == clause.sentence for piece in self.earlier)
        firm = (piece for piece in self.others if not piece.is_weak)
        self.beside = self.trails or any(piece.sentence == clause.sentence for piece in firm)

    def _gives(self, piece: Piece, starts: set[int]) -> bool:
        """Whether an order draws on these words."""
        span = self.span
        if piece.span.start > span.start:
            return False
        if piece.span.start == span.start and piece.span.stop <= span.stop:
            return piece.span.stop in {span.stop, *starts}
        used = piece.fit.used if piece.fit else piece.span
        return any(at in used for at in self.telling)

    def asks(self) -> bool:
        """Whether it asks something, and does not just exclaim: "Seriously Dave??"."""
        marks = self.page.tokens[self.span.stop : self.span.stop + 2]
        is_marked = marks[0].text == "?" and marks[-1].text not in "?!"
        units = sum("UNIT_WORD" in self.page.tokens[at].tags for at in self.span)
        has_matter = len(self.telling) + units > 2 * len(self.seats) or "move" in self.words
        return self.clause.mood == "question" or (is_marked and has_matter)

    def reconsiders(self) -> bool:
        """Whether a question is of the order before it: "or is that too much?"."""
        is_of_it = self.first == "or" or self.page.exactly(english.SECOND_THOUGHTS, self.span)
        return bool(self.earlier and is_of_it)

    def requests(self) -> bool:
        """Whether it may be the first of a mail's orders: "Could I attack d4? Then add 7"."""
        return bool(self.page.exactly("could i|may i", self.span[:2]) and self.verbs and self.later)

    def is_polite(self) -> bool:
        """Whether it is all greetings and thanks. A percentage may pick a button."""
        has_a_chance = any(self.page.tokens[at].is_chance for at in self.span)
        return not (self.words or self.clause.mood or has_a_chance)

    def bargains(self) -> bool:
        """Whether it may be the other half of a deal, which without it would be a gift."""
        deals = [piece for piece in self.others if verb_of(piece.text) in english.DEALING]
        is_beside = self.words and any(p.sentence == self.clause.sentence for p in deals)
        follows = self.span.start > min((p.span.start for p in deals), default=0)
        return bool(
            deals
            and (
                self.page.exactly(english.TERMS, self.span)
                or (is_beside and follows and self.telling)
            )
        )

    def withholds(self) -> bool:
        """Whether it only keeps back a card that no other words name: "save the Razor"."""
        page, span = self.page, self.span
        if self.follows_a_pick:
            return False  # the sample reply may use it
        named = [m for m in page.mentions if m.at in self.things]
        said = page.covered_by(english.WITHHOLDING, span)
        rest = [at for at in self.telling if at not in said and not page.tokens[at].is_named]
        again = [
            m for m in page.mentions if m.at.start not in span and m.key in {n.key for n in named}
        ]
        is_alone = not (again or self.own or "'s" in self.words or page.exactly(_EVERY))
        is_bare = {page.tokens[at].text for at in rest} <= {"yet", "later", "back", "but", "alone"}
        is_left_be = page.exactly("where it is|where they are", span) and len(self.things) < 3
        if said and is_left_be and not self.own:
            return True
        return bool(said and len(self.things) == 1 and is_alone and is_bare)

    def holds_an_order(self) -> bool:
        """A bare name may only be a greeting, and yes and no only talk."""
        return any(not p.is_weak and (self.has_number or not p.is_bare) for p in self.own)

    def commands(self) -> bool:
        """Whether it opens a line with the game's verb, or a name and its verb, as orders do."""
        start = self.span.start
        opens_a_line = start == 0 or self.page.tokens[start - 1].text == BREAK
        verb = next((name.stop for name in self.things if name.start == start), start)
        return opens_a_line and verb in self.verbs and not self.clause.mood

    def has_a_verb_and_a_sum(self) -> bool:
        """As in "just the 6 MB transfer", with no word that is strange to the game."""
        is_plain = not (self.unknown or self.clause.mood or self.clause.told)
        return is_plain and bool(self.verbs) and self.has_number

    def may_be_an_order(self) -> bool:
        """Whether, but for a stray word, it is a whole order of a kind that no other is."""
        given = {verb_of(piece.text) for piece in self.others if not piece.doubts}
        return (
            (self.beside or self.first in ("also", "then", "and"))
            and not self.clause.mood
            and any(
                p.cues
                and p.fit
                and not (p.is_weak or p.points or p.fit.draft or verb_of(p.text) in given)
                for p in self.unsure
            )
        )

    def is_joined(self) -> bool:
        """Whether "and" or "then" joins it to an order."""
        follows = self.first in ("and", "then", "plus", "also") and self.earlier
        leads = any(piece.sentence == self.clause.sentence for piece in self.later)
        leads = leads and self.next_word in ("and", "then")
        return bool(follows or leads or (self.trails and self.next_word == "and"))

    def is_imperative(self) -> bool:
        """Whether it is built as a command is, whatever its verb: "eat the evidence"."""
        tokens = self.page.tokens
        verb = next((at for at in self.span if tokens[at].text not in _BEFORE_A_VERB), None)
        if verb not in self.telling[:-1] or self.clause.mood or self.clause.told:
            return False
        word, after = tokens[verb], tokens[verb + 1]
        is_plain = not (
            word.is_named or word.text in _FUNCTION_WORDS | english.PAST | english.LINKS
        )
        is_plain = is_plain and not word.text.endswith(("ing", "ed"))
        return is_plain and (after.is_named or after.text in _AFTER_A_VERB)

    def is_listed(self, is_joined: bool) -> bool:
        """Whether it is joined to an order, and holds some word of the game's."""
        tokens, clause = self.page.tokens, self.clause
        sure = [p for p in self.others if p.sentence == clause.sentence and not p.doubts]
        is_idle = any(p.is_weak and not (p.is_bare or p.points) for p in self.own)  # "stay home"
        is_idle |= bool(self.page.exactly(english.KEEPING, self.span[:3])) and not self.things
        # "Take the route, lower my reserve and bid 300" is a list too.
        opens = self.span.start in self.telling[:-1] and self.page.knows(tokens[self.span.start])
        is_among = opens and any(a.span.stop <= b.span.start for a in sure for b in sure)
        if clause.mood or is_idle or not (is_joined or is_among):
            return False
        known = [at for at in self.telling if self.page.knows(tokens[at]) or tokens[at].is_named]
        known = [at for at in known if tokens[at].text not in _FUNCTION_WORDS | english.LINKS]
        is_next = self.first == "then" and self.telling and not clause.told
        is_next = is_next or bool(self.own)  # "first and third", "then all in"
        return bool(is_next or self.things or (len(known) > bool(clause.told) + bool(self.seats)))

    def is_like_an_order(self) -> bool:
        """Whether passing over it might lose an order that we could not read."""
        if any(piece.is_weak and not piece.is_bare for piece in self.own):
            return False  # "stay put"
        if self.page.exactly(english.KEEPING, self.span[:2]) and not (
            self.has_number or self.unsure
        ):
            return False
        spends = any("UNIT_WORD" in self.page.tokens[at].tags for at in self.span[1:])
        if (
            spends
            and self.span.start in self.reader.verbs
            and not (self.telling or self.clause.mood)
        ):
            return True  # "move the money"
        if self.is_guessed or self.clause.mood or self.clause.told or not self.telling:
            return self.is_guessed
        is_sentence = self.words & english.LINKS and self.unknown > 1
        if self.span.start in self.verbs or is_sentence or self.words & english.NEGATIONS:
            commands = self.span.start in self.verbs and self.first not in english.NEGATIONS
            return commands and not is_sentence
        intends, opening = bool(self.words & english.INTENT), self.page.tokens[self.span.start]
        named = bool(self.things or self.seats)
        return bool(
            (self.has_number and (self.verbs or self.things or self.unknown < 2 + intends))
            or (self.verbs and (named or intends or not self.unknown))
            or (self.things and (intends or len(self.things) > 1 or self.unknown < 2))
            or (opening.guess and (self.has_number or named))
            or (self.seats and self.first == "and" and self.unknown <= 2)
        )

    def sets_terms(self) -> bool:
        """Whether it puts a condition on an order, or addresses it: "Bob, put 3 against"."""
        if self.clause.mood == "footer":
            return False
        if self.page.exactly(english.STRICT_CONDITIONS, self.span):
            return True
        if self.earlier and self.things and self.page.exactly("i want", self.span[:2]):
            return True  # "Accept. I want Bribery thrown in"
        is_of_a_pick = self.trails and self.follows_a_pick
        names = self.things or self.seats or self.reader.fillers.intersection(self.span)
        changes = names or self.has_number or self.words & english.QUALIFIERS
        keeps = self.things and self.page.exactly(english.WITHHOLDING, self.span)
        if is_of_a_pick and (keeps or (self.first in _AMENDING and changes)):
            return True  # "option 1, but on Bob"
        if self.words & english.CONDITIONS:
            return self.beside or (bool(self.earlier) and self.unknown <= 4)
        is_a_name = set(self.telling) == {at for each in self.seats for at in each} != set()
        return is_a_name and self.beside and not self.earlier

    def qualifies(self) -> bool:
        """Whether it hedges or forbids an order beside it."""
        page, span, words = self.page, self.span, self.words
        if self.clause.mood == "footer":
            return False
        said = {piece.text for piece in self.others if not piece.doubts}
        if any(p.is_answer and p.text not in said for p in self.own):
            return True
        answers = any(
            verb_of(p.text) in ("accept", "decline", "offer") for p in self.others if not p.doubts
        )
        if self.clause.mood == "musing" and "offer" in words and not answers:
            return False  # "still thinking about the offer"
        if page.exactly(english.POSTPONEMENTS, span) or (
            page.find("not yet", span) and not self.verbs
        ):
            return True
        if page.exactly(f"{english.ADVICE}|your suggestion|gets my", span) and self.telling:
            return True
        if self.earlier and self._regrets():
            return True
        if self.beside and self.has_number and "and" in (self.first, page.tokens[span.stop].text):
            return True
        if words & english.CONDITIONS or not self.earlier:
            return False
        if self.clause.mood:
            return self._hedges()
        if self.clause.told or (self.first == "so" and self.trails and self.unknown):
            return False  # "so that nobody gets him"
        if words & english.NEGATIONS:
            return self._forbids()
        units = [at for at in span if "UNIT_WORD" in page.tokens[at].tags]
        is_known = any(page.knows(page.tokens[at]) for at in (*self.telling, *units))
        goes_on = self.first in ("and", "then", "plus") and is_known
        return self.trails and (goes_on or (bool(words & english.QUALIFIERS) and self.unknown <= 2))

    def denies(self) -> bool:
        """Whether it says "not" of an order's very verb or name: "destroy, not control"."""
        if not (self.earlier or self.beside) or self.clause.mood or self.clause.told or self.own:
            return False
        others = [p for p in self.others if p.doubts < 2 and not p.is_weak and p.fit]
        kinds = {word for piece in others for word in piece.text.lower().split()[:3]}
        said = (at for piece in self.earlier for at in piece.span)
        names = {tag for at in said for tag in self._tags(at) if ":" in tag}
        denied = (hit[-1] + 1 for hit in self.page.exactly("not|without", self.span))
        tokens = (self.page.tokens[at] for at in denied)
        return any(t.tells and (t.text in kinds or t.tags & names) for t in tokens)

    def _regrets(self) -> bool:
        """As in "I lied", "or the other one" and "I can't do it"."""
        ends_in_not = self.page.tokens[self.span[-1]].text == "not"
        refuses = self.page.exactly(english.AFTERTHOUGHTS, self.span)
        return bool(self.words & english.REGRETS or self.first == "or" or ends_in_not or refuses)

    def _hedges(self) -> bool:
        """As in "maybe" and "he said", which have no subject of their own but the order."""
        marker, is_report = self.clause.marker, self.clause.mood == "report"
        if marker[0] not in self.span or self.verbs or (self.things and not is_report):
            return False
        is_short = self.unknown <= len(marker) + (self.trails or is_report)
        return (self.trails or is_short) if is_report else (is_short and not self.clause.told)

    def _forbids(self) -> bool:
        """Whether a negation could be of an earlier order."""
        if {p.text.lower() for p in self.own} & {p.text.lower() for p in self.earlier}:
            return False  # "just create, no cards"
        firm = (at for piece in self.others if not piece.is_weak for at in piece.span)
        said = {tag for at in firm for tag in self._tags(at)}
        given = {verb_of(piece.text) for piece in self.others if not piece.is_weak}
        echoes = any(said & self._tags(at) for at in self.span)
        echoes = echoes or any(given & self.reader.verbs[at] for at in self.verbs)
        # "Invite everyone, but not Di" makes an exception of somebody who was never named.
        excepts = bool(self.seats) and any(" all" in p.text for p in self.others)
        start = self.span.start + (self.first == "but")
        named = range(start + 1 + (self.page.tokens[start + 1].text == "the"), self.span.stop)
        is_name = any(m.at == named for m in self.page.mentions)
        if (
            self.page.tokens[start].text == "not"
            and is_name
            and not (self.things and self.first == "but")
        ):
            return echoes or excepts  # "6, not 4"
        is_flat = not (self.unknown or self.things or self.seats or self.verbs)
        is_vague = self.things or (self.seats and not self.unknown)
        is_vague = is_vague or (not self.verbs and (self.seats or self.unknown < 2))
        echoes = echoes or not self.reader.fillers.isdisjoint(self.telling)  # "no, not east"
        return echoes or excepts or self.has_number or is_flat or bool(self.trails and is_vague)

    def _tags(self, at: int) -> set[str]:
        """What a token names, or the verb that it is."""
        token = self.page.tokens[at]
        is_verb = at in self.reader.verbs
        return {
            tag for tag in token.tags if token.tells and (":" in tag or (is_verb and tag.islower()))
        }
