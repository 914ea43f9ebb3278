"""One message before the referee: who wrote it, at which table, and the answer so far."""

from dataclasses import dataclass, field

from gamemaster.api import Line, Refusal
from gamemaster.games.registry import AnyGame, find_game
from gamemaster.notices.voice import Voice
from gamemaster.referee.letters import summary
from gamemaster.referee.letters.compose import Answer
from gamemaster.referee.letters.press import Press
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.hosts import first_host, name_of
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store.club import seasons
from gamemaster.store.tables import (
    LOST_LETTER,
    GameRow,
    Mail,
    Person,
    Proof,
    Season,
    SeatRow,
    Stage,
)


@dataclass(slots=True)
class Request:
    tx: Transaction
    answer: Answer
    table: Table | None
    changed: bool = False  # it did more than ask
    press: list[Press] = field(default_factory=list)  # sent once all of the mail is accepted
    next_table: Table | None = None  # a rematch, whose letter then carries the receipt
    new_season: Season | None = None
    others: list[Table] = field(default_factory=list)  # the other games that it made or changed
    made: list[str] = field(default_factory=list)  # the names of the games that it made
    names_its_game: bool = False  # with a GAME line, and not just by replying

    @classmethod
    def of(cls, tx: Transaction, mail: Mail, table: Table | None) -> "Request":
        return cls(tx, Answer(mail, tx.person(mail.person_id)), table)

    @property
    def mail(self) -> Mail:
        return self.answer.mail

    @property
    def person(self) -> Person | None:
        return self.answer.person

    @property
    def seat(self) -> SeatRow | None:
        return self.table.seat_of(self.person) if self.table else None

    @property
    def season(self) -> Season | None:
        """The one that the mail has made, or whose letter it answers."""
        name = (self.mail.asked or {}).get("season")
        if self.table or self.new_season or not name:
            return self.new_season
        return seasons.named(self.tx.session, name)

    @property
    def game(self) -> AnyGame | None:
        """The kind of game that the mail's table or season plays."""
        if self.table:
            return self.table.game
        return find_game(season.kind) if (season := self.season) else None

    @property
    def reader(self) -> Reader | None:
        return Reader(self.table, self.person) if self.table else None

    @property
    def voice(self) -> Voice:
        return reader.voice if (reader := self.reader) else self.tx.voice(self.person)

    @property
    def runs_the_installation(self) -> bool:
        return self.tx.is_host(self.person) if self.person else self.mail.proof == Proof.CONSOLE

    @property
    def is_host(self) -> bool:
        """Whether the writer runs the whole installation, or made this game or season."""
        return self.hosts(self.table or self.season)

    @property
    def maker_id(self) -> int | None:
        """Who made the game or season that the mail is about, if it was made by mail."""
        row = self.table.row if self.table else self.season
        return row.host_id if row else None

    @property
    def host_name(self) -> str:
        """The writer, as an invitation names them."""
        return name_of(self.person or first_host(self.tx, None)) or "The host"

    def hosts(self, what: Table | GameRow | Season | None) -> bool:
        row = what.row if isinstance(what, Table) else what
        made_it = row and self.person and row.host_id == self.person.id
        return bool(made_it) or self.runs_the_installation

    def table_of(self, row: GameRow) -> Table:
        """Take one more game in hand. Its letters are written when the mail's own are."""
        in_hand = next((t for t in (self.table, *self.others) if t and t.row is row), None)
        if in_hand is None:
            self.others.append(in_hand := Table.lock(self.tx, row.id))
        return in_hand

    def turn_to(self, table: Table) -> None:
        """Make the orders that follow be for this game."""
        self.others = [t for t in (*self.others, self.table) if t and t is not table]
        self.table = table

    def echo(self, text: str) -> None:
        self.answer.receipt.echo.append(text)

    def note(self, macro: str, /, **facts: object) -> None:
        self.answer.receipt.notes.append(self.voice.say(macro, **facts))

    def need_person(self, line: Line) -> Person:
        if self.person is None:
            raise Refusal("That is a player's order, and can only come by mail.", line)
        return self.person

    def need_table(self, line: Line | None, *stages: Stage) -> Table:
        """The table, which must be in one of these stages if any are given."""
        if self.table is None:
            raise Refusal(self.which_game(), line)
        stage = Stage(self.table.row.stage)
        if stages and stage not in stages:
            raise Refusal(f"That cannot be done now: {self.table.row.name} {_STANDS[stage]}.", line)
        return self.table

    def need_seat(self, line: Line | None, *stages: Stage) -> tuple[Table, SeatRow]:
        """The table, and the writer's seat at it, which must still be in the game."""
        table = self.need_table(line, *stages)
        seat = table.seat_of(self.person)
        if seat is None:
            raise Refusal(
                f"You hold no seat in {table.row.name}. LIST GAMES shows free ones.", line
            )
        if not table.is_playing(seat.number):
            raise Refusal("Your seat is out of the game, so it gives no more orders.", line)
        return table, seat

    def which_game(self) -> str:
        """How to say which game a mail is for."""
        if self.mail.notice == LOST_LETTER:
            return self.voice.say("lost_game")
        theirs = summary.unfinished(self.tx, self.person) if self.person else []
        if not theirs:
            return "Which game is this for? Name it on a line of its own, as in GAME friday."
        lines = "\n".join(f"| GAME {game.name}" for game in theirs[:20])
        return f"Which game is this for? Reply to its letter, or begin with one of these:\n{lines}"


UNDER_WAY = (Stage.RUNNING, Stage.PAUSED)
NOT_BEGUN = (Stage.LOBBY, Stage.ROLL_CALL)
_STANDS = {
    Stage.LOBBY: "has not started",
    Stage.ROLL_CALL: "is full, and starts when everyone has answered the roll call",
    Stage.RUNNING: "is under way",
    Stage.PAUSED: "is paused, and takes orders again once it is resumed",
    Stage.FINISHED: "is over",
}
