"""The lines of the asker's letter, any of which may be what a question is about."""

import re
from collections.abc import Iterator

from gamemaster.answers.known import Known
from gamemaster.answers.offers import Offer, Source

_LONGEST = 330  # characters
_IN_COLUMNS = re.compile(r"\S {2,}\S")  # a map or a table, of which one row tells nothing
_ITEM = re.compile(r"\n(?! *\|)")  # a sample order belongs to the line above it


def letter_lines(known: Known) -> Iterator[Offer]:
    """What is asked, the buttons, the tips, the notice and the file."""
    window = known.window
    if not (window and known.game):
        return
    texts: list[tuple[Source, str]] = []
    for due in known.prompts:
        if window.seat in due.prompt.owing:
            texts += [("prompt", window.ask(due.prompt))]
            texts += [("tip", words) for _, words in window.tips(due.prompt)]
    for button in window.suggestions if known.prompts else ():
        chance = "" if button.chance is None else f" ({button.chance:.0%})"
        texts += [("button", f"{button.label}{chance}. {button.reason}")] * bool(button.reason)
    texts += [("notice", part) for part in _parts(window.text("notice.txt"))]
    if window.seat is not None:
        texts += [("file", part) for part in _parts(window.text("file.txt"))]
    for source, text in dict.fromkeys(texts):
        # Lines of a kind share their labels and their plain words, but not their names or figures.
        shape = re.findall(r"\b[a-z]{3,}\b|^[A-Z][a-z]+(?=:)", text)[:2]
        yield Offer(source, known.game.spell_out(text).strip(), (" ".join([source, *shape]),))


def _parts(page: str) -> Iterator[str]:
    """Each short paragraph, and each line with the one that it stands under."""
    for paragraph in page.split("\n\n"):
        lines = [line for line in _ITEM.split(paragraph) if line.strip()]
        lines = [line for line in lines if not _IN_COLUMNS.search(line)]
        if len(paragraph) <= _LONGEST and lines[1:]:
            yield _as_sentences(lines)
        for at, line in enumerate(lines):
            if not line.endswith(":"):
                yield _as_sentences([*_headings(lines[:at], line)[-1:], line])


def _headings(above: list[str], line: str) -> list[str]:
    if line[0] == " " or line[0].isdigit():
        return [each for each in above if not (each[0] == " " or each[0].isdigit())]
    return [each for each in above if each.endswith(":") and line[0].islower()]


def _as_sentences(lines: list[str]) -> str:
    said = (re.sub(r"\n *\| (.*)", r' ("\1")', line).strip() for line in lines)
    return " ".join(line if line[-1] in ".:!?" else f"{line}." for line in said)
