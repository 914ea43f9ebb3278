"""The checks that a new mail passes, in order. The first to give a verdict decides."""

from collections.abc import Callable

from gamemaster.referee.intake import (
    bounces,
    confirmation,
    forged_from,
    new_address,
    rate_limits,
    routing,
)
from gamemaster.referee.intake.after_restore import ignore_undone
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.intake.sign_in import answer_reply_to_sign_in
from gamemaster.referee.intake.strangers import screen_stranger
from gamemaster.referee.keys import is_ours
from gamemaster.referee.letters.outbox import tell_sender
from gamemaster.referee.transaction import Transaction
from gamemaster.store import inbox
from gamemaster.store.inbox import ACCEPT, Verdict, done, ignore
from gamemaster.store.tables import Mail

_UNREADABLE = "unreadable"
_MOST_UNREADABLE = 10  # answers a day to one sender, in case it is a machine's attachment


def screen(tx: Transaction, incoming: Incoming) -> Verdict:
    """Whether a new mail is accepted, held, throttled, ignored, or answered here and now."""
    incoming.note(tx.now)
    return next(filter(None, (check(tx, incoming) for check in CHECKS)), ACCEPT)


def _ignore_ourselves(tx: Transaction, incoming: Incoming) -> Verdict | None:
    sender = incoming.sender
    if incoming.message.kind != "bounce" and (not sender or is_ours(tx.config, sender)):
        return ignore("from ourselves" if sender else "no sender")
    return None


def _ignore_repeats(tx: Transaction, incoming: Incoming) -> Verdict | None:
    """A copy that is held or ignored gives way to one with proof."""
    mail = incoming.mail
    if not (incoming.copies - inbox.WITHOUT_EFFECT if mail.proof else incoming.copies):
        return None
    mail.raw, mail.text = None, ""
    mail.read_at = None  # a rescan of the mailbox must not use up its sender's limit
    return ignore("a repeat")


def _ignore_machines(tx: Transaction, incoming: Incoming) -> Verdict | None:
    if incoming.message.kind == "human":
        return None
    incoming.mail.read_at = None
    bounces.trace(tx, incoming.message, incoming.mail.received_at)
    return ignore(incoming.message.kind)


def _answer_unreadable(tx: Transaction, incoming: Incoming) -> Verdict | None:
    if not incoming.fault:
        return None
    mail = incoming.mail
    # A forger's mail is counted apart, so it cannot use up the answers of the real sender.
    alike = Mail.sender == mail.sender, Mail.why == _UNREADABLE, Mail.proof == mail.proof
    left = _MOST_UNREADABLE - inbox.count_today(tx.session, tx.now, *alike)
    if left > 0:
        subject = "Refused, nothing was done"
        tell_sender(tx, mail, subject, "unreadable", reason=incoming.fault, last=left == 1)
    return done(_UNREADABLE)


CHECKS: tuple[Callable[[Transaction, Incoming], Verdict | None], ...] = (
    _ignore_ourselves,
    forged_from.find_proof_of_sender,
    _ignore_repeats,
    _ignore_machines,
    ignore_undone,
    rate_limits.throttle,
    _answer_unreadable,
    confirmation.release_held_mail,
    new_address.confirm_change,
    new_address.answer_old_address,
    answer_reply_to_sign_in,
    routing.find_game,
    screen_stranger,
    forged_from.hold_if_from_could_be_forged,
)
