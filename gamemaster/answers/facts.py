"""The answers that facts.txt offers to a question: first the game's, and then the table's."""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from textwrap import dedent

from gamemaster.answers.known import Known
from gamemaster.answers.offers import Offer
from gamemaster.answers.passages import sentences
from gamemaster.answers.question import Question, stems
from gamemaster.answers.search import Index
from gamemaster.answers.trials import attempt
from gamemaster.understanding.text.questions import supposed

UNCUED = "lacks 2"
WHOLE = "is whole"  # it accounts for every word of the question
INSISTS = "insists"  # it is the answer, whatever else the question holds


def topic_of(cues: str) -> str:
    """The first word of each of a fact's first three parts. Of two alike, the first is offered."""
    return " ".join(re.findall(r"(?:^|\s)[-?]?([\w@<>]+)", cues)[:3])


def _ahead(known: Known) -> list[int]:
    """The seats whose bars are fullest in the race."""
    race = known.window.standings if known.window else []
    shares = {each.seat: each.score / (each.goal or 1) for each in race}
    return [seat for seat, share in shares.items() if share == max(shares.values())]


def facts(question: Question, known: Known, index: Index) -> list[Offer]:
    """Those whose cues the question meets, or nearly meets."""
    offered: dict[str, Offer] = {}
    merits: dict[str, tuple[float, int, bool]] = {}

    def fact(cues: str, *, caller: Callable[[], str], insists: bool = False) -> str:
        met, lacking = question.nearest(cues)
        if not met and cues.startswith("@"):
            lacking = 2  # what is often asked may be asked in words that no cue has
        topic = topic_of(cues)
        if topic in offered or not ((met or lacking) and (text := dedent(caller()).strip())):
            return ""
        text = known.game.spell_out(text) if known.game else text
        allowed = frozenset(question.allowed_by(cues, lacking))
        signs = [f"lacks {lacking}", f"lacks {lacking} meets {min(met, 4)}"]
        signs += [f"no room for {manner}" for manner in question.manners - allowed]
        offered[topic] = Offer("fact", text, (topic,), "", allowed, tuple(signs))
        if not lacking and (insists or question.manners <= allowed):
            fit = 1 if insists else index.fit(question.terms, {*allowed, *stems(text)})
            merits[topic] = fit, met, insists
        return ""

    def guide(words: str = "") -> str:
        if not words:
            return index.opening
        hits = index.search(Question(words, {}, index.words))
        return hits[0].text if hits else ""

    everyone = question.meets("others") or known.seat is None
    unnamed = range(len(known.players)) if everyone else [known.seat]
    context = {
        "fact": fact,
        "question": question,
        "seats": list(dict.fromkeys(question.seats or unnamed)),
        "prompts": known.prompts,
        "ahead": partial(_ahead, known),
        "attempt": partial(attempt, known),
    }
    # Rendering is what calls `fact`. The output itself is blank.
    if known.window:
        known.window.text("facts.txt", **context)
    helpers = {"guide": guide, "sentences": sentences}
    supposition = supposed(question.text)
    known.templates.render(
        "table/facts.txt", {**context, **helpers, "known": known, "supposed": supposition}
    )
    if fullest := max(merits, key=lambda topic: merits[topic][:2], default=""):
        fit, _, insists = merits[fullest]
        marks = ["is the fullest", *[WHOLE] * (fit == 1), *[INSISTS] * insists]
        offered[fullest] = replace(offered[fullest], signs=(*offered[fullest].signs, *marks))
    return list(offered.values())
