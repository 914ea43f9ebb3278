"""Holding a mail until its supposed writer confirms it with a one-time code."""

from datetime import timedelta

from gamemaster.notices.letter import Letter, Section
from gamemaster.notices.prose import marked
from gamemaster.orders.chat import is_courtesy
from gamemaster.referee.commands.parse import Message
from gamemaster.referee.commands.request import Request
from gamemaster.referee.commands.table_orders import holds_hosts_orders
from gamemaster.referee.intake import routing
from gamemaster.referee.intake.autoresponders import MOST_ALIKE
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.keys import codes_in, new_code
from gamemaster.referee.letters.outbox import Envelope, post
from gamemaster.referee.letters.quota import STRANGERS
from gamemaster.referee.table import names
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, inbox, people
from gamemaster.store.inbox import Verdict
from gamemaster.store.tables import Address, GameRow, Mail, MailStatus, Person, Proof

# Why a message is held.
UNPROVEN = "unproven"
NEW_ADDRESS = "new address"
TABLE_TALK = "table talk"
HOST = "host"
MOVING = "change of address"
STRANGER = "stranger"

CODE_LASTS = timedelta(days=7)
_MOST_UNANSWERED = 10  # requests to one person in a day, for each reason
_MOST_SHOWN = 4000
_WITH_MORE = "released by a mail that held more"


def why_needed(request: Request, message: Message) -> str:
    """A letter can be forwarded, so its key is too little for a host's orders or a new address."""
    mail = request.mail
    would_act = mail.press is None and not message.errors and not message.trial
    if not would_act or mail.proof not in (Proof.KEY, Proof.BROWSER):
        return ""
    if holds_hosts_orders(request, message):
        return HOST
    moves = any(x.kind == "change_address" and "@" in x.text for x in message.table_lines)
    return MOVING if moves else ""


def hold(tx: Transaction, mail: Mail, why: str) -> Verdict:
    """Ask the supposed writer for a code. The mail delays nothing meanwhile."""
    person = tx.person(mail.person_id)
    # Such a mail carries a key, so it is no responder's and no flood.
    left = _MOST_UNANSWERED if why in (HOST, MOVING) else _requests_left(tx, mail, why)
    if left > 0:
        mail.code = new_code()
        _ask_for_code(tx, mail, person, why, last=left == 1)
    return Verdict(MailStatus.HELD, why)


def release_held_mail(tx: Transaction, incoming: Incoming) -> Verdict | None:
    """The codes in this mail prove the messages that were held under them."""
    mail, codes = incoming.mail, codes_in(incoming.mail.text)
    for held in inbox.held_under(tx.session, codes) if codes else ():
        theirs = mail.person_id is not None and mail.person_id == held.person_id
        fresh = held.read_at is not None and tx.now - held.read_at < CODE_LASTS
        if fresh and (theirs or mail.sender == held.sender):
            _vouch_for(tx, held)
            held.code, held.proof, held.delayed = None, Proof.CODE, True
            inbox.set_status(held, _readmit(tx, held, mail))
            incoming.released.append(held)
    if incoming.released and incoming.address and mail.proof != Proof.SIGNED:
        incoming.address.signs = False  # its own owner writes unsigned, so that is no alarm
    return inbox.done("a code") if incoming.released else None


def remind_of_held_mail(request: Request) -> None:
    """Add to a receipt what its reader should know about held mail."""
    tx, mail = request.tx, request.mail
    if mail.why == _WITH_MORE:
        request.note("only_the_code")
    if request.answer.receipt.verdict == "empty" and mail.person_id:
        waiting = Mail.code.is_not(None), Mail.read_at > tx.now - CODE_LASTS
        if inbox.count(tx.session, Mail.person_id == mail.person_id, *waiting):
            request.note("still_held")


def _requests_left(tx: Transaction, mail: Mail, why: str) -> int:
    whose = Mail.person_id == mail.person_id if mail.person_id else Mail.sender == mail.sender
    asked = whose, Mail.status == MailStatus.HELD, Mail.why == why, Mail.code.is_not(None)
    return min(
        _MOST_UNANSWERED - inbox.count_today(tx.session, tx.now, *asked),
        MOST_ALIKE - inbox.count_today(tx.session, tx.now, *asked, Mail.gist == mail.gist),
    )


def _ask_for_code(tx: Transaction, mail: Mail, person: Person | None, why: str, last: bool) -> None:
    row = tx.session.get(GameRow, mail.game_id) if mail.game_id and person else None
    due = [t.deadline for t in games.open_prompts(tx.session, row) if t.public] if row else []
    soonest = min((deadline for deadline in due if deadline > tx.now), default=None)
    opening = tx.voice(person).say("held", why=why, sender=mail.sender, deadline=soonest, last=last)
    # A stranger's words are never sent back: the From address may be somebody else's.
    shown = [Section("The mail that is held", marked(_excerpt(mail.text)))] if person else []
    envelope = Envelope(
        person.address if person and why == NEW_ADDRESS else mail.sender,
        person,
        "Please confirm your mail",
        game=row,
        answering=mail,
        caused_by=mail.sender if person else STRANGERS,
    )
    post(tx, envelope, Letter("please confirm", opening, [f"CODE {mail.code}"], sections=shown))


def _vouch_for(tx: Transaction, held: Mail) -> None:
    if held.person_id is None:
        held.person_id = names.register(tx, held.sender, held.sender_name).id
    elif people.address(tx.session, held.sender) is None:
        tx.session.add(Address(address=held.sender, person_id=held.person_id))


def _readmit(tx: Transaction, held: Mail, confirming: Mail) -> Verdict:
    fingerprint = held.fingerprint or ""
    copies = inbox.copies(tx.session, [fingerprint], besides=[held.id])[fingerprint]
    if copies & {MailStatus.QUEUED, MailStatus.DONE, MailStatus.SET_ASIDE}:
        return inbox.ignore("a repeat")
    routing.route(tx, held)
    other = (x.strip() for x in confirming.text.splitlines() if x.strip() and not codes_in(x))
    return Verdict(MailStatus.QUEUED, "" if all(map(is_courtesy, other)) else _WITH_MORE)


def _excerpt(text: str) -> str:
    if len(text) <= _MOST_SHOWN:
        return text or "(no new text)"
    more = len(text) - _MOST_SHOWN
    return f"{text[:_MOST_SHOWN]}\n(and {more:,} more characters, which the code releases too)"
