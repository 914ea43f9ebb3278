"""How players put their orders in ordinary words."""

from collections import Counter
from collections.abc import Mapping, Sequence

from gamemaster.api.phrasing import ALL, EACH, NOTHING, PASS, PUT, Form, Phrasing, Slot
from gamemaster.games.memetic_domination.components.planet import distance
from gamemaster.games.memetic_domination.components.tables import FACTIONS, UNITS
from gamemaster.games.memetic_domination.state import State

_GO = """move|send|go|march|head|walk|attack|convert|take|invade|advance|push|bring|preach|hit|storm
    |retreat|pull|throw|try|tries"""
_TROOP = "units|guys|men|missionaries|pair|stack|squad|army|lot"
_EVERYONE = """everyone|everybody|all|everything|my units|my missionaries
    |the missionaries|the lot|the pair|my guys|my men|my people"""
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
        Form("Name {name}", "it's called|it is called|it's named"),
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
        "name": Slot(pattern=r"(?:called|named|(?:call|name) (?:it|them)) \"?([^\"\n.]+)\"?"),
    },
    named=("FAITH",),
)


def phrasing(view: State) -> Phrasing:
    """The forms of the set-up, or of a turn."""
    if not view.turn:
        return _CHOOSING
    zeal = "zeal|zealous|zealot|fundamentalism|fundamentalist"
    marching = "both|unit|missionary|city|together|down|back|on|SEAT|off SEAT"
    building = "Build[ {count}] {thing}[ in {cities}]"
    forms = [
        Form("Move {units}[ from {origin}] to {city}", _GO, also=marching),
        Form("Move {units}[ from {origin}] to {city}", also="unit|missionary|down|only"),
        Form("Move {units} to {city}", "both|them", "to|into|at", also=marching),
        Form("Move {stack} to {city}", _GO, also=f"{marching}|{_TROOP}|from", guess=True),
        Form("Move {numbered} to {city}", also=f"{marching}|{_GO}", guess=True),
        Form(
            "Move {all_but} from {city} to {goal}",
            _EVERYONE,
            "except|but|bar|apart from",
            also=f"{marching}|{_GO}|{_TROOP}",
            guess=True,
        ),
        Form("Sneak {units} to {city}", "sneak|slip|creep|infiltrate"),
        Form(
            "Hold {held}[ in {city}]",
            "hold|stay|keep|leave|remain|wait|guard",
            also="home|where is|position|back|behind|put|fort",
        ),
        Form("Hold {held}", "not move"),
        Form("Build {count} {thing}[ in {cities}]", also="new|more|extra|home"),
        Form("Build {thing} in {cities}", also=f"new|{PUT}"),
        Form("Build {count} missionary in {cities}", "in", also="more", guess=True),
        Form(building, f"{_BUY}|{PUT}|new", also="another|more|unit|extra|me|home"),
        Form(
            "Build[ {count}] missionary[ in {cities}]",
            "build|recruit|train|hire|new unit|new guy|another one|a new one",
            also=f"{_BUY}|new|another|more|unit|guy|replacement|home",
        ),
        Form(
            "Build {thing}[ in {cities}]",
            "spend NUMBER on|NUMBER on a|pay NUMBER for",
            also="new|money|home",
        ),
        Form(
            "Research[ {tool}]",
            "research|upgrade|study|develop|buy the next tool",
            also="tool|money|NUMBER|spend|buy|invest|put|make",
        ),
        Form("Research {tool}", "spend|blow|put|invest", also="money|NUMBER|all"),
        Form("Research {tool}", guess=True),
        Form("Show projects", "show|list", "projects", also="me"),
        Form(
            "Equip {equipped} with {gear}", f"equip|kit out|fit|give|put|{_BUY}", also="unit|some"
        ),
        Form("Equip {equipped} with {gear}", "for|on|gets|needs|up"),
        Form("Equip {numbered} with {gear}", also=f"{_BUY}|give", faint=True),
        Form(
            "Probe {spied}",
            "probe|scout|spy|scan|investigate|rob",
            also="run|send|city|SEAT|use|spend|the other|NUMBER:200|from|against|money",
        ),
        Form("Bid {project} {bid}", "bid|offer|put|spend", also="project"),
        Form("Bid {project} {bid}"),
        Form(
            "Zeal on",
            zeal,
            "on|enable|activate|start|go|up|be",
            also="turn|switch|crank|ramp|keep|leave|full",
        ),
        Form("Zeal off", zeal, "off|turn of|disable|stop|drop|end|no|no more", also="turn|switch"),
        Form("Zeal on", zeal, guess=True),
        Form("Vote {seat}", "vote|back|support", also="council|give"),
        Form("Pass", PASS, weak=True),
        Form(
            "Pass",
            f"""{NOTHING}|stay put|stay home|stay where we are|sit tight|hold|save|not move|not buy
                |nobody moves|no purchases|no spending""",
            also="everyone|everything|all|anything|money|position",
            weak=True,
        ),
    ]
    idle = """keep the money|keep the cash|save my credits|save up|leave the others where they are
        |the rest stay|the others stay"""
    return Phrasing(forms, _slots(view), idle, named=("THING", "GEAR", "PROJECT", "METHOD"))


