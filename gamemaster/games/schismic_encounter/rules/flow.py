"""The order of play. Each function plays on to the next prompt, or to the end of the game."""

from gamemaster.api import Seat
from gamemaster.games.schismic_encounter.components import COLOURS, SPECIALS, WILD, encounter_cards
from gamemaster.games.schismic_encounter.orders import Launch
from gamemaster.games.schismic_encounter.rules import (
    artifacts,
    deals,
    resolution,
    setup,
    ships,
    victory,
)
from gamemaster.games.schismic_encounter.rules.draft import Draft
from gamemaster.games.schismic_encounter.rules.reveal import reveal
from gamemaster.games.schismic_encounter.state import Encounter, Force, Intent, State


def close_hiding(draft: Draft) -> None:
    """Hide every card at once, and begin the first turn."""
    for seat in setup.holders(draft.state):
        draft.state = setup.hidden(draft.state, seat, draft[seat].intent)
    draft.announce("hidden")
    _forget_intents(draft)
    _begin_turn(draft, draft.state.playing[0])


def draw_destiny(draft: Draft) -> None:
    """Draw until a card gives the offense something to do."""
    offense, destiny = draft.now.offense, draft.state.destiny
    rivals = (COLOURS[seat] for seat in draft.state.playing if seat != offense)
    if {WILD, *SPECIALS, *rivals}.isdisjoint(destiny.cards + destiny.discards):
        # A host has cut the deck down in a position, and the draw might never end.
        draft.update(destiny=destiny.put_under(WILD))
    while True:
        (card,), deck = draft.state.destiny.draw(1, draft.chance)
        draft.update(destiny=deck.discard(card))
        named = _named_by(draft.state, card)
        at_home = named == offense
        draft.change_encounter(defense=None if at_home else named, at_home=at_home)
        usable = bool(ships.targets(draft.state) or ships.vacancies(draft.state))
        draft.announce("destiny", card=card, named=named, at_home=at_home, usable=usable)
        if usable:
            draft.ask("launch")
            return


def default_launch(state: State) -> Launch | None:
    """One ship at the weakest target, else to an empty home planet."""
    if targets := ships.targets(state):
        return Launch(*min(targets, key=lambda target: state.planets[target[0]].ships[target[1]]))
    return next((Launch(name, None) for name in ships.vacancies(state)), None)


def launch(draft: Draft, order: Launch) -> None:
    """Send the offense's ships, with its invitations."""
    offense = draft.now.offense
    artifacts.before_launch(draft)
    most = order.ships if order.defense is None else ships.most_sent(draft.state, offense)
    draft.state, sent = ships.lift(draft.state, offense, min(order.ships, most), order.sources)
    if order.defense is None:
        draft.state = ships.land(draft.state, offense, order.planet, sent)
        draft.announce("settled", seat=offense, planet=order.planet, ships=sent)
        end_encounter(draft, success=True)
        return
    invited = _invited(draft.state, offense, order.defense)
    draft.change_encounter(
        defense=order.defense,
        planet=order.planet,
        invited=invited,
        forces=(Force(offense, "offense", sent),),
    )
    where = {"planet": order.planet, "defense": order.defense}
    draft.announce("launched", seat=offense, ships=sent, invited=invited, **where)
    if not victory.check(draft):
        draft.ask("alliance")


def close_alliances(draft: Draft) -> None:
    """Form the sides, fire the artifacts that are due, and ask for cards."""
    offense, defense = draft.now.mains
    uninvited = _form_sides(draft)
    artifacts.as_alliances_close(draft)
    if sent := [f for f in draft.now.forces if f in uninvited and f.seat in draft.now.zapped]:
        draft.send_home(sent)
    for seat in draft.now.mains:
        if draft[seat].intent.swap:
            _swap_hands(draft, seat)
    if victory.check(draft):
        return
    draft.refill(defense)
    if draft.state.playable(offense):
        draft.ask("plan")
    else:
        draft.announce("out_of_cards", seat=offense)
        draft.recall(draft.now.forces)
        end_encounter(draft, success=False)


def close_plans(draft: Draft) -> None:
    """Reveal the cards and resolve the encounter, or open the talks."""
    state, mains = draft.state, draft.now.mains
    played = {s: state.players[s].intent.card or state.playable(s)[0] for s in mains}
    real = {seat: card for seat, card in played.items() if card in state.players[seat].hand}
    for seat, card in real.items():
        draft.take(seat, [card])
    winner, negotiated = reveal(draft, played)
    kept = [s for s in real if state.players[s].intent.keep and ships.power(state, s) == "Clone"]
    draft.update(deck=draft.state.deck.discard(*(real[seat] for seat in real if seat not in kept)))
    if winner is not None:
        resolution.resolve(draft, winner, negotiated=negotiated)
    for seat in kept:
        draft.give(seat, [real[seat]])
        draft.announce("cloned", seat=seat, card=real[seat])
    if winner is not None:
        end_encounter(draft, success=winner == draft.now.offense)
    else:
        draft.recall(draft.now.forces)
        draft.announce("talks", seats=mains)
        draft.ask("deal")


