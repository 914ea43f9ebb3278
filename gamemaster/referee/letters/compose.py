"""At most one letter of news for each reader of a table, however many steps were taken."""

import re
from dataclasses import dataclass, field, replace

from gamemaster.api import Suggestion
from gamemaster.mail.compose import Attachment
from gamemaster.notices import sections
from gamemaster.notices.letter import Letter, Receipt, Section
from gamemaster.notices.window import Window
from gamemaster.referee.letters import hosts, milestones, opening
from gamemaster.referee.letters.news import News, digest_time, gather, mark_told, save_for_later
from gamemaster.referee.letters.outbox import Envelope, post
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.attendance import held_by_caretakers
from gamemaster.referee.table.table import Table
from gamemaster.referee.transaction import Transaction
from gamemaster.store.outbox import Priority
from gamemaster.store.tables import Mail, Person, Question

_ROUTING_MARKS = re.compile(r"\[[\w-]+(?: press)?\]")
VERDICTS = {
    "accepted": "Accepted",
    "refused": "Refused, nothing was done",
    "tried": "Tried, nothing was done",
    "empty": "No orders found",
    "asked": "A question, nothing is done yet",
    "answered": "About your mail",
}


@dataclass(slots=True)
class Answer:
    """What the writer of a message gets, beside the news."""

    mail: Mail
    person: Person | None
    receipt: Receipt = field(default_factory=Receipt)
    sections: list[Section] = field(default_factory=list)
    buttons: list[Suggestion] = field(default_factory=list)  # after the letter's own
    first_button: Suggestion | None = None  # the move that the mail asked about
    attachment: Attachment | None = None
    question: Question | None = None  # what its reply will answer, if we asked what was meant
    season: str = ""  # the one that it was about, and so will a reply be
    subject: str = ""  # for an accepted mail that is for no game
    wanted: bool = True  # False: sent only if there is news to go with it
    wants_position: bool = False  # a short receipt will not do
    reaches_further: bool = False  # it held table orders, which may touch more than its game


def write_letters(tx: Transaction, table: Table | None, answer: Answer) -> None:
    """All the letters that a mail causes. Outside a game, that is its receipt alone."""
    mail = answer.mail
    if table:
        post_letters(table, answer)
    elif answer.wanted and answer.person:
        subject, opening = VERDICTS[answer.receipt.verdict], tx.voice(answer.person).say("no_game")
        if answer.subject and answer.receipt.verdict == "accepted":
            subject, opening = answer.subject, ""
        elif answer.season:
            subject, opening = f"Season {answer.season}: {subject}", ""
        envelope = Envelope(
            mail.sender, answer.person, subject, answering=mail, caused_by=mail.sender
        )
        letter = Letter("your receipt", opening, (), answer.receipt, answer.sections)
        _post(tx, envelope, letter, answer)


def post_letters(table: Table, answer: Answer | None = None, *, by: Mail | None = None) -> None:
    """Save the table, and write to everyone who is due a letter.

    `by` is a mail that changed this game, and whose receipt goes with another's letters.
    """
    table.save()
    by = answer.mail if answer else by
    audience = [seat.person for seat in table.seats if seat.person]
    audience += [guest.person for guest in table.guests if guest.watching]
    audience += table.unseated
    if answer and answer.person:
        audience.append(answer.person)
    for person in dict.fromkeys(audience):
        if person.address:
            reader = Reader(table, person)
            _write_to(reader, person, answer, by)
            if table.running and (digest := digest_time(reader)):
                table.row.wake_at = min(digest, table.row.wake_at or digest)
    hosts.report_to_hosts(table, by)


