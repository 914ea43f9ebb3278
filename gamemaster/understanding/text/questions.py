"""Whether a clause asks something, with or without a question mark. The weights are learnt."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from gamemaster.understanding.confidence import chances
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page

WEIGHTS = Path(__file__).with_name("questions.tsv")
_LIKELY = 0.35  # a question that goes unheard costs more than talk that is answered
_CLASSES = {
    word: name
    for name, words in {
        "ASKING": "what how who why when which where whose whom".split(),
        "AUXILIARY": """am is are was were do does did has have will would shall should can could
            may must 's""".split(),
        "SUBJECT": "i we you he she they it there anyone anybody someone SEAT".split(),
        "DETERMINER": english.DETERMINERS - {"'s"},
        "CONDITION": english.CONDITIONS - {"when"},
    }.items()
    for word in words
}
_ASKS = frozenset({"ASKING", "AUXILIARY"})
_SUPPOSING = re.compile(
    r"\b(?:(?:can|could|may|should|if) (?:i|we)|(?:allowed|able|possible|legal|ok|okay) to)"
    r"(?: (?:just|still|also|now))* ([^,?]+?)(?: (?:now|here|yet|instead|this turn))* *(?:[,?]|$)",
    re.IGNORECASE,
)


def opens_a_question(word: str) -> bool:
    """As "what" and "does" do."""
    return _CLASSES.get(word) in _ASKS


def is_question(page: Page, span: range) -> bool:
    """Where grammar leaves no doubt, the weights are not asked."""
    words = [page.kind_or_word(at) for at in span]
    first, second = [*words, ""][:2]
    is_request = first in ("can", "could", "may") and "please" in words
    if is_request and not page.find(english.TELLING, span):
        return False
    if all(page.tokens[at].idle for at in span) or (first == "am" and second != "i"):
        return False  # "who cares", "am ending my turn"
    if first in ("will", "would", "does", "did") and second in ("NUMBER", "SEAT", "THING", "the"):
        return True
    if page.tokens[span.stop].text == "?" and not any(map(opens_a_question, words)):
        return False  # "call it off?" muses on an order
    return chances([signs_of(page, span)], WEIGHTS)[0] > _LIKELY


def signs_of(page: Page, span: range) -> Counter[str]:
    """Its words and their classes, alone and in runs, and the marks after it."""
    words = [word for word, _ in groupby(map(page.kind_or_word, span))]
    classes = [_CLASSES.get(word, word if word.isupper() else "OTHER") for word in words]
    classes = [each for each, _ in groupby(classes)]
    end = next(t.text for t in page.tokens[span.stop :] if t.text in ".!?\n").strip() or "$"
    mark = "?" if page.tokens[span.stop].text == "?" else "$"
    signs = {"clause", f"sentence ends {end}", f"{min(len(words), 5)} words {mark}"}
    signs |= {f"^ {each[0]} ... {end}" for each in (words, classes)}
    signs |= {*_runs(["^", *words, mark], 3), *_runs(["^", *classes, mark], 4)}
    signs |= {f"{page.tokens[span.start].text} is idle"} if page.tokens[span.start].idle else set()
    return Counter(signs)


def _runs(words: list[str], longest: int) -> Iterator[str]:
    for length in range(1, longest + 1):
        yield from (" ".join(words[at : at + length]) for at in range(len(words) - length + 1))


def supposed(question: str) -> str:
    """The order in "Can I pass?" or "What if I bet 20?"."""
    found = _SUPPOSING.search(question)
    return found[1] if found else ""
