"""Encounter cards, pledges, artifacts and the Trader's swap."""

from collections.abc import Sequence

from lark import Token

from gamemaster.api import Line, Refusal
from gamemaster.games.schismic_encounter.check.mail import Mail
from gamemaster.games.schismic_encounter.components import (
    ARTIFACTS,
    COLOURS,
    in_order,
    kind_of,
    of_kind,
)
from gamemaster.games.schismic_encounter.orders import colours
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.state import Phase, Use

_UNTIL_ALLIES: tuple[Phase, ...] = ("launch", "alliance")
_UNTIL_REVEAL: tuple[Phase, ...] = (*_UNTIL_ALLIES, "plan")
_UNTIL_DEAL: tuple[Phase, ...] = (*_UNTIL_REVEAL, "deal")
_WHEN = {
    "MOBIUS": ("as you launch", _UNTIL_ALLIES[:1]),
    "PLAGUE": ("as alliances close", _UNTIL_ALLIES),
    "FIELD": ("as alliances close", _UNTIL_ALLIES),
    "ZAP": ("as alliances close", _UNTIL_ALLIES),
    "EMOTION": ("at the reveal", _UNTIL_REVEAL),
    "GAS": ("when a side wins", _UNTIL_REVEAL),
    "QUASH": ("when a deal is struck", _UNTIL_DEAL),
    "CARDZAP": ("when a rival plays one", _UNTIL_DEAL),
}


def play(mail: Mail, line: Line) -> None:
    """CARD, PLAY and USE are one order: the kind of card says what is meant."""
    card, *details = line.tokens("CALLED", "CARD", "SEAT", "ALL", "KEEP")
    match kind_of(card):
        case "artifact":
            _arm(mail, line, card, details)
        case "reinforcement":
            _only(line, details, f"Pledge {card}", "CARD")
            pledge(mail, line)
        case _:
            _only(line, details, f"Card {card}", "KEEP")
            _choose(mail, line, card)


def pledge(mail: Mail, line: Line) -> None:
    mail.during(line, "Pledge during an encounter, before the cards are shown.", *_UNTIL_REVEAL)
    if mail.view.phase == "plan" and mail.now.side_of(mail.me) is None:
        raise Refusal("Only main players and allies can pledge, and you are on neither side.", line)
    held = of_kind(mail.player.hand, "reinforcement")
    named = line.tokens("CALLED", "CARD")
    first = mail.is_first("pledge", line)
    if not first and not (named and mail.intent.pledged):
        mail.once("pledge", line)
    cards = list(held if line.tokens("ALL") else () if first else mail.intent.pledged)
    for token in named:
        cards.append(str(token))
        if cards.count(token) > held.count(token):
            reason = f"You cannot pledge that {token}. Your reinforcements: "
            raise Refusal(f"{reason}{' '.join(held) or 'none'}.", line, token)
    mail.intend(pledged=in_order(cards))
    replacing = " (this replaces your earlier pledge)" * bool(first and mail.player.intent.pledged)
    mail.echo.append(f"Pledge {' '.join(mail.intent.pledged) or 'nothing'}{replacing}")


def disarm(mail: Mail, line: Line) -> None:
    (card,) = line.tokens("CARD")
    if kind_of(card) != "artifact":
        reason = "Only an artifact is disarmed. A new Card or Pledge order replaces the last."
        raise Refusal(reason, line, card)
    if not _drop(mail, card):
        raise Refusal(f"You have not armed {card} in this encounter.", line, card)
    mail.echo.append(f"Disarm {card}")


def swap(mail: Mail, line: Line) -> None:
    if mail.player.alien != "Trader":
        raise Refusal("Only the Trader can swap hands.", line)
    mail.during(line, "Order a swap during an encounter, before alliances close.", *_UNTIL_ALLIES)
    if mail.me not in mail.now.mains:
        raise Refusal("You can swap hands only as a main player.", line)
    mail.once("swap", line)
    wanted = line.kind == "swap"
    mail.intend(swap=wanted)
    proviso = "" if ships.power(mail.view, mail.me) else ", if your power is back by then"
    mail.echo.append(f"Swap hands when alliances close{proviso}" if wanted else "No swap")


