"""Making a game, seating its players, and starting it."""

import secrets
from collections.abc import Mapping
from itertools import count
from typing import Any

from gamemaster.api import Chance, Refusal, Step
from gamemaster.games.registry import AnyGame, check_size
from gamemaster.referee.table import names, vacations
from gamemaster.referee.table.options import settle_options
from gamemaster.referee.table.steps import opening_step, release
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games
from gamemaster.store.tables import GameRow, Person, SeatRow, Stage

BOTS = {"bot": False, "bot:strong": False, "bot:easy": True}  # for an address: is that one easy?


def easy_bot(typed: str) -> bool | None:
    """Whether a bot that is named in place of an address is an easy one. None: it is no bot."""
    typed = "".join(typed.lower().split())
    if typed.startswith("bot:") and typed not in BOTS:
        raise Refusal(f'There is no "{typed[:40]}". Write bot, or bot:easy for a gentle one.')
    return BOTS.get(typed)


def free_name(tx: Transaction, stem: str) -> str:
    """A name for a game that the referee makes."""
    numbered = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
    return next(name for name in numbered if not games.named(tx.session, name))


def create_table(
    tx: Transaction, game: AnyGame, name: str, size: int, settings: Mapping[str, Any]
) -> Table:
    """An empty table, with its secret seed fixed before anyone joins."""
    name = names.game_name(name)
    if games.named(tx.session, name):
        raise Refusal(f'There is already a game called "{name}". Choose another name.')
    check_size(game, size)
    usual = tx.config.model_dump(include={"timezone", "notices", "letters"})
    options, table_options = settle_options(game, settings, {}, usual)
    row = GameRow(
        name=name,
        kind=game.spec.name,
        stage=Stage.LOBBY,
        size=size,
        options=options,
        customs=table_options,
        thread=f"game.{secrets.token_hex(8)}",
        created_at=tx.now,
        secret=secrets.token_hex(32),
        luck=[],
    )
    tx.session.add(row)
    tx.session.flush()
    return Table(tx, row)


def add_seat(
    table: Table, person: Person | None, luck: str | None, name: str = "", *, easy: bool = False
) -> SeatRow:
    """Seat a person, or a bot, in the next place."""
    taken = [seat.name for seat in table.seats]
    seat = SeatRow(
        game_id=table.row.id,
        number=max((seat.number for seat in table.seats), default=-1) + 1,
        person=person,
        name=names.player_name(name or person.name, "", taken) if person else names.bot_name(taken),
        luck=luck,
        easy=easy,
        vacations=[],
    )
    table.tx.session.add(seat)
    table.tx.session.flush()
    table.seats.append(seat)
    return seat


def opening(table: Table, chance: Chance) -> Step[Any]:
    row = table.row
    try:
        step = opening_step(
            table.game, [s.name for s in table.seats], row.options, row.position, chance
        )
    except Refusal as refusal:
        raise Refusal(f"The position cannot be used: {refusal.reason}") from refusal
    row.host_knows_dice |= table.game.has_fixed_dice(step.state)
    return step


def begin(table: Table) -> None:
    """Mix the players' luck into the seed, deal, and welcome everyone."""
    row = table.row
    row.size, row.stage = len(table.seats), Stage.RUNNING
    row.release = release()
    row.options, _ = settle_options(table.game, {}, row.options, {})  # with any that are new
    row.luck = [seat.luck for seat in table.seats if seat.luck]
    chance = table.chance()
    if row.seats_by_lot:
        drawn = chance.shuffled([(s.person, s.name, s.luck, s.easy) for s in table.seats])
        for seat, sitter in zip(table.seats, drawn, strict=True):
            seat.person, seat.name, seat.luck, seat.easy = sitter
    for seat in table.seats:
        vacations.carry_in(table, seat)
    table.take(opening(table, chance), "start", chance)
    table.newcomers |= {seat.person.id for seat in table.seats if seat.person}
    table.newcomers |= {guest.person.id for guest in table.guests if guest.watching}


def start_if_ready(table: Table) -> None:
    if table.row.stage in (Stage.LOBBY, Stage.ROLL_CALL) and is_full(table):
        table.row.stage = Stage.ROLL_CALL
        if all(seat.luck is not None for seat in table.seats):
            begin(table)


def is_full(table: Table) -> bool:
    return len(table.seats) >= table.row.size
