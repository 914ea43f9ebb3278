"""The host's orders for a game under way. Each is announced, and none returns a secret."""

from datetime import timedelta

from gamemaster.api import Chance, Event, Line, Refusal, Step
from gamemaster.games.language import language_of, parse_orders, read_orders
from gamemaster.orders import parser
from gamemaster.orders.words import split
from gamemaster.referee.commands.blocks import Block
from gamemaster.referee.commands.handlers.dates import read_date
from gamemaster.referee.commands.parse import parse
from gamemaster.referee.commands.request import NOT_BEGUN, UNDER_WAY, Request
from gamemaster.referee.table import attendance, names, play, seats
from gamemaster.referee.table.calendar import days_later, on_day, spelt
from gamemaster.referee.table.setup import easy_bot
from gamemaster.referee.table.steps import rewound
from gamemaster.store import games
from gamemaster.store.tables import Stage

_LONGEST_EXTENSION = timedelta(days=366)


def pause(request: Request, line: Line) -> None:
    table = request.need_table(line)
    if not table.waits_for_a_return:
        request.need_table(line, Stage.RUNNING)
    attendance.pause(table, "host")
    request.echo(f"PAUSE GAME {table.row.name}")


def resume(request: Request, line: Line) -> None:
    table = request.need_table(line, Stage.PAUSED)
    if table.waits_for_a_return:
        reason = "Every player is away, and the game goes on by itself when the first is back."
        raise Refusal(f"{reason} CANCEL VACATION FOR a player starts it sooner.", line)
    attendance.resume(table)
    request.echo(f"RESUME GAME {table.row.name}")


def end_game(request: Request, line: Line) -> None:
    table = request.need_table(line, *NOT_BEGUN, *UNDER_WAY)
    table.announce("host_ended")
    table.end(None)
    request.echo(f"END GAME {table.row.name}")


def extend(request: Request, line: Line) -> None:
    table, (amount,) = request.need_table(line, Stage.RUNNING), line.numbers()
    unit = "hours" if line.tokens("HOURS") else "days"
    if not 0 < amount <= _LONGEST_EXTENSION / timedelta(**{unit: 1}):
        raise Refusal("An extension is at least an hour, and at most a year.", line)
    for prompt, timed in table.asking():
        by_hours = timed.deadline + timedelta(hours=amount)
        later = by_hours if unit == "hours" else days_later(table.options, timed.deadline, amount)
        table.move_deadline(prompt, later, "host")
    request.echo(f"EXTEND {amount} {unit.upper()}")


def extend_to(request: Request, line: Line) -> None:
    table = request.need_table(line, Stage.RUNNING)
    day = read_date(line.values("TEXT")[0], table.today)
    later = on_day(table.options, day)
    moved = [prompt for prompt, timed in table.asking() if timed.deadline < later]
    if not moved or later > table.tx.now + _LONGEST_EXTENSION:
        raise Refusal(f"{spelt(day)} must be after the present deadline, and within a year.", line)
    for prompt in moved:
        table.move_deadline(prompt, later, "host")
    request.echo(f"EXTEND TO {spelt(day)}")


def replace(request: Request, line: Line) -> None:
    table, tx = request.need_table(line, *UNDER_WAY), request.tx
    seat = table.seats[line.numbers("SEAT")[0]]
    typed = line.value("WORD") or ("bot:easy" if line.part("easy_bot") else "bot")
    if not table.is_playing(seat.number):
        raise Refusal(f"{table.titles[seat.number]} is out of the game.", line)
    request.echo(f"REPLACE {table.titles[seat.number]} WITH {typed}")
    was, easy = table.titles[seat.number], easy_bot(typed)
    put_out = None if seat.offered else seat.person
    if easy is not None:
        seats.give_to_bot(table, seat, easy=easy)
        seats.excuse(table, put_out)
        table.announce("replaced", was=was, bot=True, name=seat.name)
        return
    table.announce("replaced", was=was, bot=False)
    _, address = names.player_address(tx.config, typed)
    person = names.register(tx, address)
    if person is request.person:
        raise Refusal(
            "A host's orders never show the host a secret. Use TAKE SEAT, if it is on offer.", line
        )
    seats.hand_over(table, seat, person, line, by_host=True)
    seats.excuse(table, put_out)


