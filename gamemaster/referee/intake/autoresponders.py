"""Breaking a mail loop with an auto-responder that does not say it is one.

One silence ends a loop, so a person is never left without an answer for long.
"""

import hashlib
import re
from datetime import timedelta

from gamemaster.orders.wording import Unparsed
from gamemaster.referee.commands.parse import Message
from gamemaster.referee.commands.request import Request
from gamemaster.store import inbox
from gamemaster.store.tables import Mail, MailStatus, Person

MOST_ALIKE = 3  # answers to the same words
_MOST_FRUITLESS = 30  # answers in a row to mail that did nothing, whatever its words
_FORM_LETTER = 12  # words
_PROMPTLY = timedelta(hours=1)


def gist_of(text: str, *, figures: bool = True) -> str:
    """The same for two mails that a machine could have written from one form."""
    words = text.lower().split()
    if len(words) > _FORM_LETTER or not figures:
        words = [word for word in words if not re.search(r"\d", word)] or words
    return hashlib.sha256(" ".join(words).encode(errors="replace")).hexdigest()[:16]


def break_loop(request: Request, message: Message) -> None:
    """Withhold the receipt of what seems to be a machine. A mail that does something gets one."""
    person, mail, receipt = request.person, request.mail, request.answer.receipt
    if person is None:
        return
    if not message.has_orders and all(isinstance(error, Unparsed) for error in message.errors):
        mail.gist = gist_of(mail.text, figures=False)  # "Ticket 17" is "Ticket 18"
    chatty = sum(len(line.split()) for line in receipt.skipped) > _FORM_LETTER
    # A machine may ask a good question by chance, as one signed "Help Desk" does.
    only_asked = receipt.verdict in ("accepted", "tried") and not chatty
    if request.changed or (only_asked and mail.gist != person.last_gist):
        person.fruitless = 0
    else:
        left = _MOST_FRUITLESS - person.fruitless
        left = left if only_asked else min(left, MOST_ALIKE - _repeats(request, person))
        if left == 1:
            request.note("last_answer")
        request.answer.wanted &= left > 0
        person.fruitless = (person.fruitless + 1) % (_MOST_FRUITLESS + 1)
    person.last_gist = "" if request.changed else mail.gist


def _repeats(request: Request, person: Person) -> int:
    """How often the same words have just come back, each time in reply to our answer."""
    tx, mail = request.tx, request.mail
    if person.last_gist != mail.gist or (mail.notice is not None and not mail.depth):
        return 0
    alike = Mail.person_id == person.id, Mail.gist == mail.gist, Mail.status == MailStatus.DONE
    lately = Mail.received_at > mail.received_at - _PROMPTLY
    return min(person.fruitless, inbox.count(tx.session, *alike, lately))
