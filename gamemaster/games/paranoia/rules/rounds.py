"""The course of the game: the election, each round, tension and the end."""

from collections import Counter
from dataclasses import asdict, replace

from gamemaster.api import Seat
from gamemaster.games.paranoia.components import LEVELS, MISSIONS, MISSIONS_TO_END
from gamemaster.games.paranoia.orders import REQUESTS, Orders
from gamemaster.games.paranoia.rules.actions import put_mission_away, take_slot
from gamemaster.games.paranoia.rules.draft import Draft
from gamemaster.games.paranoia.rules.powers import use_power
from gamemaster.games.paranoia.state import Request
from gamemaster.kit.seats import leaders, tally

_HOARD = 4


def elect(draft: Draft) -> None:
    """Choose the Team Leader by the votes and then the bag, and open the first round."""
    playing = draft.state.playing
    votes = {s: vote for s in playing if (vote := draft[s].orders.vote) in playing}
    counted = tally({seat: vote for seat, vote in votes.items() if vote is not None})
    if votes:
        draft.announce("voted", votes=list(votes.items()))
    tied = sorted(leaders(playing, counted.__getitem__))
    while len(tied) > 1:
        draws = [(seat, draft.draw(1)[0]) for seat in tied]
        draft.announce("drew_for_leader", draws=draws)
        highest = max(LEVELS[piece] for _, piece in draws)
        tied = [seat for seat, piece in draws if LEVELS[piece] == highest]
    draft.update(leader=tied[0])
    draft.announce("elected", seat=tied[0])
    _open_round(draft)


def close_act(draft: Draft) -> None:
    """Stow, then announce the requests, or play the round out if there are none."""
    requests = []
    for seat in draft.state.living:
        orders = draft[seat].orders
        if orders.stow is not None:
            draft.change(seat, backpack=orders.stow, orders=replace(orders, stow=None))
        action = orders.action
        if action is None or action.target is None or action.kind not in REQUESTS:
            continue
        request = Request(seat, action.target, action.kind)
        if action.kind == "firefight":
            request = replace(request, piece=action.pieces[0], side=action.side)
        requests.append(request)
    if requests:
        draft.update(phase="react", requests=tuple(requests))
        draft.announce("requested", requests=[asdict(request) for request in requests])
    else:
        play_round(draft)


def play_round(draft: Draft) -> None:
    """Powers, slots and tension; then the next round or the end."""
    draft.announce("round_played", round=draft.state.round, idle=not draft.state.living)
    for seat in draft.state.playing:
        if draft[seat].orders.uses_power:
            use_power(draft, seat)
    for seat in draft.state.playing:
        take_slot(draft, seat)
        if draft.state.completed >= MISSIONS_TO_END or not draft.state.playing:
            finish(draft)
            return
    for seat in draft.state.playing:
        if len(draft[seat].contraband) >= _HOARD:
            draft.meet_goal(seat, "hoarders")
    _check_tension(draft)
    _open_round(draft)


def _open_round(draft: Draft) -> None:
    _clear_orders(draft)
    if draft.state.mission is None:
        if draft.state.scored and draft.state.round:
            _pass_the_lead(draft)
        (mission,) = draft.deal("missions", 1)
        draft.update(mission=mission)
        draft.announce("briefed", mission=mission, pieces=draft.state.required)
    state = draft.state
    draft.update(phase="act", round=state.round + 1, mission_round=state.mission_round + 1)
    if not state.living:
        play_round(draft)


def _pass_the_lead(draft: Draft) -> None:
    """The Leader shoots and searches at will, so each mission goes to whoever is behind."""
    in_line = sorted(draft.state.playing, key=lambda seat: seat == draft.state.leader)
    last = min(in_line, key=lambda seat: draft[seat].fun)
    if last != draft.state.leader:
        draft.update(leader=last)
        draft.announce("appointed", seat=last)


def _clear_orders(draft: Draft) -> None:
    draft.update(requests=())
    for seat in draft.state.slots:
        draft.change(seat, orders=Orders(fun=draft[seat].orders.fun))


def _check_tension(draft: Draft) -> None:
    state = draft.state
    if state.mission is None:
        return
    mission = MISSIONS[state.mission]
    if state.mission_round == mission.tension:
        for seat in state.playing:
            if not draft[seat].played:
                draft.execute(seat, "idleness")
    elif state.mission_round >= mission.limit:
        draft.announce("failed", mission=state.mission)
        for seat in state.playing:
            if draft[seat].played:
                draft.meet_goal(seat, "slow-hands")
            draft.execute(seat, "failure")
        put_mission_away(draft)


def finish(draft: Draft) -> None:
    """Collect the clones that the dead owe, hold any Debriefing, and end the game."""
    for seat in draft.state.playing:
        if owed := draft[seat].owed:
            draft.announce("debt_collected", seat=seat, number=owed)
            draft.change(seat, clearance=draft[seat].returns_as, returns_as=None)
            draft.lose_clones(seat, owed)
    remaining = draft.state.playing
    if draft.state.debriefing and len(remaining) > 1:
        draft.announce("debriefed", number=len(remaining) - 1)
        for seat in remaining:
            draft.lose_clones(seat, len(remaining) - 1)
    votes = tally(
        {s: m.orders.fun for s, m in enumerate(draft.state.team) if m.orders.fun is not None}
    )
    if draft.state.scored:
        _find_winners(draft, votes)
    elif votes:
        draft.announce("most_fun", seats=sorted(leaders(votes, votes.__getitem__)))
    _clear_orders(draft)
    draft.update(phase="over")


def _find_winners(draft: Draft, votes: Counter[Seat]) -> None:
    """Add the societies' points, and find the survivor who had the most fun."""
    survivors = draft.state.playing
    for seat in survivors:
        if draft[seat].spare != "unearned":
            draft.score(seat, "society")
    best = leaders(
        survivors, lambda s: (draft[s].fun, votes[s], draft[s].clones, draft[s].clearance)
    )
    draft.update(most_fun=tuple(sorted(best)))
    if best:
        fun = draft[min(best)].fun
        tied = sum(draft[seat].fun == fun for seat in survivors) > len(best)
        draft.announce("crowned", seats=sorted(best), fun=fun, tied=tied)
