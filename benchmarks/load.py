"""Games of Illuminati in the middle of an attack, and valid orders for them."""

from itertools import count

from sqlalchemy import select, update

from gamemaster.mail import client as mail
from gamemaster.referee.admin.games import give_orders, new_game
from gamemaster.store.tables import LetterRow, LetterStatus
from tests.support.illuminati import position_of, seat_of

POSITION = position_of(
    seat_of("UFOS", 32, "BOYS N UFOS 0", "CIA S UFOS 20", goal="GNOM", specials=["Bribery"]),
    seat_of("GNOM", 40, "OIL E GNOM 16", "VIDE W GNOM 7"),
    seat_of("NETW", 25, "FEDR N NETW 6"),
    seat_of("CTHU", 18, "KKK S CTHU 2"),
    turn="UFOS",
    uncontrolled=["PENT", "MAFI", "HOLL", "TEXA"],
)
_MADE = 100  # the rest are copies of these: making ten thousand anew takes ten minutes
_SHIFTED = {"id", "game_id", "person_id"}
_UNIQUE = {"address", "thread", "key"}


def add_games(referee, count):
    """Four-player games whose letters count as sent. Returns some bystanders' latest letters."""
    with referee.transaction() as tx:
        for number in range(min(count, _MADE)):
            players = [f"{who}.{number}@example.org" for who in ("ann", "bob", "cy", "di")]
            name = f"game{number}"
            new_game(tx, "illuminati", name, players, {}, position=POSITION)
            give_orders(tx, name, "ORDER FOR UFOs: Attack to control PENT with CIA")
        tx.session.execute(update(LetterRow).values(status=LetterStatus.SENT))
        rows = tx.session.execute(select(LetterRow.address, LetterRow.raw).order_by("id"))
        latest = {address: raw for address, raw in rows if not address.startswith("ann")}
    with referee.database.engine.begin() as connection:
        for table in LetterRow.metadata.sorted_tables:
            originals = connection.execute(table.select()).mappings().all()
            for copy in range(1, count // _MADE) if originals and table.name != "facts" else ():
                connection.execute(table.insert(), [_copied(table, row, copy) for row in originals])
    return [mail.Received(raw) for raw in latest.values()]


def _copied(table, row, copy):
    unique = _UNIQUE | ({"name"} if table.name == "games" else set())
    return {
        column: value + copy * 10_000
        if column in _SHIFTED
        else f"c{copy}{value}"
        if column in unique
        else value
        for column, value in row.items()
    }


def responses(letters):
    """An endless run of sealed responses, each a reply that quotes its letter."""
    for number in count():
        text = f"Against\nSpend {number % 7}\nLimit 12\nIf UFOs are FOR, +2"
        yield mail.reply(letters[number * 7 % len(letters)], text)
