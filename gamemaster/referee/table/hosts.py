"""Who hosts a game or a season, and what its players call them."""

import re

from gamemaster.referee.table import names
from gamemaster.referee.transaction import Transaction
from gamemaster.store import people
from gamemaster.store.tables import Person

# What an address such as host@example.org makes of a name.
_NO_NAME = re.compile(r"(?:Host|Gamemaster|Referee|Admin|Postmaster|Root|Player)\d*")


def hosts_of(tx: Transaction, maker_id: int | None) -> list[Person]:
    """Whoever made it, or for one made at the command line, the installation's hosts."""
    if maker := _maker(tx, maker_id):
        return [maker]
    return list(dict.fromkeys(names.register(tx, address) for address in tx.config.hosts))


def name_of(host: Person | None) -> str:
    """Empty if all that we have is the name of the job."""
    return host.name if host and not _NO_NAME.fullmatch(host.name) else ""


def first_host(tx: Transaction, maker_id: int | None) -> Person | None:
    """The one to name. It stores nothing, so a page that only reads may call it."""
    if (maker := _maker(tx, maker_id)) or not tx.config.hosts:
        return maker
    address = tx.config.hosts[0]
    known = people.address(tx.session, address)
    return known.person if known else Person(name=names.player_name("", address), address=address)


def learn_name(host: Person, written: str) -> None:
    """A host who is known only by an address takes the name in their mail's From."""
    if written and not name_of(host):
        host.name = names.player_name(written, host.address)


def _maker(tx: Transaction, maker_id: int | None) -> Person | None:
    maker = tx.person(maker_id)
    return maker if maker and maker.address else None
