"""Looking at games, mail and letters. Whatever shows a game's secrets says so to its table."""

from gamemaster.api import Refusal
from gamemaster.mail import client
from gamemaster.notices.letter import lay_out
from gamemaster.referee.admin.games import table_named
from gamemaster.referee.keys import blank_keys
from gamemaster.referee.letters.compose import letter_for, post_letters
from gamemaster.referee.letters.milestones import seated_hosts
from gamemaster.referee.letters.news import News
from gamemaster.referee.letters.outbox import framed
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import facts, inbox, outbox, people
from gamemaster.store.tables import GameRow, LetterRow, LetterStatus, Mail, MailStatus


def show(tx: Transaction, name: str, address: str | None) -> str:
    """The public notice, or the letter that a player would get for STATUS."""
    table = table_named(tx, name)
    known = people.address(tx.session, address.lower()) if address else None
    if address and not (known and table.seat_of(known.person)):
        raise Refusal(f"{address} holds no seat in {table.row.name}.")
    reader = Reader(table, known.person if known else None)
    letter = letter_for(reader, News(), None)
    if address:
        _disclose(table, "show --as")
    return framed(letter, lay_out(tx.templates, letter, str)[0])


def position(tx: Transaction, name: str) -> str:
    table = table_named(tx, name)
    if table.state is None:
        raise Refusal(f"{table.row.name} has not started, so it has no position.")
    _disclose(table, "position")
    return table.game.print_position(table.state)


def show_mail(tx: Transaction, number: int) -> str:
    mail = _mail(tx, number)
    _disclose_about(tx, mail.game_id, "inbox show")
    head = f"From: {mail.sender}\nSubject: {mail.subject}\nStatus: {mail.status}, {mail.why}"
    return blank_keys(
        f"{head}\n\n{mail.text or (mail.raw or b'')[:20_000].decode(errors='replace')}"
    )


def retry_mail(tx: Transaction, number: int) -> None:
    mail = _mail(tx, number)
    if mail.status != MailStatus.SET_ASIDE:
        raise Refusal(
            f"Message {number} is {mail.status}. Only one that was set aside can run again."
        )
    inbox.set_status(mail, inbox.Verdict(MailStatus.QUEUED if mail.game_id else MailStatus.NEW))
    mail.suspect, mail.attempts, mail.delayed = False, 0, True
    others = (Mail.game_id == mail.game_id, Mail.status == MailStatus.SET_ASIDE)
    if mail.game_id and not inbox.count(tx.session, *others):
        tx.session.get_one(GameRow, mail.game_id).held_until = None


def outcome_of(tx: Transaction, number: int) -> str:
    mail = _mail(tx, number)
    if mail.status == MailStatus.SET_ASIDE:
        raise Refusal(f"Message {number} was set aside again: {mail.why}")
    return f"Message {number} is {mail.status}."


def show_letter(tx: Transaction, number: int) -> str:
    letter = _letter(tx, number)
    _disclose_about(tx, letter.game_id, "outbox show")
    head = f"To: {letter.address}\nSubject: {letter.subject}\nStatus: {letter.status}, {letter.why}"
    return blank_keys(f"{head}\n\n{client.Received(letter.raw).text if letter.raw else '(pruned)'}")


def retry_letter(tx: Transaction, number: int) -> None:
    letter = _letter(tx, number)
    if letter.raw is None:
        raise Refusal(f"Letter {number} has been pruned. Its reader can send STATUS.")
    if letter.status in (LetterStatus.QUEUED, LetterStatus.POSTPONED):
        # The host has cured what held it up.
        facts.remove(tx.session, facts.SENDING_PAUSED)
        outbox.queue_postponed(tx.session)
    else:
        letter.opens = None  # its prompt's time must not start again each time it is sent
    letter.status, letter.attempts, letter.not_before = LetterStatus.QUEUED, 0, None


def _mail(tx: Transaction, number: int) -> Mail:
    if mail := tx.session.get(Mail, number):
        return mail
    raise Refusal(f"There is no message {number}.")


def _letter(tx: Transaction, number: int) -> LetterRow:
    if letter := tx.session.get(LetterRow, number):
        return letter
    raise Refusal(f"There is no letter {number}.")


def _disclose_about(tx: Transaction, game_id: int | None, command: str) -> None:
    if game_id:
        _disclose(Table.lock(tx, game_id), command)


def _disclose(table: Table, command: str) -> None:
    if not table.over and seated_hosts(table):
        table.announce("secrets_shown", command=command)
        post_letters(table)
