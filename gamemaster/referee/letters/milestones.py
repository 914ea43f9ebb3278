"""What is said once in a game: the invitation, the welcome, and the story of how it was won."""

from gamemaster.api import Suggestion
from gamemaster.games.registry import AnyGame
from gamemaster.notices.letter import Letter, Section
from gamemaster.notices.templates import Templates
from gamemaster.referee.letters.outbox import Envelope, post
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table import hosts
from gamemaster.referee.table.seats import contact_of
from gamemaster.referee.table.steps import commitment
from gamemaster.referee.table.table import Table
from gamemaster.store import games
from gamemaster.store.outbox import Priority

_MOST_TURNING_POINTS = 4


def invite(reader: Reader, host: str, cause: str | None) -> None:
    assert reader.person is not None
    table = reader.table
    table.mark_invited(reader.person, is_awaited=True)
    subject = f"An invitation to play {table.game.spec.title}, for {table.row.size} players"
    post_invitation(reader, invitation(reader, host), subject, cause)


def pitch(templates: Templates, game: AnyGame) -> Section:
    """What the game is, for somebody who has never played it."""
    templates.learn(game)
    name = f"{game.spec.name}/pitch.txt"
    return Section("The game", templates.render(name, game.lore()) if templates.has(name) else "")


def invitation(reader: Reader, host: str) -> Letter:
    table, voice = reader.table, reader.voice
    spec, row = table.game.spec, table.row
    return Letter(
        "an invitation",
        voice.say("invitation", title=spec.title, host=host, size=row.size),
        sections=[
            pitch(table.tx.templates, table.game),
            Section("How often you write", voice.head("pace", table=table.options)),
            _the_dice(reader),
        ],
        buttons=[Suggestion(f"JOIN GAME {row.name}", voice.head("join")), Suggestion("No thanks")],
        banner=reader.banner,
        headline=voice.head("invited", host=host, title=spec.title),
    )


def post_invitation(reader: Reader, letter: Letter, subject: str, cause: str | None) -> None:
    """`cause` is whose share of the quota it uses."""
    assert reader.person is not None
    envelope = Envelope(
        reader.person.address,
        reader.person,
        subject,
        Priority.PROMPT,
        reader.table.row,
        caused_by=cause,
        asked={"invitation": True},
        stoppable=True,
    )
    post(reader.table.tx, envelope, letter)


def welcome(reader: Reader) -> Letter:
    """A letter of its own, so that the first question is not buried under it."""
    table, voice = reader.table, reader.voice
    host = hosts.name_of(hosts.first_host(table.tx, table.row.host_id))
    return Letter(
        f"{table.row.name}, a game of {table.game.spec.title}",
        voice.head("welcome", host=host, table=table.options, asked=bool(reader.owed)),
        sections=introduction(reader, whole=False),
        banner=reader.banner,
        headline=voice.head("welcomed", title=table.game.spec.title),
        links=reader.links,
        spell_out=table.game.spell_out,
    )


def introduction(reader: Reader, *, whole: bool) -> list[Section]:
    """The game, the players, the table and the dice."""
    table, row, say = reader.table, reader.table.row, reader.voice.say
    fields = table.game.spec.options.model_fields
    options = [
        f"{name} = {str(value).lower()} ({fields[name].description})".removesuffix(" (None)")
        for name, value in row.options.items()
        if name in fields and value != fields[name].default
    ]
    usage = say("customs", table=table.options, options=options)
    small_print = [
        *_the_host(reader),
        Section("How this table works", usage, small=True),
        _the_dice(reader),
    ]
    if table.state is None:
        return small_print
    rows = [
        (title, seat.name, contact_of(table, seat, shown=reader.seat is not None))
        for title, seat in zip(table.titles, table.seats, strict=True)
    ]
    players = Section("The players", say("players", rows=rows, hosts=seated_hosts(table)))
    return [reader.how_to_play(whole=whole), players, *small_print]


def _the_dice(reader: Reader) -> Section:
    row = reader.table.row
    promise, luck = commitment(row.secret), [f'"{each}"' for each in row.luck]
    words = reader.voice.say("dice", commitment=promise, host_knows=row.host_knows_dice, luck=luck)
    return Section("The dice", words, small=True)


def _the_host(reader: Reader) -> list[Section]:
    table = reader.table
    host = hosts.first_host(table.tx, table.row.host_id)
    if host is None or host is reader.person:
        return []
    contact = host.address if reader.sees_addresses else ""
    words = reader.voice.say("the_host", name=hosts.name_of(host), contact=contact)
    return [Section("The host", words)]


def ending(reader: Reader) -> list[Section]:
    """The secrets, which the game may now tell from every seat's view, and the turning points."""
    table = reader.table
    if reader.window is None:
        return []
    views = [table.game.view(table.state, seat.number) for seat in table.seats]
    leads = _changes_of_lead(table)[-_MOST_TURNING_POINTS:] if reader.window.standings else []
    return [
        Section("The secrets", reader.window.text("ending.txt", views=views), coded=True),
        Section(
            "Turning points",
            reader.voice.head("turning_points", leads=leads, names=reader.window.view.names),
        ),
    ]


def _changes_of_lead(table: Table) -> list[tuple[str, int, str]]:
    """Each time that a seat went clear ahead in public: the day, the seat and its standing."""
    log = games.steps(table.tx.session, table.row)
    leads: list[tuple[str, int, str]] = []
    # Neither the deal nor the end is a turning point.
    for step in [*{step.notice: step for step in log if not step.undone}.values()][1:-1]:
        state = table.game.restore(step.state, step.version)
        rows = table.game.standings(table.game.view(state, None))
        shares = [row.score / (row.goal or 1) for row in rows]
        if rows and shares.count(max(shares)) == 1:
            leader = rows[shares.index(max(shares))]
            if not leads or leads[-1][1] != leader.seat:
                day = step.at.astimezone(table.options.zone)
                leads.append((f"{day.day} {day:%B}", leader.seat, leader.words))
    return leads


def seated_hosts(table: Table) -> list[str]:
    """The players who could read the database."""
    return [seat.name for seat in table.seats if seat.person and table.tx.is_host(seat.person)]
