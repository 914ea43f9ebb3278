"""A bot that takes colonies where it can, and gangs up on whoever is about to win."""

from dataclasses import replace
from random import Random

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.bot import tactics
from gamemaster.games.schismic_encounter.check.deals import fault
from gamemaster.games.schismic_encounter.components import kind_of, of_kind, value_of
from gamemaster.games.schismic_encounter.orders import Launch, Orders
from gamemaster.games.schismic_encounter.rules import reveal, ships, victory
from gamemaster.games.schismic_encounter.state import Choice, Intent, Standing, State, Use
from gamemaster.kit import trades
from gamemaster.kit.trades import Move, Terms

_USUAL_ATTACK = {1: 12, -1: 5}  # what an opponent is expected to play, by direction
_GOOD_ATTACK = 12


def choose(view: State, rng: Random) -> Orders:
    """An answer to the open prompt."""
    me, now = view.my_seat, view.encounter
    match view.phase:
        case "hide":
            hoards = {"Hoarder", "Martyr"} & _held(view, me)
            hiding = tactics.guarded_hiding(view, me, rng.choice(view.homes(me)))
            return Orders(Standing(reward="cards" if hoards else "ships"), hiding)
        case "launch":
            return _launch(view, me)
        case "alliance" if me == now.defense:
            everyone = () if _goes_alone(view, me, "Claw") else view.bystanders
            tricks = _tricks(view, me, now.offense)
            return Orders(intent=replace(tricks, invited=everyone, answered=True))
        case "alliance":
            return Orders(intent=_ally(view, me, rng))
        case "plan":
            return Orders(intent=_plan(view, me, rng))
        case "deal":
            move = _deal(view, me)
            return Orders(bargain=move, no_deal=move is None)


def _held(view: State, me: Seat) -> set[str]:
    return set(view.schizoids(me).values())


def _is_close(view: State, seat: Seat) -> bool:
    """Whether one more colony might win for this seat."""
    needed = victory.ENOUGH + 1 if view.schizoids(seat) else view.goal
    return ships.score(view, seat) + 1 >= needed


def _best_attack(view: State, me: Seat) -> int:
    return max(map(value_of, of_kind(view.players[me].hand, "attack")), default=0)


def _goes_alone(view: State, me: Seat, alien: str) -> bool:
    """Whether a seat is this alien, with a fair hope of the prize for winning without allies."""
    return ships.power(view, me) == alien and _best_attack(view, me) >= _GOOD_ATTACK


def _launch(view: State, me: Seat) -> Orders:
    count, target = tactics.spare(view, me), tactics.best_target(view, me)
    if empty := ships.vacancies(view):
        return Orders(launch=Launch(empty[0], None))
    if target is None or (view.encounter.at_home and not _is_close(view, target[1])):
        return Orders(redraw=True)
    friends = [s for s in view.playing if s not in (me, target[1]) and not _is_close(view, s)]
    wanted = 0 if _best_attack(view, me) >= 20 or _goes_alone(view, me, "Locust") else 2
    friends = sorted(friends, key=lambda seat: ships.score(view, seat))[:wanted]
    intent = replace(_tricks(view, me, target[1]), invited=tuple(friends))
    player = view.players[me]
    can_free = "MOBIUS" in player.hand and player.warp >= 5 and ships.power(view, me)
    if can_free and "Martyr" not in _held(view, me):
        intent = replace(intent, armed=(*intent.armed, Use("MOBIUS")))
    return Orders(intent=intent, launch=Launch(*target, count))


def _tricks(view: State, me: Seat, foe: Seat) -> Intent:
    """A main player's artifacts and swap, ordered before alliances close."""
    hand = view.players[me].hand
    fearsome = ("Virus", "Macron", "Anti-Matter", "Pacifist", "Warrior", "Trader")
    allies = tuple(seat for seat in view.encounter.invited if seat in view.playing)
    useful = {
        Use("ZAP", (foe,)): ships.power(view, foe) in fearsome,
        Use("PLAGUE", (foe,)): ships.score(view, foe) >= 2,
        Use("FIELD", allies): bool(allies),
        Use("CARDZAP", cancels=("PLAGUE", "ZAP", "FIELD", "EMOTION", "QUASH")): True,
    }
    armed = tuple(use for use in useful if useful[use] and use.artifact in hand)
    poor = _best_attack(view, me) < _GOOD_ATTACK and len(view.players[foe].hand) >= len(hand) - 1
    return Intent(armed=armed, swap=poor and ships.power(view, me) == "Trader")


