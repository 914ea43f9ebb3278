"""Replies that point at something in the letter: "yes", "2", "the first one", a thumbs-up."""

import re
import unicodedata
from collections.abc import Sequence

from gamemaster.api.names import squeeze
from gamemaster.api.phrasing import NO, YES, Form, Phrasing, Slot
from gamemaster.orders.words import split
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.situation import Asked
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import Page

SUM = re.compile(r"(?<= )\d+\b")  # in a mail of orders
PICKING = "option|choice|number|one|example|you|what|use|take|go with|i meant|mean|it|plan|idea"
SAMPLE = """one option choice plan suggestion button idea route path setup thing spot way layout
    proposal recommendation version""".split()
_NUMBERED = "number # option opt choice plan suggestion proposal route".split()
_LEAST = "cheap cheaper cheapest small smaller smallest lower"
_SIZED = ("sum", "amount", "bid", "bet", "attack", "defense")
_GREATEST = "expensive dearer pricey big bigger biggest larger higher"
_AS_ADVISED = """your suggestion|your recommendation|you suggest|you suggested|you recommend
    |as suggested|your plan|your idea"""
_ADVISED = "suggestion|suggested|suggest|recommend|recommended|recommendation"


def is_reaction(text: str) -> bool:
    """Whether a mail is only a picture, or a mail program's word of one."""
    if english.REACTION.search(text[:200]):
        return len(text.split()) < 12
    return not squeeze(text) and any(unicodedata.category(mark) == "So" for mark in text)


def button(text: str, asked: Asked) -> str | None:
    """The sample reply or choice that a text is, although its line breaks were lost."""
    typed = squeeze(text)
    known = [mail for mail in (*asked.choices, *asked.examples) if "\n" in mail]
    return next((mail for mail in known if squeeze(mail) == typed), None)


def pointing_forms(mails: Sequence[str]) -> list[Form]:
    """The ways to pick a sample reply by its place."""
    forms = []
    for number, (mail, ordinal) in enumerate(zip(mails, english.ORDINALS, strict=False), 1):
        named = by_place(number, mails)
        bare = [*ordinal.split("|"), *(f"the {place}" for place in _places(number, mails))]
        verbs = "|".join(map(verb_of, mail.splitlines()))
        also = "|".join(
            [
                PICKING,
                _ADVISED,
                english.ADVICE,
                "ya|yea|yup",
                verbs,
                "list|of those|of them|on the list|you gave|you sent|play|sample|ready made|canned",
            ]
        )
        vague = (
            f"NUMBER:{number}"
            + "|yes|do it|do that|go for it|go ahead|go with that|that works" * (number == 1)
        )
        forms += [
            Form(mail, "|".join(named), also=also),
            Form(mail, "|".join(bare + [_AS_ADVISED] * (number == 1)), also=also, weak=True),
            Form(mail, vague, weak=True, guess=True),
        ]
    return forms


def place_words(number: int, mails: Sequence[str]) -> str:
    """The words that may tell a sample reply's place, whatever they call it: "opt 2"."""
    places = _places(number, mails) if number <= len(english.ORDINALS) else []
    return "|".join([*places, *(f"{noun} NUMBER:{number}" for noun in _NUMBERED)])


def places_named(page: Page, mails: Sequence[str]) -> list[set[int]]:
    """For each of our choices, the words that tell its place: "2", "second", "the cheaper one"."""
    nouns = {hit[-1] for hit in page.exactly("the one|that one|this one|ones")}
    nouns |= {at + 1 for at, token in enumerate(page.tokens) if token.tells or token.is_named}
    found = []
    for number in range(1, len(mails) + 1):
        words = page.covered_by("|".join([*by_place(number, mails), *_places(number, mails)]))
        figures = page.exactly(f"NUMBER:{number}")
        figures = [h for h in figures if not (page.tokens[h[0]].text == "one" and h[0] in nouns)]
        found.append(words.union(*figures))
    return found


def names_a_place(page: Page, mails: Sequence[str]) -> bool:
    """Whether words such as "the second one" are there. "Number 2" may be of something else."""
    numbers = range(1, len(mails) + 1) if len(mails) <= len(english.ORDINALS) else ()
    hits = {hit for n in numbers for hit in page.exactly("|".join(by_place(n, mails)))}
    return bool(hits.difference(page.exactly(english.BY_NUMBER)))


def _places(number: int, mails: Sequence[str]) -> list[str]:
    places = [*english.ORDINALS[number - 1].split("|"), *["top"] * (number == 1)]
    return places + ["last", "latter", "bottom", "final"] * (number == len(mails))


def by_place(number: int, mails: Sequence[str]) -> list[str]:
    """As in "the second one", "option 2" and "the cheaper plan"."""
    mail, kinds = mails[number - 1], _places(number, mails)
    kinds += ["middle"] * (2 * number == len(mails) + 1 > 2)
    kinds += ["recommended", "suggested", "best"] * (number == 1) + ["only"] * (len(mails) == 1)
    sizes = _by_size(mail, mails)
    named = [f"{kind} {noun}" for kind in kinds + sizes for noun in (*SAMPLE, verb_of(mail))]
    named += [f"{size} {noun}" for size in sizes for noun in _SIZED]
    return named + [f"{noun} NUMBER:{number}" for noun in _NUMBERED]


def _by_size(mail: str, mails: Sequence[str]) -> list[str]:
    """The words for the least or the greatest of the replies that differ only in a sum."""
    alike = [each for each in mails if re.sub(r"\d+", "", each) == re.sub(r"\d+", "", mail)]
    sums = {each: SUM.findall(each) for each in alike}
    if len(alike) < 2 or any(len(each) != 1 for each in sums.values()):
        return []
    least, *_, greatest = sorted(alike, key=lambda each: int(sums[each][0]))
    return {least: _LEAST, greatest: _GREATEST}.get(mail, "").split()


def usual_phrasing(examples: Sequence[str]) -> Phrasing:
    """For a game that gives none: a number fills a sample reply, and yes and no try the grammar."""
    forms = [Form(order, YES, weak=True) for order in ("Yes", "Accept")]
    forms += [Form(order, NO, weak=True) for order in ("No", "Decline")]
    for mail in examples:
        words = split(mail)
        figures = [word for word in words if word.text.isdigit()]
        if len(figures) == 1:
            order = f"{mail[: figures[0].start]}{{number}}{mail[figures[0].end :]}"
            forms.append(Form(order, also="|".join(w.text for w in words if w.text.isalpha())))
    return Phrasing(forms, {"number": Slot("NUMBER")})
