"""Which of the offers to say."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from gamemaster.answers.facts import INSISTS, UNCUED, WHOLE
from gamemaster.answers.offers import Offer
from gamemaster.answers.question import stems
from gamemaster.understanding.confidence import chances

WEIGHTS = Path(__file__).with_name("weights.tsv")
# Chances that an offer is right.
_LIKELY = 0.25
_LIKELY_IF_WHOLE = 0.1
_BESIDE_ANOTHER = 0.18
_BY_ITSELF = 0.55  # it needs no runner-up, and no word of the question
_LONGEST = 400  # characters


def choose(weighed: Sequence[tuple[Offer, Counter[str]]]) -> tuple[list[Offer], bool]:
    """One or two offers that answer, and True; or the nearest passage, if any, and False."""
    if insisting := [offer for offer, _ in weighed if INSISTS in offer.signs]:
        return insisting, True
    likely = chances([signs for _, signs in weighed], WEIGHTS)
    chance = {
        offer: each
        for (offer, signs), each in zip(weighed, likely, strict=True)
        if _shares_words(offer, signs) or each > _BY_ITSELF
    }
    ranked = sorted(chance, key=lambda offer: -chance[offer])
    whole = [each for each in ranked if WHOLE in each.signs and chance[each] > _LIKELY_IF_WHOLE]
    if not (whole or (ranked and chance[ranked[0]] > _LIKELY)):
        return [each for each in ranked if each.kind == "passage"][:1], False
    first, *others = dict.fromkeys(whole + ranked)
    seconds = [each for each in others[:1] if chance[each] > _BESIDE_ANOTHER]
    seconds = [each for each in seconds if chance[first] < _BY_ITSELF and _adds_to(first, each)]
    return [first, *seconds], True


def _shares_words(offer: Offer, signs: Counter[str]) -> bool:
    return WHOLE in offer.signs or (signs[f"{offer.kind} fits 0"] > 0 and UNCUED not in offer.signs)


def _adds_to(first: Offer, second: Offer) -> bool:
    """Whether the runner-up says something new, and the two are still short."""
    one, other = set(stems(first.text)), set(stems(second.text))
    return len(first.text + second.text) <= _LONGEST and 2 * len(other - one) > len(other)
