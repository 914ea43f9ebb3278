"""What the referee has to hand during one database transaction."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from zoneinfo import ZoneInfo

from sqlalchemy.orm import Session

from gamemaster.api import Chance
from gamemaster.config import Config
from gamemaster.games.thinking import Thoughts
from gamemaster.notices.templates import Templates
from gamemaster.notices.voice import Voice
from gamemaster.store import facts, people
from gamemaster.store.tables import Mail, Person

Dice = Callable[[str, int, int], Chance]  # from a seed, an epoch and a counter


@dataclass(frozen=True)
class Transaction:
    config: Config
    templates: Templates
    session: Session
    now: datetime
    dice: Dice = Chance
    thoughts: Thoughts | None = None  # the bots' mails; None: they think on the spot

    def voice(self, reader: Person | None = None) -> Voice:
        """For a letter that is about no position."""
        return Voice(self.templates, self.config.zone, own_zone=zone_of(reader))

    def person(self, person_id: int | None) -> Person | None:
        return self.session.get(Person, person_id) if person_id else None

    def is_host(self, person: Person) -> bool:
        """Whether any of this person's addresses is among the configured hosts."""
        known = people.addresses(self.session, self.config.hosts).values()
        return any(address.person_id == person.id for address in known)

    @cached_property
    def restored_at(self) -> datetime | None:
        """When a backup was last restored."""
        return facts.moment(self.session, facts.RESTORED)

    def predates_restore(self, mail: Mail) -> bool:
        """Whether the mail may have been refereed once already, in a time that was lost."""
        return self.restored_at is not None and mail.received_at < self.restored_at


def zone_of(reader: Person | None) -> ZoneInfo | None:
    """The zone that a reader asked to see as well."""
    return ZoneInfo(reader.timezone) if reader and reader.timezone else None
