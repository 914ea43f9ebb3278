"""Reading a mail as it was meant: in ordinary words, and in the light of the letter it answers."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from gamemaster.api import Refusal
from gamemaster.games.registry import game_names
from gamemaster.orders.message import Parsed, too_long
from gamemaster.referee.commands import asking, table_orders
from gamemaster.referee.commands.blocks import Block, cut_blocks
from gamemaster.referee.commands.parse import Message, cut, languages_for, parse, sort
from gamemaster.referee.commands.request import UNDER_WAY, Request
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games
from gamemaster.store.tables import LOST_LETTER, Question, Stage
from gamemaster.understanding import Asked, Interpretation, Situation, interpret
from gamemaster.understanding.lookalikes import is_too_greedy

_MOST_TABLES = 200


def understand(request: Request) -> Message:
    """The orders to obey, in the order language, or else what to ask the writer."""
    mail, table, person = request.mail, request.table, request.person
    # Press is talk, and the command line has nobody to ask.
    if person is None or mail.press is not None or too_long(mail.text):
        return parse(mail.text, table, person)
    seat = _seat_in_play(request)
    if seat is None and (as_typed := parse(mail.text, table, person)).game_lines:
        return as_typed  # its refusal will say why no move can be made

    rest, blocks = cut(mail.text)
    view, languages = languages_for(table, person)
    situation = Situation(
        languages=languages if seat is not None else languages[-1:],
        legal=partial(_try_table_orders, request),
        game=table.game if table and table.state is not None else None,
        view=view,
        seat=seat,
        name=person.name,
        table=table.row.name if table else "",
        asked=_asked(request),
        sent=_sent(table, seat) if table and seat is not None else (),
    )
    meant = interpret(rest, situation)
    if meant.is_only_talk and (
        blocks or not asking.may_stay_open(request, mail.asked or Question())
    ):
        # Its press must not wait for an answer to an older mail, nor a closed question come back.
        meant = Interpretation(skipped=meant.skipped, questions=meant.questions)
    if meant.mended and cut_blocks(meant.text)[1]:
        message = parse(meant.text, table, person)
    else:
        message = sort(meant.parsed or Parsed(), languages, view)
        message.reading = meant.reading
    message.meant, message.skipped = meant, list(meant.skipped)
    message.errors += meant.refusals
    message.blocks += blocks
    if (question := mail.asked) and _takes_up(question, meant):
        message.takes_up = question
        message.blocks += [Block(**block) for block in question.get("blocks", [])]
    return message


def understand_outsider(tx: Transaction, text: str) -> Message:
    """The likeliest table orders in a mail that belongs to no game yet: "Can I join friday?"."""
    as_typed = parse(text)
    is_exact = as_typed.has_orders and not any(map(is_too_greedy, as_typed.table_lines))
    if is_exact or too_long(text):
        return as_typed
    words = set(re.findall(r"[\w-]+", text.lower()))
    open_games = games.wanting_players(tx.session, _MOST_TABLES)
    kinds = [kind for kind in game_names() if words >= set(kind.split("-")) or kind in words]
    wanted = [row for row in open_games if row.kind in kinds or not kinds]
    listed = [row.name for row in wanted if not row.customs.get("unlisted")]
    situation = Situation(
        languages=languages_for(None, None)[1],
        legal=lambda _: None,
        tables=[row.name for row in open_games if row.name in words] or listed,
    )
    meant = interpret(text, situation)
    guesses: Sequence[str] = [meant.text, *(choice.text for choice in meant.choices)]
    return parse(next(filter(None, guesses), ""))


def _seat_in_play(request: Request) -> int | None:
    table, seat = request.table, request.seat
    if not (table and seat) or table.row.stage not in UNDER_WAY:
        return None
    in_play = table.is_playing(seat.number) and request.mail.notice != LOST_LETTER
    return seat.number if in_play else None


def _sent(table: Table, seat: int) -> list[str]:
    answered = [timed for p, timed in table.asking() if p.sealed and seat in p.answered]
    if not answered:
        return []
    return games.orders_since(table.tx.session, table.row, seat, answered[0].opened_at)


def _asked(request: Request) -> Asked:
    stored, table, seat = request.mail.asked or Question(), request.table, request.seat
    asked = Asked(
        examples=stored.get("examples", ()),
        choices=stored.get("choices", ()),
        draft=stored.get("draft", ""),
        ask=stored.get("ask", ""),
    )
    if seat and seat.luck is None:
        return replace(asked, about="roll_call")
    invited = stored.get("invitation") and table and table.row.stage == Stage.LOBBY and not seat
    return replace(asked, about="invitation") if invited else asked


def _takes_up(question: Question, meant: Interpretation) -> bool:
    """Whether the mail goes on from one of our choices, gives the missing piece, or waits."""
    completes = question.get("draft") and (meant.mended or meant.ask)
    return bool(completes or meant.takes_up) or meant.text.strip() in question.get("choices", ())


def _try_table_orders(request: Request, text: str) -> Refusal | None:
    """Why the table would refuse these orders. They are undone either way."""
    tx, row = request.tx, request.table.row if request.table else None
    savepoint = tx.session.begin_nested()
    try:
        trial = Request.of(tx, request.mail, Table(tx, row) if row else None)
        table_orders.obey(trial, parse(text, trial.table, trial.person))
    except Refusal as refusal:
        return refusal
    finally:
        savepoint.rollback()
    return None
