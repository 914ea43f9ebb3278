"""Launching, inviting and joining."""

from collections import Counter

from lark import Token

from gamemaster.api import Line, Refusal, Seat
from gamemaster.games.schismic_encounter.check import hiding
from gamemaster.games.schismic_encounter.check.mail import Mail, span
from gamemaster.games.schismic_encounter.components import COLOURS, MOST_SENT
from gamemaster.games.schismic_encounter.orders import Launch, colours, in_ships, leaving
from gamemaster.games.schismic_encounter.rules import ships
from gamemaster.games.schismic_encounter.state import Choice, Side, State


def launch(mail: Mail, line: Line) -> None:
    _as_offense(mail, line)
    (planet,) = line.parts("target")[0].tokens("PLANET")
    defense = _defender(mail, line, planet)
    count, sources = _force(mail, line, _at_launch(mail), fighting=True)
    mail.order(launch=Launch(str(planet), defense, count, sources))
    mail.answer(f"Launch {_sending(count, sources)} at {planet}, against {COLOURS[defense]}")


def settle(mail: Mail, line: Line) -> None:
    _as_offense(mail, line)
    _on_own_colour(mail, line)
    (planet,) = line.parts("target")[0].tokens("PLANET")
    if planet not in (empty := ships.vacancies(mail.view)):
        choices = ", ".join(empty) or "you have none, so Launch or Redraw"
        raise Refusal(f"Only an empty home planet can be resettled: {choices}.", line, planet)
    count, sources = _force(mail, line, _at_launch(mail), fighting=False)
    mail.order(launch=Launch(str(planet), None, count, sources))
    mail.answer(f"Settle {planet} with {_sending(count, sources)}")


def redraw(mail: Mail, line: Line) -> None:
    _as_offense(mail, line)
    _on_own_colour(mail, line)
    mail.order(redraw=True)
    mail.answer("Redraw")


def invite(mail: Mail, line: Line) -> None:
    now, launch = mail.now, mail.orders.launch
    if mail.me == now.offense:
        mail.during(line, "The offense's invitations go with its launch, or before it.", "launch")
    else:
        mail.during(
            line, "The defense invites after the launch, until alliances close.", "alliance"
        )
    if mail.me not in now.mains:
        raise Refusal("Only the main players invite. Answer with Join or Stay.", line)
    if launch and launch.defense is None:
        raise Refusal("Nobody joins a resettlement. Leave this line out.", line)
    mains = (now.offense, launch.defense if launch else now.defense)
    others = [seat for seat in mail.view.playing if seat not in mains]
    for token in line.tokens("SEAT"):
        if mail.seat(line, token) not in others and not line.part("excepted"):
            reason = f"{COLOURS[int(token)]} is a main player. You may invite: "
            raise Refusal(f"{reason}{colours(others) or 'nobody'}.", line, token)
    named = set(line.numbers("SEAT"))
    if line.tokens("ALL"):
        named = set(others) - named
    again: list[Seat] = []
    if not mail.is_first("invite", line):
        again = sorted(named.intersection(mail.intent.invited))
        if line.part("excepted") or not (named and mail.intent.invited):
            mail.once("invite", line)
        named |= set(mail.intent.invited)
    mail.intend(invited=tuple(sorted(named)))
    echo = f"Invite {colours(mail.intent.invited) or 'nobody'}"
    echo += f" (this repeats {colours(again)})" if again else ""
    if mail.me == now.offense:
        mail.echo.append(echo if launch else f"{echo}, when you launch")
    else:
        mail.answer(echo)


def join(mail: Mail, line: Line) -> None:
    _as_bystander(mail, line)
    parasite = ships.power(mail.view, mail.me) == "Parasite"
    welcome = ships.may_join_offense(mail.view, mail.me)
    if not line.parts("choice"):
        forms = ["Join offense 1"] * welcome + ["Join defense 1"]
        raise Refusal(f"Name a side and a number of ships, as in: {', or '.join(forms)}", line)
    choices: list[Choice] = []
    echo = []
    for part in line.parts("choice"):
        side = _side(mail, part)
        if any(choice.side == side for choice in choices):
            raise Refusal("Name each side once, as in: Join defense 3 else offense 1", line)
        count, sources = _force(mail, part, mail.view, fighting=True)
        choices.append(Choice(side, count, sources))
        proviso = "" if parasite else " if it invites you"
        if side == "offense":
            proviso = "" if welcome else " (skipped: it did not invite you)"
        echo.append(f"the {side} with {_sending(count, sources)}{proviso}")
    if not welcome and [choice.side for choice in choices] == ["offense"]:
        raise Refusal("The offense did not invite you. Write Join defense 1, or Stay.", line)
    mail.intend(choices=tuple(choices))
    mail.answer(f"Join {', else '.join(echo)}")


def stay(mail: Mail, line: Line) -> None:
    _as_bystander(mail, line)
    mail.intend(choices=())
    mail.answer("Stay out of this encounter")


