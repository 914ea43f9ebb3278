"""What players and games may be called, and what counts as an address."""

import re
from collections.abc import Collection

from gamemaster.api import Refusal
from gamemaster.api.names import squeeze
from gamemaster.config import Config
from gamemaster.referee.keys import is_ours
from gamemaster.referee.transaction import Transaction
from gamemaster.store import people
from gamemaster.store.tables import Person

_LONGEST_NAME = 16
GAME_NAME = re.compile(r"[a-z0-9][a-z0-9_-]{0,39}")
_ADDRESS = re.compile(r"[\w.!#$%&'*+/=?^`{|}~-]{1,64}@[a-z0-9-]{1,63}(\.[a-z0-9-]{1,63}){0,8}")
# All of the text must fit: `email.utils.parseaddr` would drop whatever follows a stray comma.
_MAILBOX = re.compile(
    r"(?:(?P<name>[^<>@]*)(<))?(?P<address>[^\s<>,;()]+)(?(2)>)(?: *\((?P<after>[^()@]*)\))?[,;]?"
)
_BOT_NAMES = tuple(f"{name}Bot" for name in "Hugo Iris Juno Milo Nora Otto Vera Ugo".split())
_BOT_MARK = re.compile(r"(Bot\d*|(?<=[a-z])BOT)+$")  # not the end of Talbot
# Each of these already means something where a player or a game could be named.
_RESERVED = frozenset(
    """a all an and any anyone bot everyone gamemaster game host i me my none on or over please
    referee seat the to with you""".split()
)


def player_name(wanted: str, address: str, taken: Collection[str] = ()) -> str:
    """One word that others can type, unlike any that is taken and unlike a bot's."""
    words = re.findall(r"[^\W\d_][^\W_]*", wanted if "@" not in wanted else "")
    word = (words or re.findall(r"[^\W\d_][^\W_]*", address.partition("@")[0]) or ["Player"])[0]
    stem = _BOT_MARK.sub("", (word[0].upper() + word[1:])[:_LONGEST_NAME]) or "Player"
    stem = stem[:-3] if stem.lower() in map(str.lower, _BOT_NAMES) else stem
    used = {squeeze(name) for name in taken} | _RESERVED
    numbered = (f"{stem}{number}" for number in range(2, len(used) + 3))
    return next(name for name in (stem, *numbered) if squeeze(name) not in used)


def register(tx: Transaction, address: str, called: str = "") -> Person:
    """The person at an address. A new one is named after `called`, or else after the address."""
    return people.register(tx.session, address, player_name(called, address))


def bot_name(taken: Collection[str]) -> str:
    """The ending marks it as a bot wherever the name appears."""
    used = {squeeze(name) for name in taken}
    names = (*_BOT_NAMES, *(f"Bot{n}" for n in range(1, len(taken) + 2)))
    return next(name for name in names if squeeze(name) not in used)


def game_name(typed: str) -> str:
    name = typed.lower()
    if name in _RESERVED:
        raise Refusal(f'"{typed}" cannot name a game, since orders use that word. Try friday.')
    if not GAME_NAME.fullmatch(name):
        raise Refusal(
            f'"{typed[:50]}" cannot name a game. Use one word, such as friday, of up to 40 '
            "letters, digits and hyphens."
        )
    return name


def player_address(config: Config, typed: str) -> tuple[str, str]:
    """The name, if any, and the address in `Ann <ann@example.org>` or `ann@example.org`."""
    found = _MAILBOX.fullmatch(typed.strip().removeprefix("mailto:"))
    name, address = (
        (found["name"] or found["after"] or "", found["address"].lower()) if found else ("", "")
    )
    domain, ours = address.partition("@")[2], config.address.partition("@")[2]
    # A domain with no dot is a slip, unless mail here stays on one machine.
    if not _ADDRESS.fullmatch(address) or (
        "." in ours and "." not in domain and domain != "localhost"
    ):
        raise Refusal(f'"{typed[:80]}" is not a mail address, such as ann@example.org.')
    if is_ours(config, address):
        raise Refusal(f"{address} is the referee's own address.")
    return name, address
