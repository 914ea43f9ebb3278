"""Several messages, or several games' deadlines, in one transaction.

Loading and storing games together takes no more statements than one game does.
"""

import time
from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from gamemaster.referee.intake.incoming import look_up, read_mail
from gamemaster.referee.letters.compose import post_letters
from gamemaster.referee.pipeline import process
from gamemaster.referee.table import deadlines
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, inbox
from gamemaster.store.inbox import Waiting
from gamemaster.store.tables import Mail, MailStatus

# Then a batch commits, since letters and a request to stop wait for that.
_SCREENING_SECONDS = 1.0
_REFEREEING_SECONDS = 0.25


@dataclass(slots=True)
class Refereed:
    """What one transaction did."""

    reached: int = 0  # how many of the messages, from the first
    done: list[tuple[Mail, str]] = field(default_factory=list)  # each with its game's name
    overdue: list[int] = field(default_factory=list)  # games whose deadline comes before their mail


def screen_mail(tx: Transaction, mails: Iterable[Mail]) -> None:
    """Read and screen new messages. If that is slow, the later ones are left as they were."""
    began = time.monotonic()
    left = deque(map(read_mail, mails))
    while left:
        for incoming in look_up(tx, left):
            left.popleft()
            process(tx, incoming.mail, incoming=incoming)
            for held in incoming.released:
                if held.status == MailStatus.QUEUED and not held.game_id:
                    process(tx, held)
            if time.monotonic() - began > _SCREENING_SECONDS:
                return
            # It may have added an address or voided a key, so the rest are looked up again.
            if incoming.mail.status == MailStatus.DONE:
                break


def referee_mail(tx: Transaction, batch: Sequence[Waiting]) -> Refereed:
    """At least the first of these messages, which are each for a different game.

    One is passed over unless it heads its queue, or if another process has its game.
    """
    session, refereed, began = tx.session, Refereed(), time.monotonic()
    ids = [waiting.game_id for waiting in batch if waiting.game_id]
    rows = games.lock_all(session, ids, wait=len(batch) == 1 and batch[0].suspect)
    heads = inbox.heads(session, [waiting.id for waiting in batch if waiting.game_id in rows])
    contents = games.contents(session, rows)
    for waiting in batch:
        refereed.reached += 1
        if waiting.id not in heads:
            continue
        mail, more_mail = heads[waiting.id]
        row = rows[waiting.game_id or 0]
        table = Table(tx, row, contents[row.id])
        if deadlines.expires_before(table, mail.received_at):
            table.save()
            refereed.overdue.append(row.id)
            continue
        # When mail is read again after a restore, what follows it was written for a later prompt.
        more_mail = more_mail and not tx.predates_restore(mail)
        answer = process(tx, mail, table=table, more_mail=more_mail)
        mail.suspect, mail.attempts = False, 0
        refereed.done.append((mail, row.name))
        if (answer and answer.reaches_further) or time.monotonic() - began > _REFEREEING_SECONDS:
            break
    return refereed


def pass_time(tx: Transaction, *game_ids: int) -> bool:
    """Do what is due in some of the games that no other process has. True if anything was."""
    horizon = deadlines.mail_is_in_until(tx)
    locked = games.lock_all(tx.session, game_ids, wait=False).values()
    due = {row.id: row for row in locked if row.wake_at and row.wake_at <= horizon}
    contents, progress, began = games.contents(tx.session, due), False, time.monotonic()
    for row in due.values():
        table = Table(tx, row, contents[row.id])
        passed = deadlines.pass_deadlines(table, horizon)
        if passed or table.opened:
            post_letters(table)
        progress |= passed
        if progress and time.monotonic() - began > _REFEREEING_SECONDS:
            break
    return progress
