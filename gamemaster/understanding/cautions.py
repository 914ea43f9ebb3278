"""Reasons not to act on a mail's best reading: it only asks or declines, or is grave."""

from itertools import pairwise

from gamemaster.api.phrasing import NO
from gamemaster.understanding.candidates import Candidate
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.judge import Legal
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import Option
from gamemaster.understanding.situation import Situation
from gamemaster.understanding.table import is_final
from gamemaster.understanding.text import english
from gamemaster.understanding.text.page import BREAK

FINAL = "This cannot be undone."
_LIKELY, _VERY_LIKELY = 0.5, 0.9
DECLINING = f"{NO}|neither|none|none of those|cancel|wrong|count me out|not make it|not play"
_EXCUSES = """decline|have to decline|decline invitation|not join|not join this one|not this one
    |i can't|too busy|i'm busy|i'm out|i'll pass|pass this time|pass on this one|sit this one out
    |swamped|i'm good|maybe next time|another time"""


def is_irreversible(legal: Legal, situation: Situation) -> bool:
    """Whether a mail does what cannot be undone."""
    if is_final(legal.table_lines):
        return True
    return bool(situation.game and situation.game.is_irreversible(legal.game_lines))


def only_asks(mail: LooseMail, candidate: Candidate) -> bool:
    """Whether its orders are only doubtful readings of a question, or of talk beside one."""
    asking = {at for c in mail.reader.clauses if c.mood == "question" for at in c.span}
    inside = all(piece.span.start in asking for piece in candidate.orders)
    is_slight = all(
        p.points or (p.is_for_the_table and p in candidate.samples) for p in candidate.orders
    )
    is_vague = candidate.asks and (is_slight or candidate.doubts > 1)
    return bool(
        candidate.orders
        and candidate.doubts
        and ((inside and not may_want(mail, candidate)) or is_vague)
    )


def may_want(mail: LooseMail, candidate: Candidate) -> bool:
    """Whether it may be a request. "Could I...?" more often is than "Can I...?" with its mark."""
    asking = "could i|may i" + "|can i|can you|could you" * ("?" not in mail.page.text)
    is_whole = candidate.doubts <= len(candidate.orders) and not candidate.is_blind
    return bool(mail.page.exactly(asking)) and is_whole


def is_talk(mail: LooseMail, chance: float) -> bool:
    """Whether it is so likely chat, or so strange to the game, that it needs no refusal."""
    telling = [token for token in mail.page.tokens if token.tells]
    strange = [t for t in telling if not (t.is_named or t.is_figure or mail.page.knows(t))]
    is_prose = len(strange) > 2 and 2 * len(strange) >= len(telling)
    return (is_prose or chance > _VERY_LIKELY) and not _opens_as_an_order(mail)


def _opens_as_an_order(mail: LooseMail) -> bool:
    """Whether a line begins with a word that orders begin with."""
    openers = {word for each in mail.situation.languages for word in each.grammar.openers}
    tokens = mail.page.tokens
    firsts = (t for before, t in pairwise(tokens[-1:] + tokens) if before.text == BREAK)
    return any(token.tells and token.text in openers for token in firsts)


def declines(mail: LooseMail, candidate: Candidate) -> bool:
    """Whether it says no to our choices or to an invitation, and orders nothing else."""
    asked, tokens = mail.situation.asked, mail.page.tokens
    if not (asked.choices or asked.draft or asked.about == "invitation"):
        return False
    excuses = f"{_EXCUSES}|decline game {mail.situation.table}"
    noes = f"{DECLINING}|{excuses}" if asked.about == "invitation" else DECLINING
    no = {at for hit in mail.page.find(noes) for at in hit}
    refusing = [
        clause.span
        for clause in mail.reader.clauses
        if no & set(clause.span) and not any(tokens[at].tells for at in set(clause.span) - no)
    ]
    # "I'd love to, but I can't" takes back its own yes.
    buts = [span.start for span in refusing if mail.page.exactly(english.OBJECTIONS, span)]
    last, is_put_off = max(buts, default=0), mail.page.exactly(english.POSTPONEMENTS)
    return bool(refusing) and all(
        p.span in refusing or p.span.stop <= last or (p.doubts and is_put_off)
        for p in candidate.orders
    )


def is_final_on_a_guess(option: Option) -> bool:
    """Whether a "yes" in haste would resign, or the like, on a poor guess: "I quit smoking"."""
    orders = option.candidate.orders
    is_poor = any(piece.doubts > (not orders[1:]) for piece in orders) and option.chance < _LIKELY
    return bool(option.legal and is_final(option.legal.table_lines) and is_poor)


def needs_confirming(mail: LooseMail, option: Option) -> bool:
    """Whether it cannot be undone, and other words could change its sense."""
    candidate, legal = option.candidate, option.legal
    if not (legal and is_irreversible(legal, mail.situation)):
        return False
    if all(piece.frame in mail.pointing for piece in candidate.orders):
        return False
    tokens = mail.page.tokens
    footer = {at for c in mail.reader.clauses if c.mood == "footer" for at in c.span}
    other = [at for p in candidate.rest for at in p.span if at not in footer]
    other += [at for p in candidate.orders if p.fit for at in p.span if at not in p.fit.used]
    hedged = mail.page.exactly("'d|would") and not mail.page.exactly("like|love")
    words = [token.text for token in tokens if token.is_word]
    is_vague = "leave" in words and len(words) > 1 and not {"seat", "game"} & set(words)
    # "Give it to her for 15" is a sale.
    gifts = {p.sentence for p in candidate.orders if verb_of(p.text) in ("give", "send", "pay")}
    beside = [c for c in mail.reader.clauses if c.sentence in gifts or not gifts]
    is_sale = any(mail.page.exactly("for|it|him|her|them", clause.span) for clause in beside)
    is_vague = is_vague or (is_sale and not legal.table_lines)
    wavers = any(clause.turn for clause in mail.reader.clauses)
    return bool(hedged or is_vague or wavers or any(tokens[at].tells for at in other))
