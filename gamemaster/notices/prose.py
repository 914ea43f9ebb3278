"""The light markup of letters: paragraphs, lists, marked orders and indented blocks."""

from html import escape
from itertools import groupby

from markupsafe import Markup

MARK = "| "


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
        elif kind:
            tag, joint = ("pre", "\n") if kind == "fixed" else ("p", "<br>")
            blocks.append(f"<{tag}>{joint.join(run)}</{tag}>")
    return Markup("\n".join(blocks))


def _kind(line: str) -> str:
    if line.startswith(("|", " ")):
        return "fixed"
    return "list" if line.startswith("- ") else line and "paragraph"
