"""How each clause is meant: as an order, or as asked, mused on, reported or merely told."""

from itertools import pairwise

from gamemaster.understanding.text import english
from gamemaster.understanding.text.clauses import Clause, Mood
from gamemaster.understanding.text.page import Hit, Page
from gamemaster.understanding.text.questions import is_question

_MARKERS: dict[Mood, str] = {
    "report": english.REPORTS,
    "musing": f"{english.MUSINGS}|{english.POSTPONEMENTS}",
}
_REQUESTING = frozenset("can could would will may".split())


def with_moods(page: Page, clauses: list[Clause]) -> list[Clause]:
    """The same clauses, each with its mood set."""
    for before, clause in zip([None, *clauses], clauses, strict=False):
        clause.told = _told(page, _unquoted(page, clause.span))
        first, second = (page.tokens[clause.span.start + n].text for n in (0, 1))
        if before and before.told and first == "and" and second.endswith("ing"):
            clause.told = (clause.span.start,)  # "Bob's always wheeling and dealing"
        if before and before.mood and _carries_over(page, before, clause):
            clause.mood, clause.marker = before.mood, before.marker
        else:
            clause.mood, clause.marker = _mood(page, clause, before)
    for clause, before in pairwise(clauses[::-1]):
        # "If I spend 4, what are my odds?" is one question.
        supposes = page.tokens[before.span.start].text in ("if", "say")
        if clause.mood == "question" and supposes and before.sentence == clause.sentence:
            before.mood = "question"
            before.marker = clause.marker = (before.span.start,)
    return clauses


def _unquoted(page: Page, span: range) -> range:
    """A clause up to the quotation in it, whose moods are its own."""
    starts = (at[0] for _, at, _ in page.matches(english.QUOTATION) if at and at[0] in span)
    return range(span.start, min(starts, default=span.stop))


def _mood(page: Page, clause: Clause, before: Clause | None) -> tuple[Mood, Hit]:
    tokens, span = page.tokens, clause.span
    first, mark = tokens[span.start], tokens[span.stop].text
    start = page.text.rfind("\n", 0, first.start) + 1
    begins_line = before and tokens[before.span.start].start < start
    if begins_line and english.FOOTER.search(page.text[start:].partition("\n")[0]):
        return "footer", ()
    if marker := _question(page, span):
        return "question", marker
    for mood, phrases in _MARKERS.items():
        for hit in page.exactly(phrases, _unquoted(page, span)):
            asks_leave = hit[0] == span.start and first.text in _REQUESTING
            if asks_leave and page.exactly("please", span):
                continue
            if _is_unmarked(page, hit[0], first.text):
                continue
            if not (clause.turn or all(tokens[at].idle for at in hit)):
                return mood, hit
    for _, hit, _ in page.matches(english.URGING):
        if hit[0] in span:
            return "report", hit
    is_request = first.text in _REQUESTING and (first.idle or page.exactly("please", span))
    if mark == "?" and not is_request:
        return "musing", (span.stop,)
    if mark == ":" and _introduces_another(page, span):
        return "musing", (span.stop - 1,)
    is_joined = first.text == "and" and tokens[span.start + 1].text != "i"
    if before and is_joined and before.span.stop == span.start:
        # "Don't attack and spend 5" may forbid both.
        for hit in page.exactly("not", before.span):
            return "musing", hit
    return "", ()


def _is_unmarked(page: Page, at: int, opening: str) -> bool:
    """Whether a marker sets no mood here: "you suggested", "if Di asks me", "Bob may"."""
    before, word = page.tokens[at - 1], page.tokens[at].text
    if word in ("suggested", "said", "wrote"):
        return before.text == "you" or (word == "suggested" and not before.tells)
    if word == "saying":
        return page.tokens[at + 1].text == "nothing"
    if word in ("asks", "asked"):
        return opening == "if" or before.text in ("be", "being")
    return (word == "may" and "SEAT" in before.tags) or (word == "should" and before.is_named)


def _question(page: Page, span: range) -> Hit:
    """The word that opens a question, if the clause is one."""
    lead_ins = english.HESITANT | english.CONJUNCTIONS
    words = (at for at in span if not (page.tokens[at].idle or page.tokens[at].text in lead_ins))
    return (next(words, span.start),) if is_question(page, span) else ()


