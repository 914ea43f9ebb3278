"""The way of one mail, from its stored bytes to the letters that it causes."""

from gamemaster.notices.letter import stored_receipt
from gamemaster.referee.commands.handle import handle
from gamemaster.referee.commands.request import Request
from gamemaster.referee.commands.understand import understand
from gamemaster.referee.intake import autoresponders, confirmation
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.intake.screening import screen
from gamemaster.referee.letters.compose import Answer, post_letters, write_letters
from gamemaster.referee.table.play import advance
from gamemaster.referee.table.setup import start_if_ready
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import inbox
from gamemaster.store.tables import Mail, MailStatus


def process(
    tx: Transaction,
    mail: Mail,
    *,
    incoming: Incoming | None = None,
    table: Table | None = None,
    more_mail: bool = False,
) -> Answer | None:
    """Take a mail as far as it can go in this transaction, which the caller then commits.

    A new mail comes with `incoming`, its text as read. If it is for a game, it stops in that
    game's queue, and comes here again with its `table` when its turn comes.
    """
    if incoming:
        inbox.set_status(mail, screen(tx, incoming))
        if mail.status != MailStatus.QUEUED or mail.game_id:
            return None

    request = Request.of(tx, mail, table)
    message = understand(request)
    if why := confirmation.why_needed(request, message):
        inbox.set_status(mail, confirmation.hold(tx, mail, why))
        request.answer.wanted = False
    else:
        verdict = handle(request, message)
        autoresponders.break_loop(request, message)
        confirmation.remind_of_held_mail(request)
        inbox.set_status(mail, verdict)

    for other in request.others:
        start_if_ready(other)
        advance(other, more_mail=inbox.is_queued_for(tx.session, other.row.id))
        post_letters(other, by=mail)
    if request.table:
        advance(request.table, more_mail=more_mail)
    write_letters(tx, request.table, request.answer)
    if mail.receipt is not None:
        answer = request.answer
        more = {"asked": answer.question, "offers": [(b.text, b.label) for b in answer.buttons]}
        more["first"] = [(b.text, b.label) for b in filter(None, [answer.first_button])]
        mail.receipt = stored_receipt(answer.receipt, answer.sections) | more
    return request.answer
