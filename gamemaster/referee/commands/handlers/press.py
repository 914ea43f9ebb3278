"""PRESS: words between players, or with the host, which the referee carries and never obeys."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from typing import cast

from gamemaster.api import Line, Refusal, Seat
from gamemaster.api.names import squeeze
from gamemaster.games.language import seat_names
from gamemaster.kit.wording import series
from gamemaster.orders.wording import Unparsed, refuse_text
from gamemaster.orders.words import tidy
from gamemaster.referee.commands.blocks import Block
from gamemaster.referee.commands.parse import Message, parse
from gamemaster.referee.commands.request import UNDER_WAY, Request
from gamemaster.referee.letters.press import NAMELESS, Press, post_host_press, post_press
from gamemaster.referee.table import hosts
from gamemaster.referee.table.seats import seat_called
from gamemaster.referee.table.table import Table
from gamemaster.store.tables import Person, PressOrigin, SeatRow, Stage

_EVERYONE = ("all", "everyone", "everybody", "the table")
_HOST = ("host", "hosts", "gamemaster", "referee", "organiser", "organizer")
_USAGE = "Begin a line with PRESS TO, a player or ALL or HOST, and a colon; then write."
_LONGEST = 20_000
_MOST_ECHOES = 6  # replies in a row that each repeat their writer's last, as two machines' would
_MOST_REPLIES = 60  # in one exchange, whatever they say
_HEADING = re.compile(
    r"\b(pres+|prss|perss) (?:anonymously )?(?:to )?(?:the )?(\w+)[^:\n]{0,40}(:?)", re.I
)
_FIRST_PERSON = re.compile(r"(?i)(?:(?:ok|okay|well|so|then)\W+)?(?:i|we|let)\b")


def send(request: Request, block: Block) -> None:
    typed = [name for name in re.split(r" ?[,&] ?(?:and )?| and ", block.to) if name]
    for_seats = [name for name in typed if not _means_host(request, name)]
    if not typed:
        raise refuse_text(_USAGE, block.heading)
    _keep_other_press_out(
        request, block.text, "Begin the next reader's press on a line of its own."
    )
    if not block.closed:
        reason = "This line of your press reads as an order. Put END PRESS where the press stops."
        # A question for the host often quotes an order, and one who holds no seat may see it.
        spared = "" if for_seats or _host_plays(request) else block.lines[0]
        _keep_orders_out(request, block.text, reason, spared)
    if len(for_seats) < len(typed):
        _to_the_host(request, block)
    if for_seats and request.is_host and request.person and not request.seat:
        _from_the_host(request, block, for_seats)
    elif for_seats:
        table, seat = _author(request)
        if block.anonymous and not table.options.anonymous_press:
            reason = "This game has no anonymous press. Send it in your own name."
            raise refuse_text(reason, block.heading)
        readers, label = _seats_called(table, for_seats, seat)
        origin = PressOrigin(author=seat.number, anonymous=block.anonymous, reader_anonymous=False)
        _accept(request, Press(origin, readers, label, block.text))


def _seats_called(table: Table, typed: list[str], own: SeatRow | None) -> tuple[list[Seat], str]:
    if any(name.lower() in _EVERYONE for name in typed):
        return [seat.number for seat in table.seats if seat is not own], "everyone"
    readers = list(dict.fromkeys(seat_called(table, name) for name in typed))
    return readers, series(table.titles[reader] for reader in readers)


def names_the_host(block: Block) -> bool:
    return block.kind == "press" and squeeze(block.to.lower().removeprefix("the ")) in _HOST


def _means_host(request: Request, typed: str) -> bool:
    """By the job, or by a name that no seat goes by."""
    table, key = request.table, squeeze(typed.lower().removeprefix("the "))
    if key in _HOST:
        return True
    if typed.lower().removeprefix("the ").startswith("host "):
        raise Refusal("Put a colon after PRESS TO HOST, and then your words.")
    if table and table.state is not None and seat_names(table.game, table.state).beginning(key):
        return False
    name = hosts.name_of(hosts.first_host(request.tx, request.maker_id))
    return bool(name) and key == squeeze(name)


def _to_the_host(request: Request, block: Block) -> None:
    """Anyone may, at any time: it is how a player gets help, so no option turns it off."""
    readers = hosts.hosts_of(request.tx, request.maker_id)
    others = [host for host in readers if host is not request.person]
    if request.person is None or not others:
        reason = "You are the host." if readers else "I have no address for a host."
        raise refuse_text(f"{reason} Nobody would read this.", block.heading)
    origin = _signed(request.person, block, by_host=False)
    _accept(request, Press(origin, (), "HOST", block.text, others))
    if _host_plays(request):
        request.note("host_plays")


def _host_plays(request: Request) -> bool:
    table = request.table
    return bool(table and any(map(table.seat_of, hosts.hosts_of(request.tx, request.maker_id))))


def _from_the_host(request: Request, block: Block, typed: list[str]) -> None:
    table = _begun(request)
    assert request.person is not None
    seats, label = _seats_called(table, typed, None)
    readers = [person for seat in seats if (person := table.seats[seat].person)]
    if not readers:
        raise refuse_text("Only a bot would read this.", block.heading)
    origin = _signed(request.person, block, by_host=True)
    _accept(request, Press(origin, (), label, block.text, readers))


def _signed(writer: Person, block: Block | None, *, by_host: bool) -> PressOrigin:
    if block and block.anonymous:
        raise refuse_text("Press to or from the host is never anonymous.", block.heading)
    return PressOrigin(person=writer.id, by_host=by_host, anonymous=False, reader_anonymous=False)


def as_reply(message: Message, text: str) -> Message:
    """A reply to press is talk: nothing in it is skipped or wrong, and "Try" is just a word."""
    return Message(trial=message.trial and text.startswith("TRY"))


def write_back(request: Request) -> None:
    """A reply to press goes to its author, unless it is orders sent to the wrong place."""
    mail, origin = request.mail, request.mail.press or {}
    again = "with PRESS TO, a name and a colon, then your words and END PRESS."
    if "author" not in origin and "person" not in origin:
        reason = "I cannot tell whose press this answers, so it was not passed on."
        raise Refusal(f"{reason} Reply to this letter {again}")
    reply = _way_back(request, cast(PressOrigin, origin))
    reason = (
        f"You replied to press from {reply.label}, with what looks like an order. It was neither "
        "obeyed nor passed on. Which did you mean? To give orders, reply to this letter with "
        f"them. To send the words, reply to this letter {again}"
    )
    _keep_other_press_out(request, mail.text, reason)
    _keep_orders_out(request, mail.text, reason)
    said = reply.origin["said"] = [*origin.get("said", []), zlib.crc32(mail.text.encode())]
    latest = said[-_MOST_ECHOES - 2 :]
    if len(said) > _MOST_REPLIES or (len(said) > _MOST_ECHOES + 1 and latest[2:] == latest[:-2]):
        reason = "This exchange looks like two machines answering each other, so it stops here."
        raise Refusal(f"{reason} To send your words, reply to this letter {again}")
    _accept(request, reply)


def _way_back(request: Request, origin: PressOrigin) -> Press:
    if "person" in origin:
        reader = request.tx.session.get_one(Person, origin["person"])
        if not (reader.address and request.person):
            raise Refusal("I no longer have an address for the writer of that press.")
        seat = request.table.seat_of(reader) if request.table else None
        label = "the host" if origin["by_host"] else seat.name if seat else reader.name
        back = _signed(request.person, None, by_host=not origin["by_host"])
        return Press(back, (), label, request.mail.text, [reader])
    table, seat = _author(request)
    label = NAMELESS.lower() if origin["anonymous"] else table.titles[origin["author"]]
    back = PressOrigin(
        author=seat.number,
        anonymous=origin["reader_anonymous"],
        reader_anonymous=origin["anonymous"],
    )
    return Press(back, [origin["author"]], label, request.mail.text)


def deliver(request: Request) -> None:
    """Once the whole mail is accepted. A reader gets one letter, and one more if it is unsigned."""
    by_letter: defaultdict[tuple[Seat, bool], list[Press]] = defaultdict(list)
    by_person: defaultdict[tuple[Person, bool], list[Press]] = defaultdict(list)
    for press in request.press:
        request.changed = True
        for reader in press.readers:
            by_letter[reader, press.origin["anonymous"]].append(press)
        for person in press.people:
            by_person[person, press.origin["by_host"]].append(press)
    for (reader, _), pieces in by_letter.items():
        post_press(request.need_table(None), reader, pieces, request.mail)
    for (person, _), pieces in by_person.items():
        post_host_press(request.tx, request.table, person, pieces, request.mail)


def malformed(request: Request, line: Line) -> None:
    raise Refusal(_USAGE, line)


def _begun(request: Request) -> Table:
    table = request.need_table(None, *UNDER_WAY, Stage.FINISHED)
    if table.state is None:
        raise Refusal(f"{table.row.name} was never played, so it has no table to talk to.")
    return table


def _author(request: Request) -> tuple[Table, SeatRow]:
    """After the end, those who were put out may talk again."""
    table = _begun(request)
    seat = (request.seat if table.over else None) or request.need_seat(None)[1]
    if not table.options.press:
        raise Refusal("This game is played without press.")
    return table, seat


def _keep_other_press_out(request: Request, text: str, reason: str) -> None:
    """The heading of press to somebody else, misplaced or misspelt: its words are not for here."""
    table = request.table
    seats = seat_names(table.game, table.state) if table and table.state is not None else None
    for heading in _HEADING.finditer(text):
        word, name, colon = heading.groups()
        is_seat = seats and (seats.exactly(key := squeeze(name)) or seats.beginning(key))
        if (is_seat or name.lower() in (*_EVERYONE, *_HOST)) and (colon or word.isupper()):
            raise refuse_text(reason, heading[0])


def _keep_orders_out(request: Request, text: str, reason: str, spared: str = "") -> None:
    """Refuse whole sentences that are orders, which could tell a rival a secret.

    "Wait", "I'll bet 20" and "Bet 20?" are talk, but the receipt says that they were not obeyed.
    """
    message = parse(text.replace(";", "\n\n"), request.table, request.person)
    slips = [e.text for e in message.errors if isinstance(e, Unparsed) and e.slip]
    # One who cannot move may quote a move: a host who explains, or a player after the end.
    can_move = request.seat and request.table and request.table.row.stage in UNDER_WAY
    moves = [line.text for line in message.game_lines] + slips if can_move else []
    table_orders = [line.text for line in message.table_lines] + [b.heading for b in message.blocks]
    written = re.split(r"(?<=[.!?]) |[;\n]", text)
    sentences = [_words(tidy(each)) for each in written if not each.rstrip().endswith("?")]
    starts, ends = {words[:2] for words in sentences}, {words[-1:] for words in sentences}
    for order in moves + [order for order in table_orders if order.split()[0].isupper()]:
        words = _words(order)
        whole = words[:2] in starts and (words[-1:] in ends or order not in moves[:1] or moves[1:])
        if len(words) > 1 and whole and not _FIRST_PERSON.match(order) and order not in spared:
            raise refuse_text(reason, order)
    if lookalikes := moves + table_orders:
        request.note("press_not_obeyed", words=lookalikes[0][:200])


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"\w+", text))


def _accept(request: Request, press: Press) -> None:
    table, size = request.table, sum(len(x.text) for x in (*request.press, press))
    if not press.text.strip() or size > _LONGEST:
        size = size if press.text.strip() else 0
        raise Refusal(f"A mail's press holds 1 to {_LONGEST:,} characters, and this has {size:,}.")
    request.press.append(press)
    named = [] if press.origin["reader_anonymous"] else press.readers
    if table and named:
        _answer_for_bots(request, table, named, press.origin)
    words = len(press.text.split())
    manner = " ANONYMOUSLY" * press.origin["anonymous"]
    request.echo(f"PRESS TO {press.label}{manner}: {words} word{'s' * (words != 1)}")


def _answer_for_bots(
    request: Request, table: Table, readers: Sequence[Seat], origin: PressOrigin
) -> None:
    """One bot speaks for them all. A caretaker makes no deals, so it has nothing to say."""
    seats = [table.seats[reader] for reader in readers if not table.seats[reader].person]
    if vacant := [table.titles[seat.number] for seat in seats if seat.offered]:
        request.note("nobody_reads", names=vacant)
    if bots := [table.titles[seat.number] for seat in seats if not seat.offered]:
        author = None if origin["anonymous"] else origin["author"]
        talk = table.game.small_talk(table.game.view(table.state, None), author)
        request.note("bot_answers", name=bots[0], words=talk)
        if bots[1:]:
            request.note("bots_agree", names=bots[1:])
