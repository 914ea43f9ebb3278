"""Table orders before a game starts: making it, inviting, joining and watching."""

import hashlib
import re
from collections.abc import Iterator

from gamemaster.api import Line, Refusal
from gamemaster.games.registry import check_size, find_game
from gamemaster.referee.club import members, rematch
from gamemaster.referee.commands.request import NOT_BEGUN, UNDER_WAY, Request
from gamemaster.referee.letters import hosts, milestones, quota
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table import names, setup
from gamemaster.referee.table.options import read_settings, settle_options
from gamemaster.referee.table.table import Table
from gamemaster.store import people
from gamemaster.store.tables import Mail, Membership, Person, SeatRow, Stage

_LONGEST_LUCK = 60
_MOST_NEW = 5
_STRAY_COMMA = re.compile(r"[^\s,;@][,;][^\s,;@]")
_USAGE = "Write it like this: NEW GAME illuminati friday FOR 4 PLAYERS"


def new_game(request: Request, line: Line) -> None:
    *kind, name = (word for word in line.values("WORD") if word.lower() not in ("called", "named"))
    if not kind or not line.numbers():
        raise Refusal(f"A new game needs its kind, a name and a size. {_USAGE}", line)
    if request.new_season:
        raise Refusal("Make a season in one mail, and a game in another.", line)
    if request.table and not request.made:
        raise Refusal("Make a new game in a mail with no orders for an older one.", line)
    if len(request.made) >= _MOST_NEW and not request.runs_the_installation:
        raise Refusal(f"One mail may open {_MOST_NEW} games.", line)
    game, (size,) = find_game(" ".join(kind)), line.numbers()
    settings = read_settings(*line.values("TEXT")) if line.values("TEXT") else {}
    table = setup.create_table(request.tx, game, name, size, settings)
    request.turn_to(table)
    request.made.append(table.row.name)
    table.row.seats_by_lot = True
    if request.person:
        table.row.host_id = request.person.id
        hosts.follow_lobby(table, request.person)
        table.newcomers.add(request.person.id)
    request.echo(f"NEW GAME {game.spec.name} {table.row.name} FOR {size} PLAYERS")
    request.answer.receipt.echo += [f"OPTION {key} = {value}" for key, value in settings.items()]


def option(request: Request, line: Line) -> None:
    table = request.need_table(line, *NOT_BEGUN, *UNDER_WAY)
    row, settings = table.row, read_settings(*line.values("TEXT"))
    before, _ = settle_options(table.game, {}, row.options, {})
    options, row.customs = settle_options(table.game, settings, row.options, row.customs)
    if table.state is None:
        row.options = options
    elif options != before:
        raise Refusal(f"The rules of {row.name} were fixed when it started.", line)
    for key, value in settings.items():
        request.echo(f"OPTION {key} = {value}")
        if table.seats:
            table.announce("option_set", option=f"{key} = {value}")


def invite(request: Request, line: Line) -> None:
    table = request.need_table(line, Stage.LOBBY)
    for person, cause in invitees(request, line):
        milestones.invite(Reader(table, person), request.host_name, cause)
        request.echo(f"INVITE PLAYER {person.address}")


def invitees(request: Request, line: Line) -> Iterator[tuple[Person, str | None]]:
    """Each person that a line invites, and whose share of the quota the letter uses."""
    tx, trusted = request.tx, request.runs_the_installation
    written = [word for word in line.values("WORD") if "@" in word] or line.values("WORD")
    # Else the half of "ann@example.co,uk" that has the @ would be invited.
    runs = [run for run in line.text.split() if "@" in run]
    written = [r for r in runs if len(_STRAY_COMMA.findall(r)) >= r.count("@")] or written
    for typed in written:
        _, address = names.player_address(tx.config, typed)
        if not trusted and not quota.may_write_to_stranger(tx, address):
            raise Refusal(
                "I have sent all the invitations that I may for now. Try in an hour.", line
            )
        person = names.register(tx, address)
        if not person.invitable:
            raise Refusal(f"{address} has asked for no more invitations.", line)
        yield person, None if trusted else quota.STRANGERS


def join(request: Request, line: Line) -> None:
    table, person = request.need_table(line), request.need_person(line)
    if table.seat_of(person):
        raise Refusal(f"You already have a seat in {table.row.name}.", line)
    if not table.over and setup.is_full(table):
        raise Refusal(f"{table.row.name} is full. You may WATCH GAME {table.row.name}.", line)
    request.need_table(line, Stage.LOBBY)
    called = [str(word) for word in line.tree.children if isinstance(word, str)]
    seat = take_place(request, table, line, "".join(called))
    request.echo(f"JOIN GAME {table.row.name} AS {seat.name}")


