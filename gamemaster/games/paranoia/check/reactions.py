"""Checking approvals, joining, yielding and aiming against the sender's view."""

from dataclasses import replace

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.paranoia.check.actions import read_target
from gamemaster.games.paranoia.orders import Aim, Reaction
from gamemaster.games.paranoia.state import Request, State

_RULED_ON = "APPROVE and DENY are for a pat-down or an accusation"
_PURPOSE = {
    "approve": _RULED_ON,
    "deny": _RULED_ON,
    "join": "JOIN is for an accusation of somebody else",
    "stay_out": "STAY OUT is for an accusation or a firefight of somebody else's",
    "shoot": "SHOOT is for a firefight that somebody else starts",
    "cover": "COVER is for a firefight that somebody else starts",
}


def open_to(view: State, me: Seat, order: str) -> list[int]:
    """The numbers of the requests that this seat may answer with an order."""

    def fits(request: Request) -> bool:
        if order in ("approve", "deny"):
            return request.kind != "firefight"
        if order == "stay_out":
            return request.kind != "patdown" and request.seat != me
        if order == "join":
            return request.kind == "accuse" and request.target != me
        return request.kind == "firefight" and request.seat != me

    return [number for number, request in enumerate(view.requests, 1) if fits(request)]


def read_reaction(view: State, me: Seat, line: Line, reaction: Reaction) -> Reaction:
    """The reaction with one more line of it."""
    if line.kind == "sit_out":
        return reaction
    if line.kind == "give_in":
        return replace(reaction, yields_to=_yield(view, me, line))
    numbers = _numbers(view, me, line)
    if line.kind == "approve":
        return replace(reaction, approved=tuple(sorted({*reaction.approved, *numbers})))
    if line.kind == "deny":
        _check_denial(view, me, line)
        return replace(reaction, approved=tuple(n for n in reaction.approved if n not in numbers))
    if line.kind == "join":
        return replace(reaction, joined=tuple(sorted({*reaction.joined, *numbers})))
    aims = tuple(aim for aim in reaction.aims if aim.number not in numbers)
    if line.kind == "stay_out":
        reaction = replace(reaction, joined=tuple(n for n in reaction.joined if n not in numbers))
    if line.kind == "shoot":
        starter = view.requests[numbers[0] - 1].seat
        target = read_target(view, me, line, [starter, *view.targets(starter)])
        aims += (Aim(numbers[0], target, line.part("if_aimed") is not None),)
    return replace(reaction, aims=aims)


def _numbers(view: State, me: Seat, line: Line) -> list[int]:
    fitting = open_to(view, me, line.kind)
    choices = " or ".join(map(str, fitting))
    if not fitting:
        joinable = open_to(view, me, "join") if line.kind == "shoot" else []
        advice = f"JOIN {joinable[0]} shoots in an execution." if joinable else "PASS does nothing."
        raise Refusal(f"{_PURPOSE[line.kind]}, and there is none. {advice}", line)
    if line.kind != "shoot" and line.tokens("SEAT"):
        return _by_name(view, line, fitting)
    for token in line.tokens("NUMBER"):
        if int(token) not in fitting:
            raise Refusal(f"{_PURPOSE[line.kind]}: number {choices}.", line, token)
    means_all = line.tokens("ALL") or line.kind in ("deny", "cover", "stay_out")
    if not line.numbers() and len(fitting) > 1 and not means_all:
        raise Refusal(f"Say which: write {choices} after {line.kind.upper()}.", line)
    return line.numbers() or fitting


def _by_name(view: State, line: Line, fitting: list[int]) -> list[int]:
    """The one request that a player made; or, after "shooting", the one aimed at them."""
    (token,) = line.tokens("SEAT")
    requests = {number: view.requests[number - 1] for number in fitting}
    aimed = line.part("victim") is not None
    found = [n for n, r in requests.items() if (r.target if aimed else r.seat) == int(token)]
    if len(found) == 1:
        return found
    listed = (
        f"{n} is {view.names[r.seat]} against {view.names[r.target]}" for n, r in requests.items()
    )
    raise Refusal(f"Write the number in place of the name: {', '.join(listed)}.", line, token)


def _check_denial(view: State, me: Seat, line: Line) -> None:
    for token in line.tokens("NUMBER", "SEAT"):
        if (int(token) if token.type == "SEAT" else view.requests[int(token) - 1].seat) == me:
            reason = "That is your own request, and it cannot be taken back. Leave it out."
            raise Refusal(reason, line, token)


def _yield(view: State, me: Seat, line: Line) -> int:
    if not any(r.kind == "accuse" and r.target == me for r in view.requests):
        raise Refusal("YIELD is for the accused, and nobody accuses you. Leave it out.", line)
    (shooters,) = line.numbers() or [1]
    if not 1 <= shooters < len(view.team):
        reason = f"YIELD takes a number of shooters, from 1 to {len(view.team) - 1}."
        raise Refusal(reason, line, line.token("NUMBER"))
    return shooters
