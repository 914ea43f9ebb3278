"""Table orders that ask for something, or set how a person is written to."""

import json

from gamemaster.answers import explain
from gamemaster.api import Line, Refusal
from gamemaster.config.zones import typed_zone
from gamemaster.games.registry import game_names
from gamemaster.mail.compose import Attachment
from gamemaster.notices.letter import Section
from gamemaster.notices.voice import Voice
from gamemaster.referee.club import letters
from gamemaster.referee.commands.known import known_to
from gamemaster.referee.commands.request import UNDER_WAY, Request
from gamemaster.referee.letters import summary
from gamemaster.referee.letters.milestones import pitch
from gamemaster.referee.table.record import finished_record
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store import games, outbox, people
from gamemaster.store.tables import Stage

_MOST_LISTED = 30
_TEXT = "text/plain; charset=utf-8"


def help_(request: Request, line: Line) -> None:
    topic = " ".join(line.values("WORD")).lower()
    request.echo(f"HELP {topic}".strip())
    if found := explain(topic, known_to(request)) if topic else "":
        request.answer.sections.append(Section(f"About {topic}", found))
        return
    if any(section.title == "Table orders" for section in request.answer.sections):
        return
    if reader := request.reader:
        request.answer.sections.append(reader.how_to_play())
    hosting = request.is_host or request.tx.config.anyone_may_create
    request.answer.sections.append(
        Section("Table orders", request.voice.say("help", hosting=hosting))
    )


def rules(request: Request, line: Line) -> None:
    kind, reader = request.game or request.need_table(line).game, request.reader
    about = reader.how_to_play() if reader and reader.window else pitch(request.tx.templates, kind)
    request.answer.sections.append(about)
    spec = kind.spec
    if spec.guide:
        name = f"{spec.name}-guide.txt"
        request.answer.attachment = Attachment(name, _TEXT, spec.guide.read_bytes())
    request.echo("RULES: the whole guide is attached" if spec.guide else "RULES")


def my_games(request: Request, line: Line) -> None:
    request.echo("MY GAMES")
    request.answer.subject = "Your games"
    request.answer.receipt.answers.append(_your_games(request).text)


def status(request: Request, line: Line) -> None:
    request.answer.wants_position = True
    request.echo("STATUS: the position and your file are below" if request.table else "STATUS")
    if request.table is None:
        request.answer.sections.append(_your_games(request))
        request.answer.receipt.notes.append(request.which_game())


def history(request: Request, line: Line) -> None:
    request.need_table(line, *UNDER_WAY, Stage.FINISHED)
    assert request.reader is not None
    request.echo("HISTORY")
    request.answer.sections.append(request.reader.history())


def record(request: Request, line: Line) -> None:
    table = request.need_table(line)
    name = f"{table.row.name}-record.json"
    data = json.dumps(finished_record(table)).encode()
    request.answer.attachment = Attachment(name, "application/json", data)
    request.echo(f"RECORD: it is attached. Check it with: gamemaster verify {name}")


def list_games(request: Request, line: Line) -> None:
    request.echo("LIST GAMES")
    request.answer.sections += [open_games(request.tx, request.voice), _your_games(request)]


def open_games(tx: Transaction, voice: Voice) -> Section:
    """The games that anyone could join or take a seat in, but for the unlisted."""
    listed = []
    for row in games.wanting_players(tx.session, _MOST_LISTED):
        table = Table(tx, row)
        offered = [table.titles[seat.number] for seat in table.seats_on_offer]
        if (table.free_seats or offered) and not table.options.unlisted:
            listed.append((row.name, table.game.spec.title, table.free_seats, offered))
    return Section(
        "Games that want players", voice.say("open_games", games=listed, titles=game_names())
    )


def game(request: Request, line: Line) -> None:
    request.echo(f"GAME {request.need_table(line).row.name}")


def unknown_code(request: Request, line: Line) -> None:
    """A code that works is taken before the message gets this far."""
    raise Refusal(
        "No mail is held under that code. It is mistyped, used, or over a week old.", line
    )


def new_key(request: Request, line: Line) -> None:
    person = request.need_person(line)
    outbox.void_keys(request.tx.session, person.id)
    people.cancel_change(request.tx.session, person.id)
    request.echo(
        "NEW KEY: earlier letters no longer prove who you are; reply to this one or a later"
    )


def timezone(request: Request, line: Line) -> None:
    person, (typed,) = request.need_person(line), line.tokens("TEXT")
    try:
        person.timezone = typed_zone(typed.rstrip("."))
    except ValueError as error:
        raise Refusal(str(error), line, typed) from error
    request.echo(f"TIMEZONE {person.timezone}")


def notices(request: Request, line: Line) -> None:
    table, reader = request.need_table(line), request.reader
    assert reader is not None
    if not reader.follows_the_game:
        raise Refusal(
            f"You get no notices of {table.row.name}. You may WATCH GAME {table.row.name}.", line
        )
    every = line.kind == "all_notices"
    reader.remember(every_notice=every, until_start=False)
    request.answer.wants_position = every and bool(reader.reading.get("since"))
    request.echo(
        "NOTICES ALL: a letter for each step, at once"
        if every
        else "NOTICES NEEDED: other news waits for your next letter, or for a day at most"
    )


def _your_games(request: Request) -> Section:
    seasons = letters.summaries(request.tx, request.person)
    return summary.games_of(request.tx, request.person, seasons=seasons)
