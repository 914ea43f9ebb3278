"""Artifacts: armed in secret, and fired when their moment comes."""

from collections.abc import Iterator
from typing import get_args

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import Kind, of_kind
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.rules.draft import Draft
from gamemaster.games.schismic_encounter.state import Use
from gamemaster.kit.cards import without

PLAGUE_SHIPS = 3


def fires(draft: Draft, artifact: str) -> bool:
    """Whether somebody plays this artifact, uncancelled. Further copies are kept."""
    return next(_played(draft, artifact), None) is not None


def before_launch(draft: Draft) -> None:
    """MOBIUS."""
    if fires(draft, "MOBIUS"):
        for seat in draft.state.playing:
            draft.state, _ = ships.free(draft.state, seat, draft[seat].warp)


def as_alliances_close(draft: Draft) -> None:
    """PLAGUE, FIELD and ZAP."""
    for use in _played(draft, "PLAGUE", "FIELD", "ZAP"):
        if use.artifact == "ZAP":
            draft.change_encounter(zapped=(*draft.now.zapped, *use.seats))
        elif use.artifact == "FIELD":
            allies = [seat for seat in use.seats if seat not in draft.now.mains]
            draft.send_home([force for force in draft.now.forces if force.seat in allies])
        else:
            _plague(draft, use.seats[0])


def _plague(draft: Draft, seat: Seat) -> None:
    committed = draft.now.planet if seat == draft.now.defense else None
    draft.forfeit(seat, PLAGUE_SHIPS, sparing=committed)
    kinds = (of_kind(draft[seat].hand, kind) for kind in get_args(Kind))
    lost = [draft.chance.choice(cards) for cards in kinds if cards]
    draft.announce("plagued", seat=seat, cards=lost)
    draft.discard(seat, lost)


def _played(draft: Draft, *artifacts: str) -> Iterator[Use]:
    """Play each armed copy in turn, and yield those that are not cancelled."""
    for seat in _precedence(draft):
        # Read afresh each time: a PLAGUE may have taken one.
        while due := [u for u in draft[seat].intent.armed if u.artifact in artifacts]:
            _spend(draft, seat, due[0])
            draft.announce("artifact", seat=seat, artifact=due[0].artifact, seats=due[0].seats)
            if not _is_cancelled(draft, seat, due[0].artifact):
                yield due[0]


def _is_cancelled(draft: Draft, player: Seat, artifact: str) -> bool:
    for seat in without(_precedence(draft), player):
        for use in draft[seat].intent.armed:
            if use.artifact == "CARDZAP" and (not use.cancels or artifact in use.cancels):
                _spend(draft, seat, use)
                draft.announce("cancelled", seat=seat, artifact=artifact)
                return True
    return False


def _precedence(draft: Draft) -> list[Seat]:
    return [*draft.now.mains, *draft.state.bystanders]


def _spend(draft: Draft, seat: Seat, use: Use) -> None:
    draft.change_intent(seat, armed=without(draft[seat].intent.armed, use))
    draft.discard(seat, [use.artifact])