def _ally(view: State, me: Seat, rng: Random) -> Intent:
    now, count = view.encounter, tactics.spare(view, me)
    assert now.planet is not None
    if ships.fleet(view, me) <= len(ships.colonies(view, me)):
        return Intent(answered=True)
    planet = view.planets[now.planet]
    fearless = ships.power(view, me) == "Zombie"
    stake = count if fearless else min(count, 2)
    gains = ships.may_join_offense(view, me) and planet.owner != me and not planet.ships[me]
    if gains and (_is_close(view, me) or not _is_close(view, now.offense)):
        choice = Choice("offense", stake)
    elif _is_close(view, now.offense):
        choice = Choice("defense", count)
    elif fearless or rng.random() < 0.5:
        choice = Choice("defense", stake)
    else:
        return Intent(answered=True)
    return Intent(choices=(choice,), pledged=of_kind(view.players[me].hand, "reinforcement"))


def _plan(view: State, me: Seat, rng: Random) -> Intent:
    foe, held, power = view.encounter.opponent(me), view.playable(me), ships.power(view, me)
    sign = reveal.direction(view)
    against = reveal.total(view, foe, _USUAL_ATTACK[sign])

    def lead(card: str) -> int:
        attack = value_of(card) if kind_of(card) == "attack" else _USUAL_ATTACK[sign]
        return sign * (reveal.total(view, me, attack) - against)

    fighters = sorted(of_kind(held, "attack", "morph"), key=lead)
    urgent = _is_close(view, view.encounter.offense) or power == "Clone"
    enough = [card for card in fighters if lead(card) >= 4 and not urgent]
    card = enough[0] if enough else fighters[-1] if fighters else "N"
    hopeless = card != "N" and lead(card) < rng.randint(-5, 1)
    if "N" in held and (hopeless or power == "Pacifist"):
        card = "N"
    hand = view.players[me].hand
    useful = {
        "EMOTION": hopeless or _wins_by_dealing(view, me),
        "GAS": me == view.encounter.offense and card != "N",
    }
    armed = tuple(Use(artifact) for artifact in useful if useful[artifact] and artifact in hand)
    pledged = of_kind(hand, "reinforcement")
    return Intent(card=card, keep=power == "Clone", pledged=pledged, armed=armed)


def _wins_by_dealing(view: State, me: Seat) -> bool:
    return "Diplomat" in _held(view, me) and victory.meets(view, me, "Diplomat", dealt=True)


def _deal(view: State, me: Seat) -> Move | None:
    now = view.encounter
    for offer in trades.offered_to(now.book, me):
        if _is_good(view, me, offer.terms):
            return Move("accept", offer.terms)
    if now.refusing or trades.agreed_by(now.book, me):
        return None
    for terms in tactics.offers(view, me):
        if _is_good(view, me, terms):
            return Move("offer", terms)
    return None


def _is_good(view: State, me: Seat, terms: Terms) -> bool:
    if fault(view, terms):
        return False
    other = view.encounter.opponent(me)
    takers = {handover.receiver for handover in terms if handover.kind == "colony"}
    if _wins_by_dealing(view, me) and all(h.kind != "schizoid" for h in terms):
        return True
    if other in takers and _is_close(view, other):
        return me in takers and ships.score(view, me) + 1 >= view.goal
    price = {"colony": 4, "schizoid": 6, "card": 1}
    worth = (
        price[h.kind] * (h.amount if h.kind == "card" else 1) * (1 if h.receiver == me else -1)
        for h in terms
    )
    return sum(worth) >= -1
