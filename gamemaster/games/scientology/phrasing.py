"""How players put their orders in ordinary words."""

from gamemaster.api.phrasing import (
    DONE,
    NO,
    NOTHING,
    PASS,
    PLAY,
    YES,
    Form,
    Phrasing,
    Slot,
)
from gamemaster.games.scientology.orders import move_by
from gamemaster.games.scientology.state import State
from gamemaster.kit.phrasing import answers_to, counter_offers
from gamemaster.kit.trades import offered_to

_EVERY = {"all|everything|anything|any|every|everyone|everybody|anyone": "all"}
_AIMS = {
    """leader|leading|winner|whoever is winning|whoever's winning|whoever is ahead
    |whoever's ahead""": "LEADER",
    "poorest|whoever is poorest|whoever's poorest|whoevers poorest": "POOREST",
    "lowest|lowest ethics": "LOWEST",
}
_PLURALS = ("ones", "twos", "threes", "fours", "fives", "sixes")
_NICKNAMES = {"level up|level ups": "UP", "out of jail card": "PARDON"}
_KINDS = {"a card": "CARD", "a square": "SQUARE", "look": "LOOK", "writ": "WRIT"}
_JAILED = """if|when|jail|jailed|rpf|prisoner|locked up|lands|ends up|is|to get out|out|release
    |let out|from now on"""
_SLOTS = {
    "tech": Slot("TECH|WRIT"),
    "techs": Slot("TECH|WRIT", words={"every card|all my cards|everything": "all"}, many=" "),
    "aim": Slot("SEAT", words=_AIMS),
    "rivals": Slot("SEAT", words=_AIMS | _EVERY, many=" "),
    "engrams": Slot("ENGRAM", words=_EVERY, many=" "),
    "prisoner": Slot("SEAT", default="all"),
    "sum": Slot("NUMBER", ask="How many dollars?"),
    "defences": Slot(
        words={
            "folder": "FOLDER",
            "bribe": "BRIBE",
            "demote|demoted|demotion": "DEMOTE",
            "rpf|jail": "RPF",
        },
        many=" ",
    ),
    "rival": Slot("SEAT"),
    "give": Slot("NUMBER|TECH|ENGRAM", words=_NICKNAMES, many=" and "),
    "get": Slot(
        "NUMBER|TECH|ENGRAM",
        words=_NICKNAMES,
        after="for|in exchange for|in return for",
        marked=True,
        many=" and ",
    ),
    "ware": Slot("TECH", words=_NICKNAMES),
    "price": Slot("NUMBER"),
    "first": Slot("NUMBER", words={"the one": 1}),
    "run": Slot(pattern=r"\b[1-6]{4,6}\b"),
    "kind": Slot(words=_KINDS),
    "kinds": Slot(words=_KINDS | {"everything|anything|whatever": "all"}, many=" "),
}
_SAME = """no change|same|as is|as they are|as it is|as before|no other change|unchanged
    |carry on|keep going|not change|nothing to change|all good|looks good|i'm good|roll|ready
    |play on|continue|leave it|leave them"""