def close(draft: Draft) -> None:
    """End the open prompt, with the defaults for whoever was silent."""
    match draft.state.phase:
        case "hide":
            close_hiding(draft)
        case "launch" if order := default_launch(draft.state):
            launch(draft, order)
        case "launch":
            draw_destiny(draft)
        case "alliance":
            close_alliances(draft)
        case "plan":
            close_plans(draft)
        case "deal":
            deals.fail(draft)
            end_encounter(draft, success=False)


def _begin_turn(draft: Draft, offense: Seat) -> None:
    draft.update(turns=draft.state.turns + 1, encounter=Encounter(offense))
    draft.announce("turn", seat=offense)
    draft.refill(offense)
    if not victory.check(draft):
        _begin_encounter(draft)


def _begin_encounter(draft: Draft) -> None:
    offense = draft.now.offense
    draft.state, freed = ships.free(draft.state, offense, 1)
    if freed:
        draft.announce("regrouped", seat=offense)
    if victory.check(draft):
        return
    if ships.fleet(draft.state, offense):
        draft.update(encounters=draft.state.encounters + 1)
        draw_destiny(draft)
    else:
        draft.announce("no_ships", seat=offense)
        end_encounter(draft, success=False)


def end_encounter(draft: Draft, *, success: bool, dealers: tuple[Seat, ...] = ()) -> None:
    now, player = draft.now, draft[draft.now.offense]
    _forget_intents(draft)
    draft.update(encounter=Encounter(now.offense))
    if victory.check(draft, dealers):
        return
    again = success and not now.second and player.standing.second and encounter_cards(player.hand)
    if again and draft.state.encounters < draft.state.cap:
        draft.change_encounter(second=True)
        draft.announce("second", seat=now.offense)
        _begin_encounter(draft)
    elif not victory.check_cap(draft):
        _begin_turn(draft, draft.state.round_from(now.offense + 1)[0])


def _forget_intents(draft: Draft) -> None:
    for seat, player in enumerate(draft.state.players):
        if player.intent.armed:
            draft.tell(seat, "unfired", cards=[use.artifact for use in player.intent.armed])
        draft.change(seat, intent=Intent())


def _named_by(state: State, card: str) -> Seat | None:
    if card not in SPECIALS:
        return None if card == WILD else COLOURS.index(card)

    def rank(seat: Seat) -> int:
        player = state.players[seat]
        return (ships.score(state, seat), len(player.hand), -player.warp)[SPECIALS.index(card)]

    return max(state.rivals(state.encounter.offense), key=rank)


def _invited(state: State, main: Seat, opponent: Seat) -> tuple[Seat, ...]:
    invited = state.players[main].intent.invited
    return tuple(seat for seat in state.playing if seat in invited and seat != opponent)


def _form_sides(draft: Draft) -> list[Force]:
    """Let each seat join the first side that will have it. Returns the uninvited."""
    offense, defense = draft.now.mains
    welcome = {"offense": draft.now.invited, "defense": _invited(draft.state, defense, offense)}
    draft.announce("invited", seat=defense, invited=welcome["defense"])
    uninvited = []
    for seat in draft.state.playing:
        choices = draft[seat].intent.choices
        parasite = ships.power(draft.state, seat) == "Parasite"
        choice = next((c for c in choices if parasite or seat in welcome[c.side]), None)
        if choice and (count := min(choice.ships, ships.most_sent(draft.state, seat))):
            draft.state, _ = ships.lift(draft.state, seat, count, choice.sources)
            force = Force(seat, choice.side, count)
            draft.change_encounter(forces=(*draft.now.forces, force))
            invited = seat in welcome[choice.side]
            draft.announce("joined", seat=seat, side=choice.side, ships=count, invited=invited)
            uninvited += [] if invited else [force]
        elif choices:
            draft.tell(seat, "uninvited")
    return uninvited


def _swap_hands(draft: Draft, trader: Seat) -> None:
    if ships.power(draft.state, trader) != "Trader":
        draft.tell(trader, "swap_failed")
        return
    other = draft.now.opponent(trader)
    hands = {seat: draft[seat].hand for seat in (trader, other)}
    draft.announce("swapped", seat=trader, other=other)
    for seat, hand in hands.items():
        draft.take(seat, hand)
    draft.give(trader, hands[other])
    draft.give(other, hands[trader])
