"""A page of Markdown, cut into passages that make sense alone."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

_FENCED = re.compile(r"^ *```.*?^ *```", re.MULTILINE | re.DOTALL)
_LINK = re.compile(r"\[([^]]*)\]\([^)]*\)")
_ITEM = re.compile(r"^(?:-|\d+\.) ", re.MULTILINE)
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+(?=[A-Z\"])|\n+")
_RUN_ON_ITEM = re.compile(r"[a-z+-]")  # it goes on from the sentence above its list
_EXAMPLE = re.compile(r"In this example|Here (?:is|[A-Z])|Both wrote")
_NOT_RULES = re.compile(r"Measurements|How long it takes|Length and|Asking q|.*\b[Hh]ost\b")
_TUTORIAL = "Your first"
_PLAIN_COLUMNS = re.compile(r"Meaning|Effect|Write|Power|What .*|")


@dataclass(frozen=True, slots=True)
class Passage:
    """A paragraph, an item of a list or a row of a table."""

    heading: str
    marked_up: str
    subject: str  # what it defines: its words in bold, or its first cell
    opens: bool = False  # it is the first under its heading
    is_row: bool = False

    @property
    def text(self) -> str:
        return " ".join(self.marked_up.replace("*", "").replace("`", '"').split())

    @property
    def orders(self) -> list[str]:
        return self.marked_up.split("`")[1::2]


def sentences(text: str) -> list[str]:
    return [sentence.strip() for sentence in _SENTENCE_END.split(text) if sentence.strip()]


def cut(page: str, heading: str = "") -> Iterator[Passage]:
    """Worked examples and measurements are left out: their figures would pass for rules."""
    prose = _LINK.sub(r"\1", _FENCED.sub("", page))
    for before, block in pairwise(["", *re.split(r"\n\s*\n", prose.strip())]):
        if block.startswith("#"):
            heading = block.lstrip("# ")
        elif _NOT_RULES.match(heading) or _EXAMPLE.match(block):
            continue
        elif block.startswith("|"):
            yield from _rows(heading, block)
        else:
            for item in filter(str.strip, _ITEM.split(block)):
                subject = " ".join(item.split("**")[1::2])
                if before.endswith(":") and _RUN_ON_ITEM.match(item):
                    lead, rest = sentences(" ".join(before.split()))[-1], item.strip(" ;.\n")
                    item = f"{lead} {rest}."
                if subject or not heading.startswith(_TUTORIAL):
                    yield Passage(heading, item, subject, opens=before.startswith("#"))


def _rows(heading: str, table: str) -> Iterator[Passage]:
    columns, *rows = (
        [cell.strip() for cell in line[1:-1].split("|")] for line in table.splitlines()
    )
    if "|---" not in table or all(len(c) < 2 or c[0].isdigit() for c in columns[1:]):
        return  # a letter's sample orders, a map, or figures that make no sentence
    for first, *cells in rows[1:]:
        said = (
            cell if _PLAIN_COLUMNS.fullmatch(column) else f"{column}: {cell}"
            for column, cell in zip(columns[1:], cells, strict=False)
            if cell
        )
        text = f"{first}: {'; '.join(said)}".rstrip(".") + "."
        # Of a sample order, only the first word says what the row is about.
        yield Passage(heading, text, re.sub(r"`(\w+)[^`]*`", r"\1", first), is_row=True)
