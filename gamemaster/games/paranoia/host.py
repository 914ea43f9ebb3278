"""What a host may do: ADJUST a game, and start one from a position."""

from dataclasses import replace

from gamemaster.api import Line, Refusal, Step, announce
from gamemaster.games.paranoia import components
from gamemaster.games.paranoia.components import CLONES
from gamemaster.games.paranoia.orders import REQUESTS, Action
from gamemaster.games.paranoia.state import State, Troubleshooter
from gamemaster.kit.cards import holds
from gamemaster.kit.positions import Part, check_one_each
from gamemaster.kit.reading import number_within

FORMS = ["<player> clones <number>", "<player> clearance <colour>", "<player> leader"]

_MISSIONS = ("missions.cards", "missions.discards", "mission")
_PIECE = f"one of the pieces {' '.join(components.COLOURS)}"


def adjust(state: State, line: Line) -> Step[State]:
    """Set a player's clones or clearance, or make them the Leader."""
    (seat,) = line.numbers("SEAT")
    if seat not in state.playing:
        raise Refusal(f"{state.names[seat]} is out. ROLLBACK can bring a player back.", line)
    if line.kind == "set_leader":
        if state.phase != "act":
            raise Refusal("The Leader can change only while turn actions are due.", line)
        return Step(replace(state, leader=seat), (announce("elected", seat=seat),))
    if line.kind == "set_clones":
        clones = number_within(line, 1, CLONES, f"A player has 1 to {CLONES} clones.")
        event = announce("clones_set", seat=seat, number=clones)
        return Step(state.changing(seat, clones=clones), (event,))
    clearance = components.LEVELS[line.values("COLOUR")[0]]
    if clearance < components.RED:
        raise Refusal("A clearance runs from RED to VIOLET.", line, line.token("COLOUR"))
    field = "clearance" if state.team[seat].alive else "returns_as"
    event = announce("clearance_set", seat=seat, clearance=clearance)
    return Step(state.changing(seat, **{field: clearance}), (event,))


def check_position(state: State) -> None:
    """Refuse a position that the rules or the letters could not go on from."""
    position, count = Part(state), len(state.names)
    check_one_each(state, "team")
    seated = sorted(state.order) == list(range(count))
    position.require(seated, "order", f"must have each seat from 0 to {count - 1} once")
    position.seats(count, "leader", "requests.*.seat", "requests.*.target", "most_fun")
    position.between(1, 2, "edition")
    position.at_least(0, "round", "mission_round", "completed")
    position.among(components.MISSIONS, "a mission", *_MISSIONS)
    if state.phase in ("act", "react"):
        position.require(state.mission, "mission", f'is needed in the phase "{state.phase}"')
        position.require(state.leader is not None, "leader", "is needed after the election")
    fitting = holds(state.required, state.placed)
    position.require(fitting, "placed", "has a piece that the mission does not need")
    position.require(state.living or state.phase == "over", "team", "has nobody alive to ask")
    if state.phase != "over":
        reacting = bool(state.requests) == (state.phase == "react")
        position.require(reacting, "requests", 'must have entries in the phase "react" alone')
    position.among(REQUESTS, "a pat-down, an accusation or a firefight", "requests.*.kind")
    position.among(components.COLOURS, _PIECE, "requests.*.piece")
    for request in position.each("requests.*"):
        claimed = request.value.kind != "firefight" or (request.value.piece and request.value.side)
        request.require(claimed, "kind", 'is "firefight", which needs a `piece` and a `side`')
    for seat, member in enumerate(position.each("team.*")):
        _check_member(member, count)
        _check_orders(member, state)
        action = state.team[seat].orders.action
        if state.phase == "react" and seat in state.living and action and action.kind in REQUESTS:
            announced = [(r.kind, r.target) for r in state.requests if r.seat == seat]
            same = announced == [(action.kind, action.target)]
            member.require(same, "orders.action", "must match one entry of `requests`")
    _count_the_box(position, count)


def _count_the_box(position: Part, players: int) -> None:
    position.count(dict.fromkeys(components.MISSIONS, 1), *_MISSIONS)
    # The bag, and the powers and societies that nobody has, are not stored: they are what is left.
    held = ("team.*.backpack.pocket", "team.*.backpack.pack", "placed")
    position.at_most(components.full_bag(players), *held)
    position.distinct("team.*.power", "team.*.society")


def _check_member(part: Part, count: int) -> None:
    member: Troubleshooter = part.value
    part.between(components.RED, components.VIOLET, "clearance", "returns_as")
    part.between(0, CLONES, "clones")
    part.at_least(0, "owed", "played", "fun")
    returns = member.returns_as is not None or not member.owed
    part.require(returns, "returns_as", "is needed while clones are `owed`")
    part.among(components.COLOURS, _PIECE, "backpack.pocket", "backpack.pack", "sightings.*.pieces")
    part.among(components.POWERS, "a mutant power", "power")
    part.require(member.power or not member.power_used, "power_used", "needs a `power`")
    part.among(components.SOCIETIES, "a secret society", "society")
    part.seats(count, "marks", "sightings.*.seat")


def _check_orders(part: Part, state: State) -> None:
    member: Troubleshooter = part.value
    (sent,), orders = part.each("orders"), member.orders
    targets = ("vote", "fun", "power_target", "action.target", "reaction.aims.*.target")
    sent.seats(len(state.names), *targets)
    numbers = ("reaction.approved", "reaction.joined", "reaction.aims.*.number")
    sent.among(range(1, len(state.requests) + 1), "a request, counted from 1", *numbers)
    if orders.stow:
        same = sorted(orders.stow.pieces) == sorted(member.backpack.pieces)
        sent.require(same, "stow", "must have the same pieces as the `backpack`")
    if orders.uses_power:
        sent.require(member.power, "uses_power", "needs a `power`")
        aimed = member.power in components.AIMED_POWERS
        complaint = f"must be {'a seat' if aimed else 'null'} for {member.power}"
        sent.require(aimed == (orders.power_target is not None), "power_target", complaint)
    for ordered in sent.each("action"):
        action: Action = ordered.value
        aimed = action.kind not in ("paperwork", "draw", "play")
        complaint = f"must be {'a seat' if aimed else 'null'} for {action.kind}"
        ordered.require(aimed == (action.target is not None), "target", complaint)
        ordered.among(components.COLOURS, _PIECE, "pieces")
        ordered.at_least(0, "count")
        if action.kind in ("frame", "firefight"):
            ordered.require(len(action.pieces) == 1, "pieces", f"must have one for {action.kind}")
