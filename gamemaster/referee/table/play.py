"""Moving a game on: a seat's orders, the bots' answers, and closing what is answered."""

import logging
from collections import Counter
from collections.abc import Sequence
from typing import Any

from gamemaster.api import Chance, Event, Line, Prompt, Reading, Refusal, Seat
from gamemaster.games.bots import Sent, next_bot
from gamemaster.games.language import read_orders
from gamemaster.games.thinking import MOST_STEPS, Moment, MustThink
from gamemaster.referee.table.attendance import manner_of, wait_while_all_are_away
from gamemaster.referee.table.table import Table

log = logging.getLogger(__name__)


def apply_orders(table: Table, seat: Seat, reading: Reading[Any], lines: Sequence[Line]) -> None:
    """Carry out orders that `check` passed."""
    if reading.orders is not None:
        chance = table.chance()
        step = table.game.apply(table.state, seat, reading.orders, chance)
        table.take(step, "orders", chance, seat=seat, text="\n\n".join(line.text for line in lines))


def offers_left_waiting(table: Table, maker: Seat, events: Sequence[Event]) -> list[Seat]:
    """The seats that a player has just made offers to, and whose caretakers will not answer."""
    offers = [e for e in events if e.kind == "offered" and e.facts.get("seat") == maker]
    awaited = (s for s in table.game.awaited(table.state) if any(e.reaches(s) for e in offers))
    return [seat for seat in awaited if manner_of(table, table.seats[seat]) == "caretaker"]


def close_prompt(table: Table, prompt: Prompt) -> None:
    """Once everyone has answered, or when deadlines.py finds that the time is up."""
    chance = table.chance()
    table.take(table.game.close(table.state, prompt, chance), "close", chance, text=prompt.id)


def votes_wanted(table: Table) -> int:
    """How many players have yet to PROPOSE END."""
    return sum(not seat.proposes_end for seat in table.people_in_play)


def _all_want_to_end(table: Table) -> bool:
    proposed = any(seat.proposes_end for seat in table.seats)
    return proposed and bool(table.people_in_play) and not votes_wanted(table)


def advance(table: Table, *, more_mail: bool = False) -> None:
    """Let the bots answer, and close each sealed prompt that waits for nobody."""
    sent: Sent = Counter()
    for _ in range(MOST_STEPS):
        # The last who held out may have resigned, left or been put out.
        if table.prompts and _all_want_to_end(table):
            table.end(None)
        wait_while_all_are_away(table)
        if not table.running:
            return
        if not _a_bot_answers(table, sent) and (more_mail or not _close_early(table)):
            return
    table.wake_by = table.tx.now


def _a_bot_answers(table: Table, sent: Sent) -> bool:
    game, row, thoughts, before = table.game, table.row, table.tx.thoughts, sent.copy()
    manners = [manner_of(table, seat) for seat in table.seats]
    asking = [prompt for prompt in table.prompts if prompt.asked]
    if not (asked := next_bot(game, table.state, asking, manners.__getitem__, sent)):
        return False
    seat, view = asked[1], game.view(table.state, asked[1])
    moment = Moment(row.secret, row.step, sent[asked], seat, manners[seat] or "strong")
    if thoughts is None:
        text = moment.write(game, view)
    elif moment in thoughts and thoughts[moment][0] == view:
        text = thoughts[moment][1]
    else:
        chance = Chance(table.seed, row.epoch, row.counter)
        raise MustThink(game, table.state, chance, row.secret, row.step, manners, before)
    try:
        apply_orders(table, seat, *read_orders(game, table.state, view, text))
    except Refusal:
        log.warning("a bot's mail was refused", extra={"game": row.name})
    return True


def _close_early(table: Table) -> bool:
    if table.is_held or not table.options.early:
        return False
    for prompt, timed in table.asking():
        if prompt.sealed and not (
            prompt.owing or timed.full_time or prompt.asked & {*timed.waiting}
        ):
            close_prompt(table, prompt)
            return True
    return False
