"""Who holds each seat: finding one by name, giving one up, and handing one over."""

from gamemaster.api import Line, Refusal, Seat, Step
from gamemaster.api.names import squeeze
from gamemaster.games.language import seat_names
from gamemaster.orders.wording import either
from gamemaster.referee.table import names, vacations
from gamemaster.referee.table.steps import loaded_event
from gamemaster.referee.table.table import Table
from gamemaster.store import games, outbox
from gamemaster.store.tables import Person, ResultRow, SeatRecord, SeatRow, Stage


def seat_called(table: Table, typed: str, line: Line | None = None) -> Seat:
    """The seat that a title, an alias or a player's name means."""
    known, key = seat_names(table.game, table.state), squeeze(typed.lower().removeprefix("the "))
    found = known.exactly(key) or known.beginning(key)
    if len(found) == 1:
        return int(found[0])
    close = [known.usual(seat) for seat in found or [seat for _, seat in known.near(key)[:1]]]
    hint = f" Did you mean {either(close)}?" if close else ""
    seats = ", ".join(table.titles)
    raise Refusal(f'There is no seat "{typed[:40]}".{hint} The seats are {seats}.', line)


def contact_of(table: Table, seat: SeatRow, *, shown: bool) -> str:
    """How to reach a seat's player. Watchers are shown no address."""
    if seat.person is None:
        return "an easy bot" if seat.easy else "a bot"
    return seat.person.address if shown and not table.options.hide_addresses else ""


def hand_over(table: Table, seat: SeatRow, person: Person, line: Line, *, by_host: bool) -> None:
    """Seat a newcomer with a clean record, or a former player with the record that they left."""
    guest, was = table.guest(person), table.titles[seat.number]
    if table.seat_of(person) or guest.former_seat not in (None, seat.number):
        raise Refusal("Nobody may hold two seats in one game, even one after the other.", line)
    vacate(table, seat)
    guest.substitute |= guest.former_seat is None
    guest.walked_out = False
    if past := guest.record:
        seat.missed, seat.late, seat.vacations = past["missed"], past["late"], past["vacations"]
    others = [other.name for other in table.seats if other is not seat]
    seat.person = person
    _rename(table, seat, names.player_name(person.name, "", others))
    table.newcomers.add(person.id)
    table.taking_over.add(person.id)
    hosts = table.tx.is_host(person)
    table.announce("seat_taken", seat=seat.number, was=was, name=seat.name, host=hosts)
    if not past:
        vacations.carry_in(table, seat)
    if contact := contact_of(table, seat, shown=True):
        for other in table.seats:
            if other is not seat and other.person:
                table.announce("contact", only=other.number, name=seat.name, contact=contact)
    for prompt, timed in table.asking():
        # Once a prompt, and never for somebody who is back, or a seat could stall it for ever.
        is_new = guest.former_seat is None and seat.number not in timed.restarted
        if seat.number in prompt.asked and (is_new or by_host):
            timed.restarted = sorted({*timed.restarted, seat.number})
            table.restart_time([prompt], table.tx.now, "newcomer")
        # The bot may have answered for the seat; the player gets the time to think again.
        if prompt.sealed and seat.number in prompt.answered:
            timed.waiting = sorted({*timed.waiting, seat.number})


def give_to_bot(table: Table, seat: SeatRow, *, easy: bool) -> None:
    """A bot takes the seat for good, and under a bot's name."""
    is_new = seat.person is not None or seat.offered
    vacate(table, seat)
    seat.easy = easy
    if is_new:
        _rename(table, seat, names.bot_name([other.name for other in table.seats]))


def _rename(table: Table, seat: SeatRow, name: str) -> None:
    seat.name, renamed = name, table.game.rename(table.state, seat.number, name)
    table.take(Step(renamed), "rename", seat=seat.number, text=name)


def vacate(table: Table, seat: SeatRow) -> None:
    """Take the player out of a seat. Their old letters no longer prove anything."""
    if seat.person:
        guest = table.guest(seat.person)
        guest.former_seat, guest.walked_out = seat.number, table.is_playing(seat.number)
        guest.record = SeatRecord(missed=seat.missed, late=seat.late, vacations=seat.vacations)
        table.unseated.append(seat.person)
        outbox.void_keys(table.tx.session, seat.person.id, table.row.id)
    seat.person, seat.offered, seat.proposes_end, seat.easy = None, False, False, False
    seat.missed, seat.late, seat.unheard, seat.vacations, seat.last_orders_at = 0, 0, 0, [], None
    stop_waiting(table, seat)


def excuse(table: Table, person: Person | None) -> None:
    """The host gave their seat away, which is no walking out: the game will not count for them."""
    if person and not table.seat_of(person) and (guest := table.guest(person)).record:
        guest.walked_out, guest.record = False, guest.record | {"excused": True}


def won_by_bots(table: Table) -> list[Seat]:
    """The winning seats that were on offer when the game ended."""
    result = table.tx.session.get(ResultRow, table.row.id)
    last = games.events_since(table.tx.session, table.row, result.finished_at) if result else []
    events = [*table.news, *map(loaded_event, last)]
    return next((e.facts.get("by_bots", []) for e in events if e.kind == "table.ended"), [])


def stop_waiting(table: Table, seat: SeatRow) -> None:
    for timed in table.timing.values():
        timed.waiting = [other for other in timed.waiting if other != seat.number]


def leave(table: Table, seat: SeatRow) -> None:
    """A seat that is in play is offered to others. Before the start, later seats move up."""
    if table.state is not None:
        vacate(table, seat)
        if not table.over and table.is_playing(seat.number):
            seat.offered = True
            table.announce("seat_offered", seat=seat.number, left=True)
        return
    table.seats.remove(seat)
    table.tx.session.delete(seat)
    for number, other in enumerate(table.seats):
        table.tx.session.flush()
        other.number = number
    if not table.over:
        table.row.stage = Stage.LOBBY
        table.announce("left_lobby", name=seat.name)


def reclaim(table: Table, seat: SeatRow) -> None:
    """The absent player is back before anyone took the seat."""
    if seat.offered:
        seat.offered = False
        table.announce("seat_reclaimed", seat=seat.number)
