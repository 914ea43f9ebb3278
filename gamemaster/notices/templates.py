"""Finding and running templates: the host's own if it works, else the built-in one."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, PrefixLoader, Template, TemplateNotFound
from jinja2.environment import TemplateModule

from gamemaster.bundled import BUNDLED
from gamemaster.games.registry import AnyGame
from gamemaster.notices.compiling import Library
from gamemaster.notices.memo import Made, Memo

_NOTICES_KEPT = 200


class Templates:
    """Templates are named `table/letter.txt` or `<game>/notice.txt`."""

    def __init__(self, overrides: Path | None = None) -> None:
        self._folders = {x: FileSystemLoader(BUNDLED / "templates" / x) for x in ("table", "web")}
        built_in = PrefixLoader(self._folders)
        self._built_in, self._overrides = Library(built_in), overrides
        self._own = Library(FileSystemLoader(overrides), built_in) if overrides else None
        self.notices = Memo(_NOTICES_KEPT)  # each game's latest public notice
        self._compiled = cache(Library.compiled)
        self._exists: dict[str, bool] = {}
        self._signatures: dict[str, dict[str, list[str]]] = {}
        self._broken: set[str] = set()
        self._unreported: list[tuple[str, str]] = []

    def learn(self, game: AnyGame) -> None:
        """Make a game's templates available."""
        if game.spec.name not in self._folders:
            self._folders[game.spec.name] = FileSystemLoader(game.spec.templates)

    def warm(self, game: AnyGame) -> None:
        """Compile the built-in templates that a game's letters need. Macros are only parsed."""
        self.learn(game)
        for folder in ("table", game.spec.name):
            for file in self._folders[folder].list_templates():
                if not self._built_in.signatures(name := f"{folder}/{file}"):
                    self._built_in.get_template(name)

    def has(self, name: str) -> bool:
        """Whether there is such a template."""
        if name not in self._exists:
            try:
                (self._own or self._built_in).source(name)
                self._exists[name] = True
            except Exception as error:  # a host's unreadable template still exists
                self._exists[name] = not isinstance(error, TemplateNotFound)
        return self._exists[name]

    def render(self, name: str, context: Mapping[str, Any]) -> str:
        """A whole template."""
        return self.make(name, context, str)

    def make(self, name: str, context: Mapping[str, Any], then: Callable[[str], Made]) -> Made:
        """What `then` makes of a whole template. If it fails, the template counts as broken."""
        return self._run(name, lambda env: then(env.get_template(name).render(context).strip("\n")))

    def is_the_hosts(self, name: str) -> bool:
        return self._overrides is not None and (self._overrides / name).is_file()

    def signatures(self, name: str) -> Mapping[str, list[str]]:
        """A template's macros in written order, each with the names of its arguments."""
        if name not in self._signatures:
            found = self._run(name, lambda env: env.signatures(name)) if self.has(name) else {}
            self._signatures[name] = found
        return self._signatures[name]

    def macros(self, name: str, context: Mapping[str, Any]) -> Callable[..., str]:
        """A function that calls one of a template's macros, by name, with keyword arguments."""
        modules: dict[Template, TemplateModule] = {}

        def run(env: Library, macro: str, facts: Mapping[str, Any]) -> str:
            if (template := self._compiled(env, name, macro)) not in modules:
                modules[template] = template.make_module(dict(context))
            if env is self._own:
                # The host's copy may be older than this macro, or than some of its arguments.
                if not (own := getattr(modules[template], macro, None)):
                    return run(self._built_in, macro, facts)
                facts = {k: v for k, v in facts.items() if own.catch_kwargs or k in own.arguments}
            return str(getattr(modules[template], macro)(**facts)).strip("\n")

        return lambda macro, /, **facts: self._run(name, lambda env: run(env, macro, facts))

    def unreported(self) -> list[tuple[str, str]]:
        """The host's templates that have failed since the last call, and how."""
        found, self._unreported = self._unreported, []
        return found

    def _run(self, name: str, run: Callable[[Library], Made]) -> Made:
        if self._own is not None:
            try:
                return run(self._own)
            except Exception as error:
                # Only the kind of error is kept: its text could quote a secret.
                if name not in self._broken:
                    self._broken.add(name)
                    self._unreported.append((name, type(error).__name__))
        return run(self._built_in)
