"""Whether the host's own mail server vouches for a message's From address (RFC 8601).

This only reads the server's report. referee/intake/forged_from.py holds a mail that has no proof.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from gamemaster.mail.reading import Inbound
from gamemaster.mail.reading.headers import tokens

_NO_ID = "none"  # the setting for Microsoft, which long named no server
_MICROSOFT = "mx.microsoft.com"  # the name that it now gives on some mail
_FASTMAIL = ".messagingengine.com"  # a different host each time, and several headers
_LONGEST_HEADER = 16_000
_TIGHT = re.compile(r" ?([=/]) ?")


@dataclass(frozen=True, slots=True)
class _Result:
    method: str
    verdict: str
    properties: dict[str, str]


@dataclass(frozen=True, slots=True)
class _Report:
    server: str
    results: tuple[_Result, ...]


def authenticated(mail: Inbound, authserv_id: str | None) -> bool:
    """Whether the configured server reports a DMARC or DKIM pass for the sender's domain.

    `authserv_id` is the server's exact id, a ".suffix" of it, or "none" if it writes none.
    """
    if not authserv_id or not mail.sender:
        return False
    domain = mail.sender.rpartition("@")[2]
    results = _trusted_results(mail, authserv_id.strip().lower())
    return any(_vouches(result, domain) for result in results)


def server_id(mail: Inbound) -> str | None:
    """The `authserv_id` that trusts whichever server judged this message last, if one did."""
    top = _parse(mail.authentication_results[0]) if mail.authentication_results else None
    if top is None:
        return None
    return _FASTMAIL if top.server.endswith(_FASTMAIL) else top.server


def is_trusted(server: str, authserv_id: str) -> bool:
    """Whether this setting trusts the reports of this server."""
    if authserv_id == _NO_ID:
        return server in (_NO_ID, _MICROSOFT)
    return server.endswith(authserv_id) if authserv_id.startswith(".") else server == authserv_id


def _trusted_results(mail: Inbound, wanted: str) -> Iterator[_Result]:
    reports = map(_parse, mail.authentication_results)
    top = next(reports, None)
    if top is None or not is_trusted(top.server, wanted):
        return
    yield from top.results
    if not top.server.endswith(_FASTMAIL):
        return
    # Fastmail always gives a DMARC verdict, so any header below that may be the sender's work.
    last = top
    for report in reports:
        if report is None or report.server != top.server:
            return
        if any(result.method == "dmarc" for result in last.results):
            return
        yield from report.results
        last = report


def _vouches(result: _Result, domain: str) -> bool:
    if result.verdict != "pass":
        return False
    if result.method == "dmarc":
        signer = result.properties.get("header.from", "")
    elif result.method == "dkim":
        signer = result.properties.get("header.d") or result.properties.get("header.i", "")
    else:
        return False
    signer = signer.rpartition("@")[2].rstrip(".")
    # A parent domain speaks for its children. A child may be anyone's, as under eu.org.
    return bool(signer) and (signer == domain or ("." in signer and domain.endswith(f".{signer}")))


def _parse(header: str) -> _Report | None:
    clauses = _clauses(header.lower()) if len(header) <= _LONGEST_HEADER else None
    if not clauses or not clauses[0]:
        return None
    if "=" in clauses[0][0]:
        server = _NO_ID
    elif (server := clauses.pop(0)[0]) == _NO_ID:
        return None  # a server that calls itself so is not Microsoft's
    results = []
    for first, *rest in filter(None, clauses):
        method, _, verdict = first.partition("=")
        # Of two values the first stands: a later one may have come in with the sender's text.
        properties = dict(word.partition("=")[::2] for word in reversed(rest))
        results.append(_Result(method.partition("/")[0], verdict, properties))
    return _Report(server, tuple(results))


def _clauses(header: str) -> list[list[str]] | None:
    """The words between semicolons, less comments. None if a quote or a comment is left open."""
    pieces = []
    for kind, text in tokens(header):
        if kind == "unclosed":
            return None
        if kind == "quoted":  # the sender may have chosen this text, so it must stay one word
            text = re.sub(r"[\s;=/]", "_", text) or "_"
        pieces.append(" " if kind == "comment" else text)
    tight = _TIGHT.sub(r"\1", " ".join("".join(pieces).split()))
    return [clause.split() for clause in tight.split(";")]
