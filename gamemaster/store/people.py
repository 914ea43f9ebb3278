"""Queries about people and their addresses."""

from collections.abc import Collection, Sequence

from sqlalchemy import ColumnElement, bindparam, delete, func, select, update
from sqlalchemy.orm import Session

from gamemaster.store.tables import (
    UNSENT,
    Address,
    AddressChange,
    GameRow,
    Guest,
    HostNews,
    LetterRow,
    Mail,
    MailStatus,
    Member,
    Person,
    ResultRow,
    Season,
    SeatRow,
    Stage,
)

_AT_ONCE = 500  # a statement takes only so many values
_ADDRESSES = select(Address).where(Address.address.in_(bindparam("texts", expanding=True)))


def address(session: Session, text: str) -> Address | None:
    return addresses(session, [text]).get(text)


def addresses(session: Session, texts: Collection[str]) -> dict[str, Address]:
    """Those that are registered."""
    return {known.address: known for known in session.scalars(_ADDRESSES, {"texts": list(texts)})}


def register(session: Session, text: str, name: str) -> Person:
    """The person at an address, who is added if new."""
    if known := address(session, text):
        return known.person
    person = Person(name=name, address=text)
    session.add(Address(address=text, person=person))
    session.flush()
    return person


def any_other_than(session: Session, person_id: int, texts: Sequence[str]) -> bool:
    """Whether any of the addresses is somebody else's."""
    parts = (texts[start : start + _AT_ONCE] for start in range(0, len(texts), _AT_ONCE))
    return any(
        known.person_id != person_id
        for part in parts
        for known in addresses(session, part).values()
    )


def games_of(session: Session, person_id: int) -> list[GameRow]:
    """The unfinished games that a person plays in, watches or made."""
    query = select(GameRow).where(_theirs(person_id), GameRow.stage != Stage.FINISHED)
    return list(session.scalars(query.order_by(GameRow.name)))


def last_games_of(session: Session, person_id: int | None, most: int) -> list[GameRow]:
    """A person's finished games, or with None anybody's, the latest first."""
    query = select(GameRow).join(ResultRow).order_by(ResultRow.finished_at.desc()).limit(most)
    return list(session.scalars(query.where(_theirs(person_id)) if person_id else query))


def _theirs(person_id: int) -> ColumnElement[bool]:
    seated = select(SeatRow.game_id).where(SeatRow.person_id == person_id)
    watched = select(Guest.game_id).where(Guest.person_id == person_id, Guest.watching)
    made = select(GameRow.id).where(GameRow.host_id == person_id)
    return GameRow.id.in_(seated.union(watched, made))


def seated_as(session: Session, name: str) -> list[Person]:
    """The people who sit under this name in unfinished games."""
    seats = select(SeatRow.person_id).join(GameRow).where(GameRow.stage != Stage.FINISHED)
    seats = seats.where(func.lower(SeatRow.name) == name.lower())
    return list(session.scalars(select(Person).where(Person.id.in_(seats))))


def stop_watching(session: Session, person_id: int, game_id: int | None) -> None:
    query = update(Guest).where(Guest.person_id == person_id).values(watching=False)
    session.execute(query if game_id is None else query.where(Guest.game_id == game_id))


def addresses_of(session: Session, person_id: int) -> list[str]:
    return list(session.scalars(select(Address.address).where(Address.person_id == person_id)))


def every_game_of(session: Session, person_id: int) -> list[int]:
    """The games, finished or not, in which a person has or had a seat, or is a guest."""
    seated = select(SeatRow.game_id).where(SeatRow.person_id == person_id)
    guest = select(Guest.game_id).where(Guest.person_id == person_id)
    return sorted(session.scalars(seated.union(guest)))


def has_a_past(session: Session, person_id: int) -> bool:
    """Whether a person has done more here than be invited to a game."""
    places = SeatRow.person_id, Member.person_id, GameRow.host_id, Season.host_id
    queries = [select(each).where(each == person_id) for each in places]
    took_part = Guest.person_id == person_id, Guest.watching | Guest.former_seat.is_not(None)
    queries.append(select(Guest.person_id).where(*took_part))
    return any(session.scalar(query.limit(1)) for query in queries)


def change_to(
    session: Session, text: str, codes: Collection[str] | None = None
) -> AddressChange | None:
    """The latest change that waits for this address, under one of these codes if given."""
    query = select(AddressChange).where(AddressChange.address == text)
    query = query if codes is None else query.where(AddressChange.code.in_(codes))
    return session.scalars(query.order_by(AddressChange.asked_at.desc())).first()


def cancel_change(session: Session, person_id: int) -> None:
    session.execute(delete(AddressChange).where(AddressChange.person_id == person_id))


def move(session: Session, person: Person, text: str, *, keeping: Collection[str]) -> None:
    """Make this the person's only address but for `keeping`, and send on what was on its way."""
    others = Address.person_id == person.id, Address.address.not_in([text, *keeping])
    session.execute(delete(Address).where(*others))
    known = address(session, text) or Address(address=text)
    known.person, person.address = person, text
    session.add(known)
    unsent = LetterRow.status.in_(UNSENT)
    letters = update(LetterRow).where(LetterRow.person_id == person.id, unsent)
    session.execute(letters.values(address=text))
    theirs = update(Mail).where(Mail.person_id == person.id)
    session.execute(theirs.where(Mail.status == MailStatus.QUEUED).values(sender=text))
    # A code that went to the old address would let it back in.
    session.execute(theirs.where(Mail.code.is_not(None)).values(code=None))


def former_addresses(session: Session, person_id: int) -> list[str]:
    """Those that a person has left, or has asked to move to, and that are nobody's now."""
    left = select(LetterRow.address).where(LetterRow.person_id == person_id)
    wanted = select(AddressChange.address).where(AddressChange.person_id == person_id)
    found = set(session.scalars(left.union(wanted))) - {""}
    return sorted(found - addresses(session, found).keys())


def has_moved_from(session: Session, text: str) -> bool:
    """Whether we have written to somebody at this address whose letters now go to another."""
    query = select(Person.id).join(LetterRow, LetterRow.person_id == Person.id)
    moved = LetterRow.address == text, LetterRow.void, Person.address.not_in(["", text])
    return session.scalar(query.where(*moved).limit(1)) is not None


def unregister(session: Session, person_id: int) -> None:
    cancel_change(session, person_id)
    session.execute(delete(HostNews).where(HostNews.person_id == person_id))
    session.execute(delete(Guest).where(Guest.person_id == person_id))
    session.execute(delete(Address).where(Address.person_id == person_id))
