"""Groups joining and leaving structures, and players leaving the game."""

from collections.abc import Sequence

from gamemaster.api import Seat, Step, announce, tell
from gamemaster.games.illuminati.components.layout import Illegal, Links, first_fit, fit, lone
from gamemaster.games.illuminati.orders import Place, wording
from gamemaster.games.illuminati.rules import money
from gamemaster.games.illuminati.state import SAFE_TURNS, Dossier, State
from gamemaster.kit.cards import without
from gamemaster.kit.seats import put
from gamemaster.kit.trades import known_to


def cards_in(branch: Links) -> list[str]:
    """The cards of a branch, its top first."""
    return [link.card for link in branch]


def need_card(state: State, seat: Seat, card: str) -> None:
    """Raise Illegal unless the card is in this seat's structure."""
    layout = state.players[seat].layout
    if card not in layout.cell:
        raise Illegal(f"{card} is not yours. You hold {', '.join(layout.cards)}.", card)


def branch_of(state: State, card: str) -> Links:
    """A group in play, with all that hangs from it."""
    owner = state.owner(card)
    return lone(card) if owner is None else state.players[owner].layout.branch(card)


def lift(state: State, seat: Seat, card: str) -> tuple[State, Links]:
    """Take a group's branch off the grid. Its money stays with the seat for now."""
    need_card(state, seat, card)
    layout = state.players[seat].layout
    if card == layout.root:
        raise Illegal(f"{card} is your Illuminati, and stays where it is.", card)
    return state.with_player(seat, links=layout.without(card).links), layout.branch(card)


def take_uncontrolled(state: State, card: str) -> State:
    """Take a group from the uncontrolled area."""
    return state.but(uncontrolled=without(state.uncontrolled, card))


def revive(state: State, card: str) -> Step[State]:
    """A dead group becomes uncontrolled."""
    if card not in state.dead:
        raise Illegal(f"{card} is not dead. Dead groups: {', '.join(state.dead) or 'none'}.", card)
    state = state.but(dead=without(state.dead, card), uncontrolled=(*state.uncontrolled, card))
    return Step(state, (announce("revived", card=card),))


def release(state: State, seat: Seat, cards: Sequence[str]) -> State:
    """Lifted groups become uncontrolled, and the bank takes their money."""
    return money.forfeit(state, seat, cards).but(uncontrolled=(*state.uncontrolled, *cards))


def attach(state: State, seat: Seat, branch: Links, place: Place) -> Step[State]:
    """Fit a lifted branch in. What the order leaves open goes to the first arrow that fits."""
    layout = state.players[seat].layout
    masters = [place.master] if place.master else layout.cards
    if place.master:
        need_card(state, seat, place.master)
    if place.arrow and not place.master:
        raise Illegal(
            f'Say of which card, as in "{place.card} north of {layout.root}".', place.card
        )
    master, arrow = (
        (place.master, place.arrow) if place.arrow else first_fit(layout, branch, masters)
    )
    fitted, lost = fit(layout, branch, master, arrow, dict(place.shifts))
    state = state.with_player(seat, links=fitted.links)
    event = announce("placed", seat=seat, card=place.card, master=master, arrow=arrow, lost=lost)
    return Step(release(state, seat, lost) if lost else state, (event,))


def is_finished(state: State, seat: Seat) -> bool:
    """Whether a seat has no group, and no more turns of grace."""
    player = state.players[seat]
    return player.playing and not player.links and player.turns >= SAFE_TURNS


def need_a_group(state: State, seat: Seat, about: str = "") -> None:
    """Raise Illegal if a seat has given up its last group, and so would be out."""
    if is_finished(state, seat):
        raise Illegal("That would leave you no group and put you out. RESIGN does that.", about)


def eliminate(state: State, seat: Seat) -> Step[State]:
    """Put a seat out of the game if it is finished."""
    if not is_finished(state, seat):
        return Step(state)
    return Step(state, (announce("eliminated", seat=seat),)).then(retire, seat)


def retire(state: State, seat: Seat) -> Step[State]:
    """A seat leaves: its groups go free, its money to the bank and its specials to the discards."""
    player, specials = state.players[seat], state.dossiers[seat].specials
    groups = cards_in(player.links)
    if state.capture and state.turn.seat == seat:
        groups += cards_in(state.capture.branch)
        state = state.but(capture=None)
    events = [announce("left", seat=seat, groups=groups, specials=specials)]
    for other in state.rivals(seat):
        ended = (p for p in known_to(state.book, other) if seat in p.parties)
        events += [tell(other, "trade_lapsed", terms=wording.terms(state, p.terms)) for p in ended]
    state = money.forfeit(release(state, seat, groups), seat, [player.illuminati])
    state = state.with_player(seat, links=(), playing=False).but(
        dossiers=put(state.dossiers, seat, Dossier()),
        discards=state.discards + specials,
        book=tuple(proposal for proposal in state.book if seat not in proposal.parties),
        permits=tuple(p for p in state.permits if seat not in (p.owner, p.allows.asker)),
    )
    return Step(state, tuple(events))
