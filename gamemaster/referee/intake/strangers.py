"""Mail from an address that we do not know: it may ask, join or write to the host, and no more."""

from datetime import timedelta

from gamemaster.notices.letter import Letter
from gamemaster.referee.commands.handlers.press import names_the_host
from gamemaster.referee.commands.handlers.queries import open_games
from gamemaster.referee.commands.handlers.standings import public_sections
from gamemaster.referee.commands.understand import understand_outsider
from gamemaster.referee.intake import confirmation
from gamemaster.referee.intake.autoresponders import MOST_ALIKE
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.intake.new_address import say_it_has_moved
from gamemaster.referee.letters.outbox import Envelope, post
from gamemaster.referee.letters.quota import STRANGERS, may_write_to_stranger
from gamemaster.referee.table import names
from gamemaster.referee.transaction import Transaction
from gamemaster.store import inbox, people
from gamemaster.store.inbox import ACCEPT, Verdict, ignore
from gamemaster.store.tables import Mail, MailStatus

_STANDINGS = {"standings", "club_standings", "season_standings"}
_ASKING = {"help", "list_games", *_STANDINGS}
_JOINING = {"join", "watch", "take_seat", "join_season"}
_MAKING = {"new_game", "new_season"}


def screen_stranger(tx: Transaction, incoming: Incoming) -> Verdict | None:
    mail = incoming.mail
    if mail.person_id is not None:
        return None
    message = understand_outsider(tx, mail.text)
    kinds, for_the_host = message.kinds, any(map(names_the_host, message.blocks))
    joining = for_the_host or kinds & _JOINING or (tx.config.anyone_may_create and kinds & _MAKING)
    if mail.junk or not (joining or kinds & _ASKING):
        has_moved = not mail.junk and people.has_moved_from(tx.session, mail.sender)
        return say_it_has_moved(tx, mail) if has_moved else ignore("from a stranger")
    if joining and mail.proof:
        mail.person_id = names.register(tx, mail.sender, mail.sender_name).id
        return ACCEPT
    if _is_a_responder(tx, mail, is_reply=incoming.message.is_reply):
        return ignore("from a responder")
    if not may_write_to_stranger(tx, mail.sender):
        recent = tx.now - mail.received_at < timedelta(days=1)
        status = MailStatus.THROTTLED if recent else MailStatus.IGNORED
        return Verdict(status, "too many letters to strangers")
    if joining:
        return confirmation.hold(tx, mail, confirmation.STRANGER)
    voice = tx.voice()
    ratings = public_sections(tx) if kinds & _STANDINGS else []
    letter = Letter("help", voice.say("stranger_help"), sections=[*ratings, open_games(tx, voice)])
    envelope = Envelope(mail.sender, None, "Games by email", answering=mail, caused_by=STRANGERS)
    post(tx, envelope, letter)
    return inbox.done("help for a stranger")


def _is_a_responder(tx: Transaction, mail: Mail, *, is_reply: bool) -> bool:
    """One that changes its address still answers our answers, or sends the same long text."""
    if mail.depth >= MOST_ALIKE:
        return True
    if not is_reply and len(mail.text.split()) < 8:
        return False
    same = Mail.gist == mail.gist, Mail.read_at > tx.now - timedelta(hours=1)
    answered = Mail.status.in_([MailStatus.DONE, MailStatus.HELD]), Mail.person_id.is_(None)
    return inbox.count(tx.session, *answered, *same) >= MOST_ALIKE
