"""How players put their orders in ordinary words."""

from collections.abc import Sequence

from gamemaster.api import Line, Seat
from gamemaster.api.phrasing import (
    ALL,
    DONE,
    NO,
    NOTHING,
    PASS,
    PLAY,
    PUT,
    Form,
    Phrasing,
    Slot,
)
from gamemaster.games.illuminati.components import CARDS, COMPASS
from gamemaster.games.illuminati.rules.attacks.odds import best_attacks
from gamemaster.games.illuminati.rules.attacks.resolution import treasuries
from gamemaster.games.illuminati.state import Attack, Capture, State
from gamemaster.kit.phrasing import answers_to, counter_offers
from gamemaster.kit.trades import offered_to

_IDLE = """bucks|dollars|mega bucks|megs|mil|million|quid|money|cash|coins|pennies|funds|card|group
    |special|worth|roll the dice|NUMBER:2 attacks|NUMBER:2 actions|NUMBER cards
    |NUMBER groups|NUMBER specials|NUMBER:1 card|NUMBER:1 group|NUMBER:1 special|NUMBER income
    |NUMBER power|NUMBER a turn|power NUMBER|resistance NUMBER|income NUMBER|power of NUMBER
    |resistance of NUMBER|resistance is NUMBER|earns NUMBER|keep my turn open|have another action
    |'ve another action|for my last action|for my first action|for my second action
    |with my last action|as my last action"""
_ATTACK = """attack|go after|go for|try for|hit|target|strike|move on|play for|shot at|crack at
    |go at|send after|send against|sic|unleash|assault|invade|run at|stab at"""
_CONTROL = """control|take|take over|takeover|grab|seize|capture|get|acquire|recruit|conquer|steal
    |snag|nab|snatch|claim|annex|absorb|infiltrate|subvert|pinch|nick|ctrl|take control"""
_DESTROY = """destroy|kill|wipe out|take out|take down|eliminate|nuke|smash|blow up|crush|get rid of
    |obliterate|annihilate|demolish|wreck|flatten|exterminate|wipe off|burn down|bump off|dead"""
_AID = """aided by|aid from|help from|help of|helped by|backed by|backed up by|backing from
    |support from|supported by|assisted by|assist from|hand from|boost from|backup from
    |plus|and|along with|together with"""
_SPEND = f"""spend|bet|{PUT}|put in|pay|pledge|bid|chip in|kick in|pitch in|commit|invest|add|use
    |contribute|go with|risk|pump|burn|sink|fund|stake|wager|splash|splash out|fork out|shell out
    |blow|budget|allocate|lob|hurl|fling|me down for|i'm in for|go up to|can spare|afford|approve
    |approved|authorise|authorize|sign off on|good for"""
_ENOUGH = f"""{ALL}|whatever it takes|whatever is needed|whatever's needed|as much as it takes
    |as much as needed|enough|what it takes|whatever's necessary|whatever is necessary"""
_MOVE = f"""transfer|move|send|shift|give|{PUT}|pass|pull|take|bring|go to|shuffle|top up|funnel
    |sweep|empty|pay|wire|slide|hand|drain|gets"""
_KEEPING = "|".join(
    f"{verb} {money}"
    for verb in ("keep", "save", "hold on to", "hang on to", "sit on")
    for money in (
        "money",
        "cash",
        "pennies",
        "megabucks",
        "mb",
        "funds",
        "coins",
        "powder",
        "wallet shut",
    )
)
_THRIFT = f"""{NOTHING}|NUMBER:0|not spend|no money|no cash|no mb|no funds|no spend|not pay|not put
    |not waste|without spending|{_KEEPING}"""
_OPPOSE = """against|contra|oppose|block|stop|resist|defend|fight|fight back|protect|hinder|sabotage
    |counter|make it harder|to fail|defense|thwart|foil|fend off|hold off|contest|prevent|spoil
    |fail|hurt|she not get it|he not get it|object|guard|vote no|thumbs down|off her roll
    |off his roll|make her fail|make him fail|hold back|knock back|keep it from|push back|fight off
    |make it fail|mess with|mess up|derail|scupper|undermine|ruin|screw|deny|out of her hands
    |out of his hands|out of their hands|not want her to|not want him to|not want them to
    |hands off"""
