"""Orders from a browser. They enter the inbox as a mail that answers the page they came from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

from gamemaster.api import Refusal, Seat
from gamemaster.mail import client
from gamemaster.notices.window import Window
from gamemaster.orders.message import MAX_BYTES
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.steps import events_of
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, inbox
from gamemaster.store.club import browsers
from gamemaster.store.tables import LetterRow, Mail, MailStatus, Proof, Question
from gamemaster.web.sign_in import signed_in

_MOST_UNREAD = 50
_MOST_SEARCHED = 30  # steps, for the one that a page showed
_FIRST_STEP = 1


class SignedOut(Exception):
    """The browser that sent a form is not signed in any more."""


@dataclass(frozen=True, slots=True)
class Shown:
    """What a page showed, as its forms carry it. None of it depends on a rival's secret."""

    notice: int
    mark: str  # stands in for the secret number of the step; see `mark_of`
    serial: int  # how many orders the browser had sent
    examples: Sequence[str] = ()  # the buttons, since "the second one" may be typed
    question: str = ""  # when the referee asked the one that is open


@dataclass(frozen=True, slots=True)
class Draft:
    """A mail that is ready for the inbox."""

    message_id: str
    columns: dict[str, object]


def subject_for(game: str) -> str:
    return f"[{game}] Your orders at the live table"


def mark_of(reader: Reader) -> str:
    """Tells apart the steps under one public number, as far as this seat could."""
    if reader.seat is None or reader.window is None:
        return ""
    return next(_marks(reader.table, reader.seat, reader.table.row.notice), (0, ""))[1]


def asking_letter(reader: Reader, mail: Mail | None) -> LetterRow | None:
    """The letter that asks what the reader's last orders meant, while that can be answered."""
    table = reader.table
    if not (mail and mail.person_id and mail.receipt and (asked := mail.receipt["asked"])):
        return None
    letter = browsers.letter_asking(table.tx.session, mail.person_id, table.row.id, asked["at"])
    if not (letter and letter.asked) or letter.asked.get("answered"):
        return None
    moved_at = reader.place and reader.place.last_orders_at
    if moved_at and moved_at > datetime.fromisoformat(asked["at"]):
        return None
    opened = (timed.opened_in for prompt, timed in table.asking() if reader.seat in prompt.asked)
    return None if max(opened, default=0) > (letter.notice or 0) else letter


def draft(tx: Transaction, cookie: str, game: str, text: str, shown: Shown) -> Draft | None:
    """Needs only a snapshot. None if this page has sent these words already. Raises Refusal."""
    if (browser := signed_in(tx, cookie)) is None:
        raise SignedOut
    person, row = browser.person, games.named(tx.session, game)
    # A second tap or a reload gives the same id. Other words, or a fresh page, give another.
    same = f"{cookie} {game} {shown.serial} {shown.notice} {text}"
    message_id = f"{browsers.digest_of(same)[:32]}@browser.invalid"
    if browsers.has_sent(tx.session, person.id, message_id):
        return None
    if row is None or shown.notice > row.notice:
        raise Refusal("That page shows a position that the referee does not know.")
    if not text.strip():
        raise Refusal("The box was empty. Write your orders in it, or tap a button.")
    if len(text.encode()) > MAX_BYTES:
        raise Refusal(f"That is longer than a mail may be, which is {MAX_BYTES // 1024} kB.")
    if browsers.unread(tx.session, person.id) >= _MOST_UNREAD:
        raise Refusal("Too many of your orders are waiting to be read. Send this one later.")

    reader, subject = Reader(Table(tx, row), person), subject_for(row.name)
    notice, step = shown.notice, _step_shown(reader, shown)
    asked = Question(examples=list(shown.examples))
    if shown.question:
        letter = browsers.letter_asking(tx.session, person.id, row.id, shown.question)
        if letter and letter.asked:
            notice, step = min(notice, letter.notice or 0), letter.step
            asked = letter.asked | {"key": letter.key}
    raw = client.write(
        person.address, tx.config.address, subject, text, Message_ID=f"<{message_id}>"
    )
    whose = {"person_id": person.id, "proof": Proof.BROWSER, "game_id": row.id}
    answers = {"notice": notice, "step": step, "asked": asked}
    mail = {"raw": raw, "subject": subject, "message_id": message_id, "text": text, "receipt": {}}
    return Draft(message_id, {**whose, **answers, **mail})


def send(tx: Transaction, cookie: str, mail: Draft) -> None:
    """The browser's row is locked, so of two copies that come at once only one is stored."""
    browser = signed_in(tx, cookie, lock=True)
    if browser is None:
        raise SignedOut
    if not browsers.has_sent(tx.session, browser.person_id, mail.message_id):
        browser.sent += 1
        inbox.add(tx.session, [mail.columns | {"received_at": tx.now}])


def are_being_read(tx: Transaction, cookie: str, game: str) -> bool:
    """Whether the receipt of this browser's last orders should come in a moment."""
    browser = signed_in(tx, cookie)
    if browser is None:
        return False
    mail = browsers.last_orders(tx.session, browser.person_id, subject_for(game))
    return mail is not None and mail.status in (MailStatus.NEW, MailStatus.QUEUED)


def _step_shown(reader: Reader, shown: Shown) -> int | None:
    """If it cannot be found, the deal stands in: no offer that has come since can be accepted."""
    if reader.seat is None or reader.window is None:
        return None
    marks = _marks(reader.table, reader.seat, shown.notice)
    return next((number for number, mark in marks if mark == shown.mark), _FIRST_STEP)


def _marks(table: Table, seat: Seat, notice: int) -> Iterator[tuple[int, str]]:
    """The steps under a public number, the latest first. A mark is made of what the seat knew."""
    session, game = table.tx.session, table.game
    latest = max((n for n in games.public_numbers(session, table.row) if n <= notice), default=0)
    run = games.steps_between(session, table.row, latest, latest)
    for end in range(len(run), 0, -1)[:_MOST_SEARCHED]:
        step = run[end - 1]
        heard = sum(event.reaches(seat) for event in events_of(run[:end]))
        own = Window(table.tx.templates, game, game.restore(step.state, step.version), seat)
        yield step.number, browsers.digest_of(f"{heard} {own.text('file.txt')}")[:16]
