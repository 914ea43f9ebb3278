"""Picking one of a letter's buttons by what it says: "the Socrates one", "the 83% option"."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from itertools import pairwise

from gamemaster.api import Suggestion
from gamemaster.api.phrasing import Form
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.replies import PICKING, SAMPLE, by_place
from gamemaster.understanding.text import english

_NO_MARK = {*english.NEGATIONS, *PICKING.split("|"), *SAMPLE}  # they tell no label from another
_AIMING = ("go for", "go with", "take", "get", "give me", "want", "enough for", "make it")
_LEAVING_OUT = "without|minus|skip|leave out|except|but not|but no|keep|save"
_THOSE = ("the", "those", "these", "both", "all", "your")
_MOST_LINES = 6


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
        also += [PICKING, *SAMPLE, english.ADVICE, "ya|whichever|gets me|gives me"]
        sums = [term for term in marks if term.startswith("NUMBER") and len(term) > len("NUMBER:9")]
        cues = [f"{term} {noun}" for term in own + sums for noun in (*SAMPLE, "NUMBER:1")]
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
            cues += [f"{chance} {noun}" for noun in SAMPLE] + [f"one that {chance}"]
            cues += [f"{verb} {chance}" for verb in _AIMING]
            also += [*_AIMING, "whatever|chance|enough|me|spend|it takes"]
            marks.append(chance)
        cues += [cue.replace("cash", "money") for cue in cues if "cash" in cue]
        cues += _by_chance(button, buttons)
        yield Form(button.text, "|".join(cues), also="|".join(also))
        placed = "|".join(by_place(number, mails)) if number <= len(english.ORDINALS) else ""
        yield Form(button.text, placed, "|".join(own), also="|".join(also))
        yield from _with_a_line_left_out(button.text, placed, terms_of)
        yield from _lines_of_a_kind(button, mails)
        if len(own) > 1:
            yield Form(button.text, *own, also="|".join(also))
        yield Form(button.text, english.ADVICE, "|".join(marks), also="|".join(also), faint=True)
        others = {pair for at in rivals for pair in pairwise(wholes[at])}
        pairs = [pair for pair in pairwise(whole) if pair not in others]
        counts = "|".join(f"{a} {b}" for a, b in pairs if a.startswith("NUMBER") and b.islower())
        yield Form(
            button.text,
            "|".join([*SAMPLE, "whichever"]),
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
    safest = [f"{word} {noun}" for word in ("safe", "safer", "safest") for noun in SAMPLE]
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
        also = "|".join([PICKING, "but|attack|move|play|part|bit", *terms_of(line)])
        yield Form(rest, picking, _LEAVING_OUT, "|".join(sorted(own)), also=also, guess=True)


def _lines_of_a_kind(button: Suggestion, mails: Sequence[str]) -> Iterator[Form]:
    """As in "do both those transfers", if no reply has other lines of that kind."""
    verb = verb_of(button.text)
    kinds = {"\n".join(x for x in mail.splitlines() if verb_of(x) == verb) for mail in mails}
    lines, *others = sorted(kinds - {""}) or [""]
    if "\n" in lines and not others:
        nouns = {verb, verb_of(button.label)} - {"end", ""}
        cues = (f"{word} {noun}s" for word in _THOSE for noun in sorted(nouns))
        also = f"{PICKING}|NUMBER:{len(lines.splitlines())}|make|all|{english.ADVICE}"
        yield Form(lines, "|".join(cues), also=also)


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