def _write_to(reader: Reader, person: Person, answer: Answer | None, by: Mail | None) -> None:
    table = reader.table
    own = answer if answer and answer.person is person else None
    news, newcomer = gather(reader), person.id in table.newcomers
    opens = any(prompt.id in table.opened for prompt, _ in reader.owed)
    # News that does not move the game on comes out of its writer's share of the quota.
    cause = by.sender or None if by and not table.prompts_changed else None
    envelope = Envelope(
        person.address,
        person,
        "",
        Priority.PROMPT if opens else Priority.NEWS,
        table.row,
        opens,
        caused_by=cause,
        stoppable=reader.seat is None,
    )
    if newcomer and _is_welcomed_apart(table):
        letter = milestones.welcome(reader)
        post(table.tx, replace(envelope, subject=letter.headline, opens=False), letter)
        newcomer = reader.seat is None or person.id in table.taking_over
    digest = digest_time(reader)
    has_receipt = by is not None and by.person_id == person.id and not table.prompts_changed
    if (
        opens
        or newcomer
        or (news.fresh and (own or (not has_receipt and _cannot_wait(reader, news))))
    ):
        _post_in_full(reader, envelope, news, own)
    elif own and own.wanted:
        if _wants_in_full(reader, own, news):
            _post_in_full(reader, envelope, news, own)
        else:
            _post_receipt(reader, envelope, own)
    elif answer is None and digest and digest <= table.tx.now:
        _post_in_full(reader, envelope, news, None, headline=reader.voice.head("digest"))
    else:
        save_for_later(reader, news)


def _is_welcomed_apart(table: Table) -> bool:
    return table.state is not None and table.options.letters == "short"


def _cannot_wait(reader: Reader, news: News) -> bool:
    table = reader.table
    asked_again = any(reader.seat not in table.owed_before.get(p.id, ()) for p, _ in reader.owed)
    return news.urgent or asked_again or reader.wants_every_notice or not table.running


def _wants_in_full(reader: Reader, answer: Answer, news: News) -> bool:
    if answer.question:
        return False
    # A mail may have been refused because of news that its writer has not had.
    behind = bool(news.events) and answer.receipt.verdict == "refused"
    return behind or answer.wants_position or reader.table.options.letters == "full"


def _post_in_full(
    reader: Reader, envelope: Envelope, news: News, answer: Answer | None, headline: str = ""
) -> None:
    letter = letter_for(reader, news, answer)
    if headline and not reader.owed:
        letter = replace(letter, headline=headline)
    if reader.table.options.letters == "short":
        letter = replace(letter, tip=opening.tip(reader))
    subject = opening.subject(reader, letter.headline, news)
    if answer:
        verdict, plain = answer.receipt.verdict, subject == opening.moment(reader)
        if verdict != "accepted" or plain or reader.table.options.letters == "full":
            subject = f"{VERDICTS[verdict]}. {subject}"
        envelope = _in_reply(envelope, answer)
    subject = subject if letter.coded_text else reader.table.game.spell_out(subject)
    _post(reader.table.tx, replace(envelope, subject=subject), letter, answer)
    mark_told(reader)


def _post_receipt(reader: Reader, envelope: Envelope, answer: Answer) -> None:
    """A few lines, under the subject of the mail, so that Gmail keeps the two together."""
    row, receipt, theirs = reader.table.row, answer.receipt, answer.mail.subject.strip()
    letter = Letter(
        _heading(reader),
        opening.question(reader),
        receipt=receipt,
        sections=answer.sections,
        buttons=opening.buttons(reader, receipt),
        banner=reader.banner,
        receipt_first=True,
        asks=bool(reader.owed),
        spell_out=reader.table.game.spell_out,
    )
    # Another game's tag would send a reply astray, and another verdict would mislead.
    kept = (
        bool(theirs)
        and not answer.question
        and {*_ROUTING_MARKS.findall(theirs)} <= {f"[{row.name}]"}
        and all(words not in theirs for key, words in VERDICTS.items() if key != receipt.verdict)
    )
    subject = theirs if kept else VERDICTS[receipt.verdict]
    envelope = replace(_in_reply(envelope, answer), subject=subject, keeps_subject=kept)
    _post(reader.table.tx, envelope, letter, answer)