def _choose(mail: Mail, line: Line, card: Token) -> None:
    mail.during(line, "Encounter cards are chosen once alliances have closed.", "plan")
    if mail.me not in mail.now.mains:
        raise Refusal(f"Only the main players ({colours(mail.now.mains)}) play a card.", line)
    if card not in (held := mail.view.playable(mail.me)):
        raise Refusal(f"You hold no {card}. Choose from: {' '.join(held)}.", line, card)
    keep = line.tokens("KEEP")
    if keep and ships.power(mail.view, mail.me) != "Clone":
        reason = f"Only the Clone keeps its card, while its power is on. Write: Card {card}"
        raise Refusal(reason, line, keep[0])
    mail.once("card", line)
    mail.intend(card=str(card), keep=bool(keep))
    mail.answer(f"Card {card}{', and keep it' * bool(keep)}")


def _arm(mail: Mail, line: Line, card: Token, details: Sequence[Token]) -> None:
    held = mail.player.hand.count(card)
    if not held:
        yours = " ".join(of_kind(mail.player.hand, "artifact")) or "none"
        raise Refusal(f"You hold no {card}. Your artifacts: {yours}.", line, card)
    moment, phases = _WHEN[card]
    mail.during(line, f"{card} fires {moment}, so arm it earlier in an encounter.", *phases)
    if card == "MOBIUS" and mail.me != mail.now.offense:
        raise Refusal("Only the offense can use MOBIUS. Keep it for your turn.", line, card)
    use = _use(mail, line, str(card), details)
    replacing = mail.is_first(card, line) and _drop(mail, card)
    if sum(armed.artifact == card for armed in mail.intent.armed) >= held:
        raise Refusal(f"You hold only {held} {card}. Leave this line out.", line, card)
    mail.intend(armed=(*mail.intent.armed, use))
    aim = f" on {colours(use.seats)}" if use.seats else ""
    if card == "CARDZAP":
        aim = f" on {' or '.join(use.cancels) or 'any artifact'}"
    note = " (this replaces your earlier order for it)" * replacing
    mail.echo.append(f"Use {card}{aim} {moment}, in encounter {mail.view.encounters}{note}")


def _use(mail: Mail, line: Line, card: str, details: Sequence[Token]) -> Use:
    if card == "CARDZAP":
        _only(line, details, "Use CARDZAP PLAGUE ZAP, or Use CARDZAP any", "CARD", "ALL")
        for token in details:
            if token.type == "CARD" and (token not in ARTIFACTS or token == "CARDZAP"):
                raise Refusal(
                    "CARDZAP cancels any artifact but CARDZAP, and no other card.", line, token
                )
        return Use(
            card, cancels=() if line.tokens("ALL") else tuple(dict.fromkeys(map(str, details)))
        )
    if card not in ("PLAGUE", "FIELD", "ZAP"):
        _only(line, details, f"Use {card}")
        return Use(card)
    allies = [seat for seat in mail.view.bystanders if seat != mail.me]
    rivals = allies if card == "FIELD" and allies else mail.view.rivals(mail.me)
    form = f"Use {card} {COLOURS[rivals[0]]}"
    _only(line, details, form, "SEAT", *(["ALL"] if card == "FIELD" else []))
    seats = [mail.seat(line, token) for token in line.tokens("SEAT")]
    if card == "FIELD":
        for token in line.tokens("SEAT"):
            if int(token) in mail.now.mains:
                raise Refusal("FIELD sends home allies, not a main player.", line, token)
        seats += allies if line.tokens("ALL") else []
    if not seats or (card != "FIELD" and len(seats) > 1):
        whom = "the allies to send home" if card == "FIELD" else "one seat"
        raise Refusal(f"{card} must name {whom}, as in: {form}", line)
    return Use(card, tuple(sorted(set(seats))))


def _only(line: Line, details: Sequence[Token], form: str, *allowed: str) -> None:
    for token in details:
        if token.type not in allowed:
            reason = f"That does not go with this card. Give each card its own line, as in: {form}"
            raise Refusal(reason, line, token)


def _drop(mail: Mail, card: str) -> bool:
    """Disarm every copy of an artifact, and say whether there was one."""
    armed = mail.intent.armed
    mail.intend(armed=tuple(use for use in armed if use.artifact != card))
    return mail.intent.armed != armed
