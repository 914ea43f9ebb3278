"""Compiling templates, once for the whole process, since that costs far more than running them.

Jinja builds all of a template's macros to call any, so each macro is compiled apart.
"""

from collections.abc import MutableMapping
from functools import cache
from types import CodeType
from typing import Any, NamedTuple

from jinja2 import (
    BaseLoader,
    ChoiceLoader,
    Environment,
    StrictUndefined,
    Template,
    nodes,
    select_autoescape,
)

from gamemaster.kit.wording import count, series
from gamemaster.notices.picture import SEAT_COLOURS, text_width, wrapped
from gamemaster.notices.prose import as_html, marked, percent


class Source(NamedTuple):
    text: str
    name: str
    file: str | None


class Library(Environment):
    """The templates that these loaders find, with our filters."""

    loader: BaseLoader

    def __init__(self, *loaders: BaseLoader) -> None:
        super().__init__(
            loader=_Loader(loaders),
            undefined=StrictUndefined,
            keep_trailing_newline=True,
            trim_blocks=True,
            lstrip_blocks=True,
            autoescape=select_autoescape(["html", "svg"]),
            auto_reload=False,
        )
        self.filters |= {"count": count, "series": series, "marked": marked, "prose": as_html}
        self.filters |= {"percent": percent, "wrapped": wrapped, "text_width": text_width}
        self.globals["colours"] = SEAT_COLOURS

    def make_globals(self, d: MutableMapping[str, Any] | None) -> MutableMapping[str, Any]:
        # Jinja's own is a ChainMap, and copying that for each render is a tenth of a letter's cost.
        return {**self.globals, **(d or {})}

    def source(self, name: str) -> Source:
        text, file, _ = self.loader.get_source(self, name)
        return Source(text, name, file)

    def compiled(self, name: str, macro: str = "") -> Template:
        """A whole template, or only one of its macros and those that it calls."""
        return Template.from_code(self, _code(self.source(name), macro), self.make_globals(None))

    def signatures(self, name: str) -> dict[str, list[str]]:
        """A template's macros in written order, each with the names of its arguments."""
        return _signatures(self.source(name))


class _Loader(ChoiceLoader):
    def load(self, environment: Any, name: str, globals: Any = None) -> Template:
        return Library.compiled(environment, name)


_COMPILER = Library()  # all libraries have the same settings, so they can share its code


@cache
def _parsed(source: Source) -> nodes.Template:
    return _COMPILER.parse(*source)


@cache
def _signatures(source: Source) -> dict[str, list[str]]:
    macros = _parsed(source).find_all(nodes.Macro)
    return {macro.name: [each.name for each in macro.args] for macro in macros}


@cache
def _code(source: Source, macro: str) -> CodeType:
    tree = _parsed(source)
    if macro:
        tree = nodes.Template(_needed(tree.body, macro), lineno=1, environment=_COMPILER)
    return _COMPILER.compile(tree, source.name, source.file)


def _needed(body: list[nodes.Node], macro: str) -> list[nodes.Node]:
    names, kept = {macro}, list[nodes.Node]()
    while len(kept) < len(
        more := [x for x in body if not isinstance(x, nodes.Macro) or x.name in names]
    ):
        kept = more
        names |= {name.name for node in kept for name in node.find_all(nodes.Name)}
    return [node for node in kept if not isinstance(node, nodes.Output)]
