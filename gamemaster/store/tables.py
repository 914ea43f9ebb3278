"""What is stored. JSON columns are replaced whole, never changed in place."""

from datetime import datetime
from enum import StrEnum
from typing import Any, NotRequired, TypedDict

from sqlalchemy import JSON, ForeignKey, Index, false
from sqlalchemy.orm import Mapped, mapped_column, relationship

from gamemaster.store.columns import Id, Packed, PackedText, Row

LOST_LETTER = -1  # as a mail's `notice`: it answers a letter that a restored backup does not know
_JSON = JSON(none_as_null=True)


class Stage(StrEnum):
    """Where a game stands."""

    LOBBY = "lobby"
    ROLL_CALL = "roll-call"
    RUNNING = "running"
    PAUSED = "paused"
    FINISHED = "finished"


class MailStatus(StrEnum):
    """Where a message stands."""

    NEW = "new"
    THROTTLED = "throttled"
    HELD = "held"
    QUEUED = "queued"
    DONE = "done"
    IGNORED = "ignored"
    SET_ASIDE = "set-aside"


class Proof(StrEnum):
    """Why we believe a message's From address."""

    SIGNED = "signed"  # the host's own mail server vouches for it
    KEY = "key"  # it carries the key of a letter that we wrote to that person
    CODE = "code"  # it was held, and released by the code that we sent
    BROWSER = "browser"  # it was typed at the live table, by somebody who had signed in
    CONSOLE = "console"  # a host typed it at the command line


class LetterStatus(StrEnum):
    """Where a letter stands."""

    QUEUED = "queued"
    LATE = "late"  # sent so late that its prompt's time must start again
    POSTPONED = "postponed"  # the provider had it and may not have passed it on, so it goes again
    SENT = "sent"
    FAILED = "failed"


UNSENT = [LetterStatus.QUEUED, LetterStatus.POSTPONED, LetterStatus.FAILED]


class Unrated(StrEnum):
    """Why a finished game moves no rating."""

    STOPPED = "stopped"  # by the host, or by agreement
    KNOWN_DICE = "known dice"
    SET_POSITION = "set position"
    ADJUSTED = "adjusted"
    SECRETS_SHOWN = "secrets shown"  # to a host who held a seat


class Membership(StrEnum):
    """Where a person stands in a season."""

    INVITED = "invited"
    IN = "in"
    OUT = "out"


class Vacation(TypedDict):
    first: str  # the date, as 2027-01-03
    days: int
    bot: bool  # a bot plays meanwhile, so nothing is delayed


class SeatRecord(TypedDict):
    """What counts against a player, and is theirs again if they come back to the seat."""

    missed: int
    late: int
    vacations: list[Vacation]
    excused: NotRequired[bool]  # the host gave the seat away while they were playing it


class PressOrigin(TypedDict):
    """Where a reply to a letter of press goes."""

    author: NotRequired[int]  # a seat
    person: NotRequired[int]  # or, between a host and somebody else, the writer
    by_host: NotRequired[bool]
    anonymous: bool
    reader_anonymous: bool
    said: NotRequired[list[int]]  # hashes of the replies so far in this exchange


class Readership(TypedDict):
    """What the letters of one game remember about one reader."""

    person: int
    every_notice: NotRequired[bool]  # their own choice, if they have made one
    until_start: NotRequired[bool]  # they made the game, and follow only its lobby
    invited: NotRequired[bool]  # to its lobby, and they have not answered
    tips: NotRequired[list[str]]  # those that they have had
    events: NotRequired[list[dict[str, Any]]]  # news that waits for their next letter
    personal: NotRequired[list[str]]  # and what it means for them
    since: NotRequired[str]  # when the first of it happened


class Question(TypedDict, total=False):
    """What a letter put to its reader. A short reply is read in the light of it."""

    invitation: bool
    season: str  # the name of the one that it is about
    sign_in: bool  # it holds a link to the live table, and asks nothing
    new_address: bool  # it asks its reader to confirm a change of address
    examples: list[str]  # its sample replies
    choices: list[str]  # the whole mails that its reader may have meant
    draft: str  # or a mail with a piece missing
    ask: str  # how it asked for that piece
    blocks: list[dict[str, Any]]  # the press that came with that mail
    at: str
    answered: bool
    first: str  # the key of the letter that first put it, if it is put again
    key: str  # the letter's, in the copy that a reply holds


