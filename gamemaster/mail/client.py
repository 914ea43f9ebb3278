"""A player's mail program: it reads our letters and writes replies as a real one would."""

import re
from base64 import b64encode
from dataclasses import dataclass
from email import message_from_bytes, policy
from email.header import Header
from email.message import Message
from email.mime.text import MIMEText
from email.utils import make_msgid, parseaddr
from functools import cached_property

from gamemaster.mail.marks import VERDICT_HEADER
from gamemaster.mail.reading.headers import readable


@dataclass(frozen=True)
class Received:
    """A letter from the referee."""

    raw: bytes

    @cached_property
    def message(self) -> Message:
        return message_from_bytes(self.raw)

    def header(self, name: str) -> str:
        return " ".join(str(self.message.get(name, "")).split())

    @property
    def to(self) -> str:
        return parseaddr(self.header("To"))[1]

    @property
    def subject(self) -> str:
        return readable(self.header("Subject"))

    @cached_property
    def text(self) -> str:
        return self.part("text/plain").decode().replace("\r\n", "\n")

    @property
    def html(self) -> str:
        return self.part("text/html").decode().replace("\r\n", "\n")

    @property
    def html_with_picture(self) -> str:
        """As a mail program shows it, for a browser."""
        picture = b64encode(self.part("image/png")).decode()
        return re.sub(r'(?<=src=")cid:[^"]+', f"data:image/png;base64,{picture}", self.html)

    @property
    def verdict(self) -> str:
        """What became of the mail that it answers, such as "accepted", if it is a receipt."""
        return self.header(VERDICT_HEADER)

    @property
    def is_press(self) -> bool:
        return " press] " in self.subject

    @property
    def code(self) -> str:
        """The line that releases held mail, if it asks for one."""
        found = re.search(r"^\| (CODE \S+)$", self.text, re.MULTILINE)
        return found[1] if found else ""

    def part(self, media_type: str) -> bytes:
        parts = (part for part in self.message.walk() if part.get_content_type() == media_type)
        payload = next((part.get_payload(decode=True) for part in parts), b"")
        assert isinstance(payload, bytes)
        return payload


def write(sender: str, to: str, subject: str, text: str, **headers: str) -> bytes:
    """A new message. In the names of further headers, an underscore stands for a hyphen."""
    message = MIMEText(text, "plain", "us-ascii" if text.isascii() else "utf-8")
    usual = {"From": sender, "To": to, "Message_ID": make_msgid(domain="players.example")}
    message["Subject"] = subject if subject.isascii() else Header(subject, "utf-8").encode()
    for name, value in (usual | headers).items():
        if value:
            message[name.replace("_", "-")] = value
    return message.as_bytes(policy=policy.compat32.clone(linesep="\r\n", max_line_length=0))


def reply(letter: Received, text: str, sender: str = "", **headers: str) -> bytes:
    """The text above the quoted letter, from the letter's reader unless `sender` is given."""
    quoted = "".join(f"> {line}\n" for line in letter.text.splitlines())
    body = f"{text}\n\nOn {letter.header('Date')}, {letter.header('From')} wrote:\n{quoted}"
    parent = letter.header("Message-ID")
    thread = {"In_Reply_To": parent, "References": f"{letter.header('References')} {parent}"}
    to = letter.header("Reply-To")
    return write(sender or letter.to, to, f"Re: {letter.subject}", body, **(thread | headers))
