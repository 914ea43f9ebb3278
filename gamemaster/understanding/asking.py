"""The question that is put to a writer whose mail is not clear: its words and its choices."""

from collections.abc import Sequence
from dataclasses import replace

from gamemaster.api import Refusal
from gamemaster.understanding import cautions
from gamemaster.understanding.fitting.pieces import verb_of
from gamemaster.understanding.loose import LooseMail
from gamemaster.understanding.shortlist import Option
from gamemaster.understanding.situation import Interpretation

_IN_THE_RUNNING = 3  # in price, behind the cheapest reading
CONCEIVABLE, RUNNER_UP, _LIKELY = 0.02, 0.12, 0.5  # chances


def ask_among(mail: LooseMail, options: Sequence[Option]) -> Interpretation:
    """`options` stand cheapest first, and the choices likeliest first."""
    ranked = sorted(options, key=lambda each: -each.chance)
    ranked.sort(key=lambda each: any(o.candidate.reads_better(each.candidate) for o in options))
    # To "Stop him!", the sum on a button is only a guess, and the writer can give her own.
    cheapest = options[0].candidate
    lacks_only_a_sum = cheapest.samples and cheapest.doubts == 1 and not cheapest.rest
    is_a_guess = all(piece.points and piece.is_guess for piece in ranked[0].candidate.orders)
    first = options[0] if lacks_only_a_sum and is_a_guess else ranked[0]
    best = first.candidate
    worthy = [each for each in ranked if each is first or _is_in_the_running(each, options[0])]
    choices = [each.legal.choice for each in worthy if each.legal and not each.candidate.samples]
    aside = mail.aside(best)
    questions = mail.suppositions(best, aside.questions)
    aside = replace(aside, questions=questions)
    gaps = [piece.fit for piece in best.orders if piece.fit and piece.fit.draft]
    if best.samples:
        return replace(aside, ask=gaps[0].ask, draft=best.draft)
    if best.unread:
        return aside.offering(choices, could_not_fit(mail, best.unread[0].span))
    if not (gaps and choices[1:]):
        return aside.offering(choices, cautions.FINAL * cautions.needs_confirming(mail, first))
    if gaps[0].ask.startswith("How m"):
        # The answer is a number, which must not be taken for that of a choice.
        ask = f"{gaps[0].ask} Or do you mean this?"
        return replace(aside, ask=ask, choices=choices[:1], draft=best.draft)
    return replace(aside.offering(choices), ask=gaps[0].ask, draft=best.draft)


def could_not_fit(mail: LooseMail, span: range) -> str:
    """Before choices that leave these words out."""
    return f'I could not fit in "{mail.page.typed(span)}".'


def _is_in_the_running(option: Option, cheapest: Option) -> bool:
    behind = option.candidate.price - cheapest.candidate.price
    is_close = option.chance > CONCEIVABLE or not option.candidate.is_guessed
    return option.chance > RUNNER_UP or (is_close and behind < _IN_THE_RUNNING)


def with_reason(
    mail: LooseMail, asking: Interpretation, refusal: Refusal | None, options: Sequence[Option]
) -> Interpretation:
    """Why the words cannot be done as they stand, unless they only happened to parse: "150 MB"."""
    best = max(options, key=lambda each: each.chance)
    verbs = {*mail.situation.languages[0].grammar.openers, *best.candidate.verbs}
    is_another = refusal and refusal.text and verb_of(refusal.text) not in verbs
    if not refusal or (is_another and best.chance > _LIKELY and not best.candidate.is_blind):
        return asking
    return replace(asking, ask=f"{refusal.reason} {asking.ask}")
