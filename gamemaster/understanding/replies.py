"""Replies that point at something in the letter: "yes", "2", "the first one", a thumbs-up."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise

from gamemaster.api import Suggestion
from gamemaster.api.names import squeeze
from gamemaster.api.phrasing import NO, YES, Form, Phrasing, Slot
from gamemaster.orders.words import split
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.situation import Asked
from gamemaster.understanding.text import english

_PICKING = "option|choice|number|one|example|you|what|use|take|go with|i meant|mean|it|plan|idea"
_SAMPLE = """one option choice plan suggestion button idea route path setup thing spot way layout
    proposal recommendation""".split()
_NUMBERED = "number # option opt choice plan suggestion proposal route".split()
_LEAST = "cheap cheaper cheapest small smaller smallest lower"
_SIZED = ("sum", "amount", "bid", "bet", "attack", "defense")
_GREATEST = "expensive dearer pricey big bigger biggest larger higher"
_NO_MARK = {*english.NEGATIONS, *_PICKING.split("|"), *_SAMPLE}  # they tell no label from another
_AIMING = ("go for", "go with", "take", "get", "give me", "want", "enough for", "make it")
_AS_ADVISED = """your suggestion|your recommendation|you suggest|you suggested|you recommend
    |as suggested|your plan|your idea"""
_LEAVING_OUT = "without|minus|skip|leave out|except|but not|but no|keep|save"
_MOST_LINES = 6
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


def pointing_forms(asked: Asked) -> list[Form]:
    """The ways to pick one of our choices by its place, or else one of the sample replies."""
    mails = asked.choices or asked.examples
    forms = []
    for number, (mail, ordinal) in enumerate(zip(mails, english.ORDINALS, strict=False), 1):
        named = _by_place(number, mails)
        bare = [*ordinal.split("|"), *(f"the {place}" for place in _places(number, mails))]
        if asked.choices:
            bare += [f"NUMBER:{number}", *[YES, "that one|that's it"] * (number == 1)]
            forms.append(Form(mail, "|".join(named + bare), also=f"{_PICKING}|{YES}", weak=True))
            continue
        verbs = "|".join(map(verb_of, mail.splitlines()))
        also = "|".join(
            [
                _PICKING,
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


def _places(number: int, mails: Sequence[str]) -> list[str]:
    places = [*english.ORDINALS[number - 1].split("|"), *["top"] * (number == 1)]
    return places + ["last", "latter", "bottom", "final"] * (number == len(mails))


def _by_place(number: int, mails: Sequence[str]) -> list[str]:
    """As in "the second one", "option 2" and "the cheaper plan"."""
    mail, kinds = mails[number - 1], _places(number, mails)
    kinds += ["middle"] * (2 * number == len(mails) + 1 > 2)
    kinds += ["recommended", "suggested", "best"] * (number == 1) + ["only"] * (len(mails) == 1)
    sizes = _by_size(mail, mails)
    named = [f"{kind} {noun}" for kind in kinds + sizes for noun in (*_SAMPLE, verb_of(mail))]
    named += [f"{size} {noun}" for size in sizes for noun in _SIZED]
    return named + [f"{noun} NUMBER:{number}" for noun in _NUMBERED]


def _by_size(mail: str, mails: Sequence[str]) -> list[str]:
    """The words for the least or the greatest of the replies that differ only in a sum."""
    alike = [each for each in mails if re.sub(r"\d+", "", each) == re.sub(r"\d+", "", mail)]
    sums = {each: re.findall(r"(?<= )\d+\b", each) for each in alike}
    if len(alike) < 2 or any(len(each) != 1 for each in sums.values()):
        return []
    least, *_, greatest = sorted(alike, key=lambda each: int(sums[each][0]))
    return {least: _LEAST, greatest: _GREATEST}.get(mail, "").split()


def label_forms(
    buttons: Sequence[Suggestion], terms_of: Callable[[str], list[str]], verbs: Container[str]
) -> Iterator[Form]:
    """The ways to pick a sample reply by what its label says: "north", "the Socrates one".

    `terms_of` gives the telling words, names and numbers of a text. `verbs` give other orders.
    """
    labels = [terms_of(button.label) for button in buttons]
    wholes = [terms_of(all_said(button)) for button in buttons]
    mails = [button.text for button in buttons]
    for number, (button, label, whole) in enumerate(zip(buttons, labels, wholes, strict=True), 1):
        # One that only adds a line to this one, such as "End turn", must be picked by that line.
        rivals = [
            at for at, mail in enumerate(mails) if not f"{mail}\n".startswith(f"{button.text}\n")
        ]
        shared = {term for at in rivals for term in labels[at]}
        own = [term for term in label if term not in shared and term not in _NO_MARK]
        shared.update(term for at in rivals for term in wholes[at])
        marks = own + [term for term in whole if term not in shared | english.NEGATIONS]
        also = [f"{a} {b}" if a in english.NEGATIONS else a for a, b in pairwise([*whole, "it"])]
        also += [_PICKING, *_SAMPLE, english.ADVICE, "ya|whichever|gets me|gives me"]
        sums = [term for term in marks if term.startswith("NUMBER") and len(term) > len("NUMBER:9")]
        cues = [f"{term} {noun}" for term in own + sums for noun in (*_SAMPLE, "NUMBER:1")]
        cues += [f"the {term} one" for term in marks if term.startswith("NUMBER")]
        cues += [f"one that costs {term}" for term in marks if term.startswith("NUMBER")]
        cues += [f"one {link} {term}" for term in marks for link in ("with", "that", "where")]
        cues += [" ".join(label)] * (len(label) > 1)
        nouns = ("one", verb_of(button.text))  # "the educated stupid rant"
        told = [(a, b) for a, b in pairwise(label) if b in marks or a in marks]
        cues += [f"{a} {b} {noun}" for a, b in told for noun in nouns]
        cues += [f"{term} {nouns[1]}" for term in label[:1] if term in own and term != nouns[1]]
        has_parts = " and " in button.label or any(term.startswith("NUMBER") for term in own)
        if len(own) <= 3 and not has_parts:
            words = [term for term in own if term.islower()]
            cues += [term for term in words if term not in verbs]
            cues += [f"{verb} {term}" for term in words for verb in ("go for", "start")]
            cues += [f"{term}ern" for term in words if term in ("north", "south", "east", "west")]
            also += ["start|me|down"]
            cues += [" ".join(pair) for pair in pairwise(label) if set(pair) <= {*words, "without"}]
        for chance in _own_chances(button, [buttons[at] for at in rivals]):
            cues += [f"{chance} {noun}" for noun in _SAMPLE] + [f"one that {chance}"]
            cues += [f"{verb} {chance}" for verb in _AIMING]
            also += [*_AIMING, "whatever|chance|enough|me|spend|it takes"]
            marks.append(chance)
        cues += [cue.replace("cash", "money") for cue in cues if "cash" in cue]
        cues += _by_chance(button, buttons)
        yield Form(button.text, "|".join(cues), also="|".join(also))
        placed = "|".join(_by_place(number, mails)) if number <= len(english.ORDINALS) else ""
        yield Form(button.text, placed, "|".join(own), also="|".join(also))
        yield from _with_a_line_left_out(button.text, placed, terms_of)
        if len(own) > 1:
            yield Form(button.text, *own, also="|".join(also))
        yield Form(button.text, english.ADVICE, "|".join(marks), also="|".join(also), guess=True)
        others = {pair for at in rivals for pair in pairwise(wholes[at])}
        pairs = [pair for pair in pairwise(whole) if pair not in others]
        counts = "|".join(f"{a} {b}" for a, b in pairs if a.startswith("NUMBER") and b.islower())
        yield Form(
            button.text,
            "|".join([*_SAMPLE, "whichever"]),
            counts,
            also="|".join([*also, "me|NUMBER:1"]),
        )
        marks = [term for term in marks if ":" in term or term in own]
        marks = [term for term in marks if not term.startswith("SEAT")]
        yield Form(button.text, "|".join(marks), also="|".join(also), weak=True, guess=True)


def _by_chance(button: Suggestion, buttons: Sequence[Suggestion]) -> list[str]:
    """The words for the first of the replies that have the best chance."""
    rated = [each for each in buttons if each.chance is not None]
    is_best = rated[1:] and button is max(rated, key=lambda each: each.chance or 0)
    safest = [f"{word} {noun}" for word in ("safe", "safer", "safest") for noun in _SAMPLE]
    return (
        [*safest, "one with better odds|one with best odds|one with best chance"] if is_best else []
    )


def _with_a_line_left_out(
    mail: str, picking: str, terms_of: Callable[[str], list[str]]
) -> Iterator[Form]:
    """As in "the first one, but without the Razor"."""
    lines = mail.splitlines()
    for at, line in enumerate(lines if 1 < len(lines) <= _MOST_LINES else ()):
        rest = "\n".join(lines[:at] + lines[at + 1 :])
        own = set(terms_of(line)) - {term for each in rest.splitlines() for term in terms_of(each)}
        also = "|".join([_PICKING, "but|attack|move|play|part|bit", *terms_of(line)])
        yield Form(rest, picking, _LEAVING_OUT, "|".join(sorted(own)), also=also, guess=True)


def all_said(button: Suggestion) -> str:
    """All that the letter says of a sample reply."""
    return f"{button.label}. {button.reason}. {button.text}"


def _own_chances(button: Suggestion, rivals: Sequence[Suggestion]) -> list[str]:
    """The percentages that single it out. One in a reason yields to another button's own."""
    headline = {_percent(each) for each in rivals}
    reasons = headline.union(*(re.findall(r"(\d+)%", each.reason) for each in rivals))
    own = ({_percent(button)} - headline) | (set(re.findall(r"(\d+)%", button.reason)) - reasons)
    return [f"CHANCE:{n}" for n in sorted(own) if n]


def _percent(button: Suggestion) -> str:
    return "" if button.chance is None else str(round(100 * button.chance))


def telling_apart(text: str, choices: Sequence[str]) -> str | None:
    """The one choice that holds every word of a short reply, such as "against"."""
    words = {word.text for word in split(text) if word.key} - {"please", "the", "thanks"}
    if len(choices) < 2 or not words or any(word.isdigit() for word in words):
        return None
    holding = [mail for mail in choices if words <= {word.text for word in split(mail)}]
    return holding[0] if len(holding) == 1 else None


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
