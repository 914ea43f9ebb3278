"""Answering what a mail asks, from its writer's view. A question never changes the game."""

import re

from gamemaster.answers import MOST_QUESTIONS, Known, answer
from gamemaster.api import Line, Suggestion
from gamemaster.api.phrasing import NO
from gamemaster.referee.commands.asking import says_only
from gamemaster.referee.commands.known import known_to
from gamemaster.referee.commands.parse import Message
from gamemaster.referee.commands.request import Request
from gamemaster.referee.table import hosts
from gamemaster.understanding.table import TO_THE_HOST

_ASKS = re.compile(r"\?$|^(?:what|how|who)", re.IGNORECASE)
_OFFER = "PRESS TO HOST: "
_LONGEST_PASSED_ON = 400
# The end of press, and the braces that mark a slot in a phrasing's form.
_NOT_FOR_PRESS = re.compile(r"\bEND (?:PRESS|ANNOUNCE|ORDERS?)\b|[{}]")


def answer_questions(request: Request, message: Message) -> None:
    asked = message.meant.questions
    looked_up = [line for line in message.game_lines if _ASKS.search(line.text)]
    # Beside a move, "tell the host that..." is passed over as chat.
    chat = [] if message.meant.ask else message.skipped
    for_host = [line for line in chat if re.search(TO_THE_HOST, line, re.IGNORECASE)]
    if not (asked or looked_up or for_host):
        return
    known = known_to(request)
    found = {question: answer(question, known) for question in asked[:MOST_QUESTIONS]}
    answers = [each.text for each in found.values()]
    unanswered = [question for question, each in found.items() if not each.found]
    unanswered = [each for each in unanswered if " " in each]  # "What?" tells the host nothing
    if not message.meant.ask:  # a "yes" must answer only one question
        answers += _offer_to_pass_on(request, unanswered + for_host)
    answers += _beside_orders(looked_up[: MOST_QUESTIONS - len(found)], message, known)
    if len(asked) > MOST_QUESTIONS:
        answers.append(request.voice.say("many_questions", most=MOST_QUESTIONS))
    request.answer.receipt.answers += dict.fromkeys(answers)
    if move := message.meant.supposed:
        request.answer.first_button = Suggestion(move.text, "; ".join(move.said))


def declines_the_offer(request: Request) -> bool:
    examples = (request.mail.asked or {}).get("examples", ())
    return any(x.startswith(_OFFER) for x in examples) and says_only(request.mail.text, NO)


def _offer_to_pass_on(request: Request, unanswered: list[str]) -> list[str]:
    """The letter gets a button that sends these to the host as press."""
    host = hosts.first_host(request.tx, request.maker_id) if unanswered else None
    if host is None or request.is_host:
        return []
    words = " ".join(_NOT_FOR_PRESS.sub(" ", " ".join(unanswered)).split())[:_LONGEST_PASSED_ON]
    order = f"{_OFFER}{words} END PRESS"
    request.answer.buttons.append(Suggestion(order, request.voice.head("ask_the_host")))
    plays = bool(request.table and request.table.seat_of(host))
    return [request.voice.say("pass_it_on", plays=plays)]


def _beside_orders(questions: list[Line], message: Message, known: Known) -> list[str]:
    """The order "What are my odds?" lists attacks, but in an attack its writer means that one."""
    if not (known.game and known.window and message.reading) or message.reading.orders is not None:
        return []
    notes = known.window.tell(message.reading.notes)
    told = [known.game.spell_out(note).split() for note in notes]
    # One that names a card has had its answer.
    names = known.language.vocabulary.keys() - {"SEAT"} if known.language else ()
    answers = (answer(line.text, known) for line in questions if not line.tokens(*names))
    return [each.text for each in answers if each.is_fact and each.text.split() not in told]
