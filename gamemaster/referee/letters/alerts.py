"""Mail to the hosts when something needs a person."""

import logging
from datetime import timedelta

from gamemaster.notices.letter import Letter
from gamemaster.referee.letters.outbox import Envelope, post
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts
from gamemaster.store.outbox import Priority

log = logging.getLogger(__name__)

_QUIET = timedelta(days=1)


def is_first_today(tx: Transaction, about: str) -> bool:
    """True at most once a day for the same thing."""
    last = facts.moment(tx.session, facts.ALERTED + about)
    if last and abs(tx.now - last) < _QUIET:
        return False
    facts.put(tx.session, facts.ALERTED + about, tx.now)
    return True


def alert(tx: Transaction, about: str, subject: str, text: str) -> None:
    """Tell the hosts of a fault, and log that. An order may be undone, so none may call this."""
    if tell_hosts(tx, about, subject, text):
        log.warning("hosts alerted: %s", subject)


def tell_hosts(tx: Transaction, about: str, subject: str, text: str) -> bool:
    """At most once a day about the same thing. The text must hold no secret."""
    if not is_first_today(tx, about):
        return False
    for address in tx.config.hosts:
        envelope = Envelope(address, None, f"[gamemaster] {subject}", Priority.ALERT)
        post(tx, envelope, Letter("for the host", text))
    return True


def report_trouble(tx: Transaction, about: str, subject: str, text: str) -> None:
    """An alert that may never arrive, so `status`, `doctor` and /healthz show it until it ends."""
    log.error("%s", text)
    facts.put(tx.session, facts.TROUBLE + about, text)
    alert(tx, about, subject, text)
