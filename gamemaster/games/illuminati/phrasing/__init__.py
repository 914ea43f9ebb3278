"""How players put their orders in ordinary words."""

import re
from collections.abc import Sequence

from gamemaster.api import Line
from gamemaster.api.phrasing import ALL, Form, Phrasing, Slot
from gamemaster.games.illuminati.phrasing.attacks import responding
from gamemaster.games.illuminati.phrasing.deals import dealing
from gamemaster.games.illuminati.phrasing.slots import slots_of
from gamemaster.games.illuminati.phrasing.turns import acting
from gamemaster.games.illuminati.phrasing.words import ENOUGH, MOVE
from gamemaster.games.illuminati.rules.attacks.resolution import spendable
from gamemaster.games.illuminati.state import State

_IDLE = """bucks|dollars|mega bucks|megs|mil|million|quid|money|cash|coins|pennies|funds|card|group
    |special|worth|roll the dice|NUMBER:2 attacks|NUMBER:2 actions|NUMBER cards
    |NUMBER groups|NUMBER specials|NUMBER:1 card|NUMBER:1 group|NUMBER:1 special|NUMBER income
    |NUMBER power|NUMBER a turn|power NUMBER|resistance NUMBER|income NUMBER|power of NUMBER
    |resistance of NUMBER|resistance is NUMBER|earns NUMBER|have another action
    |'ve another action|for my last action|for my first action|for my second action
    |with my last action|as my last action|not end my turn|not end the turn|leave my turn open
    |keep my turn going"""
_NEEDED = "i need NUMBER|it needs NUMBER|need a NUMBER|NUMBER or less"
_FOR = re.compile(r"(?i)(?!for\b|attack\b).*\b(?:for|support) (?!.*attack)")
_SELDOM_MEANT = re.compile(
    r"next turn,? i\b.* (?:play|give|accept)\b"  # these would not wait
    r"|give\b.*\bone (?!mb|meg|and|to|for|from|buck|anon)[a-z]"  # one card, and not 1 MB
    r"|(?:(?:yes|i|i'll|i will),? )*(?:defend(?: it| them)?|go for it)\W*$"  # pledges nothing
    r"|.*\bnuclear power,? \d"  # a sum, and no figure for the attacker's power
    r"|otherwise,? (?:i'?m )?neutral"  # under a condition, and not in a plan
    r"|how much (?!has\b(?!.* got\b))",  # a question, which has a better answer than a refusal
    re.IGNORECASE,
)


def misleads(line: Line) -> bool:
    """ "10 for Texas" parses as backing the attack on it."""
    is_for_a_group = line.kind == "reply" and line.tokens("GROUP") and _FOR.match(line.text)
    return bool(is_for_a_group or _SELDOM_MEANT.match(line.text))


def is_gift(lines: Sequence[Line]) -> bool:
    """Whether a mail hands something over with no trade to wait for."""
    kinds = {line.kind for line in lines}
    return "gives" in kinds and "trade" not in kinds


def phrasing(view: State) -> Phrasing:
    """The forms of the prompt that is open, and those that are good at any time."""
    me = view.my_seat
    layout = view.players[me].layout
    slots = slots_of(view, me)
    forms = dealing(view, me)
    if view.attack:
        forms += responding(view, me, view.attack)
        purse = spendable(view, me)
        sums = {ENOUGH: purse, "half": purse // 2} | ({"both": 2} if purse == 2 else {})
        slots["sum"] = Slot("NUMBER", words=sums, ask="How much will you spend?")
    if not view.attack or view.attack.attacker == me:
        forms += acting(view, me)
    for card in layout.cards:
        slots[card] = Slot(
            "CARD", among=[card], after="from|on|in|out of|off|empty", before="'s|has"
        )
        moving, money = f"{MOVE}|go|money to|cash to", view.money(me, card)
        order = f"Transfer %d from {{{card}}} to {{into}}"
        forms += [
            Form(order % money, moving, f"{ALL}|empty|'s money", also="has|back"),
            Form(order % (money // 2), "half", "to", also=f"{moving}|NUMBER:{money}", guess=True),
        ]
    sweeps = [
        f"Transfer {view.money(me, card)} from {card} to {layout.root}"
        for card in layout.cards[1:]
        if view.money(me, card)
    ]
    if sweeps:
        home = f"to CARD:{layout.root}|into CARD:{layout.root}|home"
        forms.append(Form("\n".join(sweeps), MOVE, f"{ALL}|both groups", home, also="back"))
    # Everyone speaks of the group at stake, and naming it orders nothing.
    idle = f"{_IDLE}|CARD:{view.attack.target}" if view.attack else f"{_IDLE}|{_NEEDED}"
    return Phrasing(forms, slots, idle, named=("CARD", "SPECIAL"), asides=("play", "arm"))
