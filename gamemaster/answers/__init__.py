"""Answering a question in plain words, from the asker's view and the guides. It changes nothing."""

from collections import Counter
from pathlib import Path

from gamemaster.answers.choosing import choose
from gamemaster.answers.facts import facts
from gamemaster.answers.known import Answer, Due, Known
from gamemaster.answers.letter import letter_lines
from gamemaster.answers.offers import Offer, Source
from gamemaster.answers.question import Question
from gamemaster.answers.search import Index, index_of
from gamemaster.answers.signs import weighed
from gamemaster.bundled import BUNDLED

__all__ = ["MOST_QUESTIONS", "Answer", "Due", "Known", "answer", "explain"]

MOST_QUESTIONS = 5  # in one mail
_MOST_PASSAGES = 8
_PLAYING, _CLUB, _HOSTING = (
    BUNDLED / "docs" / f"{page}.md" for page in ("playing", "club", "running-games")
)


def answer(question: str, known: Known) -> Answer:
    """The likeliest of all that could answer it, or else an admission."""
    hits, found = choose(offers_for(question, known))
    context = {"hits": hits, "found": found, "game": known.game}
    text = known.templates.render("table/passage.txt", context)
    return Answer(text, found, is_fact=found and hits[0].kind == "fact")


def offers_for(question: str, known: Known) -> list[tuple[Offer, Counter[str]]]:
    """All that could answer a question, each with its signs."""
    index = _index(known)
    asked = Question(question, known.language.vocabulary if known.language else {}, index.words)
    offers = [*facts(asked, known, index), *letter_lines(known), *index.search(asked)]
    return weighed(asked, offers, known, index)


def explain(topic: str, known: Known) -> str:
    """For HELP: the passages that show this order, or else what the word means; or nothing."""
    hosting = index_of((("manual", _HOSTING.read_text(encoding="utf-8"), ""),))
    for_players, for_hosts = _index(known).showing(topic), hosting.showing(topic)
    if shown := [*for_players, *(each for each in for_hosts if each.is_row or not for_players)]:
        rows_first = sorted(shown, key=lambda passage: not passage.is_row)
        return "\n".join(f"- {passage.text}" for passage in rows_first[:_MOST_PASSAGES])
    meaning = answer(f"what does {topic} mean", known)
    return meaning.text if meaning.found else ""


def _index(known: Known) -> Index:
    guide = known.game.spec.guide if known.game else None
    files: list[tuple[Source, Path | None]] = [
        ("guide", guide),
        ("manual", _PLAYING),
        ("manual", _CLUB),
    ]
    pages = [(source, page.read_text(encoding="utf-8"), "") for source, page in files if page]
    if known.window:
        pages += [
            ("guide", known.window.text(p), "How to play") for p in ("welcome.txt", "help.txt")
        ]
    return index_of(tuple(pages))
