"""The referee's own words, the same in every game, for one reader."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

from gamemaster.api import Event, Seat
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window

TABLE_EVENT = "table."  # begins the kind of an event that is the referee's, not the game's


def short_time(moment: datetime, zone: ZoneInfo) -> str:
    """A time as in "Sat 26 Dec 21:00 MST"."""
    local = moment.astimezone(zone)
    return f"{local:%a} {local.day} {local:%b %H:%M %Z}"


def short_day(moment: datetime, zone: ZoneInfo, now: datetime) -> str:
    """A deadline for a subject: "Wed 21:00", or "Wed 6 Jan" if that could be either of two."""
    local = moment.astimezone(zone)
    return f"{local:%a %H:%M}" if (moment - now).days < 6 else f"{local:%a} {local.day} {local:%b}"


class Voice:
    """Calls the macros of table/words.txt and headlines.txt, for one reader."""

    def __init__(
        self,
        templates: Templates,
        zone: ZoneInfo,
        *,
        own_zone: ZoneInfo | None = None,
        game: str = "",
        titles: Sequence[str] = (),
        seat: Seat | None = None,
    ) -> None:
        self._zone, self._own_zone = zone, own_zone
        names = {"game": game, "who": titles.__getitem__, "me": seat, "when": self.when}
        self._seat = seat
        self.say = templates.macros("table/words.txt", names)
        self.head = templates.macros("table/headlines.txt", names)

    def when(self, moment: datetime | str) -> str:
        moment = datetime.fromisoformat(moment) if isinstance(moment, str) else moment
        text = short_time(moment, self._zone)
        own = short_time(moment, self._own_zone) if self._own_zone else text
        return text if own == text else f"{text} ({own} for you)"

    def tell(self, events: Iterable[Event], window: Window | None) -> list[str]:
        """The table's events and the game's, in order, as far as this reader may know them."""
        told: list[str] = []
        for event in events:
            if not event.kind.startswith(TABLE_EVENT):
                told += window.tell([event]) if window else []
            elif event.reaches(self._seat):
                told.append(self.say(event.kind.removeprefix(TABLE_EVENT), **event.facts))
        return told
