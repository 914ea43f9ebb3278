"""The bot. It ranks its moves by the fun that they promise, and the letters' buttons follow it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import comb
from random import Random

from gamemaster.api import Seat
from gamemaster.games.paranoia import components
from gamemaster.games.paranoia.components import COMPARTMENT, MISSIONS, RED, Backpack, contraband
from gamemaster.games.paranoia.orders import Action, Orders, Reaction
from gamemaster.games.paranoia.state import Request, State
from gamemaster.kit.cards import holds, without

# What a thing is worth, in points of fun.
_PROGRESS = 1.0  # a piece on the mission, besides its score
_DEATH = 2.5  # a point, a turn and a clone
_GOAL = 1.0  # a step towards the society's goal
_WHIM = 0.4  # so that rivals cannot count on the bot's choice

_LEAVE = 0.7  # how often a Leader approves a request


@dataclass(frozen=True, slots=True)
class Idea:
    """A turn action, what it is worth, and its chance where that can be reckoned."""

    action: Action
    worth: float
    chance: float | None = None


def choose(view: State, rng: Random) -> Orders:
    """The bot's answer to the open prompt."""
    me = view.my_seat
    if view.phase == "elect":
        return Orders(voted=True, vote=rng.choice([me, *view.playing]))
    if view.phase == "react":
        return Orders(reaction=react(view, me), uses_power=needs_power(view, me))
    best = max(ideas(view, me), key=lambda idea: idea.worth + _WHIM * rng.random())
    target = power_target(view, me)
    return Orders(
        stow=stow(view, me), action=best.action, uses_power=target is not None, power_target=target
    )


def ideas(view: State, me: Seat) -> list[Idea]:
    """Turn actions that are legal now, the best first."""
    found = list(_work(view, me))
    for target in sorted(view.targets(me), key=lambda seat: -view.team[seat].fun):
        found += _schemes(view, me, target)
    return sorted(found, key=lambda idea: -idea.worth)


def stow(view: State, me: Seat) -> Backpack | None:
    """Keep contraband out of the PACK, which a pat-down shows."""
    member = view.team[me]
    hidden = member.contraband[: member.backpack.most]
    safe = holds(member.backpack.pocket, hidden)
    return None if safe else member.backpack.moving(hidden, "pocket")


def _unseen(view: State, me: Seat) -> components.Pieces:
    """The pieces that are in the bag or with rivals."""
    box = Counter(components.full_bag(len(view.team)))
    return without(tuple(box.elements()), *view.placed, *view.team[me].backpack.pieces)


def _work(view: State, me: Seat) -> Iterator[Idea]:
    """Playing and drawing, which matter more as the executions come near."""
    member, mission = view.team[me], MISSIONS[str(view.mission)]
    held = member.backpack.pieces
    threatened = not member.played and view.mission_round <= mission.tension
    rounds_left = (mission.tension if threatened else mission.limit) - view.mission_round
    worth = view.fun_for("play") + _PROGRESS + _DEATH / (1 + rounds_left) ** 2
    useful = sorted(dict.fromkeys(p for p in held if p in view.needed), key=view.needed.count)
    if useful:
        loses = view.mission_round < mission.tension and _would_end_behind(view, me)
        yield Idea(Action("play", pieces=tuple(reversed(useful))), 0 if loses else 0.8 * worth)
    useless = Counter(held) - Counter(view.needed)
    surplus = max(0, min(COMPARTMENT, len(held) - COMPARTMENT))
    returned = (*useless.elements(), *(Counter(held) - useless).elements())[:surplus]
    unseen = _unseen(view, me)
    drawn = member.backpack.less(returned).room
    count = min(COMPARTMENT, drawn)
    misses = sum(piece not in view.needed for piece in unseen)
    chance = 1 - comb(misses, count) / comb(len(unseen), count)
    gain = 0.3 + 0.2 * member.backpack.room + (0 if useful else 0.5 * chance * worth)
    yield Idea(Action("draw", pieces=returned, count=COMPARTMENT), gain, chance)


def _would_end_behind(view: State, me: Seat) -> bool:
    ends = view.completed + 1 == components.MISSIONS_TO_END and len(view.needed) == 1
    mine = view.team[me].fun + view.fun_for("play")
    mine += view.fun_for("society") * (view.team[me].spare != "unearned")
    return ends and any(view.team[seat].fun > mine for seat in view.playing)


