"""Free text, such as a rant, takes any words, and so may swallow the order that follows it."""

import re
from collections.abc import Callable
from itertools import pairwise

from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.judge import Typed
from gamemaster.understanding.situation import Interpretation, Situation
from gamemaster.understanding.text import english, spelling

_PAUSE = re.compile(r"(?:(?<=[.!?])|[,;]| [/-]) \(?")
_LONGEST_ENDING = 40  # characters

_Read = Callable[[str], Interpretation]


def with_orders_apart(text: str, typed: Typed, situation: Situation, read: _Read) -> str:
    """The mail, with a blank line before an order that free text ran on into; or else nothing."""
    if row := _swallowed_order(text, typed, situation, read):
        above, _, below = text.rpartition(row)
        return f"{above.rstrip()}\n\n{row}{below}"
    return _with_closing_order_apart(text, typed, read)


def _swallowed_order(text: str, typed: Typed, situation: Situation, read: _Read) -> str:
    """A row that free text took for its wrapped end, although it gives or puts off an order."""
    free = [line.text for _, line in typed.parsed.orders if line.tokens("TEXT")]
    if not free:
        return ""
    grammar = situation.languages[0].grammar
    keywords = grammar.keywords.keys() - grammar.fillers - english.HARMLESS
    figure = re.search(r"(?m)^\$?\d+$", text) if len(typed.parsed.orders) == 1 else None
    if figure and free[0].endswith(f" {figure[0]}") and read(figure[0]).reading:
        return figure[0]
    # Two words in lower case, such as "about 20", may well be the end of a sentence.
    rows = [
        row
        for above, row in pairwise(map(str.strip, text.splitlines()))
        if row[:1].isupper()
        or row.count(" ") > 1
        or above.endswith((".", "!"))
        or row.partition(" ")[0] in keywords
        or spelling.nearest(row.partition(" ")[0], sorted(keywords))
    ]
    row = next((row for row in rows if row and free[0].endswith(f" {row}")), "")
    if not row:
        return ""
    alone = read(row)
    follows_an_end = re.search(rf"[.!]\s*\n{re.escape(row)}", text)
    is_whole = " " in row and (not alone.skipped or re.search(r"\b\d\d\b", row))
    is_misspelt = alone.choices and re.fullmatch(r"\w+ \d+", row)  # "bett 33"
    is_order = is_misspelt or (alone.reading and (follows_an_end or is_whole))
    return row if is_order or english.PUTTING_OFF.search(row) else ""


def _with_closing_order_apart(text: str, typed: Typed, read: _Read) -> str:
    """The mail, with an order that free text ran on into set apart: "Rant ... Bet 29. Thanks!"."""
    lines = typed.legal.game_lines if typed.legal else []
    if len(lines) != 1 or not lines[0].tokens("TEXT") or lines[0].text not in text:
        return ""
    before, line, after = text.partition(lines[0].text)
    for mark in list(_PAUSE.finditer(line, max(10, len(line) - _LONGEST_ENDING)))[-4:]:
        words = line[mark.end() :]
        ending = read(words)
        is_one_word = re.fullmatch(r"\W*\w+\W*", words)
        is_free = ending.parsed and any(x.tokens("TEXT") for _, x in ending.parsed.orders)
        has_a_sum = ending.reading and re.search(r"\d", "".join(ending.reading.echo[-1:]))
        opens_with_talk = ending.skipped and words.find(ending.skipped[0]) <= 0
        is_named = not ending.mended or verb_of(ending.text) in words.lower()
        if has_a_sum and is_named and not (is_one_word or is_free or opens_with_talk):
            return f"{before}{line[: mark.start()]}\n\n{ending.text}{after}"
    return ""
