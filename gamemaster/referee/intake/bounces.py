"""Letters that did not arrive: traced to their reader, and reported to the host."""

import logging
from datetime import datetime, timedelta

from gamemaster.mail.errors import one_line
from gamemaster.mail.outcomes import Outcome, our_limit
from gamemaster.mail.reading import Inbound
from gamemaster.referee.keys import blank_keys, keys_in, keys_of
from gamemaster.referee.letters.alerts import alert
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, outbox, people
from gamemaster.store.tables import LetterRow, LetterStatus
from gamemaster.store.upkeep.overview import retry_hint

log = logging.getLogger(__name__)

_BELIEVED = timedelta(days=1)  # by then a daily quota has lifted


def trace(tx: Transaction, message: Inbound, received_at: datetime) -> None:
    """Send a letter again if our own provider turned it back. Tell the host of a hard bounce."""
    bounce = message.bounce
    if bounce is None or bounce.delayed:
        return
    keys = keys_in(*bounce.message_ids) + keys_of(tx.config, message)
    (letter,) = outbox.keyed(tx.session, [keys])
    if limit := our_limit(blank_keys(one_line(bounce.diagnostic))):
        # Only its reader knows a letter's key, so a stranger's bounce does nothing.
        if letter and letter.raw and not letter.void:
            _turned_back(tx, letter, limit, received_at)
    elif bounce.hard:
        for address in [letter.address] if letter else bounce.recipients[:10]:
            report(tx, address, bounce.diagnostic, letter)


def _turned_back(tx: Transaction, letter: LetterRow, limit: Outcome, at: datetime) -> None:
    why = f"{limit.reason.rstrip('.')}. {limit.advice}"
    log.error("a letter bounced for our own limit or block: %s", why, extra={"letter": letter.id})
    if letter.person_id is None and letter.address in tx.config.hosts:
        facts.put(tx.session, facts.BLOCK_PROVEN, at)
    if _is_believed(tx, letter, at):
        outbox.postpone(tx.session, letter, why, at)
    else:
        letter.status, letter.why = LetterStatus.FAILED, why
    letter.reported = True
    text = (
        f"The provider took a letter to {letter.address}, and then bounced it:\n"
        f"| {limit.reason}\n\n{limit.advice} {retry_hint(letter.id)}\n\n"
        "Such letters are sent again for a day, and their deadlines wait. If the cure will take "
        "longer, send PAUSE GAME. If only one player's letters bounce, that player may have "
        "forged the bounces."
    )
    alert(tx, "postponed", "The provider is turning letters back", text)


def _is_believed(tx: Transaction, letter: LetterRow, at: datetime) -> bool:
    """A player can forge the bounce of their own letter, but not that of an alert to the hosts."""
    proven = facts.moment(tx.session, facts.BLOCK_PROVEN)
    since = letter.written_at if letter.reported else letter.sent_at or at
    return at - max(since, proven or since) < _BELIEVED


def report(tx: Transaction, address: str, cause: str, letter: LetterRow | None) -> None:
    known = people.address(tx.session, address)
    if known is None or address in tx.config.hosts:
        return
    theirs = ", ".join(row.name for row in people.games_of(tx.session, known.person_id))
    again = f" `gamemaster outbox retry {letter.id}` sends the letter again." if letter else ""
    text = (
        f"Mail to {known.person.name} at {address} is not arriving. The server said:\n"
        f"| {blank_keys(' '.join(cause.split()))[:300]}\n\n"
        f"Their games: {theirs or 'none'}. Reach them another way, or REPLACE them.{again}"
    )
    alert(tx, f"bounce {known.person_id}", f"Mail to {known.person.name} bounces", text)
