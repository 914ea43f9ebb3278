"""Time zones by name. An offset or an abbreviation leaves summer time open, so it gets advice."""

import re
from contextlib import suppress
from datetime import datetime
from difflib import get_close_matches
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

_OFFSET = re.compile(r"(?:gmt|utc?)?_?([+-])_?(\d\d?)(?:[:.h]?(00|30|45))?")
WELL_KNOWN = """
    America/New_York America/Chicago America/Denver America/Phoenix America/Los_Angeles
    America/Anchorage America/Halifax America/St_Johns America/Sao_Paulo Pacific/Honolulu
    Europe/London Europe/Lisbon Europe/Paris Europe/Athens Europe/Moscow Africa/Johannesburg
    Asia/Dubai Asia/Karachi Asia/Kolkata Asia/Kathmandu Asia/Jerusalem Europe/Dublin Africa/Lagos
    Asia/Bangkok Asia/Shanghai Asia/Manila Asia/Tokyo Asia/Seoul Australia/Perth Australia/Adelaide
    Australia/Sydney Australia/Brisbane Pacific/Auckland""".split()


def stored_zone(name: str) -> str:
    """Any name in the time zone database, whatever its letter case."""
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(name).key
    zones = {zone.lower(): zone for zone in available_timezones()}
    wanted = re.sub(r"\s+", "_", re.sub("[\u2010-\u2015\u2212]", "-", name.lower()))
    if wanted in zones:
        return zones[wanted]
    raise ValueError(f'"{name}" is not a time zone; {_advice(wanted)}')


def typed_zone(name: str) -> str:
    """A zone that somebody chooses now. The database's EST and MST are seldom what is meant."""
    zone = stored_zone(name.strip())
    if zone.upper() in ("EST", "MST"):
        raise ValueError(f'"{name}" would ignore summer time; {_advice(zone.lower())}')
    return zone


def zones_named_in(text: str) -> dict[str, str]:
    """Each city of the time zone database that a text names, with its zone."""
    words = f" {' '.join(re.findall('[a-z]+', text.lower()))} "
    return {city: zone for city, zone in _cities().items() if f" {city} " in words}


@cache
def _cities() -> dict[str, str]:
    regions = re.compile("Africa|America|Asia|Atlantic|Australia|Europe|Pacific")
    zones = sorted(filter(regions.match, available_timezones()))
    return {zone.rpartition("/")[2].replace("_", " ").lower(): zone for zone in zones}


def _advice(wanted: str) -> str:
    seasons = {z: [datetime(2027, m, 1, tzinfo=ZoneInfo(z)) for m in (1, 7)] for z in WELL_KNOWN}
    if offset := _OFFSET.fullmatch(wanted):
        digits = f"{offset[1]}{offset[2]:0>2}{offset[3] or '00'}"
        close = [z for z in seasons if int(digits) == min(int(f"{day:%z}") for day in seasons[z])]
        advice = "name your city, since clocks change. Outside summer time, that is the time in {}"
    else:
        close = [z for z in seasons if wanted.upper() in (day.tzname() for day in seasons[z])]
        close, advice = close or _cities_like(wanted), "did you mean {}?"
    quoted = " or ".join(f'"{zone}"' for zone in close)
    return (
        advice.format(quoted) if close else "name a large city that keeps your time, as Region/City"
    )


def _cities_like(wanted: str) -> list[str]:
    """Only the city's spelling may be off: whole names that look alike can be far apart."""
    region, _, city = wanted.rpartition("/")
    named = [z for z in available_timezones() if re.match(r"(?!Etc)\w+/", z)]
    cities = {z: z.lower().rpartition("/")[2] for z in named if z.lower().startswith(region[:2])}
    close = get_close_matches(city, cities.values(), n=1, cutoff=0.85)
    return sorted(zone for zone in cities if cities[zone] in close)
