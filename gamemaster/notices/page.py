"""What every web page goes through, whether it is served or exported."""

import re
from collections.abc import Mapping
from typing import Any

from gamemaster.notices.templates import Templates

_LOCAL = r"(?:[\w.!#$%*+/=?^`~'-]|&amp;|&#39;|&#x27;)"
_ADDRESS = re.compile(rf"{_LOCAL}{{1,64}}@[\w-]+(?:\.[\w-]+)*|@[\w-]+(?:\.[\w-]+)+")
_WORD_WITH_AT = re.compile(r'(?<![^\s<>"])[^\s<>"@]*+@[^\s<>"]*+')


def without_addresses(text: str) -> str:
    """Text or HTML with no mail address in it. Players and hosts may write one anywhere."""
    if "@" not in text:
        return text
    return _WORD_WITH_AT.sub(lambda word: _ADDRESS.sub("[address]", word[0]), text)


def render_page(templates: Templates, name: str, context: Mapping[str, Any]) -> str:
    return without_addresses(templates.render(name, context)) + "\n"
