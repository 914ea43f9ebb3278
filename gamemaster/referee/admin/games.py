"""Starting a game, and giving a host's orders, from the command line."""

from collections.abc import Mapping, Sequence
from typing import Any

from gamemaster.api import Refusal
from gamemaster.games.registry import find_game
from gamemaster.orders.wording import either, near_words
from gamemaster.referee.letters import milestones
from gamemaster.referee.letters.compose import Answer, post_letters
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.pipeline import process
from gamemaster.referee.table import hosts, names, setup
from gamemaster.referee.table.play import advance
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, inbox
from gamemaster.store.tables import Mail, Person, Proof, Stage


def new_game(
    tx: Transaction,
    kind: str,
    name: str,
    players: Sequence[str],
    settings: Mapping[str, Any],
    *,
    seed: str | None = None,
    position: str | None = None,
    roll_call: bool = False,
    seats: int | None = None,
    invited: Sequence[str] = (),
) -> Table:
    """A game that starts at once, or when each player has replied, or when its lobby is full."""
    size = len(players) + len(invited) if seats is None else seats
    table = setup.create_table(tx, find_game(kind), name, size, settings)
    row = table.row
    if size < len(players) + bool(invited):
        raise Refusal(f"{size} seats are too few for the players that you name.")
    if position and size > len(players):
        raise Refusal("A position needs all its players. Name each with --player.")
    row.position, row.secret, row.host_knows_dice = position, seed or row.secret, bool(seed)
    for typed in players:
        if (easy := setup.easy_bot(typed)) is not None:
            setup.add_seat(table, None, "", easy=easy)
            continue
        called, address = names.player_address(tx.config, typed)
        person = names.register(tx, address, called)
        if table.seat_of(person):
            raise Refusal(f"{address} is given twice, and one person holds one seat.")
        setup.add_seat(table, person, None if roll_call else "", called)
    table.newcomers |= {seat.person.id for seat in table.seats if seat.person}
    if not setup.is_full(table):
        row.seats_by_lot = True
        _invite(table, invited)
    elif any(seat.luck is None for seat in table.seats):
        # An impossible position is refused now, not when the last player replies.
        setup.opening(table, table.chance())
        row.stage = Stage.ROLL_CALL
    else:
        setup.begin(table)
        advance(table)
    post_letters(table)
    return table


def _invite(table: Table, invited: Sequence[str]) -> None:
    host = hosts.name_of(hosts.first_host(table.tx, None)) or "The host"
    for person in dict.fromkeys(register(table.tx, typed) for typed in invited):
        if table.seat_of(person):
            raise Refusal(f"{person.address} is given twice, and one person holds one seat.")
        if not person.invitable:
            raise Refusal(f"{person.address} has asked for no more invitations.")
        milestones.invite(Reader(table, person), host, None)


def register(tx: Transaction, typed: str) -> Person:
    """The person at `ann@example.org` or `Ann <ann@example.org>`, who is added if new."""
    called, address = names.player_address(tx.config, typed)
    return names.register(tx, address, called)


def give_orders(tx: Transaction, name: str | None, text: str) -> Answer:
    """A host's orders, taken as a mail of theirs would be."""
    table = table_named(tx, name) if name else None
    mail = Mail(text=text, proof=Proof.CONSOLE, sender="", received_at=tx.now)
    more_mail = bool(table and inbox.is_queued_for(tx.session, table.row.id))
    answer = process(tx, mail, table=table, more_mail=more_mail)
    assert answer is not None
    return answer


def table_named(tx: Transaction, name: str) -> Table:
    found = games.named(tx.session, name)
    if found is None:
        close = near_words(name.lower(), (row.name for row, _ in games.listing(tx.session)))
        hint = f"Did you mean {either(close)}?" if close else "`gamemaster games` lists them."
        raise Refusal(f'There is no game called "{name}". {hint}')
    return Table.lock(tx, found.id)