def sit_out(mail: Mail, line: Line) -> None:
    """PASS or DONE: harmless after an answer, and otherwise the answer that does nothing."""
    if mail.answers or mail.intent.answered:
        mail.echo.append("Done: your answer stands")
    elif mail.view.phase == "hide":
        hiding.begin(mail, line)
    elif mail.view.phase == "alliance" and mail.me == mail.now.defense:
        invite(mail, line)
    elif mail.view.phase == "alliance" and mail.me != mail.now.offense:
        stay(mail, line)
    else:
        wanted = {"launch": "Launch", "plan": "Card", "deal": "Offer, Accept or No deal"}
        asked = mail.now.mains[: {"launch": 1, "alliance": 0}.get(mail.view.phase, 2)]
        if mail.me in asked:
            raise Refusal(f"You cannot pass now. Answer with {wanted[mail.view.phase]}.", line)
        mail.echo.append("Done: nothing is asked of you now")


def _as_offense(mail: Mail, line: Line) -> None:
    mail.during(line, "The offense launches once, as an encounter opens.", "launch")
    if mail.me != mail.now.offense:
        raise Refusal(f"It is {COLOURS[mail.now.offense]}'s turn to launch, not yours.", line)
    mail.once("launch", line)


def _on_own_colour(mail: Mail, line: Line) -> None:
    if not mail.now.at_home:
        raise Refusal(f"That needs your own colour from destiny. {_choices(mail.view)}", line)


def _as_bystander(mail: Mail, line: Line) -> None:
    mail.during(line, "Sides are chosen after the launch, until alliances close.", "alliance")
    if mail.me in mail.now.mains:
        hint = " Answer with Invite." * (mail.me == mail.now.defense)
        raise Refusal(f"You are a main player, so you are in this encounter already.{hint}", line)
    mail.once("join", line)


def _choices(view: State) -> str:
    targets = ships.targets(view)
    if view.encounter.at_home:
        attacks = [f"Launch {name} 1 vs {COLOURS[seat]}" for name, seat in targets]
        settling = [f"Settle {name} 1" for name in ships.vacancies(view)]
        return f"You may write: {'; '.join([*attacks, *settling, 'Redraw'])}."
    if view.encounter.defense is None:
        return "Launch at a planet of any rival who is still playing."
    return f"Launch at one of {span([name for name, _ in targets])}."


def _defender(mail: Mail, line: Line, planet: Token) -> Seat:
    defenders = [seat for name, seat in ships.targets(mail.view) if name == planet]
    if not defenders:
        raise Refusal(
            f"Destiny does not let you attack {planet}. {_choices(mail.view)}", line, planet
        )
    for token in line.tokens("SEAT"):
        if int(token) not in defenders:
            raise Refusal(f"At {planet} you can meet only {colours(defenders)}.", line, token)
        return int(token)
    if len(defenders) > 1:
        reason = f"{colours(defenders)} have colonies there. Name one by adding: vs "
        raise Refusal(reason + COLOURS[defenders[0]], line, planet)
    return defenders[0]


def _at_launch(mail: Mail) -> State:
    """The view as the launch will find it, once a MOBIUS has freed the sender's ships."""
    if all(use.artifact != "MOBIUS" for use in mail.intent.armed):
        return mail.view
    view = mail.view.changing(mail.me, standing=mail.orders.standing)
    return ships.free(view, mail.me, mail.player.warp)[0]


def _force(mail: Mail, line: Line, view: State, *, fighting: bool) -> tuple[int, tuple[str, ...]]:
    token, fleet = line.token("NUMBER"), ships.fleet(view, mail.me)
    most = ships.most_sent(view, mail.me) if fighting else min(fleet, MOST_SENT)
    if token is None and most > 1:
        after = line.tokens("PLANET", "OFFENSE", "DEFENSE", "SEAT")[0]
        raise Refusal(f'Say how many ships, 1 to {most}, by adding "with 2" here.', line, after)
    count = int(token or 1)
    if not 1 <= count <= MOST_SENT:
        raise Refusal(f"Send 1 to {MOST_SENT} ships.", line, token)
    if count > fleet:
        raise Refusal(f"You have only {in_ships(fleet)} on planets.", line, token)
    if count > most:
        raise Refusal("The Macron sends only 1 ship, which counts as 4.", line, token)
    named = [token for part in line.parts("sources") for token in part.tokens("PLANET")]
    sources = named * count if len(named) == 1 else named
    if sources and len(sources) != count:
        reason = f"FROM lists {len(named)} planets for {in_ships(count)}. List one for each ship."
        raise Refusal(reason, line, named[0])
    for source, wanted in Counter(sources).items():
        if wanted > (held := view.planets[source].ships[mail.me]):
            raise Refusal(f"You have {in_ships(held)} on {source}, not {wanted}.", line, source)
    return count, tuple(map(str, sources))


def _sending(count: int, sources: tuple[str, ...]) -> str:
    return in_ships(count) + leaving(sources)


def _side(mail: Mail, choice: Line) -> Side:
    for token in choice.tokens("SEAT"):
        if side := mail.now.side_of(int(token)):
            return side
        raise Refusal(f"The main players are {colours(mail.now.mains)}. Join one.", choice, token)
    return "offense" if choice.tokens("OFFENSE") else "defense"
