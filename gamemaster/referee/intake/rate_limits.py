"""Keeping a sender's mail for later once they have had their share of our work or our letters."""

from gamemaster.referee.commands.parse import parse
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.letters.outbox import tell_sender
from gamemaster.referee.letters.quota import has_used_share
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, people
from gamemaster.store.inbox import Verdict
from gamemaster.store.tables import MailStatus, Proof

_SPARE = 10  # more mails, and letters, for a talkative player to make their move with


def throttle(tx: Transaction, incoming: Incoming) -> Verdict | None:
    """Mail also waits behind earlier mail of its sender's that waits."""
    mail = incoming.mail
    waiting = incoming.recent[bool(mail.proof)].throttled
    if not (waiting or _is_over(tx, incoming)):
        return None
    if not _is_over(tx, incoming, _SPARE) and _is_a_move_that_is_due(tx, incoming):
        return None
    if not waiting and not mail.delayed:
        tell_sender(tx, mail, "Your mail is kept, to be read later", "throttled")
    mail.delayed = True
    return Verdict(MailStatus.THROTTLED, "over the sender's limit")


def _is_over(tx: Transaction, incoming: Incoming, spare: int = 0) -> bool:
    mail, limits = incoming.mail, tx.config.limits
    if incoming.recent[bool(mail.proof)].read >= limits.sender_per_hour + spare:
        return True
    if not (mail.proof and limits.letters_per_day):
        return False
    theirs = people.addresses_of(tx.session, mail.person_id) if mail.person_id else [mail.sender]
    return has_used_share(tx, *theirs, spare=spare)


def _is_a_move_that_is_due(tx: Transaction, incoming: Incoming) -> bool:
    mail, letter = incoming.mail, incoming.letter
    replied_in = letter.game_id if letter and letter.press is None else None
    game_id = mail.game_id if mail.proof == Proof.BROWSER else replied_in
    if not (mail.proof and mail.person_id and game_id):
        return False
    owed = games.has_yet_to_move(tx.session, game_id, mail.person_id)
    return owed and not parse(mail.text).kinds
