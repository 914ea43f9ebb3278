"""Specials, trades, gifts and standing orders, which are good at any time."""

from gamemaster.api import Seat
from gamemaster.api.phrasing import PASS, PLAY, PUT, Form
from gamemaster.games.illuminati.components import EFFECT
from gamemaster.games.illuminati.phrasing.words import CONTROL, ON_A_BAD_ROLL, SPEND
from gamemaster.games.illuminati.state import State
from gamemaster.kit.phrasing import answers_to, counter_offers
from gamemaster.kit.trades import offered_to

_ALWAYS = """from now on|always|by default|standing order|in future|from here on|going forward
    |every attack|all attacks|for everything|on everything|any attack|all fights|any fight
    |whole game|rest of the game|every time|automatically|as a rule|auto|permanently|everyone else
    |other people|everybody else|for good|my default|whenever other|set me to|all future|future ones
    |any more|anymore|all later"""
_PLAYING = f"""{PLAY}|plus|cash|cash in|arm|collect|hit|ready|keep ready|keep armed|keep on standby
    |on standby|standing by|open|dip into|tap|crack|redeem|raid|empty|armed|have ready|take from
    |NUMBER:15 from|grab|NUMBER:25 from|withdraw|as backup|as insurance|bank|kick off with|set up"""
_CANCELLING = "cancel|clear|remove|scrap|drop|delete|get rid of|stop|undo|turn off|me off|no more"
_SPYING = "SPECIAL:ESPI|spy|peek"
_ASIDE = "neutral|stay out|keep me out|abstain|leave me out|count me out"


