"""Table orders about a seat: waiting, leaving, taking over, resigning and ending by agreement."""

from gamemaster.api import Line, Refusal
from gamemaster.orders.wording import either
from gamemaster.referee.commands.handlers import lobby
from gamemaster.referee.commands.request import NOT_BEGUN, UNDER_WAY, Request
from gamemaster.referee.table import play, seats
from gamemaster.store.tables import Stage


def wait(request: Request, line: Line) -> None:
    table, seat = request.need_seat(line, Stage.RUNNING)
    sealed = [(p, timed) for p, timed in table.asking() if p.sealed and seat.number in p.asked]
    if not sealed:
        raise Refusal(
            "WAIT keeps a sealed prompt open to its deadline, and none asks you now.", line
        )
    for prompt, timed in sealed:
        timed.waiting = sorted({*timed.waiting, seat.number})
        request.echo(
            f'WAIT: "{prompt.title}" stays open until its deadline, or until you send READY'
        )


def ready(request: Request, line: Line) -> None:
    table, seat = request.need_seat(line, *NOT_BEGUN, *UNDER_WAY)
    seats.stop_waiting(table, seat)
    request.echo("READY")


def take_seat(request: Request, line: Line) -> None:
    table, person = request.need_table(line, *UNDER_WAY), request.need_person(line)
    free = table.seats_on_offer
    wanted = [
        table.seats[seats.seat_called(table, t.rstrip("."), line)] for t in line.values("TEXT")
    ] or free
    if len(wanted) != 1 or wanted[0] not in free:
        titles = either([table.titles[seat.number] for seat in free])
        offer = f"Name one that is: {titles}." if free else f"No seat in {table.row.name} is."
        raise Refusal(f"You can only take a seat that is on offer. {offer}", line)
    request.echo(f"TAKE SEAT {table.row.name} {table.titles[wanted[0].number]}")
    if wanted[0].person is person:
        seats.reclaim(table, wanted[0])
    else:
        seats.hand_over(table, wanted[0], person, line, by_host=False)


def leave_seat(request: Request, line: Line) -> None:
    table = request.need_table(line, *NOT_BEGUN, *UNDER_WAY)
    if lobby.decline(request):
        request.note("invitation_declined")
    else:
        seats.leave(table, request.seat or request.need_seat(line)[1])
    request.echo("LEAVE SEAT")


def resign(request: Request, line: Line) -> None:
    table, seat = request.need_seat(line, *UNDER_WAY)
    chance = table.chance()
    seat.offered = False
    table.announce("resigned", seat=seat.number)
    table.take(
        table.game.resign(table.state, seat.number, chance), "resign", chance, seat=seat.number
    )
    request.echo("RESIGN: you still get the letters, until you send LEAVE SEAT")


def propose_end(request: Request, line: Line) -> None:
    table, seat = request.need_seat(line, *UNDER_WAY)
    seat.proposes_end = True
    table.announce("end_proposed", seat=seat.number, wanted=play.votes_wanted(table))
    request.echo("PROPOSE END: it stands until you send CANCEL PROPOSAL")


def withdraw_end(request: Request, line: Line) -> None:
    table, seat = request.need_seat(line, *UNDER_WAY)
    if not seat.proposes_end:
        raise Refusal("You have not proposed to end the game.", line)
    seat.proposes_end = False
    table.announce("end_withdrawn", seat=seat.number)
    request.echo("CANCEL PROPOSAL")
