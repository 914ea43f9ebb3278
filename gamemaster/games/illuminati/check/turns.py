"""Reading attacks and the other orders of a turn."""

from typing import cast

from gamemaster.api import Line, Refusal
from gamemaster.games.illuminati import orders as o
from gamemaster.games.illuminati.check import figures
from gamemaster.games.illuminati.check.blocks import UNCLEAR, Block, is_reply
from gamemaster.games.illuminati.check.responses import read_response
from gamemaster.games.illuminati.check.words import arrow_of
from gamemaster.games.illuminati.components import CARDS, WHISPER, Aim, label
from gamemaster.games.illuminati.components.layout import Link
from gamemaster.games.illuminati.rules.actions import PASS_MONEY
from gamemaster.games.illuminati.state import State

_PRIVILEGE = ("privileged", "unprivileged", "card_used", "discarding")


def attack(view: State, block: Block) -> o.Order:
    """A declaration, with whatever stands under it."""
    head = block.head
    (target,) = _cards_in(block.parts("target"))
    leaders = _cards_in(block.parts("leader"))
    aims = {word.replace("ise", "ize") for line in block.lines for word in line.values("AIM")}
    aims |= {"destroy"} if head.tokens("WHISPER") else set()
    aims |= {"control"} if head.part("takeover") else set()
    if len(aims) != 1:
        reason = f'Say what for: "Attack to control {target}", "to neutralize" or "to destroy".'
        raise Refusal(reason, head)
    if not leaders:
        example = f"Attack to {aims.pop()} {target} with {view.players[view.my_seat].illuminati}"
        raise Refusal(f'Name one card of yours to lead, as in "{example}".', head)
    if len(leaders) != 1:
        raise Refusal('Name one card to lead, after "with", and any others after "aided by".', head)
    aides, stated = _cards_in(block.parts("aides")), block.parts("figure")
    # A card whose power is listed is thereby named as an aide.
    listed = _cards_in([figure for figure in stated if "power" in figures.name_of(figure)])
    aides += [card for card in dict.fromkeys(listed) if card not in (*leaders, *aides, target)]
    privilege, whisper = _cards_used(block.parts(*_PRIVILEGE))
    replies = block.parts("outlay") + list(filter(is_reply, block.under))
    return o.Declare(
        cast("Aim", aims.pop()),
        leaders[0],
        target,
        tuple(aides),
        privilege,
        whisper or bool(head.tokens("WHISPER")),
        tuple((figures.name_of(figure), figures.amount_of(figure)) for figure in stated),
        read_response(view, replies, "attacker", leaders[0], target) if replies else None,
        tuple(dict.fromkeys(card for line in block.under for card in line.values("SIMPLE"))),
    )


def _cards_in(details: list[Line]) -> list[str]:
    return [card for detail in details for card in detail.values("CARD")]


def _cards_used(details: list[Line]) -> tuple[str, bool]:
    """What pays for privilege, and whether Whispering Campaign is played."""
    privilege, whisper, before = "", False, ""
    claimed = any(detail.kind == "privileged" for detail in details)
    for detail in details:
        for token in detail.tokens("SPECIAL"):
            discarded = before == "privileged" or detail.kind == "discarding"
            if token == WHISPER and not discarded:
                whisper = True
            elif privilege or not (claimed or discarded):
                reason = f'One special buys privilege: "privileged using {label(token)}".'
                raise Refusal(f"{reason} To play it, give it a line of its own.", detail, token)
            else:
                privilege = str(token)
        before = detail.kind
    for denial in (d for d in details if d.kind == "unprivileged" and (privilege or claimed)):
        raise Refusal("This mail also makes the attack privileged. Leave one out.", denial)
    return privilege or o.FEE * claimed, whisper


def placing(card: str, block: Block) -> o.Place:
    """Where a block's lines put a card."""
    spot = block.head.part("spot")
    shifts = (shift.values("CARD", "DIRECTION") for shift in block.parts("shift"))
    for endowment in block.parts("endow"):
        if endowment.value("CARD") not in (None, card):
            raise Refusal(UNCLEAR["endow"], endowment)
    return o.Place(
        card,
        "".join(spot.values("CARD")) if spot else "",
        next(map(arrow_of, spot.values("DIRECTION", "COMPASS")), None) if spot else None,
        sum(dowry.numbers()[0] for dowry in block.parts("dowry", "endow")),
        tuple((puppet, arrow_of(way)) for puppet, way in shifts),
        tuple(losing.values("CARD")[0] for losing in block.head.parts("losing")),
    )


def only(place: o.Place, line: Line, *, money: bool = False, losing: bool = False) -> o.Place:
    """The placement, if it has nothing that this kind of order cannot do."""
    if place.money and not money:
        raise Refusal("Money goes along only with a group just won. Use Transfer.", line)
    if place.losing and not losing:
        raise Refusal("Only a trade lets you choose what to lose. Use Drop beforehand.", line)
    return place


def move(view: State, block: Block) -> o.Order:
    """Moving a branch."""
    return o.Move(only(placing(block.head.values("CARD")[0], block), block.head))


def transfer(view: State, block: Block) -> o.Order:
    """A transfer, in either word order."""
    cards, (source,) = block.head.values("CARD"), block.head.parts("source")[0].values("CARD")
    cards.remove(source)
    return o.Transfer(source, cards[0], block.head.numbers()[0])


def sit_out(view: State, block: Block) -> o.Order:
    """A pass, which may name what it earns."""
    for token in block.head.tokens("NUMBER"):
        if int(token) != PASS_MONEY:
            raise Refusal(f'A pass earns {PASS_MONEY} MB. Write "Pass".', block.head, token)
    return o.PASS


def realign(view: State, block: Block) -> o.Order:
    """An edit of an alignment."""
    line = block.head
    *users, target = line.tokens("CARD")
    for user in users:
        if not CARDS[user].ability("change_alignment"):
            raise Refusal(f"{user} cannot change alignments.", line, user)
    change, alignment = line.values("CHANGE", "ALIGNMENT")
    return o.Realign(cast("o.Change", change), alignment.capitalize(), str(target))


def use(view: State, block: Block) -> o.Order:
    """Using a card by name, which only the one that buys a draw needs."""
    (card,) = block.head.tokens("CARD")
    if not CARDS[card].ability("buy_draw"):
        hint = "It is not a special, and needs no playing."
        if CARDS[card].ability("change_alignment"):
            hint = 'Say what it does, as in "Add Weird to FBI"; or Remove, or Reverse.'
        raise Refusal(f"{card} cannot be used like that. {hint}", block.head, card)
    return o.BUY_A_DRAW


def shares_in(line: Line) -> o.Sums:
    """The new treasuries that a line names."""
    shares: dict[str, int] = {}
    for share in line.parts("share"):
        (card,) = share.tokens("CARD")
        if card in shares:
            raise Refusal(f"{card} is named twice.", line, card)
        shares[str(card)] = share.numbers()[0]
    return tuple(shares.items())


def links_in(line: Line) -> tuple[Link, ...]:
    """The links that a line names."""
    named = (link.values("CARD", "DIRECTION") for link in line.parts("link"))
    return tuple(Link(card, master, arrow_of(way)) for card, way, master in named)