def _post(tx: Transaction, envelope: Envelope, letter: Letter, answer: Answer | None) -> None:
    """Answers to questions come first. What the letter asks is kept, to read its reply by."""
    if answer and (answer.buttons or answer.first_button):
        buttons = filter(None, [answer.first_button, *letter.buttons, *answer.buttons])
        letter = replace(letter, buttons=list({each.text: each for each in buttons}.values()))
    asked = Question(examples=list(letter.examples))
    if answer:
        receipt, voice = answer.receipt, tx.voice(answer.person)
        if (answer.mail.asked or {}).get("invitation") and receipt.verdict != "accepted":
            asked["invitation"] = True
        if answer.season and not envelope.game:
            asked["season"] = answer.season
        if answer.question:
            asked = asked | answer.question | {"examples": []}
            choices = zip(asked["choices"], receipt.choice_labels, strict=True)
            letter = replace(
                letter,
                opening=voice.say("which", question=receipt.question, count=len(receipt.choices)),
                examples=(),
                buttons=[Suggestion(text, label) for text, label in choices],
                asks=False,
                clarifies=True,
            )
        if receipt.answers:
            both = "\n\n".join([*receipt.answers, letter.opening])
            letter = replace(letter, opening=both, after_answers=letter.opening)
    post(tx, replace(envelope, asked=asked), letter)


def _in_reply(envelope: Envelope, answer: Answer) -> Envelope:
    return replace(
        envelope,
        address=answer.mail.sender or envelope.address,
        priority=Priority.RECEIPT,
        answering=answer.mail,
        caused_by=None if envelope.opens else answer.mail.sender,
        attachment=answer.attachment,
    )


def letter_for(reader: Reader, news: News, answer: Answer | None) -> Letter:
    """What happened to the reader and what is asked; then the race, the news and the position."""
    table, window, person = reader.table, reader.window, reader.person
    over, short = table.over, table.options.letters == "short"
    parts = list(answer.sections) if answer else []
    if person and person.id in table.newcomers and not _is_welcomed_apart(table):
        parts += milestones.introduction(reader, whole=True)
    if window:
        held = held_by_caretakers(table)
        parts.append(sections.race(table.tx.templates, window, over=over, held=held))
    if over and news.fresh:
        parts += milestones.ending(reader)
    parts.append(sections.news(news.events, reader.voice, window, summed_up=short))
    if person and person.id in table.taking_over:
        parts.append(reader.history())
    if window:
        parts.append(_public_notice(table))
        parts += [sections.private_file(window)] if reader.seat is not None else []
        parts.append(Section("For the record", window.text("foot.txt"), text_only=True))
    receipt = answer.receipt if answer else None
    return Letter(
        _heading(reader),
        opening.question(reader),
        receipt=receipt,
        sections=parts,
        buttons=opening.buttons(reader, receipt, stirred=any(x.urgent for x in news.personal)),
        banner=reader.banner,
        asks=bool(reader.owed),
        headline=opening.headline(reader),
        personal=news.foremost,
        warning=opening.warning(reader),
        links=reader.links,
        spell_out=table.game.spell_out,
        coded_text=not short,
        receipt_first=bool(receipt and receipt.verdict != "accepted"),
    )


def _heading(reader: Reader) -> str:
    table = reader.table
    heading = f"{table.row.name}, a game of {table.game.spec.title}, step {table.row.notice}"
    if reader.seat is not None and table.state is not None:
        heading += f", for {table.titles[reader.seat]}"
    return heading


def _public_notice(table: Table) -> Section:
    """It is the dearest part of a letter, and every reader of a position gets the same."""
    templates, drawn = table.tx.templates, table.tx.config.pictures
    public = Window(templates, table.game, table.state, None)

    def make() -> Section:
        picture = public.picture() if drawn else None
        source = f"cid:{picture.content_id}" if picture else ""
        return replace(sections.board(templates, public, source), picture=picture)

    return templates.notices.get(table.row.thread, (public.view, public.titles, drawn), make)
