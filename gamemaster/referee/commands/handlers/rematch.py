"""The order that asks for a rematch, or joins one that another player has asked for."""

from gamemaster.api import Line, Refusal
from gamemaster.referee.club import rematch
from gamemaster.referee.commands.asking import says_only
from gamemaster.referee.commands.handlers import lobby
from gamemaster.referee.commands.parse import Message
from gamemaster.referee.commands.request import NOT_BEGUN, UNDER_WAY, Request
from gamemaster.referee.letters.capacity import capacity
from gamemaster.referee.table.steps import events_of
from gamemaster.referee.table.table import Table
from gamemaster.store import games
from gamemaster.store.club import rematches, results

_MOST_TRIES = 3  # so that nobody can be pestered


def ask(request: Request, line: Line) -> None:
    """The old game is locked, so of two who ask at once, the second finds the first's rematch."""
    if request.next_table:
        return
    old = request.table or _last_game(request, line)
    if old.row.stage in NOT_BEGUN and rematch.is_rematch(old):
        _join(request, old, line)
        return
    if not old.over or old.state is None:
        raise Refusal(_why_not_yet(old), line)
    seat, hosts = old.seat_of(request.person), request.hosts(old)
    if not (seat or hosts):
        raise Refusal(f"Only the players of {old.row.name}, or its host, may ask for that.", line)
    tries = rematches.after(request.tx.session, old.row)
    table = Table.lock(request.tx, tries[-1].id) if tries else None
    if table is None or (table.over and table.state is None):
        if not hosts:
            _check_a_player_may(request, old, len(tries), line)
        cause = None if request.runs_the_installation else request.mail.sender
        table = rematch.open_after(old, request.person, cause=cause)
        if not hosts:
            rematch.tell_the_hosts(old, table)
    elif table.state is not None and not (table.seat_of(request.person) and table.running):
        raise Refusal(f"The rematch, {table.row.name}, has already begun.", line)
    if seat:
        _join(request, table, line)
    else:
        request.echo(f"REMATCH: it is called {table.row.name}")
    request.next_table = table


def refuse_in_play(request: Request, message: Message) -> None:
    """Beside a move, "Rematch!" is only talk. In a mail with no orders, it is owed a reason."""
    others = [line for line in message.skipped if not says_only(line, "rematch")]
    if others != message.skipped and request.table and request.table.row.stage in UNDER_WAY:
        message.skipped = others
        raise Refusal(_why_not_yet(request.table))


def _why_not_yet(table: Table) -> str:
    why = "was never played" if table.over else "is not over"
    return f"{table.row.name} {why}. For a rematch, reply to the last letter of one that is."


def _last_game(request: Request, line: Line) -> Table:
    person, season_id = request.person, request.season.id if request.season else None
    last = person and results.latest_of(request.tx.session, person.id, season_id)
    if not last:
        raise Refusal("A rematch follows a game. Reply to the last letter of that game.", line)
    return Table.lock(request.tx, last)


def _check_a_player_may(request: Request, old: Table, tries: int, line: Line) -> None:
    events = events_of(games.steps(request.tx.session, old.row))
    room = capacity(request.tx)
    if any(event.kind == "table.host_ended" for event in events):
        why = f"The host ended {old.row.name}"
    elif tries >= _MOST_TRIES:
        why = f"A rematch of {old.row.name} has been called off {tries} times"
    elif room and not room.more_games:
        why = "My mailbox has all the games that its daily quota can carry"
    else:
        return
    raise Refusal(f"{why}, so only the host may ask for a rematch.", line)


def _join(request: Request, table: Table, line: Line) -> None:
    if table.seat_of(request.person):
        request.echo(f"REMATCH: you already have a seat in {table.row.name}")
    else:
        lobby.take_place(request, table, line)
        request.echo(f"REMATCH: you have a seat in {table.row.name}")
