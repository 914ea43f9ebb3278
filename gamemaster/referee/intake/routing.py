"""Which game a mail is for, and which letter it answers.

If this guesses wrong, the orders' own check of the game's name refuses them.
"""

import re

from gamemaster.referee.commands.blocks import cut_blocks
from gamemaster.referee.commands.parse import named_game, parse
from gamemaster.referee.commands.request import NOT_BEGUN
from gamemaster.referee.commands.understand import understand_outsider
from gamemaster.referee.intake.incoming import Incoming
from gamemaster.referee.keys import keys_of
from gamemaster.referee.letters import summary
from gamemaster.referee.letters.outbox import NO_GAME
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, outbox, people
from gamemaster.store.club import results
from gamemaster.store.tables import LOST_LETTER, GameRow, LetterRow, Mail, Proof, Question

_MAY_NAME_ONE = re.compile(r"\b(?:game|season|seat|join|watch|unwatch|watching)\b", re.IGNORECASE)
_LONG_FORM = re.compile(r"\b(?:game|seat)\b", re.IGNORECASE)
_IN_PASSING = re.compile(
    r"\b(?=([\w-]+)(?:['\u2019]s)? (?:game|table|on hold)\b)"
    r"|\b(?:in|of|game|pause|resume|extend) (?=([\w-]+))",
    re.IGNORECASE,
)
_TAG = re.compile(r"\[([a-z0-9][\w-]*)( press)?\]", re.IGNORECASE)
_STEP = re.compile(r"\(#(\d{1,9})\)")
_MOST_NAMES = 5
_FOR_NO_GAME = {
    *("club_standings", "season_standings", "invite_to_season"),
    *("join_season", "leave_season", "start_season", "end_season"),
}


def find_game(tx: Transaction, incoming: Incoming) -> None:
    mail = incoming.mail
    if incoming.address is None and incoming.key_holder and not mail.junk:
        # It may be that person at a new address, which they will be asked about.
        mail.person_id, mail.proof = incoming.key_holder, ""
    _note_reply(tx, incoming)
    route(tx, mail)


def route(tx: Transaction, mail: Mail) -> None:
    """Settle `mail.game_id`: a game named in the text, the one replied to, or the only one."""
    if mail.press is not None:
        return
    replied_to, about_a_season = mail.game_id, "season" in (mail.asked or {})
    if replied_to is None and not about_a_season:
        lines = understand_outsider(tx, mail.text).table_lines
    else:
        lines = parse(mail.text).table_lines if _MAY_NAME_ONE.search(mail.text) else []
    # In a reply, "Join defense" is more likely the game's own order.
    names = [named_game(x) for x in lines if replied_to is None or _LONG_FORM.search(x.text)]
    rows = (games.named(tx.session, name) for name in [*filter(None, names)][:_MOST_NAMES])
    kinds = {line.kind for line in lines}
    makes_one = any(x.kind == "new_game" and (x.numbers() or not replied_to) for x in lines)
    if makes_one or "new_season" in kinds:
        mail.game_id = None
    elif named := next(filter(None, rows), None):
        mail.game_id = named.id
    elif about_a_season or (kinds and kinds <= _FOR_NO_GAME):
        pass  # a "yes" to a season's letter must not be taken for a move
    elif replied_to is None and mail.notice != LOST_LETTER:
        theirs = people.games_of(tx.session, mail.person_id) if mail.person_id else []
        in_subject = [
            row for row in theirs if row.name in re.findall(r"[\w-]+", mail.subject.lower())
        ]
        candidates = in_subject or theirs
        if len(candidates) != 1:
            candidates = _spoken_of(tx, mail)
        mail.game_id = candidates[0].id if len(candidates) == 1 else None
        if mail.person_id and not theirs and not lines and _is_talk(mail.text):
            mail.game_id = results.latest_of(tx.session, mail.person_id, None)
    if mail.game_id != replied_to:
        mail.notice = mail.step = mail.asked = None


def _spoken_of(tx: Transaction, mail: Mail) -> list[GameRow]:
    """The games that a mail names in passing, "pause the friday game", if they are its writer's."""
    names = {(one or other).lower() for one, other in _IN_PASSING.findall(mail.text[:2000])}
    person = tx.person(mail.person_id) if names else None
    return [row for row in summary.unfinished(tx, person) if row.name in names] if person else []


def _is_talk(text: str) -> bool:
    return any(block.kind == "press" for block in cut_blocks(text)[1])


def _note_reply(tx: Transaction, incoming: Incoming) -> None:
    """By its key, or else by what is left in the subject."""
    mail, letter = incoming.mail, incoming.letter
    if mail.proof == Proof.BROWSER:
        return  # its page has said what it answers
    tag, step = _TAG.search(mail.subject), _STEP.search(mail.subject)
    if letter:
        mail.depth = letter.depth
    if letter and (letter.game_id or letter.press):
        mail.game_id, mail.notice, mail.step = letter.game_id, letter.notice, letter.step
        # Only the reader that the press was written to may write back by it.
        own = letter.person_id == mail.person_id
        mail.press = letter.press if own or letter.press is None else {}
    elif tag and (row := games.named(tx.session, tag[1])):
        mail.game_id = row.id
        mail.notice = int(step[1]) if step and int(step[1]) <= row.notice else None
        if not step and row.stage in NOT_BEGUN:
            mail.notice = 0  # the first letters, such as invitations, show no number
        mail.press = {} if tag[2] else None
    elif tag and tag[2] and tag[1] == NO_GAME and not letter:
        mail.press = {}
    if not letter and mail.game_id and mail.person_id and mail.notice is not None:
        mail.asked = _asked(outbox.last_to(tx.session, mail.person_id, mail.game_id, mail.notice))
    elif letter and letter.person_id == mail.person_id:
        mail.asked = _asked(letter)
    unknown = keys_of(tx.config, incoming.message) or (step and mail.notice is None)
    if letter is None and unknown and tx.restored_at:
        mail.notice = LOST_LETTER


def _asked(letter: LetterRow | None) -> Question | None:
    return letter.asked | {"key": letter.key} if letter and letter.asked else None