class Fact(Row):
    """One value about the whole installation, such as how far the mailbox has been read."""

    __tablename__ = "facts"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]


class Person(Row):
    __tablename__ = "people"

    id: Mapped[Id]
    name: Mapped[str]
    address: Mapped[str]  # where letters go; empty once the person is forgotten
    timezone: Mapped[str | None]
    invitable: Mapped[bool] = mapped_column(default=True)
    fruitless: Mapped[int] = mapped_column(default=0)  # mails in a row that did nothing
    last_gist: Mapped[str] = mapped_column(default="")
    vacations: Mapped[list[Vacation] | None] = mapped_column(_JSON)  # for games that start later


class Address(Row):
    """An address that a person may write from."""

    __tablename__ = "addresses"

    address: Mapped[str] = mapped_column(primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    signs: Mapped[bool] = mapped_column(default=False)  # its mail normally passes DMARC or DKIM

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class AddressChange(Row):
    """A person's wish to be written to elsewhere, until the new address confirms it."""

    __tablename__ = "address_changes"

    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True)
    address: Mapped[str]
    code: Mapped[str]
    asked_at: Mapped[datetime]


class Browser(Row):
    """A sign-in link that was mailed, and then the browser that used it."""

    __tablename__ = "browsers"

    digest: Mapped[str] = mapped_column(primary_key=True)  # of the link's token, then the cookie's
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), index=True)
    signed_in: Mapped[bool] = mapped_column(default=False)
    asked_at: Mapped[datetime]
    expires: Mapped[datetime]
    sent: Mapped[int] = mapped_column(default=0)  # how many orders; it tells one form from the next

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class GameRow(Row):
    __tablename__ = "games"

    id: Mapped[Id]
    name: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    stage: Mapped[str] = mapped_column(index=True)
    host_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"), index=True)
    size: Mapped[int]
    options: Mapped[dict[str, Any]]  # the game's own
    customs: Mapped[dict[str, Any]]  # the table's: time zone, hour, press and so on
    seats_by_lot: Mapped[bool] = mapped_column(default=False)  # else in the order given
    position: Mapped[str | None]  # the text that it starts from, if any
    release: Mapped[str | None]  # the one that began it; None once its log cannot be replayed
    thread: Mapped[str]
    created_at: Mapped[datetime]

    secret: Mapped[str]
    host_knows_dice: Mapped[bool] = mapped_column(default=False)
    luck: Mapped[list[Any]]  # what the players added to the secret, fixed at the start
    epoch: Mapped[int] = mapped_column(default=0)
    counter: Mapped[int] = mapped_column(default=0)

    step: Mapped[int] = mapped_column(default=0)  # counts secret steps too, so it is never shown
    notice: Mapped[int] = mapped_column(default=0)  # the public count, which letters carry
    wake_at: Mapped[datetime | None] = mapped_column(index=True)
    held_until: Mapped[datetime | None]  # no prompt closes sooner: a message was set aside
    paused_for: Mapped[str | None]


class SeatRow(Row):
    __tablename__ = "seats"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    person_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"), index=True)
    name: Mapped[str]
    luck: Mapped[str | None]  # None until the player has joined or answered the roll call
    offered: Mapped[bool] = mapped_column(default=False, index=True)
    easy: Mapped[bool] = mapped_column(default=False, server_default=false())  # its bot is gentle
    missed: Mapped[int] = mapped_column(default=0)
    late: Mapped[int] = mapped_column(default=0)
    unheard: Mapped[int] = mapped_column(default=0)  # deadlines missed since anybody last wrote
    proposes_end: Mapped[bool] = mapped_column(default=False)
    vacations: Mapped[list[Vacation]] = mapped_column(_JSON)
    last_orders_at: Mapped[datetime | None]
    reading: Mapped[Readership | None] = mapped_column(_JSON)

    person: Mapped[Person | None] = relationship(lazy="joined")


