"""Small jobs between messages: waking throttled mail, pruning, late letters and a wrong clock."""

from datetime import datetime, timedelta

from gamemaster.referee.intake import bounces
from gamemaster.referee.intake.confirmation import CODE_LASTS
from gamemaster.referee.letters.alerts import alert
from gamemaster.referee.letters.compose import post_letters
from gamemaster.referee.letters.hosts import send_digests
from gamemaster.referee.processing.faults import dispensable
from gamemaster.referee.table.calendar import OUTAGE
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, games, inbox, outbox, pictures
from gamemaster.store.club import host_news
from gamemaster.store.tables import LetterStatus, Stage
from gamemaster.store.upkeep import erasing

_PICTURES_KEPT = timedelta(days=3)  # a provider may hand a letter back, hours after it took it


def maintain(tx: Transaction) -> bool:
    """True if there is now more to do. This comes before all else, so no fault may escape."""
    session = tx.session
    woken = inbox.wake_throttled(session, tx.now) | outbox.queue_postponed(session, tx.now)
    failed = outbox.unreported_failures(session)
    for letter in failed:
        letter.reported = True
        with dispensable(tx, "a report of a bounce"):
            bounces.report(tx, letter.address, letter.why, letter)
    for name, fault in tx.templates.unreported():
        text = (
            f"Your template {name} failed with {fault}, so the built-in one is used in its place."
        )
        alert(tx, f"template {name}", f"The template {name} is broken", text)
    if due := host_news.take_due(session, tx.now):
        with dispensable(tx, "the hosts' digest"):
            send_digests(tx, due)
    pruned = facts.moment(session, facts.PRUNED)
    if pruned is None or abs(tx.now - pruned) > timedelta(days=1):
        facts.put(session, facts.PRUNED, tx.now)
        with dispensable(tx, "the pruning of old mail"):
            prune(tx)
    return woken or bool(failed)


def prune(tx: Transaction) -> None:
    if days := tx.config.retention_days:
        erasing.blank_old(tx.session, tx.now - timedelta(days), held_before=tx.now - CODE_LASTS)
        pictures.drop_unused(tx.session, sent_before=tx.now - _PICTURES_KEPT)


def restart_late_prompts(tx: Transaction, game_id: int) -> bool:
    """A prompt whose letter left over an hour late starts again from when it left."""
    row = games.lock(tx.session, game_id)
    letters = outbox.late_letters(tx.session, game_id)
    for letter in letters:
        letter.status = LetterStatus.SENT
    if row.stage != Stage.RUNNING:
        return True
    table = Table(tx, row)
    for letter in letters:
        told_of = [prompt for prompt, timed in table.asking() if timed.opened_in == letter.opens]
        table.restart_time(told_of, letter.sent_at or tx.now, "late letter")
    post_letters(table)
    return True


def note_clock_jump(tx: Transaction, before: datetime) -> None:
    """Deadlines that the clock leapt over will start again, not expire."""
    if tx.now > before:
        facts.put(tx.session, facts.JUMPED_FROM, before)
        facts.put(tx.session, facts.JUMPED_TO, tx.now)
    text = (
        f"This machine's clock jumped from {before:%Y-%m-%d %H:%M} to {tx.now:%Y-%m-%d %H:%M} "
        "UTC. Deadlines that it upset start again, and nobody loses a turn. Check the clock."
    )
    alert(tx, "clock", "The clock jumped", text)


def games_timed_in_the_future(tx: Transaction) -> list[int]:
    """After a clock that ran ahead is put right. Letters and mail that wait on it are freed too."""
    outbox.bring_forward(tx.session, tx.now)
    inbox.bring_forward(tx.session, tx.now)
    return games.timed_after(tx.session, tx.now + OUTAGE)


def bring_back_from_the_future(tx: Transaction, game_id: int) -> bool:
    """The clock has jumped back, so deadlines that were counted from the wrong time start again."""
    table, limit = Table.lock(tx, game_id), tx.now + OUTAGE
    ahead = [prompt for prompt in table.prompts if table.timing[prompt.id].timed_from > limit]
    table.restart_time(ahead, tx.now, "clock")
    for timed in table.timing.values():
        timed.opened_at = min(timed.opened_at, tx.now)
    for seat in table.seats:
        seat.last_orders_at = seat.last_orders_at and min(seat.last_orders_at, tx.now)
    post_letters(table)
    return True
