"""The options that every table has, and reading options as they are typed."""

import re
from collections.abc import Iterable, Mapping
from datetime import time
from typing import Annotated, Any, Literal
from zoneinfo import ZoneInfo

from pydantic import BaseModel, BeforeValidator, Field, ValidationError

from gamemaster.api import Options, Refusal
from gamemaster.config.values import Zone, lowered
from gamemaster.config.zones import typed_zone
from gamemaster.games.registry import AnyGame
from gamemaster.orders.wording import either, near_words

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_CLOCK = re.compile(r"(\d{1,2})(?:[:.h](\d\d)(?::00)?)? ?([ap]m)?")
_SETTING = re.compile(r"([a-z][\w-]*) ?[=:] ?(.+?)(?=(?:[,;]| and)? [a-z][\w-]* ?=|[,;.]?$)", re.I)
_DAY_RANGE = re.compile(
    r"\.?\s*(?:[-~>\u2010-\u2015\u2212\u2192\u2026]+|\.\.+|\b(?:to|through|thru|until|till)\b)\s*"
)
_PER_PROMPT = "_days"

Days = Annotated[int, Field(ge=1, le=30)]


def _hour(typed: Any) -> Any:
    if isinstance(typed, time):
        return typed
    match = _CLOCK.fullmatch(str(typed).lower())
    hour, minute, half = (int(match[1]), int(match[2] or 0), match[3]) if match else (99, 0, "")
    if half and 1 <= hour <= 12:
        hour = hour % 12 + 12 * (half == "pm")
    if hour > 23 or minute > 59:
        raise ValueError("should be a time of day, such as 21:00 or 9pm")
    return time(hour, minute)


def _days_off(typed: Any) -> Any:
    if not isinstance(typed, str):
        return typed
    days: set[int] = set()
    for item in re.findall(r"[\w-]+", _DAY_RANGE.sub("-", typed.lower())):
        ends = [_days_named(word) for word in item.split("-")]
        if len(ends) > 2 or (len(ends) == 2 and [*map(len, ends)] != [1, 1]):
            raise ValueError(f'"{item}" is not a run of days; write fri-sun, or a list: mon wed')
        days.update(ends[0])
        if len(ends) == 2:
            (first,), (last,) = ends
            days.update((first + day) % 7 for day in range((last - first) % 7 + 1))
    if len(days) == len(WEEKDAYS):
        raise ValueError("should leave at least one day to play on")
    return [WEEKDAYS[day] for day in sorted(days)]


def _days_named(word: str) -> list[int]:
    if word in ("and", "none", "from"):
        return []
    if word in ("weekend", "weekends"):
        return [5, 6]
    if named := [n for n, day in enumerate(WEEKDAYS) if word[2:] and f"{day}s".startswith(word)]:
        return named
    raise ValueError(f'"{word}" is not a day; write weekends, or days such as sat sun or fri-sun')


def _hours(typed: Any) -> Any:
    return re.sub(r"(?i) ?h(ours?)?$", "", typed) if isinstance(typed, str) else typed


Hours = Annotated[float, Field(ge=0, le=72), BeforeValidator(_hours)]


class TableOptions(Options):
    timezone: Zone = "UTC"
    hour: Annotated[time, BeforeValidator(_hour)] = time(21)
    days: Days = 1  # what a prompt's "one day" is worth
    days_for: Mapping[str, Days] = {}  # by kind of prompt; typed as `respond_days = 3`
    days_off: Annotated[tuple[str, ...], BeforeValidator(_days_off)] = ()
    grace: Hours = 3
    reminder: Hours = 6
    early: bool = True
    missed_turns: int = Field(2, ge=0, le=99)
    vacation_days: int = Field(14, ge=0, le=365)
    press: bool = True
    anonymous_press: bool = False
    hide_addresses: bool = False
    unlisted: bool = False  # no page of the live table names it, or links to it
    # A game that was stored without this option has always had every notice.
    notices: Annotated[Literal["needed", "all"], BeforeValidator(lowered)] = "all"
    letters: Annotated[Literal["short", "full"], BeforeValidator(lowered)] = "short"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.timezone)


def read_settings(text: str) -> dict[str, str]:
    """The options in `rounds = 3, days_off = sat sun`, or in `rounds 3`."""
    text = (
        text.strip()
        if re.search("[=:]", text.split(" ", 2)[0]) or "=" in text
        else text.replace(" ", "=", 1)
    )
    found = list(_SETTING.finditer(text))
    if not found or found[0].start():
        raise Refusal(f'Write an option as a name, "=" and a value, not as "{text[:60]}".')
    return each_once((match[1], match[2].strip("\"'")) for match in found)


def each_once(typed: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Of two values for one option, neither may be dropped in silence."""
    settings: dict[str, str] = {}
    for name, value in typed:
        if (first := settings.setdefault(name, value)) != value:
            raise Refusal(f'The option {name} is given twice: "{first}" and "{value}".')
    return settings


def settle_options(
    game: AnyGame, typed: Mapping[str, Any], options: Mapping[str, Any], table: Mapping[str, Any]
) -> tuple[dict[str, Any], dict[str, Any]]:
    """The game's options and the table's, as JSON, once the typed ones are added."""
    options, table = dict(options), dict(table)
    per_prompt = {f"{kind}{_PER_PROMPT}".replace("-", "_"): kind for kind in game.spec.prompts}
    common = [name for name in TableOptions.model_fields if name != "days_for"]
    for written, value in typed.items():
        name = written.lower().replace("-", "_")
        if name in game.spec.options.model_fields:
            options[name] = lowered(value)
        elif name == "timezone":
            table[name] = _zone(value)
        elif name in common:
            table[name] = value
        elif name in per_prompt:
            table["days_for"] = {**table.get("days_for", {}), per_prompt[name]: value}
        else:
            raise _unknown(written, [*game.spec.options.model_fields, *common, *per_prompt])
    return _checked(game.spec.options, options), _checked(TableOptions, table)


def _zone(typed: str) -> str:
    try:
        return typed_zone(typed)
    except ValueError as error:
        raise Refusal(f"The option timezone: {error}") from error


def _unknown(name: str, known: Iterable[str]) -> Refusal:
    known = list(known)
    close = near_words(name.lower(), known)
    hint = f" Did you mean {either(close)}?" if close else ""
    return Refusal(f'There is no option "{name}".{hint} The options are {", ".join(known)}.')


def _checked(model: type[BaseModel], values: Mapping[str, Any]) -> dict[str, Any]:
    try:
        return model.model_validate(values).model_dump(mode="json")
    except ValidationError as error:
        fault = error.errors()[0]
        place = [str(part) for part in fault["loc"]]
        name = place[-1] + _PER_PROMPT if place[:1] == ["days_for"] else ".".join(place)
        cause = re.sub(r"^(Value error,|Input) |, unable to .*", "", fault["msg"])
        cause = cause.replace("a valid boolean", "on or off").replace("a valid integer", "a number")
        raise Refusal(f"The option {name}: {cause.rstrip('.?')}.") from error