class Guest(Row):
    """Someone who has to do with a game and holds no seat in it."""

    __tablename__ = "guests"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True, index=True)
    watching: Mapped[bool] = mapped_column(default=False)
    former_seat: Mapped[int | None]  # they know its secrets, so they may take no other
    record: Mapped[SeatRecord | None] = mapped_column(_JSON)
    # They took a seat over in play; they gave one up that was in play; a rematch keeps them one.
    substitute: Mapped[bool] = mapped_column(default=False, server_default=false())
    walked_out: Mapped[bool] = mapped_column(default=False, server_default=false())
    expected: Mapped[bool] = mapped_column(default=False, server_default=false())
    reading: Mapped[Readership | None] = mapped_column(_JSON)

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class PromptRow(Row):
    """A prompt's deadline. The prompt itself is worked out from the state."""

    __tablename__ = "prompts"
    __table_args__ = (Index(None, "game_id", "closed_in"),)

    id: Mapped[Id]
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    name: Mapped[str]
    kind: Mapped[str]
    public: Mapped[bool]
    opened_in: Mapped[int]  # notice numbers
    closed_in: Mapped[int | None]
    opened_at: Mapped[datetime]
    timed_from: Mapped[datetime]
    deadline: Mapped[datetime]
    expires: Mapped[datetime]
    remind_at: Mapped[datetime | None]
    full_time: Mapped[bool] = mapped_column(default=False)
    waiting: Mapped[list[int]]  # seats that said WAIT
    correcting: Mapped[list[int]]  # seats given extra time to mend a refused mail
    late: Mapped[list[int]]
    restarted: Mapped[list[int]] = mapped_column(server_default="[]")  # seats that got a newcomer


class StepRow(Row):
    """One step of a game. The latest snapshot is the authority; the rest are its history."""

    __tablename__ = "steps"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    notice: Mapped[int]
    at: Mapped[datetime]
    cause: Mapped[str]  # start, orders, close, resign, rename, adjust, rollback, restore or table
    seat: Mapped[int | None]
    text: Mapped[str]  # the orders, the prompt's id, a name, the step gone back to, or an epoch
    events: Mapped[list[Any]]
    draws: Mapped[list[Any]]
    state: Mapped[str] = mapped_column(PackedText)
    version: Mapped[int]
    undone: Mapped[bool] = mapped_column(default=False)


class ResultRow(Row):
    """How a game ended, if it had begun. Nothing reopens a game, so this never changes."""

    __tablename__ = "results"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    finished_at: Mapped[datetime]
    places: Mapped[list[int]]  # by seat; all are 1 if it was stopped
    winners: Mapped[list[int]]
    unrated: Mapped[str]  # an Unrated, or empty