def _slots(view: State) -> dict[str, Slot]:
    own = {f"u{unit.number}": unit for unit in view.units_of(view.my_seat)}
    stacks = {unit.city: [n for n in own if own[n].city == unit.city] for unit in own.values()}
    called = {f"unit NUMBER:{name[1:]}|missionary NUMBER:{name[1:]}": name for name in own}
    called |= dict(zip(("first unit", "second unit"), own, strict=False))
    called |= {_stack_in(city, len(each)): " ".join(each) for city, each in stacks.items()}
    kinds = {unit.kind for unit in own.values()} - {"missionary"}
    called |= {
        f"{kind}|{UNITS[kind][0].lower()}": " ".join(n for n in own if own[n].kind == kind)
        for kind in sorted(kinds)
    }
    both = "|both|both of you" * (len(own) == 2)
    everyone = {f"{_EVERYONE}|all NUMBER:{len(own)}{both}": " ".join(own)}
    all_units = {"all my units|all units|every unit": " ".join(own)}
    owners = Counter(city.owner for city in view.cities.values())
    capitals = {
        f"SEAT:{city.owner}": name
        for name, city in view.cities.items()
        if owners[city.owner] == 1 and city.owner != view.my_seat
    }

    def in_reach(values: Mapping[str, str], spoken: Sequence[str]) -> list[str]:
        near = [
            name
            for name, unit in own.items()
            if 0 < distance(unit.city, values.get("city", unit.city), view.width) <= unit.steps
            and values.get("origin", unit.city) == unit.city
        ]
        named = [name for name in near if name in spoken]
        return [" ".join(each) for each in (named, near, *zip(near, strict=True)) if each]

    return {
        "units": Slot(
            "UNIT",
            among=list(own),
            words=everyone | called,
            many=" ",
            ask="Which unit?",
            implied=in_reach,
        ),
        "held": Slot("UNIT", among=list(own), words=called | all_units, many=" "),
        "equipped": Slot("UNIT", among=list(own), words=called, many=EACH, ask="Which unit?"),
        "stack": Slot(words={f"CITY:{city}": " ".join(each) for city, each in stacks.items()}),
        "numbered": Slot(words={f"NUMBER:{name[1:]}|UNIT:{name}": name for name in own}, many=" "),
        "all_but": Slot(
            words={
                f"UNIT:{name}": " ".join(other for other in stacks[unit.city] if other != name)
                for name, unit in own.items()
                if stacks[unit.city][1:]
            }
        ),
        "goal": Slot("CITY", after="to|into|attack"),
        "origin": Slot("CITY", after="from|out of", before="to CITY", marked=True),
        "city": Slot("CITY", after="to|into"),
        "cities": Slot("CITY", many=EACH),
        "count": Slot("NUMBER"),
        "thing": Slot("THING"),
        "gear": Slot("GEAR", many=" "),
        "tool": Slot("METHOD"),
        "spied": Slot("CITY|UNIT", words=capitals, many=EACH),
        "project": Slot("PROJECT"),
        "bid": Slot(
            "NUMBER", words={ALL: view.faiths[view.my_seat].credits}, ask="How much do you bid?"
        ),
        "seat": Slot("SEAT", words={"me|myself": "myself"}, before="gets|has|can have"),
    }


def _stack_in(city: str, size: int) -> str:
    """The phrases for all of a seat's units in a city: "everyone in a2", "the a6 pair"."""
    lone = ["unit", "guy", "missionary"] * (size == 1)
    nouns = [*_TROOP.split("|"), *lone, f"NUMBER:{size}", "everyone", "everything", "all"]
    behind = (f"{noun} {link} CITY:{city}" for noun in nouns for link in ("in", "on", "from", "of"))
    before = (
        f"{whole}CITY:{city} {noun}" for noun in nouns[:-4] for whole in ("", "both ", "whole ")
    )
    return "|".join([*behind, *before])
