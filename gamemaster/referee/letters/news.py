"""Which news is worth a letter of its own. The rest rides on the next, or on a daily digest."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from gamemaster.api import Event
from gamemaster.notices.letter import Personal
from gamemaster.notices.voice import TABLE_EVENT
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.steps import loaded_event, stored_event

_DIGEST_AFTER = timedelta(days=1)
_MOST_PERSONAL = 2
_URGENT = "! "  # begins a line of personal.txt that is worth a letter at once
# News of the table that can wait, for all but the seat that it names.
_MINOR = {
    TABLE_EVENT + kind
    for kind in (
        *("missed", "seat_reclaimed", "ordered_for", "new_address"),
        *("vacation", "vacation_cancelled", "vacation_by_host"),
    )
}


@dataclass(slots=True)
class News:
    """What one reader has yet to be told. All of it comes from what that reader may know."""

    events: list[Event] = field(default_factory=list)
    personal: list[Personal] = field(default_factory=list)
    fresh: bool = False  # some of it has only just happened
    urgent: bool = False

    @property
    def foremost(self) -> list[Personal]:
        """The few lines that top a letter: the urgent, and then the latest. The rest is below."""
        chosen = sorted(self.personal, key=lambda each: each.urgent)[-_MOST_PERSONAL:]
        return [each for each in dict.fromkeys(self.personal) if each in chosen]


def gather(reader: Reader) -> News:
    """What has been waiting, and then what has just happened."""
    table, waiting = reader.table, reader.reading
    news = News(
        [loaded_event(event) for event in waiting.get("events", ())],
        [Personal(text) for text in waiting.get("personal", ())],
    )
    for place, event in enumerate(table.news):
        if not event.reaches(reader.seat) or not reader.voice.tell([event], reader.window):
            continue
        news.events.append(event)
        news.fresh = True
        if event.kind.startswith(TABLE_EVENT):
            news.urgent |= event.kind not in _MINOR or event.facts["seat"] == reader.seat
            continue
        assert reader.window is not None
        words = reader.window.personal(event, table.state_before.get(place, table.state))
        if words:
            news.personal.append(Personal(words.removeprefix(_URGENT), words.startswith(_URGENT)))
        news.urgent |= event.audience is not None if words is None else words.startswith(_URGENT)
    return news


def save_for_later(reader: Reader, news: News) -> None:
    if news.fresh:
        reader.remember(
            events=[stored_event(event) for event in news.events],
            personal=[each.text for each in news.personal],
            since=reader.reading.get("since") or reader.table.tx.now.isoformat(),
        )


def mark_told(reader: Reader) -> None:
    if reader.reading.get("since"):
        reader.remember(events=[], personal=[], since="")


def digest_time(reader: Reader) -> datetime | None:
    """When the news that is waiting must go by itself."""
    since = reader.reading.get("since")
    return datetime.fromisoformat(since) + _DIGEST_AFTER if since else None