def _introduces_another(page: Page, span: range) -> bool:
    """Whether what follows a colon is not plainly the writer's own: "From Zed:", "Not this:"."""
    words = [page.tokens[at] for at in span if page.tokens[at].tells]
    is_strange = any(not (page.knows(word) or word.is_named) for word in words)
    is_name = len(span) == 1 or page.typed(span).istitle() or any("SEAT" in w.tags for w in words)
    is_strange &= bool(is_name or _told(page, span) or page.exactly(english.NOT_ORDERS, span))
    is_speaker = len(span) <= 2 and bool(words) and "SEAT" in words[-1].tags
    is_speaker = is_speaker and (len(words) == 1 or words[0].text == "from")
    is_own = page.exactly("i|my|our|here", span) and not page.exactly(english.NOT_ORDERS, span)
    return bool(page.words(span) & english.NEGATIONS) or ((is_strange or is_speaker) and not is_own)


def _carries_over(page: Page, before: Clause, clause: Clause) -> bool:
    """Whether a clause is still part of what was asked, mused on or reported."""
    if before.mood == "footer":
        return clause.paragraph == before.paragraph
    if before.mood != "question" and _is_quoted(page, before, clause):
        return True
    if before.mood != "question" and _question(page, clause.span):
        return False
    resumes = page.exactly(
        "but|so|anyway" + "|ok|fine" * (before.mood == "question"), clause.span[:2]
    )
    resolves = page.exactly("i'll|i will|let's|i'm going", clause.span)
    return clause.sentence == before.sentence and not (resumes or resolves or clause.turn)


def _is_quoted(page: Page, before: Clause, clause: Clause) -> bool:
    """Whether it is inside quotation marks, or in the paragraph that "Bob wrote:" leads to."""
    earlier = page.text[: page.tokens[clause.span.start].start]
    if earlier.count('"') % 2 or page.tokens[before.span.stop].text == ":":
        return True
    since = earlier[page.tokens[before.marker[0]].end :]
    rest_of_line, _, below = since.partition("\n")
    is_open = rest_of_line.rstrip().endswith(":") or not below  # not "Tell Bob: hi", and a line
    leads = ":" in rest_of_line and (is_open or before.mood == "report")
    leads = leads or (before.mood == "report" and not rest_of_line.strip())
    return leads and "\n\n" not in below.lstrip("\n")


def _told(page: Page, span: range) -> Hit:
    """The words which show that a clause gives a reason, or tells of another person or time."""
    tokens = page.tokens
    for hit in page.exactly("thanks for|thank you for|sorry for|sorry about|i only have", span):
        if not (tokens[hit[-1] + 1].is_figure and tokens[hit[-1]].text == "for"):
            return hit
    for hit in page.exactly("i have NUMBER|i've got NUMBER|i have got NUMBER|i'm NUMBER", span):
        return hit[:2]
    if page.exactly("gets my", span):
        return ()  # "she gets my Humanism"
    small = english.CONJUNCTIONS | {"the", "really"}
    words = [at for at in span if tokens[at].is_word and not tokens[at].idle]
    words = [at for at in words if tokens[at].text not in small]
    if unreal := tuple(at for at in words if tokens[at].text in english.UNREAL | english.REASONS):
        return unreal
    if len(words) < 2:
        return ()
    subject, verb = tokens[words[0]], tokens[words[1]]
    if "SEAT" in subject.tags and "SEAT" not in verb.tags and verb.text != "'s":
        acts = verb.text in ("will", "wo", "'ll", "are", "always", "never")
        return (words[1],) if acts or verb.text.endswith(("s", "ed")) else ()
    doing = next((at for at in words[1:] if "SEAT" not in tokens[at].tags), words[1])
    is_busy = tokens[doing].text in ("'s", "is") and tokens[doing + 1].text.endswith(
        ("ing", "always")
    )
    if "SEAT" in subject.tags and is_busy and tokens[doing + 1].text not in ("getting", "dropping"):
        return (doing,)  # "Bob's threatening to resign"
    is_told = subject.text in english.OTHERS and verb.text in {"'s", "has", "have", *english.LINKS}
    is_told = is_told or (subject.text == "it" and verb.text.endswith("s") and verb.text != "goes")
    if is_told:
        return words[0], words[1]
    return (words[0],) if subject.text in ("he", "she", "they", "there") else ()