_SELLING = "anyone|anybody|whoever|wants it|who pays|put|set|raise|card"
_DEMANDING = f"{_JAILED}|anyone|from|off|not cash|instead of cash|has|who wants out of|hand|he|she"
_IN_TURN = f"{PLAY}|first|next|last|take|start|begin|finish|up front|the other|another"
_FORMS = [
    Form(
        "Done",
        f"{DONE}|{PASS}|no other change|leave the rest|rest the same",
        also="as is|as it is|keep",
    ),
    Form(
        "Done",
        _SAME,
        also="rest|otherwise|else|keep|leave|everything|anything|standing|stay|dice|things|is|are",
        weak=True,
    ),
    Form("Play {tech}[ at {aim}]", f"{PLAY}|hit|target", also="against|player|card"),
    Form(
        "Auto {techs}[ at {aim}]",
        "always|auto|automatically|permanently|whenever|aim|target|point|should go|go at",
        also=f"{PLAY}|against|player|possible|from now on|if i draw|if i get",
    ),
    Form(
        "Hold {techs}",
        """hold|keep|save|hang on to|sit on|not auto|not play|not use|never play|never use
        |stop playing|stop using""",
        also="card|back|later|auto|automatically|play|hold",
    ),
    Form(
        "Buy {engrams} up to {sum}",
        "buy|bid|pay|purchase|spend|go up to|limit",
        also="""max|at most|no more than|under|or less|raise|set|engram|if it's|if it is|if it costs
            |'d|if i land on it|if it comes up""",
    ),
    Form(
        "Buy {engrams} up to 0", "not buy|never buy|stop buying|no more buying", also="engram|more"
    ),
    Form(
        "Reserve {sum}",
        """reserve|keep|hold back|not spend below|not go below|never go below|not drop below
        |not let drop under|not let drop below|never drop below|never go under|never take me below
        |not go under""",
        also="set|bump|raise|lower|drop|change|at least|back|in hand|bank|always|aside|make",
    ),
    Form("Cure {engrams}", "cure|shed|clear|get rid of|remove", also="engram"),
    Form("Buy none", "not buy|never buy|stop buying|no more buying", also="engram|more|any"),
    Form("Accept CASH {sum}", "accept", "cash|up to", guess=True),
    Form("Spare none", "not spare|no spare|never give|not give", "card", also="away|up|any"),
    Form(
        "Accept none", "not pay|pay nothing|never pay", "get out|released", also="anyone|anything"
    ),
    Form(
        "Demand {prisoner} NOTHING",
        "out free|out for free|go free|not ask anything|demand nothing",
        also=f"{_JAILED}|let|of|prisoners",
    ),
    Form(
        "Accept all", "accept|agree to", "any demand|all demand|any terms|all terms", also=_JAILED
    ),
    Form("Cure none", "not cure|never cure|stop curing", also="engram|any"),
    Form("Never buy {ware}", "not buy|never buy|stop buying|no more buying", also="card|any|more"),
    Form(
        "Never sell {ware}",
        "not sell|never sell|stop selling|not for sale|off the market",
        also="card|any|more|anymore|take|is",
    ),
    Form("Cure all", "cure|shed|clear|get rid of", "engram"),
    Form("Spare {techs}", "spare|give up|sacrifice"),
    Form(
        "Defend {defences}",
        "defend|defense|if accused|trial|if tried|in a comm ev",
        also=f"{PLAY}|or|else|otherwise|put|last resort|last|failing that|take|if|on trial",
    ),
    Form("Never {defences}", "never|not pay|not use|no bribe", also=f"{PLAY}|pay|anyone"),
    Form("Never {defences}", "not|no", also="anyone", guess=True),
    Form(
        "Demand {prisoner} CASH {sum}",
        "demand|charge|ask|want",
        also=f"{_JAILED}|from|off|everyone|he|she",
    ),
    Form("Demand {prisoner} {kind}", "demand", also=_DEMANDING),
    Form(
        "Demand {prisoner} {kind}",
        "want|like|take|ask|give me|owes me",
        also=_DEMANDING,
        guess=True,
    ),
    Form(
        "Accept {kinds}", "accept|agree to|give|can have", "jail|jailed|rpf|get out", also=_JAILED
    ),
    Form("Declare {rivals}", "declare", also="suppressive"),
    Form(
        "Declare none",
        "not declare|never declare|declare nobody|declare no one",
        also="anyone|anybody",
    ),
    Form("Offer {rival}: I give {give}; I get {get}", "offer|trade|swap|sell|give|pay|can have"),
    Form("Offer {rival}: I give {sum}; I get {ware}", "buy|sell me", also="from|off|ask"),
    Form(
        "Offer {rival}: I give {ware}; I get {sum}",
        "buy my|want my|take my|for my",
        also="give me|pay me|ask|see|if|he|she|they|'d|would",
        guess=True,
    ),
    Form(
        "Buy {ware} up to {sum}",
        "buy|pay|bid|limit|cap|pick up",
        also="""'d|as much as|purchases|anyone|whoever|from|off|max|at most|or less|or under|raise
        |bump|card""",
    ),
    Form(
        "Sell {ware} for {sum}",
        "price|for sale|on sale|sell anyone|sell whoever|sell at",
        also=_SELLING,
    ),
    Form("Sell {ware} for {sum}", "sell", also=_SELLING, guess=True),
    Form("Move {dice}", "move|route|order|dice|roll|lead with|start with", also=f"{_IN_TURN}|me"),
]


def phrasing(view: State) -> Phrasing:
    """Standing orders; and yes and no, which answer an offer if there is one."""
    answers = answers_to(offered_to(view.book, view.my_seat), "TECH", "ENGRAM")
    answers = answers or [Form("Done", f"{YES}|{NO}|{NOTHING}", weak=True)]
    answers += counter_offers(offered_to(view.book, view.my_seat), view.my_seat, view.names, "TECH")
    dice = view.members[view.my_seat].dice
    routes = [
        Form("Move {first} {dice}", also=_IN_TURN),
        Form("Move {dice}", also=_IN_TURN, faint=True),
        Form("Move {run}", also=_IN_TURN),
        Form(
            move_by(dice[:-1]),
            """as rolled|as they were rolled|order they were rolled|order they came|like they came
            |as they came|as they fell|order rolled|original order""",
            also=f"{PLAY}|move|dice|they were|keep|leave|take|is",
        ),
    ]
    forms = [*_FORMS, *routes * bool(dice), *answers]
    idle = """square|bucks|cash|money|NUMBER:1 of my|leave the NUMBER spare
    |leave the other NUMBER spare|leave the last NUMBER|other NUMBER is the spare"""
    faces = {f"{word}|{n}s": n for n, word in enumerate(_PLURALS, 1) if dice.count(n) > 1}
    pairs = {f"double NUMBER:{n}": f"{n} {n}" for n in faces.values()}
    slots = _SLOTS | {"dice": Slot("NUMBER", words={"the one": 1, **faces, **pairs}, many=" ")}
    return Phrasing(forms, slots, idle, ("TECH", "ENGRAM"))