def dealing(view: State, me: Seat) -> list[Form]:
    trading = "offer|trade|swap|sell|propose|give|pay|can have|counter"
    roll = f"{ON_A_BAD_ROLL}|SEAT:{view.attack.attacker}" if view.attack else ""
    asking = f"{trading}|if|whether|he|she|they|take|accept|buy|part with|me|deal|against|of"
    others = """me|stay|keep me|keep neutral|count|of|about|other|people|player|else|attack|fight
    |battle|set|remain|unless it's against me|unless it's on me|not on me|not against me
    |not involve me|is|unless|when|whenever|not me|being|attacked|involved|defending|are not mine
    |is not mine|each other|not my problem|ones|scraps|anything"""
    hand = view.dossiers[me].specials
    forms = [
        Form(
            "Play {special}",
            _PLAYING,
            also=f"get|for the|NUMBER:15|NUMBER:25|CARD:{view.players[me].illuminati}",
        ),
        Form("Play {armed}", _PLAYING, also=roll),
        Form(
            "Play Market Manipulation",
            "double income|earn twice|manipulate market",
            also=f"{PLAY}|market|SPECIAL:MARK",
        ),
        *(
            Form(
                f"Play White Collar Crime: {shares}", "SPECIAL:WCC", also=f"{_PLAYING}|{PUT}|split"
            )
            for shares in ("{mine} {hoard}", "{mine} {amount}, {other_mine} {price}")
        ),
        Form("Odds", "show|see|give me|list|run", "odds|best attacks", also="me|best|attack"),
        Form("Play {special}", "please|first|then"),
        Form("Play {armed}", "if|in case", also=roll),
        Form("Play {special}", guess=True),
        Form(
            "Show card {card}", "see|show|display|pull up|bring up|look at", "card", also="me|can i"
        ),
        Form(
            "Play Bribery on {free}[ {way}][ of {master}]",
            "bribe|SPECIAL:BRIB",
            also=f"{PLAY}|{CONTROL}|{PUT}|buy|last action|action|hang|sit|they|arrow|side",
        ),
        Form(
            "Play Computer Espionage on the specials of {rival}",
            _SPYING,
            "special|hand|holding|his card|her card|'s card",
            also=f"{PLAY}|{_SPYING}|see|look|what|he|she|is",
        ),
        Form(
            "Play Computer Espionage on {card}",
            _SPYING,
            "money|cash|treasury|how much",
            also=f"{PLAY}|{_SPYING}|see|look|has|is",
        ),
        Form(
            "Play Media Campaign on {card}", "SPECIAL:MEDI|revive|bring back", also=f"{PLAY}|dead"
        ),
        Form(
            "Standing: Senate on {rival}",
            "SPECIAL:SENA",
            also=f"{PLAY}|set|line up|against",
            guess=True,
        ),
        Form(
            "Standing: Secrets on {watched}",
            "SPECIAL:SECR",
            f"{_ALWAYS}|set",
            also=f"{PLAY}|to cancel|against|special",
        ),
        Form("Offer to {rival}: I give {give}, I get {get}", trading, also="him|deal|ask"),
        Form(
            "Offer to {rival}: I give {amount}, I get {ware}", "buy|purchase", also="from|off|offer"
        ),
        Form("Offer to {rival}: I give {special}, I get {price}", "sell", also="offer"),
        *(
            Form(
                f"Offer to {{rival}}: I give {terms}", "see if|ask|propose", also=asking, guess=True
            )
            for terms in ("{special}, I get {price}", "{give}, I get {ware}")
        ),
        Form(
            "Give {give} to {rival}[ {secretly}]",
            "give|send|pay|gift|donate|hand|wire|transfer|slip|slide|let SEAT have",
            also=f"gift|present|free|goodwill|gesture|from CARD:{view.players[me].illuminati}",
        ),
        Form(
            "Standing defence: spend {amount}",
            """if attack me|if attack my|if attack one of my|should attack me|if i'm attacked
            |when attacked|whenever i'm attacked|if attacked|default defense|come for my
            |standing defense""",
            also=f"""{SPEND}|defend|defense|one of my|anyone|someone|always|ever|not answer
                |not reply|in time|set|make|automatically|if""",
        ),
        Form(
            "Next turn:",
            "next turn|when my turn|on my turn|on my go|for my turn|when my go|when it gets to me",
            also="comes|come round",
        ),
        Form(
            "Standing:",
            _ALWAYS,
            also="set|future|make",
        ),
        Form("Standing: neutral", _ASIDE, _ALWAYS, also=f"{others}|{_ALWAYS}|{_ASIDE}"),
        Form(
            "Standing: neutral",
            """stop asking|quit asking|not ask me|never ask me|not bother me|not ping me
            |not want to be asked""",
            "attack|fight|scrap|battle",
            also=f"{others}|{_ASIDE}|{_ALWAYS}",
        ),
        Form("Standing defence: spend {amount}", "defend|defense", _ALWAYS, also=SPEND),
        Form(
            "Standing when {rival} attacks: {side} {amount}",
            "whenever|any time|every time|each time|when|if ever",
            "attack",
            also=f"{SPEND}|anything|anyone|he|she|they|{_ALWAYS}",
        ),
        Form(
            "Standing when {rival} attacks: {side} {amount}",
            "any attack makes|every attack makes|all 's attacks",
            also=f"{SPEND}|{_ALWAYS}",
        ),
        Form("Standing when {rival} attacks: {side} {amount}", _ALWAYS, "'s attacks", also=SPEND),
        Form(
            "Allow {rival} to confirm my {secret}",
            "let|allow",
            "confirm|check|verify",
            also="what|which|how much|has",
        ),
        Form("Next turn: pass", PASS, "my next go|my next turn"),
        Form(
            "Cancel standing orders",
            _CANCELLING,
            "standing|auto|automatic",
            also="neutral|order|thing",
        ),
        Form("Cancel standing orders", "ask me again|start asking", also="about|attack|fight|me"),
        Form("Cancel standing Secrets", _CANCELLING, "SPECIAL:SECR", "standing", also="order"),
        Form("Cancel trade", "cancel|withdraw|retract|take back|pull", "offer|trade|deal"),
    ]
    if len(hand) == 2:
        forms.append(Form("Play {}\nPlay {}".format(*hand), PLAY, "both card|both special"))
    if view.turn.seat == me:  # the heading would mean this turn
        forms = [form for form in forms if form.order != "Next turn:"]
    if not view.attack:
        forms.append(
            Form(
                "Neutral",
                _ASIDE,
                also="stay|keep me|count me|me|remain",
            )
        )
    offers = offered_to(view.book, me)
    if not (view.attack or offers):
        taking = f"{PLAY}|take|give me|collect|extra|free"
        forms += [
            Form(f"Play {card}", taking, f"NUMBER:{EFFECT[card].amount}", guess=True)
            for card in hand
            if EFFECT[card].kind == "cash"
        ]
        forms.append(Form("Play {special}", "take|give me"))
        forms.append(Form("Give {amount} to {rival}", "to|can have|here's", guess=True))
    return (
        forms
        + answers_to(offers, "SPECIAL", "CARD")
        + counter_offers(offers, me, view.names, "SPECIAL")
    )
