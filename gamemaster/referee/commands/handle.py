"""Carrying out a mail: all of it takes effect, or none of it."""

from contextlib import nullcontext

from gamemaster.api import Refusal
from gamemaster.notices.letter import Receipt
from gamemaster.orders.wording import Unparsed
from gamemaster.referee.club.rematch import settle_if_answered
from gamemaster.referee.commands import asking, moves, questions, table_orders
from gamemaster.referee.commands.handlers import lobby, press, rematch, standings
from gamemaster.referee.commands.parse import Message, as_written
from gamemaster.referee.commands.request import Request
from gamemaster.referee.letters.compose import post_letters
from gamemaster.referee.table import attendance, hosts, seats, setup
from gamemaster.referee.table.table import Table
from gamemaster.store.inbox import Verdict, done
from gamemaster.store.tables import LOST_LETTER

_MOST_SKIPPED = 20
_LONGEST_SKIPPED = 200


class _OnlyTried(Exception):
    """Unwinds what a TRY did to the table."""


def handle(request: Request, message: Message) -> Verdict:
    """Check and apply the orders, and fill in the receipt."""
    answer, mail = request.answer, request.mail
    answer.reaches_further = bool(message.kinds)
    if request.person and mail.sender in request.tx.config.hosts:
        hosts.learn_name(request.person, mail.sender_name)
    if mail.press is not None:
        message = press.as_reply(message, mail.text)
    if mistakes := _errors(request, message) or _attempt(request, message):
        answer.receipt = Receipt("refused", mistakes=[as_written(each) for each in mistakes])
        moves.allow_correction(request)
        # The table's letter about a restore says that only mail with a new receipt counts.
        answer.wanted = not (request.table and request.tx.predates_restore(mail))
    answer.receipt.skipped = _listed(message.skipped)
    questions.answer_questions(request, message)
    standings.mention(request, message)
    answer.season = season.name if (season := request.season) else ""
    if mail.unopened:
        request.note("unopened", names=mail.unopened)
    if request.table and not message.trial:
        _note_presence(request, request.table, declined=message.meant.declined)
    return done(answer.receipt.verdict)


def _errors(request: Request, message: Message) -> list[Refusal]:
    unknown = any(isinstance(each, Unparsed) and each.opening for each in message.errors)
    if any(each.text and each.text not in request.mail.text for each in message.meant.refusals):
        message.skipped = []  # its words were read as that order, so they were no chat
    if request.table is None and unknown:
        if request.mail.notice == LOST_LETTER:
            message.skipped = []
            return [Refusal(request.which_game())]
        return [*message.errors, Refusal(f"Is it a game's order? {request.which_game()}")]
    for refusal in message.meant.refusals:
        moves.mention_old_letter(request, refusal)
    return message.errors


def _attempt(request: Request, message: Message) -> list[Refusal]:
    """Obey the message, and undo it all if it is refused or only tried."""
    answer, row = request.answer, request.table.row if request.table else None
    # Game orders are checked before they touch anything. Table orders act as they are checked.
    undoable = bool(message.kinds or message.trial or message.takes_up)
    try:
        with request.tx.session.begin_nested() if undoable else nullcontext():
            _obey(request, message)
    except (Refusal, _OnlyTried) as stop:
        answer.receipt.verdict, request.changed = "tried", False
        # They were made from a position that never was, perhaps one with its secrets open.
        answer.sections, answer.attachment = [], None
        request.next_table = request.new_season = None
        request.others, request.made = [], []
        if undoable:
            request.table = Table(request.tx, row) if row else None
        return [stop] if isinstance(stop, Refusal) else []
    return []


def _obey(request: Request, message: Message) -> None:
    if request.mail.press is not None:
        press.write_back(request)
    elif message.meant.ask:
        asking.ask(request, message)
    elif not message.has_orders:
        rematch.refuse_in_play(request, message)
        _answer_chat(request, message)
    else:
        if message.takes_up:
            asking.use_up(request, message.takes_up)
        table_orders.obey(request, message)
        if message.game_lines:
            moves.obey(request, message)
    if message.trial:
        raise _OnlyTried
    press.deliver(request)
    if request.next_table:
        if request.table:
            post_letters(request.table)
        request.table = request.next_table


def _answer_chat(request: Request, message: Message) -> None:
    """A mail with no orders, which is still an answer to a roll call or to a silent table."""
    table, seat = request.table, request.seat
    if questions.declines_the_offer(request):
        request.answer.receipt.verdict, message.skipped = "answered", []
        request.answer.receipt.answers.append(request.voice.say("not_passed_on"))
        return
    if table is None and not (message.meant.questions or request.season):
        request.answer.receipt.notes.append(request.which_game())
    if message.meant.declined:
        request.answer.receipt.verdict = "answered"
        request.answer.receipt.answers.append(request.voice.say("declined"))
        asked = request.mail.asked or {}
        # A no to our "Do you mean this?" is no answer to the invitation.
        if not (asked.get("choices") or asked.get("draft")) and lobby.decline(request):
            request.answer.receipt.answers[-1] = request.voice.say("invitation_declined")
            message.skipped = []
    elif table and seat and (seat.luck is None or table.row.paused_for == attendance.SILENCE):
        request.echo("READY: you are here")
        request.changed = True
    else:
        request.answer.receipt.verdict = "answered" if message.meant.questions else "empty"
        request.answer.wanted = not message.meant.reaction


def _note_presence(request: Request, table: Table, *, declined: bool) -> None:
    """Any mail from a player, even a refused one, shows that they are there."""
    seat, verdict = request.seat, request.answer.receipt.verdict
    if seat and verdict != "empty":
        attendance.heard_from(table)
        if verdict == "accepted":
            seats.reclaim(table, seat)
        if table.state is None and seat.luck is None and not declined:
            seat.luck = lobby.luck_of(request.mail)
    settle_if_answered(table)
    setup.start_if_ready(table)


def _listed(skipped: list[str]) -> list[str]:
    shown = [line[:_LONGEST_SKIPPED] for line in skipped[:_MOST_SKIPPED]]
    return shown + [f"(and {len(skipped) - len(shown)} more lines)"] * (len(skipped) > len(shown))
