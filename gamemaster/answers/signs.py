"""What can be noticed about an offer. weights.tsv says how each sign bears on its being right."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from gamemaster.answers.known import Known
from gamemaster.answers.offers import Offer
from gamemaster.answers.question import Question, stems
from gamemaster.answers.search import Index

_MOST_LINES = 8  # of the letter


def weighed(
    question: Question, offers: Sequence[Offer], known: Known, index: Index
) -> list[tuple[Offer, Counter[str]]]:
    """The offers that are worth weighing, each with its signs."""
    forms = {each: _forms(each, known) for each in offers}
    fits = {each: index.fit(question.terms, forms[each]) for each in offers}
    lines = [each for each in fits if each.kind == "line" and fits[each]]
    lines = sorted(lines, key=lambda each: -fits[each])[:_MOST_LINES]
    best, found = max(fits.values(), default=0), []
    for offer in [*(each for each in fits if each.kind != "line"), *lines]:
        signs = [*offer.signs, *_of_its_words(question, offer, forms[offer])]
        signs += [f"fits {step}" for step in (0, 0.2, 0.4, 0.6, 0.8, 0.99) if fits[offer] > step]
        signs += [f"behind by {step}" for step in (0, 0.2, 0.4) if best - fits[offer] > step]
        signs += [
            f"{sign} {manner}" for sign in ("for", *offer.signs) for manner in question.manners
        ]
        signs += [f"misses {min(index.count_unknown(question.terms, forms[offer]), 3)} unknown"]
        signs = [f"{offer.kind} {sign}" for sign in signs]
        signs += [_of_its_seats(question, offer, forms[offer], known), offer.source]
        signs += _of_what_is_asked(question, offer, forms[offer])
        found.append((offer, Counter(set(signs))))
    return found


def _forms(offer: Offer, known: Known) -> set[str]:
    """What it accounts for. A seat goes by its number, whichever of its names is used."""
    forms = {*offer.words, *stems(offer.text)}
    titles = known.window.titles if known.window else known.players
    for seat, names in enumerate(zip(known.players, titles, strict=True)):
        is_own = seat == known.seat and offer.source in ("file", "button", "prompt")
        is_named = any(forms.issuperset(stems(name)) for name in names)
        if is_own or (is_named and offer.kind != "passage"):
            forms.add(f"<seat {seat}>")
    return forms


def _of_its_words(question: Question, offer: Offer, forms: set[str]) -> Iterator[str]:
    said, spelt = stems(offer.text), set(re.findall(r"\w+", offer.text.lower()))
    met = [term for term in question.terms if term.forms & forms]
    missed = [term.stands_for for term in question.terms if term not in met]
    pairs = set(pairwise(stems(" ".join(question.words)))) & set(pairwise(said))
    yield f"meets {min(len(met), 3)} misses {min(len(missed), 3)}"
    yield f"spells alike {min(sum(term.word in spelt for term in met), 3)}"
    yield f"shares {min(len(pairs), 3)} pairs"
    yield from (f"misses {kind}" for kind in missed if kind.startswith("<"))
    yield from (f"longer than {step}" for step in (8, 20) if len(said) > step)
    yield from ["needs a synonym"] * any(forms.isdisjoint(stems(term.word)) for term in met)
    yield from ["opens with it"] * any(term.forms.intersection(said[:3]) for term in met)
    yield from ["has a figure"] * bool(question.meets("@amount") and re.search(r"\d", offer.text))


def _of_its_seats(question: Question, offer: Offer, forms: set[str], known: Known) -> str:
    seats = {form for form in forms if form.startswith("<seat ")}
    wanted = {f"<seat {seat}>" for seat in question.seats} or {f"<seat {known.seat}>"}
    whose = "nobody" if not seats else "that seat" if seats & wanted else "another seat"
    asked_of = "a seat" if question.seats else "me" if question.meets("i|my|me") else "nobody"
    return f"{offer.source} of {whose} asked of {asked_of}"


def _of_what_is_asked(question: Question, offer: Offer, forms: set[str]) -> Iterator[str]:
    """Each word, and how it bears on this topic. That is how new wordings are learnt."""
    for term in question.terms:
        yield f'{"meets" if term.forms & forms else "misses"} "{term.stands_for}"'
    words = question.outline
    phrases = [*words, *map(" ".join, pairwise(words))]
    yield from (f'{offer.source} for "{each}"' for each in phrases)
    for topic in offer.topics:
        yield f"[{topic}]"
        yield from (f'[{topic}] "{each}"' for each in (phrases if offer.kind == "fact" else words))
