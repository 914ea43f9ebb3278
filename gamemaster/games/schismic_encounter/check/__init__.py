"""Checking a mail against its sender's view."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from gamemaster.api import Line, Reading, Seat
from gamemaster.games.schismic_encounter.check import cards, deals, fleets, hiding
from gamemaster.games.schismic_encounter.check.mail import Mail
from gamemaster.games.schismic_encounter.orders import Orders
from gamemaster.games.schismic_encounter.state import State
from gamemaster.kit.reading import Questions


def _standing(mail: Mail, line: Line) -> None:
    """An order that lasts until it is replaced, and is welcome at any time."""
    mail.once(line.kind, line)
    standing, planet = mail.orders.standing, line.value("PLANET")
    if line.kind == "return_to":
        standing = replace(standing, return_to=planet)
        where = f"{planet}, whenever you have a colony there" if planet else "your smallest colony"
        mail.echo.append(f"Ships return to {where}")
    elif line.kind == "hideout":
        standing = replace(standing, hideout=planet and mail.home(line, line.tokens("PLANET")[0]))
        where = planet or "your strongest planet"
        mail.echo.append(f"Schizoid cards that you gain go under {where}")
    elif line.kind == "second":
        standing = replace(standing, second=bool(line.tokens("YES")))
        mail.echo.append(f"Second encounters: {'yes' if standing.second else 'no'}")
    else:
        standing = replace(standing, reward="cards" if line.tokens("CARDS") else "ships")
        mail.echo.append(f"Take rewards as {standing.reward}")
    mail.order(standing=standing)


# In the order of reading: a launch may count on a MOBIUS, and an invitation on the launch.
_READERS: dict[str, Callable[[Mail, Line], None]] = {
    **dict.fromkeys(("return_to", "hideout", "second", "reward"), _standing),
    "hide": hiding.hide,
    "shift": hiding.shift,
    "disarm": cards.disarm,
    "play": cards.play,
    "pledge": cards.pledge,
    "swap": cards.swap,
    "no_swap": cards.swap,
    "launch": fleets.launch,
    "settle": fleets.settle,
    "redraw": fleets.redraw,
    "invite": fleets.invite,
    "join": fleets.join,
    "stay": fleets.stay,
    "sit_out": fleets.sit_out,
    "withdraw": deals.withdraw,
    "offer": deals.propose,
    "trade": deals.propose,
    "accept": deals.accept,
    "decline": deals.decline,
    "no_deal": deals.no_deal,
}
_RANK = {kind: rank for rank, kind in enumerate(_READERS)}


def read(view: State, lines: Sequence[Line]) -> Reading[Orders]:
    """The whole mail as orders, or a Refusal."""
    return Questions().read(view, lines, _read_orders)


def _read_orders(view: State, me: Seat, lines: Sequence[Line]) -> Reading[Orders]:
    mail = Mail(view, me)
    for line in sorted(lines, key=lambda line: _RANK[line.kind]):
        _READERS[line.kind](mail, line)
    if mail.answers:
        mail.intend(answered=True)
        if view.phase == "hide":
            hiding.sum_up(mail)
    move = mail.orders.bargain
    accepts = [move.terms] if move and move.word == "accept" else []
    return Reading(mail.orders, mail.echo, [view.prompt_id] * mail.answers, accepts=accepts)
