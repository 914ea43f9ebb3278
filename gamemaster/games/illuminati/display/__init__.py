"""Cards and structures as letters print them: the five lines, the listing and the map."""

import sys

from gamemaster.api import Role, Seat
from gamemaster.games.illuminati.bot import winning_attack
from gamemaster.games.illuminati.components import CARDS, COMPASS, EFFECT, ILLUMINATI, TITLES, label
from gamemaster.games.illuminati.display import board, names, race, story, supposing
from gamemaster.games.illuminati.orders import Arm, Berth, Order, Respond, wording
from gamemaster.games.illuminati.rules import goals
from gamemaster.games.illuminati.rules.attacks import number_needed, resolution, responses
from gamemaster.games.illuminati.state import SAFE_TURNS, State

standings = race.standings

_HOW_TO_PLAY = {
    "set_roll": "Arm {name}",
    "take_uncontrolled": "Play {name} on {free}",
    "spy": "Play {name} on the specials of {rival}",
    "revive": "Play {name} on {dead}",
    "cancel_special": "Standing: Secrets on any special",
    "skip_turn": "Standing: Senate on {rival}",
    "destroy_powerless": "Destroy BOYS with {own} using {name}",
    "launder": "Play {name}: {purse}",
}
_WHEN = {
    "any_time": "At any time",
    "own_turn": "In your turn",
    "own_income": "As the first order of your turn",
    "own_attack": "In your declaration",
    "rival_turn_start": "As a standing order",
    "privileged_attack": "Against a privileged attack",
    "after_roll": "During any attack; it is kept unless it changes the outcome",
    "special_played": "As a standing order, or against a card announced for an attack",
}
_ROLES = {
    (code, playing): Role(title, (code, CARDS[code].name, *CARDS[code].aliases), playing)
    for code, title in TITLES.items()
    for playing in (True, False)
}

LORE = {
    "cards": CARDS,
    "compass": COMPASS,
    "titles": TITLES,
    "safe_turns": SAFE_TURNS,
    "label": label,
    "display": sys.modules[__name__],
    "board": board,
    "race": race,
    "story": story,
    "supposing": supposing,
    "name": names.name,
    "person": names.person,
    "spell_out": names.spell_out,
    "money_range": names.money_range,
    "wording": wording,
    "basic_goal": goals.basic_goal,
    "goal_of": goals.goal_of,
    "goal_met": goals.goal_met,
    "standing_response": responses.standing_response,
    "attacks": number_needed,
    "treasuries": resolution.treasuries,
    "winning_attack": winning_attack,
}


def roles(state: State) -> list[Role]:
    """Seats go by their Illuminati."""
    return [_ROLES[player.illuminati, player.playing] for player in state.players]


def numbers(code: str) -> str:
    """Power with any transferable power, resistance and income."""
    card = CARDS[code]
    power = f"{card.power}/{card.transferable}" if card.transferable else card.power
    resistance = "" if code in ILLUMINATI else f" R: {card.resistance}"
    return f"P: {power}{resistance} I: {card.income}"


def card_lines(code: str) -> list[str]:
    """A card in five lines; a special has fewer."""
    card = CARDS[code]
    if code in EFFECT:
        return [f"{card.name} ({code})", card.text, _WHEN[card.timing]]
    out = " ".join(f"{arrow}-" for arrow in card.arrows_out) or "none"
    return [
        f"{card.name} ({code})",
        card.text or "No special",
        numbers(code),
        f"Goal: {card.goal_text}" if card.goal else "/".join(card.alignments) or "No alignment",
        f"In- {card.arrow_in or 'none'} Out- {out}",
    ]


def card_line(view: State, code: str) -> str:
    """A card in one line, as it is aligned in this turn."""
    card = CARDS[code]
    parts = [f"{code} {card.name}", numbers(code), "/".join(view.alignments(code)), card.text]
    return "; ".join(filter(None, parts))


