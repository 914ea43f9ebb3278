"""HIDE and SHIFT."""

from gamemaster.api import Line, Refusal
from gamemaster.games.schismic_encounter.check.mail import Mail
from gamemaster.games.schismic_encounter.components import PYGMY_ROOM
from gamemaster.games.schismic_encounter.orders import in_ships
from gamemaster.games.schismic_encounter.rules import setup, ships
from gamemaster.games.schismic_encounter.state import Shift


def hide(mail: Mail, line: Line) -> None:
    begin(mail, line)
    (card,), (planet,) = line.tokens("SCHIZOID"), line.tokens("PLANET")
    held = mail.view.schizoids(mail.me).values()
    if card not in held:
        raise Refusal(f"You do not hold the {card}. You hold: {', '.join(held)}.", line, card)
    mail.once(card, line)
    mail.intend(hiding=mail.intent.hiding | {str(card): mail.home(line, planet)})


def shift(mail: Mail, line: Line) -> None:
    begin(mail, line)
    (count,) = line.tokens("NUMBER")
    start, end = (line.parts(rule)[0].tokens("PLANET")[0] for rule in ("source", "target"))
    move = Shift(int(count), mail.home(line, start), mail.home(line, end))
    if move.source == move.target or not move.ships:
        raise Refusal("A shift moves 1 ship or more from one planet to another.", line)
    places = setup.hiding_places(mail.view, mail.me, mail.intent).values()
    involved = [name for name in (move.source, move.target) if name in places]
    if not involved:
        where = " or ".join(dict.fromkeys(places))
        raise Refusal(f"A shift must be to or from a planet that hides a card: {where}.", line)
    planets = setup.hidden(mail.view, mail.me, mail.intent).planets
    if move.ships > (left := planets[move.source].ships[mail.me]):
        raise Refusal(f"{move.source} has only {in_ships(left)} to shift.", line, count)
    arrived = planets[move.target].ships[mail.me] + move.ships
    if ships.is_small(mail.view, move.target) and arrived > PYGMY_ROOM:
        raise Refusal(f"A Pygmy's planet holds at most {PYGMY_ROOM} of your ships.", line, count)
    mail.intend(shifts=(*mail.intent.shifts, move))
    for name in involved:
        gained = sum(s.ships for s in mail.intent.shifts if s.target == name)
        lost = sum(s.ships for s in mail.intent.shifts if s.source == name)
        if gained and lost:
            raise Refusal(
                f"{name} hides a card, so it may gain ships or lose them, not both.", line
            )
        if gained + lost > setup.MOST_SHIFTED:
            reason = (
                f"{name} hides a card, so it may gain or lose {setup.MOST_SHIFTED} ships at most."
            )
            raise Refusal(reason, line, count)


def begin(mail: Mail, line: Line) -> None:
    """Each mail gives its shifts afresh, as earlier ones may not suit new hiding places."""
    mail.during(line, "Cards are hidden and ships shifted only at the set-up.", "hide")
    if not mail.view.schizoids(mail.me):
        raise Refusal("You were dealt no schizoid card, so you have nothing to hide.", line)
    mail.answers = True
    if mail.is_first("shifts", line) and mail.intent.shifts:
        mail.intend(shifts=())
        mail.echo.append("Your earlier shifts are dropped")


def sum_up(mail: Mail) -> None:
    """Echo the whole arrangement, defaults included."""
    places = setup.hiding_places(mail.view, mail.me, mail.intent)
    for card, planet in places.items():
        note = "" if card in mail.intent.hiding else " (as dealt)"
        mail.echo.append(f"Hide {card} under {planet}{note}")
    shifts = [f"Shift {s.ships} from {s.source} to {s.target}" for s in mail.intent.shifts]
    mail.echo += shifts or ["Shift no ships"]
