"""Turn a letter into the bytes of a message.

The bytes are joined directly: `EmailMessage` is many times slower, and it folds a long
Message-ID into encoded words, which breaks the thread.
"""

import base64
import binascii
import re
from dataclasses import dataclass
from datetime import datetime
from email.utils import format_datetime

from gamemaster.mail.marks import LETTER_HEADER

# Quoted-printable never writes "=_", so no text can hold the boundary.
_BOUNDARY = b"=_gamemaster"
_WIDTH = 76
_LONGEST_ID = 900  # a header line may not pass 998 bytes, and an id cannot be folded
_MOST_REFERENCES = 20
_WORD_BYTES = 39  # 52 in base64: with its wrapping and "Subject: " it fits the width
_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_ID = re.compile(rf"[!-;=?-~]{{1,{_LONGEST_ID}}}")
_ATOM = r'[^\x00-\x20\x7f-\xa0\u2028\u2029\ud800-\udfff()<>\[\]:;@\\,"]'
_ADDRESS = re.compile(rf'(?:{_ATOM}{{1,200}}|"[ !#-\[\]-~]{{1,200}}")@{_ATOM}{{1,255}}')


@dataclass(frozen=True, slots=True)
class Attachment:
    name: str  # plain ASCII, of our own making
    media_type: str
    data: bytes


@dataclass(frozen=True, slots=True)
class Outgoing:
    """A letter to one reader. Addresses are bare, and ids need no angle brackets."""

    sender: str
    sender_name: str
    to: str
    subject: str
    text: str
    html: str | None
    message_id: str
    date: datetime
    reply_to: str | None = None
    in_reply_to: str | None = None
    references: tuple[str, ...] = ()  # oldest first, as in the header
    attachment: Attachment | None = None
    unsubscribe: str | None = None  # a mailto: address


def compose(letter: Outgoing) -> bytes:
    """Build the message, with CRLF line ends. The same letter gives the same bytes.

    Raises ValueError for an address or a Message-ID that no header can hold. A bad id in
    `in_reply_to` or `references` was a stranger's choice, so it is only left out.
    """
    head = "".join(f"{name}: {value}\r\n" for name, value in _headers(letter) if value).encode()
    body = _part(b"plain", letter.text)
    if letter.html is not None:
        body = _multipart(b"alternative", body, _part(b"html", letter.html))
    if letter.attachment:
        body = _multipart(b"mixed", body, _attached(letter.attachment))
    return head + body


def _multipart(subtype: bytes, *parts: bytes) -> bytes:
    boundary = b"%s_%s" % (_BOUNDARY, subtype)
    start = b'Content-Type: multipart/%s; boundary="%s"\r\n' % (subtype, boundary)
    return (b"\r\n--%s\r\n" % boundary).join((start, *parts)) + b"\r\n--%s--\r\n" % boundary


def _attached(file: Attachment) -> bytes:
    head = (
        f"Content-Type: {file.media_type}\r\nContent-Transfer-Encoding: base64\r\n"
        f'Content-Disposition: attachment; filename="{file.name}"\r\n\r\n'
    )
    return head.encode() + base64.encodebytes(file.data).replace(b"\n", b"\r\n")


def _headers(letter: Outgoing) -> tuple[tuple[str, str], ...]:
    message_id = _bracketed(letter.message_id)
    if not message_id:
        raise ValueError(f"{letter.message_id!r} cannot be a Message-ID")
    parent = _bracketed(letter.in_reply_to or "")
    thread = [each for each in map(_bracketed, letter.references) if each and each != parent]
    thread = list(dict.fromkeys([*thread, parent] if parent else thread))
    del thread[1 : 1 - _MOST_REFERENCES]  # mail programs thread by the first and the latest
    return (
        ("From", _mailbox(letter.sender_name, letter.sender)),
        ("To", _address(letter.to)),
        ("Reply-To", _mailbox(letter.sender_name, letter.reply_to) if letter.reply_to else ""),
        ("Subject", _subject(letter.subject)),
        ("Date", format_datetime(letter.date)),
        ("Message-ID", message_id),
        ("In-Reply-To", parent),
        ("References", "\r\n ".join(thread)),
        ("Auto-Submitted", "auto-replied" if letter.in_reply_to else "auto-generated"),
        # Not "All", which would also silence Exchange's bounces.
        ("X-Auto-Response-Suppress", "OOF, AutoReply, RN, NRN"),
        ("List-Unsubscribe", f"<{_one_line(letter.unsubscribe)}>" if letter.unsubscribe else ""),
        (LETTER_HEADER, "letter"),
        ("MIME-Version", "1.0"),
    )


def _bracketed(message_id: str) -> str:
    bare = message_id.removeprefix("<").removesuffix(">")
    return f"<{bare}>" if _ID.fullmatch(bare) else ""


def can_address(address: str) -> bool:
    """Whether a letter's headers can hold it."""
    try:
        return bool(_address(address))
    except ValueError:
        return False


def _address(address: str) -> str:
    if not _ADDRESS.fullmatch(address):
        raise ValueError(f"{address!r} is not a mail address")
    local, _, domain = address.rpartition("@")
    return address if domain.isascii() else f"{local}@{domain.encode('idna').decode()}"


def _mailbox(name: str, address: str) -> str:
    name, address = _one_line(name), _address(address)
    if not name:
        return address
    if not name.isascii() or "=?" in name or len(name) > _WIDTH:
        return f"{_encoded_words(name)}\r\n <{address}>"
    escaped = name.replace("\\", "\\\\").replace('"', '\\"')
    return f'"{escaped}" <{address}>'


def _subject(subject: str) -> str:
    subject = _one_line(subject)
    words = subject.split(" ")
    if not subject.isascii() or "=?" in subject or max(map(len, words)) > _WIDTH:
        return _encoded_words(subject)
    lines = [f"Subject: {words[0]}"]
    for word in words[1:]:
        if len(lines[-1]) + len(word) >= _WIDTH:
            lines.append("")
        lines[-1] += f" {word}"
    return "\r\n".join(lines).removeprefix("Subject: ")


def _one_line(text: str) -> str:
    return " ".join(_CONTROLS.sub(" ", text).split())


def _encoded_words(text: str) -> str:
    data = text.encode(errors="replace")
    words = []
    start = 0
    while start < len(data):
        end = start + _WORD_BYTES
        while end < len(data) and data[end] & 0xC0 == 0x80:  # never split a character
            end -= 1
        words.append(f"=?utf-8?b?{binascii.b2a_base64(data[start:end], newline=False).decode()}?=")
        start = end
    return "\r\n ".join(words)


def _part(subtype: bytes, text: str) -> bytes:
    data = text.encode(errors="replace").replace(b"\r\n", b"\n").replace(b"\r", b"\n")
    if not data.endswith(b"\n"):
        data += b"\n"
    return (
        b"Content-Type: text/%s; charset=utf-8\r\n"
        b"Content-Transfer-Encoding: quoted-printable\r\n\r\n%s"
    ) % (subtype, binascii.b2a_qp(data).replace(b"\n", b"\r\n"))
