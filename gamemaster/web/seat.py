"""The part of a game's page that only its signed-in reader sees."""

from dataclasses import dataclass
from datetime import timedelta

from gamemaster.api import Suggestion
from gamemaster.notices.letter import Letter, Receipt, Section, loaded_receipt, spelled_out
from gamemaster.notices.page import without_addresses
from gamemaster.notices.sections import news, private_file, race
from gamemaster.referee.admin.story import Story
from gamemaster.referee.letters import opening
from gamemaster.referee.letters.reader import Reader
from gamemaster.referee.table.attendance import held_by_caretakers
from gamemaster.referee.table.steps import events_of
from gamemaster.store import games
from gamemaster.store.club import browsers
from gamemaster.store.tables import Browser, Mail, MailStatus, StepRow
from gamemaster.web.orders import Shown, asking_letter, mark_of, subject_for

_RECEIPT_LASTS = timedelta(hours=1)
_MOST_STEPS_OF_NEWS = 4
_NONE_OF_THESE = Suggestion("no", "No, I meant something else")


@dataclass(frozen=True, slots=True)
class Own:
    """It is laid out from a letter, though none is sent."""

    letter: Letter  # its sections are those of the receipt
    shown: Shown
    seated: bool
    sections: list[Section]  # the news, the race and the file, as this seat knows them
    rules: Section
    moved_on: bool  # its last orders were taken, and the table has since been told something
    status: str  # of the last orders from a browser; empty if there are none to speak of
    sent: str  # when
    draft: str  # what the box begins with: orders that need mending


def own_part(story: Story, browser: Browser) -> Own:
    table, reader = story.table, Reader(story.table, browser.person)
    mail = browsers.last_orders(table.tx.session, browser.person_id, subject_for(table.row.name))
    asking = asking_letter(reader, mail)
    if mail and not asking and _is_old(reader, mail):
        mail = None
    is_done = mail and mail.status == MailStatus.DONE
    receipt, answers = (
        loaded_receipt(mail.receipt) if mail and is_done and mail.receipt else (None, [])
    )

    question = asking.asked if asking and asking.asked else {}
    if question and receipt:
        buttons, examples = _choices(question["choices"], receipt), []
    else:
        every = [
            *_offers(mail, "first"),
            *_buttons(story, reader, receipt),
            *_offers(mail, "offers"),
        ]
        buttons = list({button.text: button for button in every}.values())
        examples = [button.text for button in buttons]
    letter = Letter(
        "",
        opening.question(reader),
        receipt=receipt,
        sections=answers,
        buttons=buttons,
        asks=bool(reader.owed),
        headline=opening.headline(reader),
        warning=opening.warning(reader),
        clarifies=bool(question),
        spell_out=table.game.spell_out,
    )
    verdict = receipt.verdict if receipt else ""
    to_mend = mail.text if mail and verdict in ("refused", "tried") else ""
    return Own(
        spelled_out(letter),
        Shown(table.row.notice, mark_of(reader), browser.sent, examples, question.get("at", "")),
        seated=reader.seat is not None,
        sections=_sections(story, reader),
        rules=story.rules_for(reader),
        moved_on=bool(mail and verdict == "accepted" and table.row.notice > (mail.notice or 0)),
        status=mail.status if mail else "",
        sent=reader.voice.when(mail.received_at) if mail else "",
        draft=to_mend if _can_be_shown(to_mend) else "",
    )


def _is_old(reader: Reader, mail: Mail) -> bool:
    is_settled = mail.status in (MailStatus.DONE, MailStatus.IGNORED)
    return is_settled and reader.table.tx.now - mail.received_at > _RECEIPT_LASTS


def _can_be_shown(text: str) -> bool:
    """With its address blanked, an order would be another order."""
    return without_addresses(text) == text


def _offers(mail: Mail | None, which: str) -> list[Suggestion]:
    """The buttons of the receipt itself, such as the one that asks the host."""
    stored = mail.receipt.get(which, []) if mail and mail.receipt else []
    return [Suggestion(text, label) for text, label in stored if _can_be_shown(text)]


def _choices(texts: list[str], receipt: Receipt) -> list[Suggestion]:
    numbered = enumerate(zip(texts, receipt.choice_labels, strict=True), 1)
    buttons = [
        Suggestion(text if _can_be_shown(text) else str(n), label) for n, (text, label) in numbered
    ]
    return [*buttons, _NONE_OF_THESE]


def _buttons(story: Story, reader: Reader, receipt: Receipt | None) -> list[Suggestion]:
    """A page cannot say which news is urgent, so an offer that awaits the seat stirs it."""
    table = reader.table
    if reader.window is None:
        return opening.buttons(reader, receipt)
    if table.over:
        return opening.last_buttons(reader, events_of(_latest_steps(story)))
    stirred = reader.seat in table.game.awaited(table.state)

    def make() -> list[Suggestion]:
        return opening.buttons(reader, receipt, stirred=stirred)

    situation = table.row.stage, bool(reader.owed), stirred, receipt and receipt.verdict
    buttons = story.kept("buttons", reader.window, make, situation)
    return [button for button in buttons if _can_be_shown(button.text)]


def _latest_steps(story: Story) -> list[StepRow]:
    table, numbers = story.table, story.numbers[-_MOST_STEPS_OF_NEWS:]
    return games.steps_between(table.tx.session, table.row, numbers[0], numbers[-1])


def _sections(story: Story, reader: Reader) -> list[Section]:
    table, window = reader.table, reader.window
    if window is None or reader.seat is None:
        return []
    run, over = _latest_steps(story), table.over
    # The news runs from the seat's own last orders, and holds at least the last public step.
    moved = max((s.number for s in run if s.cause == "orders" and s.seat == reader.seat), default=0)
    since = [step for step in run if step.number >= moved or step.notice == run[-1].notice]
    events = [event for event in events_of(since) if event.reaches(reader.seat)]
    held = held_by_caretakers(table)

    def make() -> list[Section]:
        parts = (
            news(events, reader.voice, window, summed_up=True),
            race(table.tx.templates, window, over=over, held=held),
            private_file(window, "Only you can see"),
        )
        return [part.spelled_out(table.game.spell_out) for part in parts]

    zone = reader.person and reader.person.timezone
    return story.kept("sections", window, make, events, over, held, zone)
