"""What an answer to a mail's questions, or to its HELP, may rest on."""

from dataclasses import replace

from gamemaster.answers import Due, Known
from gamemaster.games.language import language_of
from gamemaster.referee.commands.request import Request
from gamemaster.referee.letters.milestones import pitch
from gamemaster.referee.table import hosts
from gamemaster.referee.table.seats import won_by_bots


def known_to(request: Request) -> Known:
    table, reader = request.table, request.reader
    if table is None or reader is None:
        return Known(templates=request.tx.templates, game=request.game)
    window = reader.window
    result = table.game.result(table.state) if window else None
    host = hosts.first_host(request.tx, table.row.host_id)
    return Known(
        templates=request.tx.templates,
        game=table.game,
        table=table.row.name,
        stage=table.row.stage,
        players=[seat.name for seat in table.seats],
        size=table.row.size,
        host=hosts.name_of(host) or (host.address if host and reader.sees_addresses else ""),
        pitch=pitch(request.tx.templates, table.game).text if window is None else "",
        seat=reader.seat,
        options={**table.row.options, **dict(table.options)},
        window=window,
        language=language_of(table.game, table.state, window.view) if window else None,
        winners=sorted(result.winners) if result else [],
        by_bots=won_by_bots(table) if result else [],
        prompts=[
            # Who else has answered is a secret.
            Due(replace(p, answered=p.answered & {reader.seat}), reader.voice.when(timed.deadline))
            for p, timed in table.asking()
        ],
    )
