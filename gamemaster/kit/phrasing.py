"""The ordinary words for answering an offer."""

from collections.abc import Sequence

from gamemaster.api import Seat
from gamemaster.api.phrasing import NO, YES, Form
from gamemaster.kit.trades import Proposal

_ACCEPT = """accept|accepted|approve|approved|deal|done deal|it's a deal|got a deal
    |got himself a deal|got herself a deal|take his money|take her money|take SEAT 's money
    |have a deal|sold|take it|take offer|take deal|take trade|you're on|sell it|give it to
    |it's yours|shake on it|have it|can have|let have|agree to|go for the deal|go for the offer
    |take the money|take the cash|take up on|put through|do the swap|make the swap|got a trade
    |is a go|want the trade|let's trade|except the offer|pleasure doing business"""
_DECLINE = """decline|declined|reject|rejected|refuse|no deal|no sale|turn down|not accept
    |not take offer|not take deal|not sell|not for sale|pass on offer|pass on deal|not trade
    |not swap|not part with|hard pass|denied|deny|pass on trade|not have it|knock back|it's a no
    |bin the offer|deal's off|deal is off"""
_HAGGLING = "for|counter|make it|want|how about|give me|pay me|take"
_UNMOVED = f"""{NO}|pass|keep|hang on to|hold on to|hold onto|not enough|too low|too cheap|not worth
    |not for NUMBER|not at that price|not for that|nice try|stays with me|need that|need it
    |i'm good"""


def counter_offers(
    offers: Sequence[Proposal], me: Seat, names: Sequence[str], goods: str
) -> list[Form]:
    """Another price for the one thing that an offer would buy or sell. Its slot is `price`."""
    forms = []
    for offer in offers:
        things = [each for each in offer.terms if each.what]
        if len(things) != 1 or len(offer.parties) != 2:
            continue
        (other,), what = offer.parties - {me}, things[0].what
        give, get = (what, "{price}") if things[0].giver == me else ("{price}", what)
        order = f"Offer to {names[other]}: I give {give}, I get {get}"
        also = f"""{_ACCEPT}|counter|offer|SEAT:{other}|{goods}:{what}|he|she|they|you|me|sell|if
            |make|pay|give|'d|would|at least|only"""
        forms += [
            Form(order, _HAGGLING, also=also, guess=True),
            Form(order, also="only", guess=True, weak=True),
        ]
    return forms


def answers_to(offers: Sequence[Proposal], *goods: str) -> list[Form]:
    """Yes and no to each offer, whose number, makers and terms may be repeated.

    `goods` are the terminals that name what changes hands.
    """
    forms = []
    for offer in offers:
        wares = [f"{terminal}:{each.what}" for each in offer.terms for terminal in goods]
        named = [f"NUMBER:{offer.number}", *wares]
        named += [f"SEAT:{each.giver}" for each in offer.terms]
        named += [f"NUMBER:{each.amount}" for each in offer.terms if not each.what]
        sums = "|".join(f"take NUMBER:{each.amount}" for each in offer.terms if each.amount)
        about = "|".join(
            [
                "offer|trade|deal|you|yourself|take|sell|give|number|from|me|good|he|she|they|that",
                *named,
            ]
        )
        forms += [
            Form(f"Accept {offer.number}", f"{_ACCEPT}|{sums}", also=f"{about}|{YES}"),
            Form(f"Decline {offer.number}", _DECLINE, also=f"{about}|{_UNMOVED}"),
            Form(
                f"Decline {offer.number}",
                "keep|hang on to",
                "|".join([*wares, "my card"]),
                also=about,
            ),
            Form(f"Accept {offer.number}", YES, "offer|trade|deal|exchange|swap", also=about),
            Form(f"Decline {offer.number}", NO, "offer|trade|deal", also=about),
            Form(
                f"Accept {offer.number}",
                f"{YES}|i'm in|i'll sell|done|works",
                also=about,
                weak=True,
            ),
            Form(f"Decline {offer.number}", _UNMOVED, also=about, weak=True),
        ]
    return forms
