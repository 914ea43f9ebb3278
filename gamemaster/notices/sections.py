"""The parts that letters and web pages share: the news, the race, the board and the file."""

from collections.abc import Sequence

from gamemaster.api import Event
from gamemaster.notices.letter import NEWS, Section
from gamemaster.notices.templates import Templates
from gamemaster.notices.voice import Voice
from gamemaster.notices.window import Window

_BOARD_PARTS = {"text": "notice.txt", "html": "notice.html", "described": "board.txt"}


def news(
    events: Sequence[Event], voice: Voice, window: Window | None, *, summed_up: bool = False
) -> Section:
    """A paragraph for each event. The game may sum them up in the HTML, and in the text too."""
    told = [(event, words) for event in events for words in voice.tell([event], window)]
    text = "\n\n".join(words for _, words in told)
    # A summary would hide the words of a host who has written the events anew.
    if not told or window is None or any(map(window.is_the_hosts, ("events.txt", "notes.txt"))):
        return Section(NEWS, text, coded=True)
    text = (summed_up and window.text("news.txt", news=told).strip()) or text
    return Section(NEWS, text, window.text("news.html", news=told), coded=True)


def race(templates: Templates, window: Window, *, over: bool, held: Sequence[int] = ()) -> Section:
    """A bar for each seat, the leader first. A bot plays the seats that are `held` for people."""
    seats = {"titles": window.titles, "names": window.view.names, "colours": window.colours}
    context = {"rows": window.race, "me": window.seat, "held": held, **seats}
    text, html = (templates.render(f"table/race.{kind}", context) for kind in ("txt", "html"))
    return Section("The standings" if over else "The race", text, html)


def board(
    templates: Templates, public: Window, source: str, title: str = "Public notice"
) -> Section:
    """Its HTML has the picture at `source` on top, or without one, the same facts as text."""
    text, html = public.text("notice.txt"), public.text("notice.html")
    described = public.text("board.txt")
    if source or described:
        context = {"source": source, "described": described, "text": text, "html": html}
        html = templates.render("table/board.html", context)
    return Section(title, text, html, fixed=True, coded=True)


def drawn_board(templates: Templates, public: Window) -> Section:
    """For a web page, where the board is its SVG and a card on it can be tapped."""
    if not (svg := public.text("board.svg")):
        return board(templates, public, "", "The position")
    context = {name: public.text(part) for name, part in _BOARD_PARTS.items()} | {"svg": svg}
    html = templates.render("web/board.html", context)
    return Section("The position", context["text"] or " ", html, fixed=True, coded=True)


def private_file(window: Window, title: str = "Your private file") -> Section:
    text = window.text("file.txt")
    return Section(title, text, text and window.text("file.html"), fixed=True, coded=True)
