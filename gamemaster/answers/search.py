"""Searching the guide and the manual, for HELP and for questions."""

import math
import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from gamemaster.answers.passages import Passage, cut, sentences
from gamemaster.answers.question import Question, Term, stems

_RANKED = "SELECT rowid FROM passage(?) ORDER BY bm25(passage, 4, 2, 1), rowid LIMIT 30"
_UNKNOWN_WEIGHT = 3.5
_MOST_SENTENCES = 3
_BESIDE_THE_GAME = ("Ratings", "Seasons", "Rematches", "Checking the dice", "Bots", "Going away")
_QUOTED = re.compile(r'"[^"]*"')
_LEANS_BACK = re.compile(r"(?:If )?(?i:it|its|they|that|this|then|otherwise|so|but)\b")
_RANGE = re.compile(r"\d to \d|up to|at most|at least|holds? \d")
_FIGURE = re.compile(r"\d|\b(?:once|twice|two|three|four|five|six|seven|eight|ten)\b")


@dataclass(frozen=True, slots=True)
class Hit:
    """The few sentences of a passage that bear most on a question."""

    heading: str
    text: str
    fit: float  # the share of the question that they account for
    merit: float
    is_about: bool  # its heading, its subject or its order is among the question's words


class Index:
    """Some pages, each with the heading for what stands before its first."""

    def __init__(self, pages: Sequence[tuple[str, str]]) -> None:
        self._passages = [passage for page, heading in pages for passage in cut(page, heading)]
        self.opening = self._passages[0].text
        fields = [[stems(f) for f in (p.subject, p.heading, p.text)] for p in self._passages]
        self._counts = Counter(root for _, heading, text in fields for root in {*heading, *text})
        self.spellings = dict.fromkeys(sorted(self._counts)).keys()
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("CREATE VIRTUAL TABLE passage USING fts5(subject, heading, text)")
            rows = ([" ".join(field) for field in row] for row in fields)
            db.executemany("INSERT INTO passage VALUES (?, ?, ?)", rows)
            db.commit()
            self._image = db.serialize()  # bytes, which unlike a connection any thread may use

    def showing(self, order: str) -> list[Passage]:
        """The passages that show an order which begins with these words, or else holds them."""
        words = re.compile(rf"\b{re.escape(order)}\b", re.IGNORECASE)
        beginning = [p for p in self._passages if any(map(words.match, p.orders))]
        return beginning or [p for p in self._passages if any(map(words.search, p.orders))]

    def fit(self, terms: Iterable[Term], forms: Collection[str], credit: float = 0) -> float:
        """The share of a question that these forms account for. Rare words count for most."""
        met = whole = credit
        for term in terms:
            counts = [self._counts[form] for form in term.forms if form in self._counts]
            weight = (
                math.log((len(self._passages) + 1) / max(counts)) if counts else _UNKNOWN_WEIGHT
            )
            whole += weight
            met += weight * (not term.forms.isdisjoint(forms))
        return met / whole if whole else 0

    def search(self, question: Question) -> list[Hit]:
        """Best first."""
        terms = [term for term in question.terms if not self._is_incidental(term)]
        terms = [t for t in terms if not (t.word == "stand" and "<meaning>" in question.manners)]
        wanted = sorted({form for term in terms for form in term.forms if form in self._counts})
        if not wanted:
            return []
        with closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(self._image)
            query = " OR ".join(f'"{form}"' for form in wanted)
            ranked = [self._passages[row - 1] for (row,) in db.execute(_RANKED, [query])]
        hits = (self._hit(question, terms, passage, place) for place, passage in enumerate(ranked))
        return sorted(hits, key=lambda hit: -hit.merit)

    def _hit(self, question: Question, terms: list[Term], passage: Passage, place: int) -> Hit:
        asked = {form for term in terms for form in term.forms}
        verbs = stems(" ".join(order.split()[0] for order in passage.orders))
        shows_how = bool(question.meets("@method")) and not asked.isdisjoint(verbs)
        is_beside = passage.is_row and not shows_how and asked.isdisjoint(stems(passage.subject))

        def fit(text: str) -> float:
            said = _QUOTED.sub("", text) if is_beside else text  # its samples are of another order
            return self.fit(terms, stems(_RANGE.sub(r"limit \g<0>", said)))

        parts = sentences(passage.text)
        at = max(range(len(parts)), key=lambda at: fit(parts[at]))
        start = max(0, min(at - bool(_LEANS_BACK.match(parts[at])), len(parts) - _MOST_SENTENCES))
        text = " ".join(parts[start : start + _MOST_SENTENCES])
        whole, typed = fit(f"{passage.heading} {text}"), [term.word for term in terms]
        is_about = not asked.isdisjoint([*stems(f"{passage.heading} {passage.subject}"), *verbs])
        defined = stems(passage.subject)
        signs = (  # that it is the answer, each from 0 to 1, after its weight
            (1.0, whole),
            (0.5, fit(parts[at])),
            (0.3, fit(passage.subject) * _share(stems(passage.subject), asked)),
            (0.4 if passage.opens else 0.15, _share(stems(passage.heading), asked)),
            (0.4 * bool(question.meets("<meaning>|what_is")), self.fit(terms, defined)),
            (0.3, _share(_pairs(question.text), _pairs(passage.text))),
            (0.15, _share(stems(" ".join(typed)), stems(text))),  # no synonym was needed
            (0.15, _share(typed, re.findall(r"\w+", text.lower()))),
            (0.4 * shows_how, self.fit(terms, verbs)),
            (0.15, bool(question.meets("@amount") and _FIGURE.search(parts[at]))),
            (-0.3, is_beside),
            (-0.15, passage.heading in ("Rulings", "Options")),  # exceptions to the rule
            (-0.5, passage.heading in _BESIDE_THE_GAME and not is_about),
            (-0.007, place),
        )
        merit = sum(weight * sign for weight, sign in signs)
        return Hit(passage.heading, text, whole, merit, is_about)

    def _is_incidental(self, term: Term) -> bool:
        """No rule speaks of Bob, or of the very square or sum that was asked about."""
        if "<number>" in term.forms:
            return not (term.word.isdigit() and term.word in self._counts)
        return bool(term.forms & {"<seat>", "<code>"})


def _share(wanted: Sequence[object], present: Collection[object]) -> float:
    return sum(each in present for each in wanted) / max(1, len(wanted))


def _pairs(text: str) -> list[tuple[str, str]]:
    return list(pairwise(stems(text)))


index_of = lru_cache(maxsize=32)(Index)