def how_to_play(view: State, seat: Seat, code: str) -> str:
    """When a special can be played, and an order that plays it."""
    cards = view.players[seat].layout.cards
    order = _HOW_TO_PLAY.get(EFFECT[code].kind, "Play {name}").format(
        name=CARDS[code].name,
        own=cards[0],
        free=next(iter(view.uncontrolled), "PENT"),
        dead=next(iter(view.dead), "PENT"),
        rival=view.title(next(iter(view.rivals(seat)), seat)),
        purse=f"{cards[-1]} {view.wealth(seat) + EFFECT[code].amount}",
    )
    return f'{_WHEN[CARDS[code].timing]}: "{order}"'


def listing(view: State, seat: Seat, *, exact: bool = False) -> str:
    """A structure depth first, with a digit or the exact sum for each treasury."""
    sums = view.dossiers[seat].money if exact else view.digits
    root, *groups = (f"{card}({sums.get(card, 0)})" for card in view.players[seat].layout.cards)
    return f"{root}: {', '.join(groups) or 'no groups'}"


def grid(view: State, seat: Seat) -> list[list[str]]:
    """A structure's codes in rows from north to south; an empty cell is ""."""
    at = view.players[seat].layout.at
    columns, rows = (range(min(axis), max(axis) + 1) for axis in zip(*at, strict=True))
    return [[at.get((column, row), "") for column in columns] for row in rows]


def map_lines(view: State, seat: Seat) -> list[str]:
    """The grid in aligned columns."""
    return ["".join(f"{code:6}" for code in row).rstrip() for row in grid(view, seat)]


def open_arrows(view: State, seat: Seat, card: str = "") -> str:
    """Where one card, or each card of a structure, can take a puppet."""
    layout = view.players[seat].layout
    if card:
        return ", ".join(COMPASS[arrow] for arrow in layout.open_arrows(card))
    found = ((code, " ".join(layout.open_arrows(code))) for code in layout.cards)
    return "; ".join(f"{code} {arrows}" for code, arrows in found if arrows) or "none"


def goal_progress(view: State, seat: Seat) -> str:
    """How near a seat is to each goal, as far as this view can tell."""
    player = view.players[seat]
    cards = player.layout.cards
    basic = f"{len(cards)} of {goals.basic_goal(view)} cards"
    if not (goal := goals.goal_of(view, seat)):
        return f"{basic}; or a secret goal"
    text = CARDS[goal].goal_text
    text = text[0].lower() + text[1:]
    have, _, exact = race.special_progress(view, seat)
    return f"{basic}; or {text} (has {'' if exact else 'at least '}{have})"


def pointer(view: State, seat: Seat, card: str) -> str:
    """An arrow from a group to its master."""
    link = view.players[seat].layout.link.get(card)
    return {"N": "\u2193", "E": "\u2190", "S": "\u2191", "W": "\u2192"}[link.arrow] if link else ""


def papers(view: State, seat: Seat) -> list[tuple[str, list[str]]]:
    """The sections of a private file that have anything in them, each with its lines."""
    dossier = view.dossiers[seat]
    sealed: list[Order | None] = [
        Respond(dossier.response) if dossier.response else None,
        dossier.counter,
        Arm(dossier.armed) if dossier.armed else None,
    ]
    deals = [
        f"{'Agreed by you' if p.agreed else 'Offered to you'}, number {p.number}: "
        + wording.terms(view, p.terms)
        for p in view.book
    ]
    sections = {
        "Specials": [
            f"{CARDS[code].name}: {CARDS[code].text}. {how_to_play(view, seat, code)}"
            for code in dossier.specials
        ],
        "Sealed for this attack": [wording.describe(view, order) for order in sealed if order],
        "Plan for this turn": list(wording.outline(view, dossier.plan)),
        "Plan for your next turn": list(wording.outline(view, dossier.next_turn)),
        "Standing orders": [wording.describe(view, order) for order in dossier.standing],
        "Trades": deals + [wording.describe(view, Berth(place)) for place in dossier.berths],
        "Permissions": [wording.describe(view, permit.allows) for permit in view.permits],
    }
    return [(heading, lines) for heading, lines in sections.items() if lines]