class Appearance(Row):
    """One person's part in a result."""

    __tablename__ = "appearances"

    game_id: Mapped[int] = mapped_column(ForeignKey("results.game_id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True, index=True)
    seat: Mapped[int]
    substitute: Mapped[bool]
    walked_out: Mapped[bool]
    missed: Mapped[int]


class Rematch(Row):
    __tablename__ = "rematches"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)  # the new one
    after_id: Mapped[int] = mapped_column(ForeignKey("games.id"), index=True)
    wake_at: Mapped[datetime | None] = mapped_column(index=True)  # when it waits no longer


class Season(Row):
    __tablename__ = "seasons"

    id: Mapped[Id]
    name: Mapped[str] = mapped_column(unique=True)
    kind: Mapped[str]
    stage: Mapped[str] = mapped_column(index=True)  # lobby, running or finished
    host_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"))
    rounds: Mapped[int]
    round: Mapped[int] = mapped_column(default=0)  # the latest that began and counts
    table_size: Mapped[int]
    settings: Mapped[dict[str, Any]]  # the options of its games, as typed
    answer_by: Mapped[datetime | None]  # for the invitations; None: it waits for nobody
    wake_at: Mapped[datetime | None]
    held_until: Mapped[datetime | None]  # after a fault of ours


class Member(Row):
    __tablename__ = "members"

    season_id: Mapped[int] = mapped_column(ForeignKey("seasons.id"), primary_key=True)
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"), primary_key=True, index=True)
    status: Mapped[str]  # a Membership

    person: Mapped[Person] = relationship(lazy="joined", innerjoin=True)


class SeasonGame(Row):
    __tablename__ = "season_games"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    season_id: Mapped[int] = mapped_column(ForeignKey("seasons.id"), index=True)
    round: Mapped[int]


class HostNews(Row):
    """A line of a host's next digest."""

    __tablename__ = "host_news"

    id: Mapped[Id]
    person_id: Mapped[int] = mapped_column(ForeignKey("people.id"))
    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"))
    text: Mapped[str]
    if_still_at: Mapped[int | None]  # it tells of a stall, unless the game has left this notice
    wake_at: Mapped[datetime] = mapped_column(index=True)


class Mail(Row):
    """A message that we received."""

    __tablename__ = "inbox"
    __table_args__ = (
        Index(None, "status", "received_at", "id"),
        Index(None, "game_id", "status", "received_at"),
        Index(None, "sender", "read_at"),
    )

    id: Mapped[Id]
    status: Mapped[str]
    why: Mapped[str] = mapped_column(default="")
    received_at: Mapped[datetime]
    junk: Mapped[bool] = mapped_column(default=False)
    oversize: Mapped[bool] = mapped_column(default=False)
    delayed: Mapped[bool] = mapped_column(default=False)  # it was held, throttled or junk
    suspect: Mapped[bool] = mapped_column(default=False)  # work on it began and did not finish
    attempts: Mapped[int] = mapped_column(default=0)

    read_at: Mapped[datetime | None]
    fingerprint: Mapped[str | None] = mapped_column(index=True)
    gist: Mapped[str] = mapped_column(default="")
    sender: Mapped[str] = mapped_column(default="")
    sender_name: Mapped[str] = mapped_column(default="")
    message_id: Mapped[str] = mapped_column(default="")
    subject: Mapped[str] = mapped_column(default="")
    text: Mapped[str] = mapped_column(default="")

    proof: Mapped[str] = mapped_column(default="")  # a Proof, or empty
    person_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    notice: Mapped[int | None]  # the public number of the letter that it replies to
    step: Mapped[int | None]  # the same letter's secret number
    depth: Mapped[int] = mapped_column(default=0)  # and its depth
    # Set if it replies to press; empty if we cannot tell to whose.
    press: Mapped[PressOrigin | dict[str, Any] | None] = mapped_column(_JSON)
    code: Mapped[str | None] = mapped_column(index=True)  # releases it, while it is held
    asked: Mapped[Question | None] = mapped_column(_JSON)  # by the letter that it replies to
    unopened: Mapped[str | None]  # the names of its attachments
    # Set if it came from a browser, which shows it. Empty until the mail is refereed.
    receipt: Mapped[dict[str, Any] | None]
    # Last, so that no query reads past it.
    raw: Mapped[bytes | None] = mapped_column(Packed, deferred=True)


class PictureRow(Row):
    """A picture of a board, which letters share."""

    __tablename__ = "pictures"

    game_id: Mapped[int] = mapped_column(ForeignKey("games.id"), primary_key=True)
    digest: Mapped[str] = mapped_column(primary_key=True)
    png: Mapped[bytes]


class LetterRow(Row):
    """A letter that we wrote."""

    __tablename__ = "outbox"
    __table_args__ = (
        Index(None, "status", "priority", "id"),
        Index(None, "address", "status"),
        Index(None, "game_id", "opens"),
        Index(None, "caused_by", "written_at"),
    )

    id: Mapped[Id]
    key: Mapped[str] = mapped_column(unique=True)
    void: Mapped[bool] = mapped_column(default=False)  # the key proves nothing any more
    address: Mapped[str]
    person_id: Mapped[int | None] = mapped_column(ForeignKey("people.id"), index=True)
    game_id: Mapped[int | None] = mapped_column(ForeignKey("games.id"))
    notice: Mapped[int | None]
    step: Mapped[int | None]
    opens: Mapped[int | None]  # its notice, if it first tells its reader of a prompt
    press: Mapped[PressOrigin | None] = mapped_column(_JSON)
    asked: Mapped[Question | None] = mapped_column(_JSON)
    depth: Mapped[int] = mapped_column(default=0)  # how many answers to answers led to it
    caused_by: Mapped[str | None]  # the sender whose share of the quota it uses
    subject: Mapped[str]
    written_at: Mapped[datetime]

    status: Mapped[str]
    priority: Mapped[int]
    why: Mapped[str] = mapped_column(default="")
    attempts: Mapped[int] = mapped_column(default=0)
    not_before: Mapped[datetime | None]
    sent_at: Mapped[datetime | None] = mapped_column(index=True)
    reported: Mapped[bool] = mapped_column(default=False)  # the host knows that it failed
    picture: Mapped[str | None]  # the digest of the one that `raw` leaves room for
    raw: Mapped[bytes | None] = mapped_column(Packed, deferred=True)
