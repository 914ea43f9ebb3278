"""A game's web pages as files. Secrets appear only once it is over, and press never."""

import json
from collections.abc import Iterator
from typing import Any

from gamemaster.api import Refusal
from gamemaster.notices.memo import Memo
from gamemaster.notices.page import render_page
from gamemaster.referee.admin.story import Links, Story
from gamemaster.referee.table.record import record_of
from gamemaster.referee.table.table import Table

_LINKS = Links("index.html", "step-{}.html", "cards.html", record="record.json")
_STYLE = "style.css"


def site_of(table: Table) -> Iterator[tuple[str, str]]:
    """Each file's name and text."""
    row, templates = table.row, table.tx.templates
    if table.state is None:
        raise Refusal(f"{row.name} has not started, so it has no story yet.")
    story = Story(table, _LINKS, Memo())

    def page(context: dict[str, Any], template: str = "table/site.html") -> str:
        return render_page(templates, template, context | {"site": None, "style": _STYLE})

    revealed = range(len(table.seats)) if table.over else ()
    for number in story.numbers:
        yield _LINKS.step.format(number), page(story.step(number, revealed))
    yield _LINKS.game, page(story.front(story.numbers))
    if story.common()["cards"].all:
        yield _LINKS.cards, page(story.common(), "web/cards.html")
    yield _STYLE, templates.render("web/site.css", {})
    if table.over:
        yield _LINKS.record, json.dumps(record_of(table.tx.session, row))
