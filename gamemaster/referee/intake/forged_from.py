"""A forged From is stopped here. Anybody can write that header, so a mail with no proof is held.

The proof is a signature that our mail server has checked, or the key of one of our letters.
confirmation.py then asks the real owner of the address for a code.
"""

from gamemaster.mail.authentication import authenticated
from gamemaster.referee.intake import confirmation
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.keys import is_ours
from gamemaster.referee.table import names
from gamemaster.referee.transaction import Transaction
from gamemaster.store import people
from gamemaster.store.inbox import Verdict
from gamemaster.store.tables import Proof


def hold_if_from_could_be_forged(tx: Transaction, incoming: Incoming) -> Verdict | None:
    """A mail in a player's name counts only with proof, and only if it was meant for us."""
    mail = incoming.mail
    if incoming.address is None:
        return confirmation.hold(tx, mail, confirmation.NEW_ADDRESS)
    if _is_table_talk(tx, incoming, incoming.address.person_id):
        return confirmation.hold(tx, mail, confirmation.TABLE_TALK)
    return None if mail.proof else confirmation.hold(tx, mail, confirmation.UNPROVEN)


def find_proof_of_sender(tx: Transaction, incoming: Incoming) -> None:
    """Note whose the From address is, and what proves that the mail came from it."""
    mail, config = incoming.mail, tx.config
    if incoming.address is None and mail.sender in config.hosts:
        names.register(tx, mail.sender)
        incoming.address = people.address(tx.session, mail.sender)
    address, from_browser, mail.proof = incoming.address, mail.proof == Proof.BROWSER, ""
    mail.person_id = address.person_id if address else None
    if address and from_browser:
        mail.proof = Proof.BROWSER
    elif authenticated(incoming.message, config.imap.authserv_id if config.imap else None):
        mail.proof = Proof.SIGNED
        if address:
            address.signs = True
    # A forger can hold a forwarded key, but cannot sign for a domain that signs.
    elif address and not address.signs and address.person_id == incoming.key_holder:
        mail.proof = Proof.KEY


def _is_table_talk(tx: Transaction, incoming: Incoming, writer: int) -> bool:
    """Whether it only copies the referee, or also goes to other players."""
    config, message = tx.config, incoming.message
    others = [a for a in (*message.to, *message.cc) if not is_ours(config, a)]
    # Exchange puts the mailbox's own name in place of an alias.
    login = config.imap.user.lower() if config.imap else None
    to_us = (is_ours(config, a) or (a == login and a not in config.hosts) for a in message.to)
    if others and not any(to_us):
        return True
    return bool(others) and people.any_other_than(tx.session, writer, others)
