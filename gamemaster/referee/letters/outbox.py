"""Putting a letter in the outbox, under a key of its own."""

import re
from dataclasses import dataclass
from urllib.parse import quote, urlencode

from gamemaster.mail.compose import Attachment, Outgoing, compose
from gamemaster.mail.marks import LETTER_END, LETTER_START
from gamemaster.notices.letter import Letter, lay_out
from gamemaster.referee.keys import new_key, reply_address
from gamemaster.referee.transaction import Transaction
from gamemaster.store import outbox, pictures
from gamemaster.store.outbox import Priority
from gamemaster.store.tables import GameRow, Mail, Person, PressOrigin, Question

MOST_BYTES = 60_000
STOP = "STOP"
NO_GAME = "gamemaster"  # in the tag of a subject; no game may have this name
_REPLY_MARKS = re.compile(r"^(?:re: *)+", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Envelope:
    """Where a letter goes, and what a reply to it will be taken for."""

    address: str
    person: Person | None
    subject: str
    priority: Priority = Priority.RECEIPT
    game: GameRow | None = None
    opens: bool = False  # it is the first to tell its reader of a prompt
    answering: Mail | None = None
    caused_by: str | None = None
    press: PressOrigin | None = None
    asked: Question | None = None
    attachment: Attachment | None = None
    stoppable: bool = False  # its reader only watches, or is invited
    keeps_subject: bool = False  # the subject is that of the mail which it answers


def post(tx: Transaction, envelope: Envelope, letter: Letter) -> None:
    """Lay the letter out, fix its Message-ID, and queue it."""
    key, game, answering = new_key(), envelope.game, envelope.answering
    subject = _subject(envelope)
    if game and letter.picture:
        pictures.keep(tx.session, game.id, letter.picture.digest, letter.picture.png)
    outbox.add(
        tx.session,
        key=key,
        address=envelope.address,
        person_id=envelope.person.id if envelope.person else None,
        game_id=game.id if game else None,
        notice=game.notice if game else None,
        step=game.step if game else None,
        opens=game.notice if game and envelope.opens else None,
        press=envelope.press,
        asked=envelope.asked,
        depth=(answering.depth or 0) + 1 if answering else 0,
        caused_by=envelope.caused_by,
        subject=subject,
        raw=_composed(tx, envelope, letter, key, subject),
        picture=letter.picture.digest if letter.picture else None,
        written_at=tx.now,
        priority=envelope.priority,
    )


def tell_sender(tx: Transaction, mail: Mail, subject: str, macro: str, **facts: object) -> None:
    """A few words about a mail that went no further, if we know whose it is."""
    if person := tx.person(mail.person_id):
        letter = Letter("about your mail", tx.voice(person).say(macro, **facts))
        post(tx, Envelope(mail.sender, person, subject, answering=mail), letter)


def framed(letter: Letter, text: str) -> str:
    """The text between the marks by which we know it, should it come back unquoted."""
    return f"{LETTER_START} {letter.heading} ==\n\n{text}\n\n{LETTER_END}\n"


def _subject(envelope: Envelope) -> str:
    """The game and the step are in it, for replies whose other headers are lost on the way."""
    if envelope.keeps_subject:
        return _as_reply(envelope.subject)
    if envelope.press is not None:
        return f"[{envelope.game.name if envelope.game else NO_GAME} press] {envelope.subject}"
    if envelope.game is None:
        return envelope.subject
    step = f" (#{envelope.game.notice})" if envelope.game.notice else ""
    return f"[{envelope.game.name}] {envelope.subject}{step}"


def _as_reply(subject: str) -> str:
    return f"Re: {_REPLY_MARKS.sub('', subject)}"


def _composed(tx: Transaction, envelope: Envelope, letter: Letter, key: str, subject: str) -> bytes:
    config, game = tx.config, envelope.game
    domain = config.address.partition("@")[2].encode("idna").decode()
    message_id, reply_to = f"{key}@{domain}", reply_address(config, key)
    thread = [f"{game.thread}{'.press' * bool(envelope.press)}@{domain}"] if game else []
    # A link carries this letter's key and step, so it is stale exactly when a reply would be.
    fields = {"subject": _as_reply(subject), "In-Reply-To": f"<{message_id}>"}
    to = quote(reply_to, safe="@+")
    start = f"mailto:{to}?{urlencode(fields, quote_via=quote)}&body="

    def link(example: str) -> str:
        return start + quote(example.replace("\n", "\r\n"))

    page = config.web.page_of(game.name) if config.web and game else ""
    text, html = lay_out(tx.templates, letter, link, page)

    picture = None
    if (board := letter.picture) and board.content_id in html:
        picture = Attachment(board.content_id, "image/png", pictures.stand_in(board.digest))

    def build(html: str | None) -> bytes:
        outgoing = Outgoing(
            sender=config.address,
            sender_name=config.name,
            to=envelope.address,
            subject=subject,
            text=framed(letter, text),
            html=html,
            message_id=message_id,
            date=tx.now,
            reply_to=reply_to,
            in_reply_to=envelope.answering.message_id if envelope.answering else None,
            # Replies copy References, so the key outlives a server that rewrites Message-IDs.
            references=(*thread, message_id.replace("@", ".key@")),
            attachment=envelope.attachment,
            picture=picture,
            verdict=letter.receipt.verdict if letter.receipt else "",
            unsubscribe=f"mailto:{to}?subject={STOP}&body={STOP}" if envelope.stoppable else None,
        )
        return compose(outgoing)

    whole = build(html)
    return whole if len(whole) <= MOST_BYTES else build(None)
