"""The top of a letter: its headline and subject, what is asked and by when, and the buttons."""

from collections.abc import Sequence

from gamemaster.api import Event, Suggestion
from gamemaster.notices.letter import Receipt
from gamemaster.notices.voice import TABLE_EVENT, short_day
from gamemaster.referee.letters.news import News
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.seats import won_by_bots
from gamemaster.referee.transaction import zone_of
from gamemaster.store.tables import Stage

_LONGEST_SUBJECT = 60


def headline(reader: Reader) -> str:
    """The one thing that the letter is about."""
    table, say = reader.table, reader.voice.head
    if reader.owed and reader.window:
        return reader.window.headline(reader.owed[0][0])
    if not table.over:
        return say("stage", stage=table.row.stage, waiting_for=moment(reader))
    if table.state is None:
        return say("called_off")
    result = table.game.result(table.state)
    winners = sorted(result.winners) if result else None
    names = [seat.name for seat in table.seats]
    return say("ending", winners=winners, names=names, by_bots=won_by_bots(table))


def moment(reader: Reader) -> str:
    """Where play stands, as in "Round 2"."""
    asking = reader.owed or reader.table.asking()
    return asking[0][0].title if asking else ""


def subject(reader: Reader, heading: str, news: News) -> str:
    """What is asked, or else what has just happened to the reader, or else the headline."""
    table, say = reader.table, reader.voice.head
    if reader.owed:
        zone = zone_of(reader.person) or table.options.zone
        due = short_day(reader.owed[0][1].deadline, zone, table.tx.now)
        return say("due", headline=heading, plain=heading == moment(reader), due=due)
    if table.over:
        return heading if table.state is None else say("over", headline=heading)
    if not (news.fresh and news.personal and table.running):
        return heading
    gravest = max(reversed(news.personal), key=lambda each: each.urgent)
    first = gravest.text.partition(". ")[0].rstrip(".")
    return first if len(first) <= _LONGEST_SUBJECT else heading


def question(reader: Reader) -> str:
    """What is asked of the reader, and by when."""
    table, say = reader.table, reader.voice.say
    if table.row.stage == Stage.LOBBY:
        hosting = reader.person is not None and reader.person.id == table.row.host_id
        seated = reader.seat is not None
        return say(
            "is_filling", names=table.titles, size=table.row.size, seated=seated, hosting=hosting
        )
    if table.row.stage == Stage.ROLL_CALL:
        absent = [seat for seat in table.seats if seat.luck is None]
        return say("is_calling_roll", absent=[s.name for s in absent], you=reader.place in absent)
    if table.waits_for_a_return:
        return say("is_waiting", until=table.all_away_until or table.tx.now)
    if table.row.stage == Stage.PAUSED:
        return say("is_paused", reason=table.row.paused_for)
    if reader.window is None or not table.running:
        may_talk = reader.window and reader.place and table.options.press
        return f"{say('is_over')} {say('talk_on')}" if may_talk else say("is_over")
    if reader.person in table.unseated:
        return say("unseated")
    parts = []
    for prompt, timed in table.asking():
        due = {"title": prompt.title, "deadline": timed.deadline}
        if reader.seat in prompt.owing:
            parts.append(say("asked", ask=reader.window.ask(prompt), **due))
        elif reader.seat in prompt.asked and prompt.sealed:
            early = table.options.early and not timed.full_time
            parts.append(say("answered", waiting=reader.seat in timed.waiting, early=early, **due))
    pending = [(prompt.title, timed.deadline) for prompt, timed in table.asking()]
    parts = parts or [say("nothing_asked", pending=pending)]
    return "\n\n".join([*parts, say("host_follows")] if reader.follows_no_further else parts)


def buttons(reader: Reader, receipt: Receipt | None, *, stirred: bool = False) -> list[Suggestion]:
    """One who is asked nothing gets them after a mistake, or if `stirred` by urgent news."""
    table, say = reader.table, reader.voice.head
    if table.row.stage == Stage.LOBBY:
        return [] if reader.place else [Suggestion(f"JOIN GAME {table.row.name}", say("join"))]
    if table.row.stage == Stage.ROLL_CALL:
        absent = reader.place and reader.place.luck is None
        return [Suggestion("READY", say("ready"))] if absent else []
    if last := last_buttons(reader, table.news):
        return last
    if reader.window is None or reader.seat is None or not table.running:
        return []
    stuck = receipt is not None and receipt.verdict != "accepted"
    wanted = reader.owed or ((stuck or stirred) and table.is_playing(reader.seat))
    return reader.window.suggestions if wanted else []


def last_buttons(reader: Reader, events: Sequence[Event]) -> list[Suggestion]:
    """What a player may do next, if these events end the game."""
    happened, say = {event.kind for event in events}, reader.voice.head
    if not (reader.window and reader.place and f"{TABLE_EVENT}ended" in happened):
        return []
    again = Suggestion("REMATCH", say("rematch"), reason=say("same_table"))
    standings = Suggestion("STANDINGS", say("standings"))
    return [standings] if f"{TABLE_EVENT}host_ended" in happened else [again, standings]


def warning(reader: Reader) -> str:
    """What the game says that the reader should look out for."""
    window = None if reader.table.over else reader.window
    return window.text("warning.txt").strip() if window else ""


def tip(reader: Reader) -> str:
    """The first tip that matters now and that this player has not had."""
    if reader.window and reader.owed:
        known = reader.reading.get("tips", [])
        for name, words in reader.window.tips(reader.owed[0][0], known):
            reader.remember(tips=[*known, name])
            return words
    return ""
