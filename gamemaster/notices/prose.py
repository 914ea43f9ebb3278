"""The templates' filters for words, and the light markup of letters: lists, orders and blocks."""

import re
from html import escape
from itertools import groupby

from markupsafe import Markup

MARK = "| "
# The words of a letter's last line. A rival who wrote them could end our letter early.
_LAST_WORDS = re.compile(r"(?<=end)(\s+of\s+)(?=letter)", re.IGNORECASE)


def percent(chance: float) -> str:
    """A chance from 0 to 1, as "83%"."""
    return f"{chance:.0%}"


def marked(text: str) -> str:
    """Text that can neither pass for the referee's nor come back as an order."""
    return "\n".join(f"{MARK}{line}".rstrip() for line in text.splitlines())


def as_html(text: str) -> Markup:
    """The same text as HTML. Nothing in it is taken as markup of its own."""
    blocks = []
    # A block that a template captured comes as Markup, which `escape` would escape twice.
    for kind, run in groupby(escape(str(text), quote=False).split("\n"), _kind):
        if kind == "list":
            blocks.append(f"<ul><li>{'<li>'.join(line[2:] for line in run)}</ul>")
        elif kind == "marked":
            blocks.append(_quoted([line[len(MARK) :] for line in run]))
        elif kind:
            tag, joint = ("pre", "\n") if kind == "fixed" else ("p", "<br>")
            blocks.append(f"<{tag}>{joint.join(run)}</{tag}>")
    return Markup("\n".join(blocks))


def _quoted(lines: list[str]) -> str:
    text = _LAST_WORDS.sub(r"\1the ", "\n".join(lines))
    in_columns = any("  " in line or line.lstrip().startswith("^") for line in lines)
    inside = f"<pre>{text}</pre>" if in_columns else text.replace("\n", "<br>")
    return f"<blockquote>{inside}</blockquote>"


def _kind(line: str) -> str:
    if line.startswith("|"):
        return "marked"
    if line.startswith(" "):
        return "fixed"
    return "list" if line.startswith("- ") else line and "paragraph"