_OUT = f"""neutral|abstain|stay out|keep out|sit out|count me out|leave me out|i'm out
    |not my fight|not my problem|not my business|not get involved|not involved
    |not interfere|neither|on the fence|no opinion|switzerland|no dog in this fight
    |no horse in this race|no skin in|none of my business|not take sides|no side|not pick a side
    |leave them to it|steer clear|stand aside|sidelines|just watch|fight it out|sort it out
    |let them fight|let fight|help no one|help nobody|not my circus|no objection|no comment
    |not bothered|not help or hinder|let it go through|no interest|not bother me|not for or against
    |neither for nor against|not concern|{PASS}"""
_SIDES = {"for|support|help|in favor|in favour": "For", "against|oppose|block|defend": "Against"}
_WAYS = {
    "north|northern|n|top|above|up top|upper": "north",
    "south|southern|s|bottom|below|under|underneath|beneath": "south",
    "east|eastern|e|right": "east",
    "west|western|w|left": "west",
}
_ATTACKING = " with {leader}[ aided by {aides}][\nSpend {outlay}]"
_IF = "if|only if|as long as|so long as|provided|providing|assuming"
_SO_DOES = "does|do|too|joins|as well"
_ALWAYS = """from now on|always|by default|standing order|in future|from here on|going forward
    |every attack|all attacks|for everything|on everything|any attack|all fights|any fight
    |whole game|rest of the game|every time|automatically|as a rule|auto|permanently|everyone else
    |other people|everybody else|for good|whenever other|set me to|all future|future ones|any more
    |anymore"""
_ASIDE = "neutral|stay out|keep me out|abstain|leave me out|count me out"
# A special that turns a roll is kept unless it changes the outcome, so these go without saying.
_ON_A_BAD_ROLL = """if|in case|only|roll|dice|fail|miss|lose|fluff|wrong|bad|badly|against me|way
    |succeed|work|win|make it|through|lucky|not work|not make it|not go|not enough|needed|he|she
    |they|ready|keep ready|keep armed|is|backup|insurance|reserve|standby|on hand|attack|would win
    |would work|would succeed|would fail|comes to it"""
_WINDFALLS = (("SLSH", 15), ("SWIS", 25))
_NEEDED = "i need NUMBER|it needs NUMBER|need a NUMBER|NUMBER or less"
_HAVING = "i own|of my money|from my treasury"


def is_gift(lines: Sequence[Line]) -> bool:
    """Whether a mail hands something over with no trade to wait for."""
    kinds = {line.kind for line in lines}
    return "gives" in kinds and "trade" not in kinds


