"""What hosts hear of their games: an alert when one needs them, and the rest in one digest."""

from collections.abc import Sequence
from datetime import UTC, datetime, time, timedelta

from gamemaster.api import Event, Suggestion
from gamemaster.notices.letter import Letter, Section
from gamemaster.notices.voice import TABLE_EVENT
from gamemaster.referee.letters import summary
from gamemaster.referee.letters.alerts import is_first_today
from gamemaster.referee.letters.outbox import NO_GAME, Envelope, post
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.hosts import hosts_of
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store.outbox import Priority
from gamemaster.store.tables import GameRow, HostNews, Mail, Person, Stage

_DIGEST_HOUR = time(8)
_STALLED_AFTER = timedelta(days=3)
_MOST_LINES = 100
# The table's events that a host hears of. Each has a macro in table/hosting.txt.
_AT_ONCE = {"seat_offered", "resigned", "left_lobby", "paused"}
_IN_THE_DIGEST = {"ended", "missed", "seat_taken", "seat_reclaimed", "rematch_declined"}


def follow_lobby(table: Table, maker: Person) -> None:
    table.guest(maker).watching = True
    Reader(table, maker).remember(until_start=True)


def report_to_hosts(table: Table, by: Mail | None) -> None:
    """Once the table's own letters are written. Only public news is passed on."""
    public = [event for event in table.news if event.audience is None]
    if told := [event for event in public if _is_for_hosts(event)]:
        _pass_on(table, told, by)
    is_waiting = not (table.running or table.waits_for_a_return or table.over)
    if is_waiting and (public or table.row.created_at == table.tx.now):
        text = summary.say(table.tx, "stalled", None, stage=table.row.stage)
        for host in _every_host(table):
            _save_for_digest(table, host, text, stall=True)
    for guest in table.guests:
        if guest.watching and Reader(table, guest.person).follows_no_further:
            guest.watching = False


def tell_of_refusal(table: Table, person: Person, mail: Mail) -> None:
    """An invitation is declined. The players are not told, since they never knew of it."""
    if is_first_today(table.tx, f"declined {table.row.id} {person.id}"):
        text = summary.say(table.tx, "declined", None, name=person.name, address=person.address)
        for host in hosts_of(table.tx, table.row.host_id):
            _alert(table, host, [text], mail)


def send_digests(tx: Transaction, due: Sequence[tuple[HostNews, GameRow]]) -> None:
    """One letter for each host, about all their games."""
    by_host: dict[int, dict[str, list[str]]] = {}
    for line, game in due:
        if line.if_still_at in (None, game.notice):
            by_host.setdefault(line.person_id, {}).setdefault(game.name, []).append(line.text)
    for person_id, news in by_host.items():
        host = tx.session.get_one(Person, person_id)
        lines = [(name, text) for name, texts in news.items() for text in dict.fromkeys(texts)]
        # If a reply can only be for one game, it need not name it.
        live = summary.unfinished(tx, host)
        only = live[0] if len(live) == 1 and [*news] == [live[0].name] else None
        words = summary.say(tx, "digest", host, lines=lines, most=_MOST_LINES, several=not only)
        headline, _, opening = words.partition("\n")
        letter = Letter(
            "for the host",
            opening.strip(),
            sections=[summary.games_of(tx, host, finished=False)],
            headline=headline,
        )
        subject = headline if only else f"[{NO_GAME}] {headline}"
        post(tx, Envelope(host.address, host, subject, Priority.NEWS, only), letter)


def _kind(event: Event) -> str:
    return event.kind.removeprefix(TABLE_EVENT) if event.kind.startswith(TABLE_EVENT) else ""


def _is_for_hosts(event: Event) -> bool:
    if _kind(event) == "paused":
        return bool(event.facts["reason"] != "host")
    return _kind(event) in _AT_ONCE or _kind(event) in _IN_THE_DIGEST


def _pass_on(table: Table, events: Sequence[Event], by: Mail | None) -> None:
    """The game's own hosts get alerts. The installation's others have it all in their digest."""
    tx, own = table.tx, hosts_of(table.tx, table.row.host_id)
    names = [summary.called(table, seat) for seat in table.seats]
    words = tx.templates.macros("table/hosting.txt", {"names": names})
    for host in _every_host(table):
        if Reader(table, host).follows_the_game or host in table.unseated:
            continue  # the table's own letters tell them
        urgent = []
        for event in events:
            if event.facts.get("reason") == "crash" and tx.is_host(host):
                continue  # they have had the fault's own alert
            text = words(f"on_{_kind(event)}", **event.facts)
            if host in own and _kind(event) in _AT_ONCE:
                urgent.append(text)
            else:
                _save_for_digest(table, host, text.partition("\n")[0])
        if urgent:
            _alert(table, host, urgent, by)


def _every_host(table: Table) -> list[Person]:
    return list(dict.fromkeys(hosts_of(table.tx, table.row.host_id) + hosts_of(table.tx, None)))


def _alert(table: Table, host: Person, texts: Sequence[str], by: Mail | None) -> None:
    """A text's first line says what happened. A reply to the letter is for this game."""
    tx, row = table.tx, table.row
    headline, _, advice = texts[0].partition("\n")
    letter = Letter(
        f"for the host of {row.name}",
        "\n\n".join([advice.strip(), *texts[1:]]),
        sections=[Section("Where it stands", summary.as_list(summary.summary(tx, row, host)))],
        buttons=_cures(table),
        banner=Reader(table, host).banner,
        headline=headline.rstrip("."),
    )
    cause = by.sender or None if by else None
    envelope = Envelope(host.address, host, letter.headline, Priority.PROMPT, row, caused_by=cause)
    post(tx, envelope, letter)


def _cures(table: Table) -> list[Suggestion]:
    if table.row.stage == Stage.LOBBY:
        return [Suggestion("SEAT BOT")]
    if table.row.stage == Stage.PAUSED:
        return [Suggestion("RESUME GAME")]
    vacant = table.seats_on_offer
    return [Suggestion(f"REPLACE {table.titles[seat.number]} WITH BOT") for seat in vacant]


def _save_for_digest(table: Table, host: Person, text: str, *, stall: bool = False) -> None:
    tx, row = table.tx, table.row
    earliest = (tx.now + _STALLED_AFTER * stall).astimezone(tx.config.zone)
    day = earliest.date() + timedelta(earliest.time() >= _DIGEST_HOUR)
    line = HostNews(
        person_id=host.id,
        game_id=row.id,
        text=text,
        if_still_at=row.notice if stall else None,
        wake_at=datetime.combine(day, _DIGEST_HOUR, tx.config.zone).astimezone(UTC),
    )
    tx.session.add(line)
