"""Who is late, who is missing, and pausing a table that everyone has left."""

from gamemaster.api import Manner, Prompt
from gamemaster.referee.table.calendar import bot_days
from gamemaster.referee.table.table import AWAY, Table
from gamemaster.store.tables import PromptRow, SeatRow, Stage

SILENCE = "silence"  # why a game is paused, if not by its host or a fault
LATES_IN_A_MISS = 3
_SILENT_DEADLINES = 3


def manner_of(table: Table, seat: SeatRow) -> Manner | None:
    """How a bot plays this seat today, if one does."""
    if seat.person is None and not seat.offered:
        return "easy" if seat.easy else "strong"
    return "caretaker" if seat.offered or table.today in bot_days(seat.vacations) else None


def bot_plays(table: Table, seat: SeatRow) -> bool:
    return manner_of(table, seat) is not None


def held_by_caretakers(table: Table) -> list[int]:
    seats = [] if table.over else table.seats
    return [seat.number for seat in seats if manner_of(table, seat) == "caretaker"]


def wait_while_all_are_away(table: Table) -> None:
    """Else the caretakers would play the game out among themselves, in a moment."""
    row, until = table.row, table.all_away_until
    if until and table.running:
        row.stage, row.paused_for = Stage.PAUSED, AWAY
        table.announce("all_away")
    elif not until and table.waits_for_a_return:
        resume(table)


def mark_missed(table: Table, prompt: Prompt, timed: PromptRow) -> None:
    """Count a missed turn against each player who sent nothing for one."""
    for number in sorted(prompt.owing & prompt.principals) if prompt.is_turn else ():
        seat = table.seats[number]
        wrote = seat.last_orders_at is not None and seat.last_orders_at > timed.opened_at
        if not wrote and not bot_plays(table, seat):
            table.announce("missed", seat=number)
            _add_miss(table, seat, may_offer=True)


def mark_late(table: Table, seat: SeatRow, timed: PromptRow) -> int:
    """Count a late turn, once a prompt. Returns how many the player now has, up to three."""
    if seat.number in timed.late:
        return 0
    timed.late = [*timed.late, seat.number]
    lates = seat.late + 1
    seat.late = lates % LATES_IN_A_MISS
    if not seat.late:
        _add_miss(table, seat, may_offer=False)
    return lates


def heard_from(table: Table) -> None:
    """A player has written, so the table is not deserted."""
    if table.row.stage == Stage.PAUSED and table.row.paused_for == SILENCE:
        resume(table)
    for seat in table.seats:
        seat.unheard = 0


def all_have_gone(table: Table, prompt: Prompt) -> bool:
    """Note an expiring prompt, and pause the game if every player has long been silent."""
    people = [seat for seat in table.seats if seat.person and table.is_playing(seat.number)]
    for seat in people:
        seat.unheard += seat.number in prompt.asked
    waited_for = [seat for seat in people if not bot_plays(table, seat)]
    allowed, missing = table.options.missed_turns, prompt.owing & prompt.principals
    # Were the last of them replaced too, bots would play the game out with nobody there.
    last_chance = [
        s.number in missing and prompt.is_turn and 0 < allowed <= s.missed for s in waited_for
    ]
    silent = [seat.unheard >= _SILENT_DEADLINES for seat in waited_for]
    if not waited_for or not (all(silent) or all(last_chance)):
        return False
    pause(table, SILENCE)
    return True


def pause(table: Table, reason: str) -> None:
    table.row.stage, table.row.paused_for = Stage.PAUSED, reason
    table.announce("paused", reason=reason)


def resume(table: Table) -> None:
    table.row.stage, table.row.paused_for = Stage.RUNNING, None
    table.announce("resumed")
    table.restart_time(table.prompts, table.tx.now, None)
    heard_from(table)


def _add_miss(table: Table, seat: SeatRow, *, may_offer: bool) -> None:
    seat.missed += 1
    allowed = table.options.missed_turns
    if allowed and seat.missed > allowed and may_offer:
        seat.offered = True
        table.announce("seat_offered", seat=seat.number, left=False)
    elif allowed and seat.missed >= allowed:
        table.announce("warned", only=seat.number, missed=seat.missed)
