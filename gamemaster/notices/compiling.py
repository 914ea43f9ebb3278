"""Cutting one macro out of a template, since Jinja builds all of them to call any."""

from types import CodeType

from jinja2 import Environment, Template, nodes

_PARSED: dict[str, list[nodes.Node]] = {}
_COMPILED: dict[tuple[str, str, str], CodeType] = {}


def with_only(env: Environment, name: str, macro: str) -> Template:
    """The template without those of its macros that this one never calls."""
    assert env.loader is not None
    source, file, _ = env.loader.get_source(env, name)
    if source not in _PARSED:
        _PARSED[source] = env.parse(source, name, file).body
    if (key := (source, name, macro)) not in _COMPILED:
        tree = nodes.Template(_needed(_PARSED[source], macro), lineno=1, environment=env)
        _COMPILED[key] = env.compile(tree, name, file)
    return Template.from_code(env, _COMPILED[key], env.make_globals(None))


def _needed(body: list[nodes.Node], macro: str) -> list[nodes.Node]:
    names, kept = {macro}, list[nodes.Node]()
    while len(kept) < len(
        more := [x for x in body if not isinstance(x, nodes.Macro) or x.name in names]
    ):
        kept = more
        names |= {name.name for node in kept for name in node.find_all(nodes.Name)}
    return [node for node in kept if not isinstance(node, nodes.Output)]
