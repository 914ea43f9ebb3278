"""Numbered orders over many games, and the audit that each counted once and was answered."""

import itertools
import math
import threading
from collections import Counter, defaultdict
from contextlib import contextmanager

from sqlalchemy import func, select

from gamemaster.mail import client as mail
from gamemaster.store.tables import GameRow, LetterRow, LetterStatus, Mail, MailStatus, StepRow
from tests.support.installation import PATIENCE, eventually


class Ledger:
    """Games of Time Cube. Each order is a rant with no bet: a step, which never ends the round."""

    def __init__(self, site, games=3, prefix="game"):
        self.site = site
        self.players = {
            f"{prefix}{number}": [f"{name}.{prefix}{number}@example.org" for name in ("ann", "bob")]
            for number in range(games)
        }
        self.sent = {name: [] for name in self.players}
        self._message_ids = []
        self._numbers = itertools.count()
        self._welcomes = {}
        self._in_turn = threading.Lock()
        for name, players in self.players.items():
            site.new_game("time-cube", name, players)

    @property
    def count(self):
        return len(self._message_ids)

    def welcome(self, address):
        if address not in self._welcomes:
            letters = eventually(lambda: self.site.letters(address), f"a welcome for {address}")
            self._welcomes[address] = letters[0]
        return self._welcomes[address]

    def write(self, game=None, words="harmonic"):
        """The next order, as a message. It is now expected to take effect."""
        number = next(self._numbers)
        game = game or list(self.players)[number % len(self.players)]
        letter = self.welcome(self.players[game][len(self.sent[game]) % 2])
        text, message_id = (
            f"Rant {words} number {number}",
            f"<{game}.{number}.{words}@players.example>",
        )
        self.sent[game].append(text)
        self._message_ids.append(message_id)
        return mail.reply(letter, text, Message_ID=message_id)

    def order(self, count=1, **how):
        with self._in_turn:
            self.site.send(*[self.write(**how) for _ in range(count)])

    @contextmanager
    def load(self, backlog=40, most=math.inf):
        """Keep about so many orders unanswered, however fast the machine is."""
        done, failures = threading.Event(), []

        def keep_sending():
            start = self.count - len(self.site.smtp.received)
            try:
                while not done.wait(0.05) and self.count < most:
                    if self.count - len(self.site.smtp.received) - start < backlog:
                        self.order(10)
            except Exception as error:
                failures.append(error)

        thread = threading.Thread(target=keep_sending)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
        assert not failures, failures

    def await_letters(self, more=1):
        enough = len(self.site.smtp.received) + more
        eventually(lambda: len(self.site.smtp.received) >= enough, "more letters")

    def applied(self):
        """The orders in each game's log of steps."""
        query = select(GameRow.name, StepRow.text).join(StepRow).where(StepRow.cause == "orders")
        steps = self.site.rows(query.order_by(StepRow.number))
        return {game: [text for name, text in steps if name == game] for game in self.players}

    def audit(self, *, repeats=0, ordered=True, seconds=PATIENCE):
        """Wait for the work to end, and check it all. Returns how many letters came twice."""
        eventually(self._is_settled, "every order to be answered", seconds)
        arranged = list if ordered else sorted
        for game, applied in self.applied().items():
            assert arranged(applied) == arranged(self.sent[game]), (game, applied, self.sent[game])
        answers, repeated = Counter(), 0
        written = defaultdict(list)
        for address, key in self.site.rows(
            select(LetterRow.address, LetterRow.key).order_by(LetterRow.id)
        ):
            written[address].append(f"<{key}@example.org>")
        for address in itertools.chain(*self.players.values()):
            letters = self.site.letters(address)
            distinct = {letter.header("Message-ID"): letter for letter in letters}
            assert list(distinct) == written[address], f"{address}: letters lost or out of order"
            assert len({letter.raw for letter in letters}) == len(distinct), "a repeat differs"
            repeated += len(letters) - len(distinct)
            receipts = (x for x in distinct.values() if x.verdict == "accepted")
            answers.update(receipt.header("In-Reply-To") for receipt in receipts)
        assert answers == Counter(self._message_ids), "an order has no receipt, or two"
        assert repeated <= repeats, f"{repeated} letters came twice"
        return repeated

    def _is_settled(self):
        site = self.site
        steps = select(func.count()).select_from(StepRow).join(GameRow)
        ours = steps.where(StepRow.cause == "orders", GameRow.name.in_(self.players))
        return site.values(ours)[0] >= self.count and is_idle(site)


def is_idle(site):
    """Whether no stored message or letter is waiting."""
    unread = select(Mail.id).where(Mail.status.in_([MailStatus.NEW, MailStatus.QUEUED])).exists()
    unsent = (
        select(LetterRow.id)
        .where(LetterRow.status.in_([LetterStatus.QUEUED, LetterStatus.LATE]))
        .exists()
    )
    return not site.values(select(unread | unsent))[0]
