"""Searching the guide and the manual, for HELP and for questions."""

import math
import re
import sqlite3
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing
from functools import lru_cache

from gamemaster.answers.offers import Offer, Source
from gamemaster.answers.passages import Passage, cut, sentences
from gamemaster.answers.question import Question, Term, stems

_RANKED = "SELECT rowid FROM passage(?) ORDER BY bm25(passage, 4, 2, 1), rowid LIMIT 60"
_MOST = {"guide": 18, "manual": 8}  # passages
_UNKNOWN_WEIGHT = 3.5
_MOST_SENTENCES = 3
_LONGEST = 300  # characters
_LEANS_BACK = re.compile(r"(?:If )?(?i:it|its|they|that|this|then|otherwise|so|but)\b")


class Index:
    """Some pages, each with its source and the heading for what stands before its first."""

    def __init__(self, pages: Sequence[tuple[Source, str, str]]) -> None:
        found = [(source, each) for source, page, heading in pages for each in cut(page, heading)]
        self._sources = [source for source, _ in found]
        self._passages = [passage for _, passage in found]
        self.opening = self._passages[0].text
        fields = [[stems(f) for f in (p.subject, p.heading, p.text)] for p in self._passages]
        self._counts = Counter(root for _, heading, text in fields for root in {*heading, *text})
        self.words = sorted(
            {w for p in self._passages for w in re.findall("[a-z]+", p.text.lower())}
        )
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

    def fit(self, terms: Iterable[Term], forms: Collection[str]) -> float:
        """The share of a question that these forms account for. Rare words count for most."""
        met = whole = 0.0
        for term in terms:
            counts = [self._counts[form] for form in term.forms if form in self._counts]
            weight = (
                math.log((len(self._passages) + 1) / max(counts)) if counts else _UNKNOWN_WEIGHT
            )
            whole += weight
            met += weight * (not term.forms.isdisjoint(forms))
        return met / whole if whole else 0

    def count_unknown(self, terms: Iterable[Term], forms: Collection[str]) -> int:
        """How many terms are neither among these forms nor anywhere in the pages."""
        return sum(not any(f in forms or f in self._counts for f in term.forms) for term in terms)

    def search(self, question: Question) -> list[Offer]:
        """The few sentences that bear most on a question, from each passage that may answer it."""
        terms = [term for term in question.terms if not self._is_incidental(term)]
        wanted = sorted({form for term in terms for form in term.forms if form in self._counts})
        if not wanted:
            return []
        with closing(sqlite3.connect(":memory:")) as db:
            db.deserialize(self._image)
            query = " OR ".join(f'"{form}"' for form in wanted)
            ranked = [row - 1 for (row,) in db.execute(_RANKED, [query])]
        offers: list[Offer] = []
        taken: Counter[str] = Counter()
        for at in ranked:
            source = self._sources[at]
            if taken[source] < _MOST[source]:
                offers += self._excerpts(terms, source, self._passages[at], taken[source])
                taken[source] += 1
        return offers

    def _excerpts(
        self, terms: list[Term], source: Source, passage: Passage, place: int
    ) -> Iterator[Offer]:
        parts = sentences(passage.text)
        fits = [self.fit(terms, stems(part)) for part in parts]
        verbs = stems(" ".join(order.split()[0] for order in passage.orders))
        about = {"subject": stems(passage.subject), "heading": stems(passage.heading)}
        asked = {form for term in terms for form in term.forms}
        signs = [f"place {step}" for step in (0, 1, 3, 7) if place <= step]
        signs += ["row"] * passage.is_row + ["opens"] * passage.opens
        for name, words in {**about, "order": verbs}.items():
            fit = self.fit(terms, words)
            signs += [f"{name} fits {step}" for step in (0, 0.4, 0.8) if fit > step]
            signs += [f"{name} is asked"] * bool(words and asked.issuperset(words))
        best = sorted(range(len(parts)), key=lambda at: -fits[at])[:2]
        for at in best[: 1 + all(fits[at] for at in best)]:
            start = max(0, at - bool(_LEANS_BACK.match(parts[at])))
            shown = parts[start : start + _MOST_SENTENCES]
            while len(" ".join(shown)) > _LONGEST and start + len(shown) - 1 > at:
                shown.pop()
            own = [f"sentence fits {step}" for step in (0.3, 0.6, 0.9) if fits[at] > step]
            topics = (passage.heading, " ".join(stems(shown[0])[:3]))
            headed = frozenset(about["heading"])
            yield Offer(source, " ".join(shown), topics, passage.heading, headed, (*signs, *own))

    def _is_incidental(self, term: Term) -> bool:
        """No rule speaks of Bob, or of the very square or sum that was asked about."""
        if "<number>" in term.forms:
            return not (term.word.isdigit() and term.word in self._counts)
        return bool(term.forms & {"<seat>", "<code>"})


index_of = lru_cache(maxsize=32)(Index)