def announce(request: Request, block: Block) -> None:
    table = request.need_table(None)
    if not block.text:
        raise Refusal("Write the announcement after ANNOUNCE and a colon.")
    below = parse("\n".join(block.lines[1:]), table)
    if not block.closed and (orders := below.table_lines + below.game_lines):
        reason = "This line would be announced, not obeyed. Put END ANNOUNCE where the text stops."
        raise Refusal(reason, orders[0])
    table.announce("announcement", text=block.text)
    request.echo(f"ANNOUNCE: {len(block.text.split())} words")


def order_for(request: Request, block: Block) -> None:
    """Whether the orders are legal can turn on a secret, so only the seat's player is told."""
    table = request.need_table(None, Stage.RUNNING)
    seat = seats.seat_called(table, block.to)
    if parse(block.text).kinds & {"vacation", "cancel_vacation"}:
        example = f"VACATION FOR {table.seats[seat].name} 3 Jan TO 10 Jan"
        raise Refusal(f"ORDER FOR is for moves. Enter a vacation like this: {example}")
    if not table.is_playing(seat):
        raise Refusal(f"{table.titles[seat]} is out of the game.")
    game, state = table.game, table.state
    parse_orders(language_of(game, state, game.view(state, None)), block.text)
    table.announce("ordered_for", seat=seat)
    try:
        reading, lines = read_orders(game, state, game.view(state, seat), block.text)
    except Refusal as refusal:
        table.announce("orders_by_host", seat, text=block.text, echo=[], reason=refusal.reason)
    else:
        table.announce("orders_by_host", seat, text=block.text, echo=list(reading.echo), reason="")
        table.news += [Event(note.kind, note.facts, frozenset([seat])) for note in reading.notes]
        table.seats[seat].last_orders_at = table.tx.now
        play.apply_orders(table, seat, reading, lines)
    request.echo(
        f"ORDER FOR {table.titles[seat]}: passed on; only that player is told if it was legal"
    )


def malformed_order_for(request: Request, line: Line) -> None:
    raise Refusal("Begin a line with ORDER FOR, the player and a colon; then the orders.", line)


def adjust(request: Request, line: Line) -> None:
    table, (text,) = request.need_table(line, *UNDER_WAY), line.values("TEXT")
    game = table.game
    if not game.spec.adjustments:
        raise Refusal(f"{game.spec.title} has no corrections. ROLLBACK undoes a step.", line)
    language = language_of(game, table.state, game.view(table.state, None), "adjustment")
    correction = parser.parse(language, text, split(text))
    if isinstance(correction, parser.Miss):
        forms = "".join(f"\n| ADJUST {form}" for form in game.spec.adjustments)
        raise Refusal(f"I cannot read that correction. These are the forms:{forms}", line)
    step = game.adjust(table.state, correction)
    table.announce("adjusted")
    table.take(step, "adjust", text=text)
    request.echo(f"ADJUST {text}")


def rollback(request: Request, line: Line) -> None:
    """Go back to before a public step. The log keeps what was undone; the dice start afresh."""
    table, (notice,) = request.need_table(line, *UNDER_WAY), line.numbers()
    row, session = table.row, table.tx.session
    log = [step for step in games.steps(session, row) if not step.undone]
    numbers = sorted({step.notice for step in log})
    if notice not in numbers[1:]:
        choice = (
            f"from {numbers[1]} to {numbers[-1]}, and not one undone"
            if numbers[1:]
            else "after the first"
        )
        raise Refusal(f"There is no step {notice} to go back before. Name one {choice}.", line)
    target = [step for step in log if step.notice < notice][-1]
    for step in log:
        step.undone = step.number > target.number
    chance = Chance(table.seed, row.epoch + 1)
    old = table.game.restore(target.state, target.version)
    table.close_all_prompts()
    table.announce("rolled_back", notice=notice)
    state = rewound(table.game, old, table.state.names, chance)
    table.take(Step(state), "rollback", chance, text=str(target.number))
    for prompt, timed in table.asking():
        # Else a prompt that everyone had answered would close again before anyone could speak.
        timed.full_time = not prompt.owing
    request.echo(f"ROLLBACK TO BEFORE {notice}")