def phrasing(view: State) -> Phrasing:
    """The forms of the prompt that is open, and those that are good at any time."""
    me = view.me
    assert me is not None
    layout = view.players[me].layout
    slots = _slots(view, me)
    forms = _dealing(view, me)
    if view.attack:
        forms += _responding(view, me, view.attack)
        purse = sum(view.money(me, card) for card in treasuries(view, me, None))
        slots["sum"] = Slot(
            "NUMBER", words={_ENOUGH: purse, "half": purse // 2}, ask="How much will you spend?"
        )
    if not view.attack or view.attack.attacker == me:
        forms += _acting(view, me)
    for card in layout.cards:
        slots[card] = Slot(
            "CARD", among=[card], after="from|on|in|out of|off|empty", before="'s|has"
        )
        order = f"Transfer {view.money(me, card)} from {{{card}}} to {{into}}"
        forms.append(Form(order, f"{_MOVE}|go", f"{ALL}|empty|'s money", also="has|back"))
    sweeps = [
        f"Transfer {view.money(me, card)} from {card} to {layout.root}"
        for card in layout.cards[1:]
        if view.money(me, card)
    ]
    if sweeps:
        forms.append(
            Form("\n".join(sweeps), _MOVE, ALL, f"to CARD:{layout.root}|home", also="back")
        )
    # Everyone speaks of the group at stake, and naming it orders nothing.
    idle = f"{_IDLE}|CARD:{view.attack.target}" if view.attack else f"{_IDLE}|{_NEEDED}"
    return Phrasing(forms, slots, idle, named=("CARD", "SPECIAL"), asides=("play", "arm"))


def _my_capture(view: State) -> Capture | None:
    return view.capture if view.turn.seat == view.me else None


def _slots(view: State, me: Seat) -> dict[str, Slot]:
    layout, rivals = view.players[me].layout, view.rivals(me)
    mine = sorted(layout.cards, key=lambda card: -CARDS[card].power)
    best = best_attacks(view, me)[:1] if view.turn.seat == me and not view.attack else []
    teams = [f"{o.leader} aided by {', '.join(o.aides)}" for o, _ in best if o.aides]
    richest = sorted(mine, key=lambda card: -view.money(me, card))
    held = [link.card for seat in rivals for link in view.players[seat].links]
    hand, seats = view.dossiers[me].specials, [str(seat) for seat in rivals]
    capture = _my_capture(view)
    won = capture.card if capture else "it"
    ways = [COMPASS[way] for way in layout.open_arrows(capture.leader)] if capture else None
    home = {"home|hq|headquarters|base|main card|main treasury": layout.root}
    makers = {seat for offer in offered_to(view.book, me) for seat in offer.parties} - {me}
    pronouns = {"him|her|them|he|she": view.names[min(makers)]} if len(makers) == 1 else {}
    return {
        "free": Slot("CARD", among=view.uncontrolled),
        "held": Slot("CARD", among=held),
        "target": Slot("CARD", among=[*view.uncontrolled, *held], ask="Which group?"),
        "aim": Slot(
            among=["control", "neutralize", "destroy"], ask="To control, neutralize or destroy?"
        ),
        "leader": Slot(
            "CARD",
            among=[*teams, *mine],
            words={"main card|main group": layout.root},
            after="with|using|use|led by|have|from|via",
            before="lead",
            ask="With which group?",
        ),
        "aides": Slot(
            "CARD",
            among=mine,
            after=_AID,
            before="""help|aid|assist|support|back|back up|back them up|as backup|lend|chip in
                |pitch in|lend power|lend a hand|join in|in support|are helping|is helping|to help
                |can help|help out""",
            marked=True,
            many=", ",
        ),
        "outlay": Slot(
            "NUMBER", after=f"{_SPEND}|for|with", words={_ENOUGH: view.wealth(me), _THRIFT: 0}
        ),
        "sum": Slot("NUMBER", words={_ENOUGH: view.wealth(me)}, ask="How much will you spend?"),
        "price": Slot("NUMBER"),
        "amount": Slot("NUMBER", ask="How much?"),
        "side": Slot(words=_SIDES, among=["Against", "For"], ask="For or against?"),
        "dowry": Slot(
            "NUMBER",
            after="with|give it",
            marked=not capture,
            words={_THRIFT: 0} | ({ALL: view.money(me, capture.leader)} if capture else {}),
        ),
        "roll": Slot(
            "NUMBER",
            after="""need|get to|get it to|it to|down to|hit|reach|stop at|it at|roll of
                |number to""",
            marked=True,
        ),
        "from": Slot(
            "CARD",
            among=richest,
            after="from|out of|off|off of",
            before="'s|pay|send|give|hand|transfer",
            ask="From which group?",
        ),
        "to": Slot(
            "CARD",
            among=richest,
            after="to|into|onto|on|top up|give",
            before="gets|needs",
            words=home,
            ask="To which group?",
        ),
        "mine": Slot("CARD", among=mine),
        "won": Slot("CARD", among=[won, *view.uncontrolled, *held], default=won),
        "way": Slot(
            words=_WAYS | ({"down": "south"} if ways else {}), among=ways, ask="On which arrow?"
        ),
        "master": Slot("CARD", among=mine, after="of|on|to|onto|from|under|off"),
        "special": Slot("SPECIAL", among=hand),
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
        "payer": Slot("CARD", among=mine, after="from|out of|off", before="'s", marked=True),
        "into": Slot(
            "CARD", among=richest, after="to|into|onto", words=home, ask="To which group?"
        ),
        "other": Slot("SEAT", among=seats, after=f"{_IF}|unless"),
        "stance": Slot(
            words=_SIDES | {"neutral|stay out": "Neutral"},
            after="SEAT|SEAT are|SEAT is|SEAT go|SEAT also|SEAT vote",
            marked=True,
        ),
        "alignment": Slot("ALIGNMENT"),
        "card": Slot("CARD"),
    }


def _acting(view: State, me: Seat) -> list[Form]:
    also = f"""{_ATTACK}|{_SPEND}|uncontrolled|attempt|SEAT|from|{_HAVING}|it|send|after|off you
        |from you|power"""
    placing = f"{PUT}|attach|hang|slot|add|connect|position|hook|sit"
    spot = "arrow|side|slot|spot|go|free|open|hand"
    forms = [
        Form("Attack to control {target}" + _ATTACKING, _CONTROL, also=also),
        Form("Attack to control {free}" + _ATTACKING, _ATTACK, also=also),
        Form("Attack to control {free}" + _ATTACKING, "with|using|against", also=_SPEND),
        Form("Attack to control {target}" + _ATTACKING, "want|like", guess=True),
        Form("Attack to control {free}" + _ATTACKING, "want|have", "with|use", also=_SPEND),
        Form("Attack to control {free}" + _ATTACKING, also=_SPEND, guess=True),
        Form(
            "Privileged[ using {special}]",
            "privileged|privilege|private|NUMBER:5 for privilege|NUMBER:5 to make it privileged",
            also="make|keep|discard|use|buy|pay",
        ),
        Form("Attack to {aim} {held}" + _ATTACKING, _ATTACK, also=also),
        Form("Attack to destroy {target}" + _ATTACKING, _DESTROY, also=also),
        Form(
            "Attack to neutralize {target}" + _ATTACKING,
            "neutralize|neutralise|knock loose",
            also=also,
        ),
        Form(
            "Transfer {amount} from {from} to {to}",
            _MOVE,
            also="back|across|another|more|free transfer",
        ),
        Form("Transfer {amount} from {from} to {to}", also="back"),
        Form(
            "Place {won} {way}[ of {master}][ with {dowry}]",
            placing,
            also=f"{spot}|give|move|send|transfer",
        ),
        Form(
            "Place {won} anywhere[ with {dowry}]",
            "anywhere|wherever|any arrow|not care where|not matter|you pick|you choose",
            also=f"{placing}|{spot}|fit|give",
        ),
        Form("Move {mine} {way} of {master}", f"move|relocate|shift|reposition|{PUT}", also=spot),
        Form("Drop {mine}", "drop|release|ditch|let go|dump|abandon"),
        Form("Add {alignment} to {card}", "make|turn|add", also="CARD:OMCL|use"),
        Form(
            "End turn",
            f"{DONE}|end|no more attack|no second attack|no more action",
            also="for me|turn|nothing|after",
        ),
        Form(
            "If it succeeds:",
            """if it works|if it succeeds|if that works|if that comes off|if it comes off
            |if successful|if i win|if i get it|if we win|if i succeed""",
        ),
        Form(
            "If it fails:",
            """if it fails|if that fails|if i fail|if i lose|if i miss|if it does not work
            |if that does not work""",
        ),
        Form("Either way:", "either way|whatever happens|regardless|win or lose"),
    ]
    idle = f"""{NOTHING}|no more|no transfer|no attack|not attack|no need|not need|leave it
        |leave as is|i'm good|all good|leave where it is"""
    also = "transfer|move|anything|any|needed|else|more|to do|make"
    next_up = """next|stop here|that's enough|good for now|go ahead SEAT|complete|no further
        |SEAT 's turn|SEAT 's go|SEAT 's up|your turn|your go"""
    if view.attack:
        return forms
    if view.turn.seat != me or view.turn.untouched:
        income = "take|collect|NUMBER:5|income|bank|grab"
        forms += [
            Form(
                "Pass",
                f"""{PASS}|take NUMBER:5|collect NUMBER:5|take the money|bank NUMBER:5
                |give me NUMBER:5""",
                also=income,
            ),
            Form("Pass", idle, also=also, weak=True),
        ]
    else:
        forms += [
            Form("End turn", PASS, guess=True),
            Form(
                "End turn",
                f"{idle}|{next_up}" + f"|{NO}" * (not view.capture),
                also=also,
                weak=True,
            ),
        ]
    if capture := _my_capture(view):
        leader = f"CARD:{capture.leader}"
        spot += f"|of their|of its|of {leader} 's|of {leader} money|from {leader}"
        forms.append(Form("Place {won} north", "up", weak=True))
        forms.append(
            Form(
                "Place {won} {way}[ of {master}][ with {dowry}]",
                also=f"{spot}|give|move|send|transfer|fund",
            )
        )
    if view.turn.seat == me and view.turn.actions_left:
        forms.append(Form("Spend {sum}"))
    return [
        *forms,
        Form("Spend {sum}", _SPEND, also=f"{_HAVING}|behind|attack"),
        Form(
            "Spend 0",
            _THRIFT,
            "spend|money|cash|pay|put",
            also=f"{_SPEND}|anything|any",
            guess=view.turn.seat != me,
        ),
    ]


def _responding(view: State, me: Seat, attack: Attack) -> list[Form]:
    attacker = f"SEAT:{attack.attacker}"
    about = f"""CARD:{view.players[me].illuminati}|CARD:{attack.target}|attack|attacker|{_HAVING}
        |side|vote|bit|little"""
    also = f"{_SPEND}|{about}|{attacker}"
    source = "[ from {payer}]"
    if me == attack.attacker:
        also += f"""|CARD:{attack.leader}|behind|roll|get|boost|boost by|back|support|limit|give it
            |NUMBER:10 or less"""
        roll = f"""just roll|roll it|roll as is|roll|as is|as it is|take my chances|chance it
            |straight roll|free roll|let the dice decide|let it ride|as it stands|no extra
            |without money|{_THRIFT}"""
        return [
            Form(f"Spend {{sum}}{source}[\nMax {{roll}}]", _SPEND, also=also),
            Form(f"Spend {{sum}}{source}[\nMax {{roll}}]", also=also),
            Form("Spend {sum}\nPlay {armed}", "with", also=f"{also}|{_ON_A_BAD_ROLL}"),
            Form("Spend 0", _THRIFT, also=f"{also}|anything|any|extra|{roll}"),
            Form("Spend 0", NO, weak=True, guess=True),
            Form("Spend 0", roll, also="dice|let|leave|as it stands", weak=True),
            Form(
                "Call off",
                f"""call off|abort|cancel|back out|back off|pull out|withdraw|retreat|abandon
                |stand down|shelve|drop it|take that back|pull the plug|scrap|bail|drop the attack
                |give up|not go ahead|not want to attack|forget attack
                |not attack|stop the attack|undo the attack|leave CARD:{attack.target} alone
                |forget CARD:{attack.target}""",
                also=f"{about}|that|about",
            ),
        ]
    stop = "[\nMin {roll}]"
    until = "stop|once|when|until|he|she|they|enough"
    unmoved = f"""{_THRIFT}|welcome to it|not stop|not resist|not get in the way|not help|not defend
        |no defense|not fight|not contest|not oppose|not bother|not worth|let it go|let him|let her
        |let them|let {attacker}|can have it|let it happen|let it ride|not care|not mind|all yours
        |can take it|fine by me|ok by me|surrender CARD|take my chances|just roll|i'm good|no need
        |give up on|do your worst"""
    forms = [
        Form(
            "Neutral",
            _OUT,
            also=f"{also}|stay|remain|keep me|either way|those two|nah|nope|{_THRIFT}",
        ),
        Form(
            "Neutral",
            unmoved,
            also=f"{also}|anything|any|either|want|he|she|they|have|take|try|defend|roll|do",
            weak=True,
        ),
        Form(
            f"Against {{sum}}{source}{stop}",
            f"{_OPPOSE}|not want {attacker}",
            also=f"{also}|{until}|keep|have|defend me|hang on",
        ),
        Form("No interference", "no interference|not interfere|not break in|let it stand"),
    ]
    if me in attack.window:
        forms.append(Form("No interference", f"{NO}|{PASS}", weak=True))
    if me == attack.defender:
        return [
            *forms,
            Form(f"Against {{sum}}{source}{stop}", _SPEND, also=f"{also}|{until}|keep|save|hold"),
            Form(f"Against {{sum}}{source}", also=f"{about}|keep|save|hold|hang on"),
            Form("Against {sum}\nPlay {armed}", "with", also=f"{also}|{_OPPOSE}|{_ON_A_BAD_ROLL}"),
            Form("Neutral", "nope|nah|no thanks|no thank you", weak=True),
            Form("Neutral", NO, weak=True, guess=True),  # "No way!" may be a cry to arms
        ]
    verbs = ["save", *["help", "back", "support"] * (attack.defender is not None)]
    rescuing = "|".join(f"{verb} CARD:{attack.target}" for verb in verbs)
    likewise = f"{_SPEND}|{about}|{attacker}|is|are|in"
    helps = f"""support|help|back|aid|assist|in favor|in favour|i'm for|for it|for attack
        |for the attack|side with|to succeed|for {attacker}|for him|for her|for them|'m with
        |to {attacker}|behind {attacker}|{attacker} side|with {attacker}|boost|lend a hand
        |give a hand|her way|his way|their way|to her attack|to his attack|defend {attacker}
        |protect {attacker}|supportive|attacker side|for attacker|with attacker|pro|vote yes
        |towards it|toward {attacker}|team {attacker}|towards {attacker}|make it easier"""
    if attack.defender is not None:
        friend = f"SEAT:{attack.defender}"
        helps += "".join(f"|{verb} {friend}" for verb in ("against", "stop", "hurt", "beat"))
        forms.append(
            Form(
                "Against {sum}",
                f"""help {friend}|support {friend}|back {friend}|for {friend}|defend {friend}
                |protect {friend}|side with {friend}|with {friend}|{friend} side|team {friend}
                |{friend} 's back|want {friend} to keep|help {friend} keep|help {friend} hang on
                |help {friend} hold|behind {friend}|side with defender|help defender""",
                also=f"{_SPEND}|{about}|{_OPPOSE}|keep|hold|out|{attacker}",
            )
        )
    return [
        *forms,
        Form("For {sum}[\nMax {roll}]", helps, also=f"{also}|out|take|get"),
        Form("Against {sum}", rescuing, also=f"{_SPEND}|{attacker}"),
        Form("{side} {sum}", _SPEND, also=about),
        Form("{side} {sum}"),
        Form("For {sum}", f"{attacker} can have", also=helps),
        Form("If {other} are {stance}, {sum} {side}", _IF, also=likewise),
        Form("If {other} are not {stance}, {sum} {side}", "unless", also=likewise),
        *(
            Form(f"If {{other}} are {side}, {{sum}} {side}", _IF, words, _SO_DOES, also=likewise)
            for words, side in _SIDES.items()
        ),
        Form("Neutral", NO, weak=True),
    ]


def _dealing(view: State, me: Seat) -> list[Form]:
    trading = "offer|trade|swap|sell|propose|give|pay|can have"
    roll = f"{_ON_A_BAD_ROLL}|SEAT:{view.attack.attacker}" if view.attack else "ready"
    asking = f"{trading}|if|whether|he|she|they|take|accept|buy|part with|me|deal|against|of"
    others = """me|stay|keep|count|of|about|other|people|player|else|attack|fight|battle|set|remain
        |unless it's against me|unless it's on me|not on me|not against me|not involve me|is|unless
        |when|whenever|not me|being|attacked|involved|defending|are not mine|is not mine|each other
        |not my problem|ones|scrap|anything"""
    forms = [
        Form(
            "Play {special}",
            f"""{PLAY}|plus|cash|cash in|arm|collect|hit|ready|keep ready|keep armed|keep on standby
            |on standby|open|dip into|tap|crack|redeem|raid|empty|armed|have ready|take from
            |NUMBER:15 from|grab|NUMBER:25 from|withdraw|as backup|as insurance|bank""",
            also=f"{roll}|get|for the|NUMBER:15|NUMBER:25|CARD:{view.players[me].illuminati}",
        ),
        Form("Play {special}", "please|first|then"),
        Form("Play {armed}", "if|in case", also=roll),
        Form("Play {special}", guess=True),
        Form(
            "Play Bribery on {free} {way} of {master}",
            "bribe|SPECIAL:BRIB",
            also=f"{PLAY}|{PUT}|arrow",
        ),
        Form(
            "Play Bribery on {free}",
            "bribe|SPECIAL:BRIB",
            also=f"{PLAY}|{_CONTROL}|buy|last action|action",
        ),
        Form("Offer to {rival}: I give {give}, I get {get}", trading, also="him|deal|ask"),
        Form(
            "Offer to {rival}: I give {amount}, I get {ware}", "buy|purchase", also="from|off|offer"
        ),
        *(
            Form(
                f"Offer to {{rival}}: I give {terms}", "see if|ask|propose", also=asking, guess=True
            )
            for terms in ("{special}, I get {price}", "{give}, I get {ware}")
        ),
        Form(
            "Give {give} to {rival}",
            "give|send|pay|gift|donate|hand|wire|transfer|slip|slide",
            also=f"gift|present|goodwill|gesture|from CARD:{view.players[me].illuminati}",
        ),
        Form(
            "Standing defence: spend {amount}",
            """if attack me|should attack me|if i'm attacked|when attacked|if attacked
            |default defense|come for my|standing defense""",
            also=f"""{_SPEND}|defend|anyone|someone|always|ever|not answer|not reply|in time|set
                |make|automatically|if""",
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
            "stop asking|not ask me|never ask me|not bother me|not ping me|not want to be asked",
            "attack|fight|scrap",
            also=f"{others}|{_ASIDE}|{_ALWAYS}",
        ),
        Form("Standing defence: spend {amount}", "defend|defense", _ALWAYS, also=_SPEND),
        Form(
            "Standing when {rival} attacks: {side} {amount}",
            "whenever|any time|every time|each time",
            "attack",
            also=f"{_SPEND}|anything|anyone|he|she|they|{_ALWAYS}",
        ),
        Form(
            "Standing when {rival} attacks: {side} {amount}",
            "any attack makes|every attack makes|all 's attacks",
            also=f"{_SPEND}|{_ALWAYS}",
        ),
        Form("Next turn: pass", PASS, "my next go|my next turn"),
        Form("Cancel trade", "cancel|withdraw|retract|take back|pull", "offer|trade|deal"),
    ]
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
            Form(f"Play {card}", taking, f"NUMBER:{gain}", guess=True) for card, gain in _WINDFALLS
        ]
        forms.append(Form("Play {special}", "take|give me"))
        forms.append(Form("Give {amount} to {rival}", "to|can have|here's", guess=True))
    return (
        forms
        + answers_to(offers, "SPECIAL", "CARD")
        + counter_offers(offers, me, view.names, "SPECIAL")
    )
