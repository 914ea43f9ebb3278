"""Pictures of boards. One is stored for a position, and goes into each letter as that leaves."""

from base64 import b64encode, encodebytes
from datetime import datetime

from sqlalchemy import bindparam, delete, exists, insert, select
from sqlalchemy.orm import Session

from gamemaster.store.tables import LetterRow, LetterStatus, PictureRow

IN_LETTER = (PictureRow.game_id == LetterRow.game_id) & (PictureRow.digest == LetterRow.picture)
_KEPT = select(PictureRow.digest).where(
    PictureRow.game_id == bindparam("game"), PictureRow.digest == bindparam("digest")
)


def keep(session: Session, game_id: int, digest: str, png: bytes) -> None:
    """The game's row must be locked."""
    connection = session.connection()
    if connection.scalar(_KEPT, {"game": game_id, "digest": digest}) is None:
        connection.execute(insert(PictureRow), {"game_id": game_id, "digest": digest, "png": png})


def stand_in(digest: str) -> bytes:
    """What a stored letter holds in place of its picture."""
    return digest.encode()


def put_in(raw: bytes, digest: str | None, png: bytes | None) -> bytes:
    """The letter as it is sent."""
    if digest is None or png is None:
        return raw
    return raw.replace(b64encode(stand_in(digest)), b"\r\n".join(encodebytes(png).split()))


def drop_unused(session: Session, *, sent_before: datetime | None = None) -> None:
    """Those that only blanked letters show, or letters too long gone to come back."""
    wanted = exists().where(IN_LETTER, LetterRow.raw.is_not(None))
    if sent_before:
        wanted = wanted.where(
            (LetterRow.status != LetterStatus.SENT) | (LetterRow.sent_at > sent_before)
        )
    session.execute(delete(PictureRow).where(~wanted))
