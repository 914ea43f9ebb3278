"""A deadline closes its prompt here, in `close_prompt_at_deadline`. Reminders come before it."""

from datetime import UTC, datetime, timedelta

from gamemaster.api import Prompt
from gamemaster.referee.table import attendance, play
from gamemaster.referee.table.calendar import OUTAGE
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, inbox, outbox
from gamemaster.store.tables import LetterStatus, PromptRow

_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
_LOOK_AGAIN = timedelta(minutes=5)


def close_prompt_at_deadline(table: Table, prompt: Prompt, timed: PromptRow) -> None:
    """Count the missed turns, and have the game close the prompt.

    It stays open if its letters are not out, the clock leapt past it, or every player has gone.
    """
    tx = table.tx
    if _is_held(table, timed):
        table.wake_by = max(tx.now + _LOOK_AGAIN, table.row.held_until or tx.now)
        return
    jumped_from = facts.moment(tx.session, facts.JUMPED_FROM)
    jumped_to = jumped_from and facts.moment(tx.session, facts.JUMPED_TO)
    if jumped_from and jumped_to and timed.timed_from <= jumped_from < timed.expires <= jumped_to:
        table.move_deadline(prompt, table.full_time(prompt, tx.now), "clock")
        timed.timed_from = tx.now
        return
    if any(attendance.bot_plays(table, table.seats[seat]) for seat in prompt.owing):
        play.advance(table)
    still_open = next((p for p in table.prompts if p.id == prompt.id), None)
    if still_open is None or not table.running or attendance.all_have_gone(table, still_open):
        return
    attendance.mark_missed(table, still_open, timed)
    if timed.public and tx.now - timed.expires <= OUTAGE:
        table.counting_from = timed.deadline
    play.close_prompt(table, still_open)


def mail_is_in_until(tx: Transaction) -> datetime:
    """No deadline after this may pass: an answer could still be in the mailbox."""
    if tx.config.imap is None:
        return tx.now
    scanned = facts.moment(tx.session, facts.SCAN_BEGUN) or _LONG_AGO
    # A scan "in the future" was timed by a clock that has since been put right.
    return scanned if scanned <= tx.now + OUTAGE else _LONG_AGO


def expires_before(table: Table, moment: datetime) -> bool:
    """Whether a prompt must expire before mail that was received at this moment is read."""
    first = _first_to_expire(table)
    return bool(
        first and table.running and first[1].expires < moment and not _is_held(table, first[1])
    )


def pass_deadlines(table: Table, horizon: datetime) -> bool:
    """Do what is due, given that all mail up to `horizon` is in. False if mail must go first."""
    tx, first = table.tx, _first_to_expire(table) if table.running else None
    expired = first is not None and first[1].expires <= horizon
    by = first[1].expires if first and expired else horizon
    more_mail = inbox.unrefereed(tx.session, table.row.id, max(by, tx.now))
    if more_mail and inbox.unrefereed(tx.session, table.row.id, by):
        return False
    if first and expired:
        # Offers that lapse at one moment do so together, so that they make one letter.
        alike = [p for p in table.prompts if not p.asked and table.timing[p.id].expires == by]
        for prompt in dict.fromkeys([first[0], *alike]):
            if table.running and prompt.id in table.timing:
                close_prompt_at_deadline(table, prompt, table.timing[prompt.id])
    if table.running:
        _remind(table)
    play.advance(table, more_mail=expired and more_mail)
    return True


def _first_to_expire(table: Table) -> tuple[Prompt, PromptRow] | None:
    timed = ((prompt, table.timing[prompt.id]) for prompt in table.prompts)
    return min(timed, key=lambda pair: pair[1].expires, default=None)


def _is_held(table: Table, timed: PromptRow) -> bool:
    """By a mail that was set aside, or until the letters that tell of the prompt have gone."""
    if table.is_held:
        return True
    if not timed.public:
        return False
    statuses = outbox.opening_statuses(table.tx.session, table.row.id, timed.opened_in)
    return bool(statuses & {LetterStatus.QUEUED, LetterStatus.POSTPONED, LetterStatus.LATE})


def _remind(table: Table) -> None:
    now = table.tx.now
    for prompt, timed in table.asking():
        if timed.remind_at and timed.remind_at <= now:
            timed.remind_at = None
            for seat in sorted(prompt.owing) if now < timed.deadline else ():
                if not attendance.bot_plays(table, table.seats[seat]):
                    table.announce("reminder", only=seat, title=prompt.title)