def take_place(request: Request, table: Table, line: Line, called: str = "") -> SeatRow:
    """Seat the writer in a lobby."""
    person = request.need_person(line)
    if setup.is_full(table) or not (table.free_seats or person in table.expected):
        raise Refusal(f"The seats of {table.row.name} are taken, or kept for a rematch.", line)
    seat = setup.add_seat(table, person, luck_of(request.mail), called)
    person.invitable = True
    table.guest(person).expected = False
    table.mark_invited(person, is_awaited=False)
    table.newcomers.add(person.id)
    table.announce("joined", name=seat.name)
    return seat


def luck_of(mail: Mail) -> str:
    """What a player adds to the seed by default: something of theirs that we cannot foresee."""
    return hashlib.sha256(f"<{mail.message_id}>".encode()).hexdigest()[:12]


def luck(request: Request, line: Line) -> None:
    _, seat = request.need_seat(line, *NOT_BEGUN)
    (words,) = line.values("TEXT")
    if len(words) > _LONGEST_LUCK:
        raise Refusal(f"Your luck may be {_LONGEST_LUCK} characters long.", line)
    seat.luck = words
    request.echo(f"LUCK {words}")


def call_me(request: Request, line: Line) -> None:
    """Others have learnt a seat's name once a game is under way, so there it stays."""
    person, table = request.need_person(line), request.table
    person.name = names.player_name(line.values("WORD")[0], person.address)
    seat = table.seat_of(person) if table and table.state is None else None
    if table and seat:
        others = [other.name for other in table.seats if other is not seat]
        seat.name = names.player_name(person.name, "", others)
    request.echo(
        f"CALL ME {seat.name}" if seat else f"CALL ME {person.name}, in games yet to start"
    )


def watch(request: Request, line: Line) -> None:
    table, person = request.need_table(line, *NOT_BEGUN, *UNDER_WAY), request.need_person(line)
    if table.seat_of(person):
        raise Refusal(f"You play in {table.row.name}, so you get its notices already.", line)
    table.guest(person).watching = True
    Reader(table, person).remember(until_start=False)
    decline(request)
    table.newcomers.add(person.id)
    request.echo(f"WATCH GAME {table.row.name}: STOP ends it")


def unwatch(request: Request, line: Line) -> None:
    table = request.need_table(line)
    table.guest(request.need_person(line)).watching = False
    request.echo(f"STOP WATCHING {table.row.name}")


def stop(request: Request, line: Line) -> None:
    """No more notices as a watcher, of this game or else of any, and no more invitations."""
    person, table = request.need_person(line), request.table
    if table and table.seat_of(person):
        raise Refusal(f"You play in {table.row.name}. To stop, send LEAVE SEAT.", line)
    people.stop_watching(request.tx.session, person.id, table.row.id if table else None)
    person.invitable = False
    members.withdraw(request.tx, person, Membership.INVITED)
    decline(request)
    watched = table.row.name if table else "any game"
    request.echo(f"STOP: no more notices of {watched}, and no invitations until you join a game")


def decline(request: Request) -> bool:
    """The writer will not play. False if they had no invitation to this game."""
    table, person = request.table, request.person
    if not (table and person) or table.row.stage != Stage.LOBBY or table.seat_of(person):
        return False
    if person in table.expected:
        rematch.decline(table, person)
    elif (request.mail.asked or {}).get("invitation"):
        table.mark_invited(person, is_awaited=False)
        hosts.tell_of_refusal(table, person, request.mail)
    else:
        return False
    return True


def seat_bot(request: Request, line: Line) -> None:
    table = request.need_table(line, Stage.LOBBY)
    (count,) = line.numbers() or [1]
    if count < 1:
        raise Refusal("That would seat no bot. SEAT BOT seats one.", line)
    for _ in range(count):
        if setup.is_full(table):
            raise Refusal(f"{table.row.name} is full, with no seat for another bot.", line)
        seat = setup.add_seat(table, None, "", easy=bool(line.part("easy_bot")))
        table.announce("joined", name=seat.name)
        request.echo(f"SEAT {'EASY ' * seat.easy}BOT: {seat.name}")


def start_game(request: Request, line: Line) -> None:
    table = request.need_table(line, *NOT_BEGUN)
    fewest = table.game.spec.seats[0]
    if len(table.seats) < fewest:
        reason = (
            f"{table.game.spec.title} needs {fewest} players, and {len(table.seats)} have joined."
        )
        raise Refusal(f"{reason} SEAT BOT fills a seat.", line)
    check_size(table.game, len(table.seats))
    table.announce("host_started")
    setup.begin(table)
    request.echo(f"START GAME {table.row.name}")
