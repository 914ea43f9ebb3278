"""How players put their orders in ordinary words."""

from collections import Counter

from gamemaster.api.phrasing import NOTHING, PASS, Form, Phrasing, Slot
from gamemaster.games.memetic_domination.components.tables import FACTIONS, UNITS
from gamemaster.games.memetic_domination.state import State

_GO = "move|send|go|march|head|walk|attack|convert|take|invade|advance|push|bring|preach"
_BUY = "build|construct|buy|recruit|train|purchase|hire|make|get|add|create|raise|give me|want|like"
_RANKING = """religion|faith|first|second|third|or|else|otherwise|failing that|if taken|if not
    |backup|is|if gone|if that is taken|if that's taken|if that's gone|if it's free|if free
    |if available|if it's available|1st|2nd|3rd|choice|fallback|people|lot|crowd|if someone
    |beats me to it|make up|if it's taken|if SEAT|nabs|takes|gets|has|NUMBER:1|NUMBER:2|NUMBER:3"""
_CHOOSING = Phrasing(
    [
        Form(
            "Faction {factions}[ name {name}]",
            """faction|take|pick|choose|play|be|want|go with|prefer|choice|give me|like|fancy|start
            |found|lead|join|run|sign me up|sound of""",
            also=_RANKING,
        ),
        Form("Faction {best} {factions}", also=f"{_RANKING}|ideally"),
        Form("Faction {factions}[ name {name}]", also=_RANKING),
        *(
            Form(f"Faction {key}", UNITS[unit][0].lower(), also=_RANKING, guess=True)
            for key, faction in FACTIONS.items()
            if (unit := "prophet" if key == "own" else faction.special)
        ),
        Form(
            "Faction any",
            """any|random|whichever|whatever|anything|surprise me|not care|not mind|you pick
            |you choose""",
            also="faction|give me|is|which|left",
        ),
    ],
    {
        "factions": Slot(
            "FAITH",
            words={
                "the right|right wing|right winger": "right",
                "crystal": "newage",
                "satan": "satanism",
            },
            many=" ",
        ),
        "best": Slot("FAITH", after="first choice|1st choice", before="first|ideally", marked=True),
        "name": Slot(pattern=r"(?:called|named|call it) \"?([^\"\n.]+)\"?"),
    },
    named=("FAITH",),
)


def phrasing(view: State) -> Phrasing:
    """The forms of the set-up, or of a turn."""
    if not view.turn:
        return _CHOOSING
    units = [f"u{unit.number}" for unit in view.units_of(view.my_seat)]
    everyone = """everyone|everybody|all|both|both of you|everything|my units|my missionaries
        |the missionaries|the lot|the pair|my guys|my men|my people"""
    numbered = {f"unit NUMBER:{name[1:]}|missionary NUMBER:{name[1:]}": name for name in units}
    numbered |= dict(zip(("first unit|first one", "second unit|second one"), units, strict=False))
    owners = Counter(city.owner for city in view.cities.values())
    capitals = {
        f"SEAT:{city.owner}": name
        for name, city in view.cities.items()
        if owners[city.owner] == 1 and city.owner != view.my_seat
    }
    slots = {
        "units": Slot(
            "UNIT",
            among=[" ".join(units), *units],
            words={everyone: " ".join(units), **numbered},
            many=" ",
            ask="Which unit?",
        ),
        "held": Slot("UNIT", among=units, words=numbered, many=" "),
        "origin": Slot("CITY", after="from|out of", before="to CITY", marked=True),
        "city": Slot("CITY", after="to|into"),
        "count": Slot("NUMBER"),
        "thing": Slot("THING"),
        "gear": Slot("GEAR", many=" "),
        "tool": Slot("METHOD"),
        "spied": Slot("CITY|UNIT", words=capitals),
        "project": Slot("PROJECT"),
        "bid": Slot("NUMBER", ask="How much do you bid?"),
        "seat": Slot("SEAT", words={"me|myself": "myself"}, before="gets|has|can have"),
    }
    zeal = "zeal|fundamentalism|fundamentalist"
    forms = [
        Form(
            "Move {units}[ from {origin}] to {city}",
            _GO,
            also=f"unit|missionary|city|together|down|NUMBER:{len(units)}",
        ),
        Form("Move {units}[ from {origin}] to {city}", also="unit|missionary|down|only"),
        Form(f"Move {' '.join(units)} to {{city}}", "attack|convert|take|invade", guess=True),
        Form("Build {count} {thing}[ in {city}]", also="new|more|extra|home"),
        Form("Sneak {units} to {city}", "sneak|slip|creep|infiltrate"),
        Form(
            "Hold {held}[ in {city}]",
            "hold|stay|keep|leave|remain|wait|guard",
            also="home|where is|position|back|behind|put|fort",
        ),
        Form(
            "Build[ {count}] {thing}[ in {city}]", _BUY, also="new|another|more|unit|extra|me|home"
        ),
        Form(
            "Research[ {tool}]",
            "research|upgrade|study|develop",
            also="tool|money|NUMBER|spend|buy|invest|put|make",
        ),
        Form(
            "Build {thing}[ in {city}]",
            "spend NUMBER on|NUMBER on a|pay NUMBER for",
            also="new|money|home",
        ),
        Form("Build {thing}[ in {city}]", "new"),
        Form("Show projects", "show|list", "projects", also="me"),
        Form("Build missionary", "a new one|another one", also=f"{_BUY}|spend NUMBER on|home"),
        Form("Research {tool}", "spend|blow|put|invest", also="money|NUMBER|all"),
        Form("Equip {units} with {gear}", f"equip|kit out|fit|give|put|{_BUY}", also="unit|some"),
        Form("Equip {units} with {gear}", "for|on|gets"),
        Form(
            "Probe {spied}",
            "probe|scout|spy|scan|investigate",
            also="run|send|city|SEAT|use|spend|the other|NUMBER:200",
        ),
        Form("Bid {project} {bid}", "bid|offer|put|spend", also="project"),
        Form("Build missionary", "recruit|train|hire", "another|more|new", also="home"),
        Form("Zeal on", zeal, "on|enable|activate|start|go|up", also="turn|switch|crank|ramp"),
        Form("Zeal off", zeal, "off|disable|stop|drop|end|no|no more", also="turn|switch"),
        Form("Zeal on", zeal, guess=True),
        Form("Vote {seat}", "vote|back|support", also="council|give"),
        Form("Pass", PASS, weak=True),
        Form(
            "Pass",
            f"""{NOTHING}|stay put|stay home|stay where we are|sit tight|hold|save|not move|not buy
                |nobody moves|no purchases""",
            also="everyone|everything|all|anything|money|position",
            weak=True,
        ),
    ]
    idle = """keep the money|keep the cash|save my credits|save up|leave the others where they are
        |the rest stay|the others stay"""
    return Phrasing(forms, slots, idle, named=("THING", "GEAR", "PROJECT", "METHOD"))
