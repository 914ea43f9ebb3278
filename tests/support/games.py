"""What the tests of every game do: try a phrasing, expect a refusal, adjust, read the guide."""

import re
from contextlib import suppress

import pytest

from gamemaster.api import Refusal
from gamemaster.games.language import language_of
from gamemaster.notices.templates import Templates
from gamemaster.notices.window import Window
from gamemaster.orders.message import parse_message
from gamemaster.referee.commands.parse import languages_at
from gamemaster.testing import Match

TEMPLATES = Templates()
_ANYWHERE = object()


def window(match, seat=None):
    """What a seat, or the public, is shown of a match."""
    return Window(TEMPLATES, match.game, match.state, seat)


def parse(match, text, seat=0, start="order"):
    """A text as the game's grammar alone reads it."""
    view = match.game.view(match.state, seat)
    return parse_message(text, [language_of(match.game, match.state, view, start)])


def echo(match, seat, text, chat=()):
    """The receipt's lines, joined by " / ". Table orders are in earshot; only `chat` is skipped."""
    view = match.game.view(match.state, seat)
    game, table = languages_at(match.game, match.state, view)
    parsed = parse_message(text, [game, table])
    if parsed.errors:
        raise parsed.errors[0]
    assert parsed.skipped == list(chat)
    assert len(parsed.lines(game)) == len(parsed.orders), "it was taken for a table order"
    return " / ".join(match.game.check(view, parsed.lines(game)).echo)


def adjust(match, text):
    """Make a host's correction, and return what the public is told. Raises Refusal."""
    ((_, line),) = parse(match, text, None, "adjustment").orders
    step = match.game.adjust(match.state, line)
    match.state = step.state
    return window(match).tell(step.events)


def assert_refused(match, seat, text, words, at=_ANYWHERE):
    """The reason holds these words. `at` is the part of the line that is pointed at, or None."""
    with pytest.raises(Refusal) as refused:
        echo(match, seat, text)
    refusal = refused.value
    assert words in refusal.reason, refusal.reason
    if at is not _ANYWHERE:
        pointed = refusal.span and refusal.text[slice(*refusal.span)]
        assert pointed == at, f"it points at {pointed!r}"


def assert_mended(match, seat, text, words, next_try):
    """The text is refused with these words, and the next try is accepted."""
    assert_refused(match, seat, text, words)
    assert echo(match, seat, next_try)


def duels_won(game, rival, duels=10):
    """How many games of two the bot wins against a writer, or None for silence, in either seat."""
    return sum(
        number % 2 in Match(game, 2, f"duel-{number}").play({1 - number % 2: rival}).winners
        for number in range(duels)
    )


def legal_mails(game, view, lines):
    """Add each line that is legal with those before. Gives the mail so far, and its reading."""
    reader, mail = Match(game, len(view.names), "reader"), []
    reader.state = view
    for line in lines:
        with suppress(Refusal):
            reading = reader.read(view.me, "\n".join([*mail, line]), view)
            mail.append(line)
            yield list(mail), reading


def guide_forms_test(game, table):
    """A test of each form in the guide, for seat 0 at the match that `table(when)` gives."""
    forms = [(form, cells[1]) for form, cells in guide_forms(game).items()]

    @pytest.mark.parametrize(("form", "when"), forms)
    def test(form, when):
        reading = table(when).read(0, form)
        assert reading.echo
        assert bool(reading.answers) == (when != "any time")

    return test


def guide_forms(game, heading="Orders", column=0):
    """Each form in one column of the guide's tables under a heading, with its row's cells."""
    section = game.spec.guide.read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    rows = [row.strip("| ").split(" | ") for row in section.splitlines() if row.startswith("| ")]
    forms = {form: cells for cells in rows for form in re.findall("`(.+?)`", cells[column])}
    assert forms, f"the guide lists no forms under {heading}"
    return forms


def assert_forms_parse(match, forms, start="order"):
    """Each form is one order of the game's grammar, whether or not it is legal now."""
    for form in forms:
        parsed = parse(match, form, start=start)
        assert (len(parsed.orders), parsed.errors, parsed.skipped) == (1, [], []), form


class Phrasings:
    """Runs a game's two tables of what newcomers type, as seat 0.

    A row of `understood` ends with a text and its echo. A row of `mended` ends with a text, words
    of its refusal and the next try. Whatever comes before is passed to `at`, which gives a match.
    """

    at = understood = mended = None

    def pytest_generate_tests(self, metafunc):
        for table, text in (("understood", -2), ("mended", -3)):
            if table in metafunc.fixturenames:
                rows = list(getattr(self, table))
                metafunc.parametrize(table, rows, ids=[row[text] for row in rows])

    def test_it_is_understood(self, understood):
        *moment, text, read_as = understood
        read = echo(type(self).at(*moment), 0, text)
        assert read == read_as, f"it was read as {read!r}"

    def test_it_is_refused_and_the_next_try_succeeds(self, mended):
        *moment, text, words, next_try = mended
        assert_mended(type(self).at(*moment), 0, text, words, next_try)
