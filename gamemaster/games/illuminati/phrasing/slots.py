"""The groups, sums, arrows and players that an order may name now."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from gamemaster.api import Seat
from gamemaster.api.phrasing import ALL, EACH, Slot
from gamemaster.games.illuminati.components import CARDS, COMPASS
from gamemaster.games.illuminati.phrasing.words import ENOUGH, IF, SIDES, SPEND, THRIFT
from gamemaster.games.illuminati.rules.attacks.number_needed import is_fresh
from gamemaster.games.illuminati.rules.attacks.odds import best_attacks
from gamemaster.games.illuminati.state import Capture, State
from gamemaster.kit.trades import offered_to

_AID = """aided by|aid from|help from|help of|aid of|helped by|backed by|backed up by|backing from
    |support from|supported by|assisted by|assist from|hand from|boost from|backup from
    |plus|and|along with|together with"""
_SECRETLY = "anonymously|secretly|in secret|on the quiet|not tell|not say|without saying|anonymous"
_WAYS = {
    "north|northern|n|top|above|up top|upper": "north",
    "south|southern|s|bottom|below|under|underneath|beneath": "south",
    "east|eastern|e|right": "east",
    "west|western|w|left": "west",
}


def my_capture(view: State) -> Capture | None:
    return view.capture if view.turn.seat == view.me else None


def slots_of(view: State, me: Seat) -> dict[str, Slot]:
    layout, rivals = view.players[me].layout, view.rivals(me)
    mine = sorted(layout.cards, key=lambda card: -CARDS[card].power)
    best = best_attacks(view, me) if view.turn.seat == me and not view.attack else []
    richest = sorted(mine, key=lambda card: -view.money(me, card))
    held = [link.card for seat in rivals for link in view.players[seat].links]
    hand, seats = view.dossiers[me].specials, [str(seat) for seat in rivals]
    capture = my_capture(view)
    won = capture.card if capture else "it"
    ways = [COMPASS[way] for way in layout.open_arrows(capture.leader)] if capture else None
    home = {"home|hq|headquarters|base|main card|main treasury|my illuminati": layout.root}
    makers = {seat for offer in offered_to(view.book, me) for seat in offer.parties} - {me}
    pronouns = {"him|her|them|he|she": view.names[min(makers)]} if len(makers) == 1 else {}

    def leaders(values: Mapping[str, str], spoken: Sequence[str]) -> list[str]:
        """First the team that we would suggest for this target."""
        plans = sorted(best, key=lambda each: CARDS[each[0].target].name not in values.values())
        teams = [f"{o.leader} aided by {', '.join(o.aides)}" for o, _ in plans[:1] if o.aides]
        return sorted([*teams * ("aides" not in values), *mine], key=lambda key: key not in spoken)

    def the_others(values: Mapping[str, str], _: Sequence[str]) -> list[str]:
        able = [CARDS[c].name for c in mine if CARDS[c].transferable and is_fresh(view, c)]
        others = [name for name in able if name != values.get("leader")]
        return [", ".join(others)] if others else []

    source = Slot(
        "CARD",
        among=richest,
        after="from|out of|off|off of",
        before="'s|pay|send|give|hand|transfer",
        ask="From which group?",
    )
    payee = Slot(
        "CARD",
        among=richest,
        after="to|into|onto|on|top up|give",
        before="get|need",
        words=home,
        ask="To which group?",
    )
    return {
        "free": Slot("CARD", among=view.uncontrolled),
        "held": Slot("CARD", among=held),
        "target": Slot("CARD", among=[*view.uncontrolled, *held], ask="Which group?"),
        "aim": Slot(
            among=["control", "neutralize", "destroy"], ask="To control, neutralize or destroy?"
        ),
        "leader": Slot(
            "CARD",
            among=mine,
            implied=leaders,
            words={"main card|main group": layout.root},
            after="with|using|use|led by|have|from|via",
            before="lead|takes|attacks|goes for|goes after|grabs|destroys|controls",
            ask="With which group?",
        ),
        "aides": Slot(
            "CARD",
            among=mine,
            after=_AID,
            before="""help|aid|assist|support|back|back up|back them up|backup|lend|chip in
                |pitch in|lend power|lend a hand|join in|in support|are helping|is helping|to help
                |can help|help out|both help|both aid|can pitch in|can back them up|back it up
                |as support|both assist|behind|aiding""",
            marked=True,
            many=", ",
        ),
        "others": Slot(ask="Aided by which groups?", implied=the_others),
        "outlay": Slot(
            "NUMBER",
            after=f"{SPEND}|for|with|maximum|max|budget",
            words={ENOUGH: view.wealth(me), "half": view.wealth(me) // 2, f"{THRIFT}|for free": 0},
        ),
        "sum": Slot("NUMBER", words={ENOUGH: view.wealth(me)}, ask="How much will you spend?"),
        "price": Slot("NUMBER"),
        "amount": Slot("NUMBER", ask="How much?"),
        "side": Slot(words=SIDES, among=["Against", "For"], ask="For or against?"),
        "dowry": Slot(
            "NUMBER",
            after="with|give it",
            marked=not capture,
            words={THRIFT: 0} | ({ALL: view.money(me, capture.leader)} if capture else {}),
        ),
        "roll": Slot(
            "NUMBER",
            after="""need|get to|get it to|it to|down to|hit|reach|stop at|it at|roll of
                |number to|gets to|number at|number's|number is|past|cap at|lower than
                |up to a|as far as""",
            marked=True,
        ),
        "from": source,
        "holder": Slot("CARD", among=mine, after="the NUMBER on|the NUMBER in", marked=True),
        "payers": replace(source, many=EACH),
        "to": payee,
        "payee": replace(payee, marked=True),
        "mine": Slot("CARD", among=mine),
        "dropped": Slot("CARD", among=mine, many=EACH),
        "compass": Slot(words={way: way for way in _WAYS.values()}),
        "hoard": Slot("NUMBER", words={ALL: view.wealth(me)}, default=str(view.wealth(me))),
        "other_mine": Slot("CARD", among=mine),
        "won": Slot("CARD", among=[won, *view.uncontrolled, *held], default=won),
        "way": Slot(
            words=_WAYS | ({"down": "south"} if ways else {}), among=ways, ask="On which arrow?"
        ),
        "master": Slot("CARD", among=mine, after="of|on|to|onto|from|under|off"),
        "special": Slot("SPECIAL", among=hand),
        "watched": Slot("SPECIAL", words={"any special|anything|everything": "any special"}),
        "armed": Slot("SPECIAL", among=[card for card in hand if card in ("ASSN", "MURP")]),
        "rival": Slot(
            "SEAT",
            among=seats,
            before="can have|can take|could have",
            words=pronouns,
            ask="To which player?",
        ),
        "give": Slot("NUMBER|SPECIAL|CARD", among=[*hand, *mine], many=" and "),
        "get": Slot(
            "NUMBER|SPECIAL|GROUP",
            after="""for|in exchange for|in return for|i get|i want|if he gives me
                |if they give me|if she gives me|if you give me|you give|you give me|he gives
                |she gives""",
            marked=True,
            many=" and ",
        ),
        "ware": Slot("SPECIAL|GROUP"),
        "payer": Slot(
            "CARD",
            among=mine,
            after="from|out of|NUMBER off",
            before="'s|pay|will pay",
            marked=True,
        ),
        "into": Slot(
            "CARD", among=richest, after="to|into|onto", words=home, ask="To which group?"
        ),
        "other": Slot("SEAT", among=seats, after=f"{IF}|unless"),
        "stance": Slot(
            words=SIDES | {"neutral|stay out": "Neutral"},
            after="SEAT|SEAT are|SEAT is|SEAT go|SEAT also|SEAT vote",
            marked=True,
        ),
        "secret": Slot(words={"special|hand": "specials", "money|cash": "money", "goal": "goal"}),
        "secretly": Slot(words={_SECRETLY: "anonymously"}),
        "alignment": Slot("ALIGNMENT"),
        "card": Slot("CARD"),
    }
