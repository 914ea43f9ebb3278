"""The orders of one's own turn, in ordinary words."""

from gamemaster.api import Seat
from gamemaster.api.phrasing import DONE, NO, NOTHING, PASS, PLAY, PUT, Form
from gamemaster.games.illuminati.phrasing.slots import my_capture
from gamemaster.games.illuminati.phrasing.words import CONTROL, HAVING, MOVE, SPEND, THRIFT
from gamemaster.games.illuminati.state import State

_ATTACK = """attack|go after|go for|try for|hit|target|strike|move on|play for|shot at|crack at
    |go at|send after|send against|sic|unleash|assault|invade|run at|stab at"""
_DESTROY = """destroy|kill|wipe out|take out|take down|eliminate|nuke|smash|blow up|crush|get rid of
    |obliterate|annihilate|demolish|wreck|flatten|exterminate|wipe off|burn down|bump off|dead
    |whack|die|assassinate|destruction|raze|torch|burn to the ground"""
_NEUTRALIZE = "neutralize|neutralise|knock loose|cut loose|prise loose|detach|unhook"
_ATTACKING = " with {leader}[ aided by {aides}][\nSpend {outlay}][\nPlace it {compass}]"
_ALL_AIDING = _ATTACKING.replace("[ aided by {aides}]", " aided by {others}")
_EVERY_GROUP = """with everyone|everyone help|everyone join|everyone else of mine|all my other
    |both my other|all my groups|the others help|the rest help|all help|both helpers|all my helpers
    |all the help|whole team|everything else aid|everything else help"""
_EITHER_WAY = "either way|whatever happens|regardless|win or lose|whether it works or not"
_LASERS = "CARD:OMCL|use|zap"
_AIDING = "help|aid|assist|back|join in|pile in|pitch in|support|else|of mine|other"


def acting(view: State, me: Seat) -> list[Form]:
    also = f"""{_ATTACK}|{SPEND}|uncontrolled|attempt|SEAT|from|{HAVING}|it|send|after|off you
        |from you|power|slot|side|arrow|spot|get me|grab me|off SEAT|they go|they can go"""
    placing = f"{PUT}|attach|hang|slot|add|connect|position|hook|sit"
    spot = "arrow|side|slot|spot|go|free|open|hand"
    if capture := my_capture(view):
        leader = f"CARD:{capture.leader}"
        spot += f"|of their|of its|of {leader} 's|of {leader} money|from {leader}"
    aims = {"control": CONTROL, "destroy": _DESTROY, "neutralize": _NEUTRALIZE}
    forms = [
        *(
            Form(f"Attack to {aim} {{target}}{_ATTACKING}", verbs, also=also)
            for aim, verbs in aims.items()
        ),
        Form("Attack to neutralize {held}" + _ATTACKING, "cut|knock|shake", "loose", also=also),
        Form("Attack to control {free}" + _ATTACKING, _ATTACK, also=also),
        Form("Attack to control {free}" + _ATTACKING, "with|using|against", also=SPEND),
        Form("Attack to control {target}" + _ATTACKING, "want|like", faint=True),
        Form("Attack to control {free}" + _ATTACKING, "want|have", "with|use", also=SPEND),
        Form("Attack to control {target}" + _ATTACKING, also=f"{SPEND}|SEAT", faint=True),
        Form(
            "Privileged[ using {special}]",
            "privileged|privilege|private|NUMBER:5 for privilege|NUMBER:5 to make it privileged",
            also="make|keep|discard|burn|use|buy|pay|attack|the NUMBER:5",
        ),
        Form("Attack to {aim} {held}" + _ATTACKING, _ATTACK, also=also),
        *(
            Form(
                f"Attack to {aim} {{target}}{_ALL_AIDING}",
                verbs,
                _EVERY_GROUP,
                also=f"{also}|{_AIDING}",
            )
            for aim, verbs in aims.items()
        ),
        Form(
            "Transfer {amount} from {payers} to {to}",
            MOVE,
            also="back|across|down|another|more|free transfer",
        ),
        Form("Transfer {amount} from {from} to {payee}", also="back"),
        Form("Transfer {amount} from {holder} to {into}", MOVE, also="back"),
        Form(
            "Place {won} {way}[ of {master}][ with {dowry}]",
            placing,
            also=f"{spot}|give|move|send|transfer|if i win|if it work|if it comes off|if i get it",
        ),
        Form(
            "Place {won} {way}[ of {master}][ with {dowry}]", "go|arrow|side", also=f"{spot}|they"
        ),
        Form("Place {won} {compass} of {master}", also=spot),
        Form(
            "Place {won} anywhere[ with {dowry}]",
            "anywhere|wherever|any arrow|not care where|not matter|you pick|you choose",
            also=f"{placing}|{spot}|fit|give",
        ),
        Form(
            "Move {mine} {way} of {master}",
            f"move|relocate|shift|swing|reposition|reattach|rehang|{PUT}",
            also=spot,
        ),
        Form("Drop {dropped}", "drop|release|ditch|let go|dump|abandon|get rid of|cut loose"),
        Form("Add {alignment} to {card}", "make|turn|add", also=_LASERS),
        Form(
            "Remove {alignment} from {card}",
            "remove|strip|take off|take away",
            also=f"{_LASERS}|from|off",
        ),
        Form(
            "Reverse {alignment} on {card}",
            "reverse|flip|invert",
            also=f"{_LASERS}|from",
            guess=True,
        ),
        Form(
            "End turn",
            f"{DONE}|end|turn is over|no more attack|no second attack|no more action",
            also=f"""for me|turn|nothing|after|afterwards|without moving|without transfer|anything
                |any|leave everything as is|{_EITHER_WAY}""",
        ),
        Form(
            "If it succeeds:",
            """if it work|if it succeed|if that work|if that comes off|if it comes off
            |if successful|if i win|if i get it|if i get them|if we win|if i succeed
            |when it falls""",
        ),
        Form(
            "If it fails:",
            """if it fail|if that fail|if i fail|if i lose|if i miss|if it miss|if that flops
            |failing that|if it flops|if it does not work|if that does not work""",
        ),
        Form("Either way:", _EITHER_WAY),
    ]
    if "WHIS" in view.dossiers[me].specials:
        whispering = _ATTACKING.replace("[\nSpend", " using Whispering Campaign[\nSpend")
        order = f"Attack to destroy {{target}}{whispering}"
        forms.append(Form(order, "SPECIAL:WHIS", also=f"{also}|{_DESTROY}|{PLAY}"))
    idle = f"""{NOTHING}|no more|no transfer|skip transfer|no attack|not attack|no need|not need
    |leave it|leave as is|i'm good|all good|leave where it is"""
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
                |pocket NUMBER:5|give me NUMBER:5""",
                also=income,
            ),
            Form("Pass", idle, "the NUMBER:5", also=f"{also}|{income}"),
            Form("Pass", f"{idle}|just the NUMBER:5", also=also, weak=True),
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
    if capture:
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
        Form("Spend {sum}", SPEND, also=f"{HAVING}|behind|attack"),
        Form(
            "Spend 0",
            THRIFT,
            "spend|money|cash|pay|put",
            also=f"{SPEND}|anything|any",
            guess=view.turn.seat != me,
        ),
    ]
