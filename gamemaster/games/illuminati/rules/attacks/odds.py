"""The attacks that a seat could make, for ODDS, the examples and the bot."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from gamemaster.api import Seat
from gamemaster.games.illuminati.components import AIMS, CARDS, Aim
from gamemaster.games.illuminati.orders import HIGHEST, Declare
from gamemaster.games.illuminati.rules.attacks.number_needed import barred_by, is_fresh, work_out
from gamemaster.games.illuminati.state import State


class Prospect(NamedTuple):
    """A legal attack, with every aide that could join it."""

    needed: int
    aim: Aim
    leader: str
    target: str
    aides: tuple[str, ...]

    def trimmed(self, enough: int = HIGHEST) -> "Prospect":
        """The attack without the aides that it can spare, the strongest first."""
        needed, aides = self.needed, []
        for aide in sorted(self.aides, key=lambda card: -CARDS[card].transferable):
            if needed - CARDS[aide].transferable >= enough:
                needed -= CARDS[aide].transferable
            else:
                aides.append(aide)
        return self._replace(needed=needed, aides=tuple(aides))


Target = tuple[str, Seat | None, Aim]


def targets_for(view: State, seat: Seat) -> list[Target]:
    """Every uncontrolled or rival group, with its owner, for each kind of attack that it allows."""
    groups: list[tuple[str, Seat | None]] = [(card, None) for card in view.uncontrolled]
    groups += [(link.card, s) for s in view.rivals(seat) for link in view.players[s].links]
    return [
        (card, owner, aim)
        for card, owner in groups
        for aim in AIMS
        if card not in view.turn.barred
        and (aim != "destroy" or CARDS[card].power)
        and (aim != "neutralize" or owner is not None)
    ]


def prospects(
    view: State, seat: Seat, targets: Iterable[Target], most_leaders: int | None = None
) -> Iterator[Prospect]:
    """The legal attacks on these targets, led by the strongest cards that have not yet acted."""
    layout = view.players[seat].layout
    fresh = [card for card in layout.cards if is_fresh(view, card)]
    strong = sorted(
        (card for card in fresh if CARDS[card].power),
        key=lambda card: CARDS[card].transferable - CARDS[card].power,
    )
    roomy = [card for card in strong if layout.open_arrows(card)]
    helpers = [card for card in fresh if CARDS[card].transferable]
    teams = {leader: _team(helpers, leader) for leader in strong}
    for target, owner, aim in targets:
        guarded = owner is not None and "immune" in view.players[owner].layout.abilities
        for leader in (roomy if aim == "control" else strong)[:most_leaders]:
            aides, aid = teams[leader]
            if guarded:
                if barred_by(view, seat, owner, leader, aim, target):
                    continue
                allowed = [c for c in aides if not barred_by(view, seat, owner, c, "", target)]
                aides, aid = _team(allowed, leader)
            needed = work_out(view, seat, owner, aim, leader, target, aid).needed
            yield Prospect(needed, aim, leader, target, aides)


def _team(helpers: list[str], leader: str) -> tuple[tuple[str, ...], int]:
    aides = tuple(card for card in helpers if card != leader)
    return aides, sum(CARDS[card].transferable for card in aides)


def best_attacks(view: State, seat: Seat) -> list[tuple[Declare, int]]:
    """The best way to make each attack, and its number. The likeliest come first."""
    best: dict[tuple[str, str], Prospect] = {}
    for prospect in sorted(prospects(view, seat, targets_for(view, seat)), key=lambda p: -p.needed):
        best.setdefault((prospect.target, prospect.aim), prospect)
    ranked = sorted(best.values(), key=lambda p: (-min(p.needed, HIGHEST), AIMS.index(p.aim)))
    trimmed = (prospect.trimmed() for prospect in ranked)
    return [(Declare(p.aim, p.leader, p.target, p.aides), p.needed) for p in trimmed]
