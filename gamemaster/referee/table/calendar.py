"""When a prompt falls due. Pure calendar arithmetic in the table's time zone."""

from collections.abc import Container, Iterable
from datetime import UTC, date, datetime, timedelta

from gamemaster.api import Prompt
from gamemaster.referee.table.options import WEEKDAYS, TableOptions
from gamemaster.store.tables import Vacation

DAY = timedelta(days=1)
OUTAGE = timedelta(hours=1)  # a delay longer than this is ours, and costs the players nothing


def deadline_for(
    options: TableOptions, prompt: Prompt, start: datetime, away: Container[date] = ()
) -> datetime:
    """The deadline of a prompt that opens at `start`. Days off and days `away` do not count."""

    def counts(day: date) -> bool:
        # A timer asks nobody, so nobody's days off stretch it.
        return not prompt.asked or (
            WEEKDAYS[day.weekday()] not in options.days_off and day not in away
        )

    scale = options.days if prompt.asked else 1
    if prompt.hours is not None and prompt.kind not in options.days_for:
        end = start + timedelta(hours=prompt.hours * scale)
        while not counts(end.astimezone(options.zone).date()):
            end = days_later(options, end, 1)
        return end
    day = start.astimezone(options.zone).date()
    left = options.days_for.get(prompt.kind, prompt.days * scale)
    while left > 0:
        day += DAY
        left -= counts(day)
    return on_day(options, day)


def on_day(options: TableOptions, day: date) -> datetime:
    """The table's hour on that day."""
    return datetime.combine(day, options.hour, options.zone).astimezone(UTC)


def days_later(options: TableOptions, moment: datetime, days: int) -> datetime:
    """The same wall-clock time, so many days on, whatever summer time does between."""
    return (moment.astimezone(options.zone) + days * DAY).astimezone(UTC)


def days_of(vacation: Vacation) -> list[date]:
    first = date.fromisoformat(vacation["first"])
    return [first + day * DAY for day in range(vacation["days"])]


def bot_days(vacations: Iterable[Vacation]) -> set[date]:
    """The days on which a caretaker plays."""
    return {day for vacation in vacations if vacation["bot"] for day in days_of(vacation)}


def spelt(day: date) -> str:
    """A date as letters print it."""
    return f"{day:%a} {day.day} {day:%b %Y}"
