"""A rematch: the same table again, whose seats are kept for a few days."""

import re
from dataclasses import replace
from datetime import timedelta

from gamemaster.referee.club.seating import bots_for
from gamemaster.referee.letters import hosts, milestones
from gamemaster.referee.letters.alerts import tell_hosts
from gamemaster.referee.letters.compose import post_letters
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table import setup
from gamemaster.referee.table.play import advance
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store.tables import Person, Rematch, Stage

_KEPT_FOR = timedelta(days=3)
_SUFFIX = re.compile(r"-rematch(?:-\d+)?$")
_LONGEST_STEM = 26


def open_after(old: Table, asker: Person | None, *, cause: str | None) -> Table:
    """A lobby with the old game's options and bots, and an invitation for each of its people."""
    tx, stem = old.tx, _SUFFIX.sub("", old.row.name)[:_LONGEST_STEM]
    name = setup.free_name(tx, f"{stem}-rematch")
    table = setup.create_table(tx, old.game, name, len(old.seats), {})
    row, until = table.row, tx.now + _KEPT_FOR
    row.options, row.customs, row.host_id = old.row.options, old.row.customs, old.row.host_id
    row.seats_by_lot = True
    tx.session.add(Rematch(game_id=row.id, after_id=old.row.id, wake_at=until))
    for guest in old.guests:
        if guest.person.id == row.host_id and not old.seat_of(guest.person):
            if guest.reading and guest.reading.get("until_start"):
                hosts.follow_lobby(table, guest.person)
            elif guest.watching:
                table.guest(guest.person).watching = True
    by = seat.name if (seat := old.seat_of(asker)) else "The host"
    for seat in old.seats:
        if seat.person is None:
            setup.add_seat(table, None, "", easy=seat.easy)
            continue
        # One who takes no invitations still has the button in the last letter.
        table.guest(seat.person).expected = True
        if seat.person is not asker and seat.person.invitable:
            reader = Reader(table, seat.person)
            letter = replace(
                milestones.invitation(reader, by),
                opening=reader.voice.say(
                    "rematch_invitation", by=by, old=old.row.name, until=until
                ),
                headline=reader.voice.head("rematch_wanted", by=by),
            )
            milestones.post_invitation(reader, letter, letter.headline, cause)
    others = [seat.name for seat in old.seats if seat.person and seat.person is not asker]
    table.announce(
        "rematch_opened", by=by, old=old.row.name, invited=others, until=until.isoformat()
    )
    return table


def tell_the_hosts(old: Table, table: Table) -> None:
    """Where only hosts make games, none is made behind their backs."""
    if not (old.tx.config.anyone_may_create or any(guest.watching for guest in table.guests)):
        text = Reader(table, None).voice.say("rematch_alert", old=old.row.name)
        tell_hosts(old.tx, "rematch", f"A rematch of {old.row.name}", text)


def is_rematch(table: Table) -> bool:
    return table.tx.session.get(Rematch, table.row.id) is not None


def decline(table: Table, person: Person) -> None:
    table.guest(person).expected = False
    table.announce("rematch_declined", name=person.name)


def settle_if_answered(table: Table) -> None:
    is_open = table.row.stage == Stage.LOBBY and not table.expected
    if is_open and not setup.is_full(table) and is_rematch(table):
        _settle(table)


def lapse(tx: Transaction, game_id: int) -> None:
    """The time for answers is up."""
    table = Table.lock(tx, game_id)
    tx.session.get_one(Rematch, game_id).wake_at = None
    if table.row.stage == Stage.LOBBY:
        _settle(table)
        advance(table)
        post_letters(table)


def _settle(table: Table) -> None:
    """Play with those who have come, if there are two."""
    for guest in table.guests:
        guest.expected = False
    if sum(seat.person is not None for seat in table.seats) < 2:
        table.announce("rematch_off")
        table.end(None)
        return
    table.announce("rematch_smaller")
    for _ in range(bots_for(len(table.seats), table.game.spec.seats)):
        setup.add_seat(table, None, "")
    setup.begin(table)
