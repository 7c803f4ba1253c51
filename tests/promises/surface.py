"""What a program can rely on: public names and their arguments, routes, commands and flags.

To freeze a release, run this file from the root of its checkout, and keep what it prints beside it:

    python tests/promises/surface.py > tests/promises/COMMIT.json
"""

import ast
import inspect
import json
import os
import sys
from importlib import import_module
from pathlib import Path

import django

PACKAGES = ("rules", "campaigns", "characters", "encounters", "adventures", "searchers")


def parameters(thing):
    """As "name", "name=" with a default, and "*name" where it is taken by keyword alone."""
    try:
        taken = inspect.signature(thing).parameters.values()
    except (TypeError, ValueError):
        return None
    marks = {"VAR_POSITIONAL": "...", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "*"}
    return [
        marks.get(one.kind.name, "") + one.name + "=" * (one.default is not one.empty)
        for one in taken
    ]


def defined(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign) and node.value:
            for target in getattr(node, "targets", None) or [node.target]:
                names = [one for one in ast.walk(target) if isinstance(one, ast.Name)]
                yield from ((one.id, node) for one in names if isinstance(one.ctx, ast.Store))


def names():
    found = {}
    for path in sorted(path for package in PACKAGES for path in Path(package).rglob("*.py")):
        if "migrations" in path.parts:
            continue
        module = import_module(".".join(path.with_suffix("").parts).removesuffix(".__init__"))
        own = dict(defined(ast.parse(path.read_text("utf-8")).body))
        own = dict.fromkeys(getattr(module, "__all__", ())) | own
        for name, node in own.items():
            thing = getattr(module, name, None)
            is_code = node is not None and hasattr(node, "body")
            if not name.startswith("_"):
                found[f"{module.__name__}:{name}"] = parameters(thing) if is_code else None
            if name.startswith("_") or not isinstance(node, ast.ClassDef):
                continue
            for member, part in defined(node.body):
                if not member.startswith("_") and hasattr(thing, member):
                    is_code = isinstance(part, ast.FunctionDef)
                    taken = parameters(getattr(thing, member)) if is_code else None
                    found[f"{module.__name__}:{name}.{member}"] = taken
    return found


def routes(patterns=None, prefix="", namespace=""):
    from django.urls import URLResolver, get_resolver

    found = {}
    for one in get_resolver().url_patterns if patterns is None else patterns:
        route = prefix + str(one.pattern)
        if isinstance(one, URLResolver):
            inner = f"{one.namespace}:" if one.namespace else namespace
            found |= routes(one.url_patterns, route, inner)
        elif one.name:
            found[namespace + one.name] = route
    return found


def commands():
    from django.core.management import get_commands, load_command_class

    return {
        name: [
            flag if action.option_strings else f"<{flag}>"
            for action in load_command_class(app, name).create_parser("", name)._actions
            for flag in action.option_strings or [action.dest]
        ]
        for name, app in get_commands().items()
        if app in PACKAGES
    }


if __name__ == "__main__":
    sys.path[0] = os.getcwd()
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    parts = {"names": names(), "routes": routes(), "commands": commands()}
    lines = {
        part: ",\n".join(f"{json.dumps(key)}: {json.dumps(one)}" for key, one in found.items())
        for part, found in parts.items()
    }
    print("{" + ",\n".join(f'"{part}": {{\n{text}\n}}' for part, text in lines.items()) + "}")