def _schemes(view: State, me: Seat, target: Seat) -> Iterator[Idea]:
    member, victim = view.team[me], view.team[target]
    goal = member.society if member.spare == "unearned" and target not in member.marks else None
    leave = 1 if view.in_charge == me else 0 if view.in_charge == target else _LEAVE
    spite = 0.3 * (target == _front_runner(view))
    yield Idea(
        Action("snoop", target), _GOAL * (goal == "twitchers" and bool(victim.backpack.pieces))
    )
    # An overfull backpack may be stowed wholly in its POCKET, out of a pat-down's reach.
    spare = tuple(piece for piece in member.contraband if piece not in view.needed)
    if spare and victim.backpack.room:
        worth = 0.8 * view.fun_for("frame") + _GOAL * (goal == "planters")
        yield Idea(Action("frame", target, spare[:1], "pack"), worth)
    if not victim.alive:
        return
    if not victim.exposed and (chance := guilt(view, me, target)):
        worth = chance * (view.fun_for("expose") + spite) - (1 - chance) * _demotion(view, me)
        yield Idea(Action("patdown", target), leave * worth, chance)
    if victim.exposed and victim.clearance < len(view.living):
        alone = 1 if victim.clearance == RED else 0.7
        worth = view.fun_for("kill") + spite + _GOAL * (goal == "vacancy" and target == view.leader)
        yield Idea(Action("accuse", target), leave * alone * worth)
    for seen in member.sightings if view.firefights and member.clearance > RED else ():
        found = contraband(seen.pieces, victim.clearance)
        if found and (seen.seat, seen.round) == (target, view.round - 1):
            worth = view.fun_for("kill" if victim.exposed else "expose") + spite
            worth += _GOAL * (goal == "vacancy" and target == view.leader)
            if victim.exposed or view.mission != "corridor":
                yield Idea(Action("firefight", target, found[:1], seen.side), 0.8 * worth - 0.5)


def guilt(view: State, me: Seat, suspect: Seat) -> float:
    """The chance that a PACK holds contraband, if its owner has hidden as much as they can."""
    member, unseen = view.team[suspect], _unseen(view, me)
    held, bad = len(member.backpack.pieces), len(contraband(unseen, member.clearance))
    too_many = range(member.backpack.most + 1, held + 1)
    hands = sum(comb(bad, n) * comb(len(unseen) - bad, held - n) for n in too_many)
    return hands / comb(len(unseen), held)


def _demotion(view: State, me: Seat) -> float:
    return _DEATH if view.team[me].clearance == RED else 0.5


def _front_runner(view: State) -> Seat | None:
    """Whoever has more fun than anyone else."""
    first, *rest = sorted(view.playing, key=lambda seat: -view.team[seat].fun)
    return first if rest and view.team[first].fun > view.team[rest[0]].fun else None


def power_target(view: State, me: Seat) -> Seat | None:
    """Whom to use an aimed power on. It exposes its user, so it waits until that costs little."""
    member = view.team[me]
    rivals = sorted((s for s in view.living if s != me), key=lambda s: -view.team[s].fun)
    if member.power_used or not rivals or view.mission == "prototype":
        return None
    ending = view.completed + 1 == components.MISSIONS_TO_END and len(view.needed) <= 2
    cheap = member.exposed or member.clearance >= len(view.living) or ending
    if member.power == "burn" and view.scored and cheap and member.clones > 1:
        return rivals[0]
    late = not member.played and view.mission_round >= MISSIONS[str(view.mission)].tension - 1
    if member.power == "pull" and (cheap or late) and len(member.backpack.pieces) <= COMPARTMENT:
        return next((seat for seat in rivals if view.team[seat].backpack.pieces), None)
    return None


def react(view: State, me: Seat) -> Reaction:
    """Approve what scores for this seat and does not help the front-runner. Join in if it pays."""
    requests = {n: r for n, r in enumerate(view.requests, 1) if me not in (r.seat, r.target)}
    approved = tuple(n for n, request in requests.items() if _approves(view, me, request))
    joined = (n for n, r in requests.items() if r.kind == "accuse" and view.team[r.target].exposed)
    return Reaction(approved=approved, joined=tuple(joined))


def _approves(view: State, me: Seat, request: Request) -> bool:
    if request.kind == "firefight" or request.seat == _front_runner(view):
        return False
    if view.team[request.target].exposed:
        return request.kind == "accuse"
    chance = guilt(view, me, request.target) if request.kind == "patdown" else 0
    return chance * view.fun_for("approve") > (1 - chance) * _demotion(view, me)


def needs_power(view: State, me: Seat) -> bool:
    """Whether this seat's power would save it from one of the requests."""
    member = view.team[me]
    threats = [request.kind for request in view.requests if request.target == me]
    condemned = "accuse" in threats and view.in_charge != me
    searched = "patdown" in threats and view.mission == "reactor" and bool(member.contraband)
    helps = {"shield": condemned or "firefight" in threats, "charm": condemned, "digest": searched}
    usable = not member.power_used and view.mission != "prototype"
    return usable and helps.get(str(member.power), False)
