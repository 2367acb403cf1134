"""Lists the public names of a checkout, with their signatures.

To add a release, run this file in a checkout of it, and save the output here as COMMIT.json.
"""

import ast
import enum
import importlib
import inspect
import json
import sys
from pathlib import Path

from pydantic_settings import BaseSettings

PACKAGES = "ai", "bot", "engine", "render"


def signature(thing):
    """Return a callable's parameters as text, with `=` after those that are optional."""
    if not inspect.isroutine(thing) and not inspect.isclass(thing):
        return None
    if inspect.isclass(thing) and issubclass(thing, enum.Enum | BaseSettings):
        return None  # Their constructors are a library's, and change with its version.
    try:
        parameters = inspect.signature(thing).parameters.values()
    except ValueError:  # It has only a built-in constructor.
        return None
    marks = {"VAR_POSITIONAL": "*", "VAR_KEYWORD": "**", "KEYWORD_ONLY": "keyword:"}
    return " ".join(
        marks.get(p.kind.name, "") + p.name + ("" if p.default is p.empty else "=")
        for p in parameters
    )


def is_assigned(node):
    return isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)


def defined_in(body):
    for node in body:
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name, node
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
                yield from ((n.id, node) for n in ast.walk(target) if is_assigned(n))


def public_names(file):
    module = importlib.import_module(".".join(file.with_suffix("").parts).removesuffix(".__init__"))
    for name, node in defined_in(ast.parse(file.read_text("utf-8")).body):
        if name.startswith("_"):
            continue
        thing = getattr(module, name)
        yield f"{module.__name__}:{name}", signature(thing)
        for member, _ in defined_in(node.body if isinstance(node, ast.ClassDef) else ()):
            if not member.startswith("_") and hasattr(thing, member):
                yield f"{module.__name__}:{name}.{member}", signature(getattr(thing, member))


if __name__ == "__main__":
    sys.path.insert(0, str(Path.cwd()))
    files = sorted(file for package in PACKAGES for file in Path(package).rglob("*.py"))
    print(json.dumps(dict(entry for file in files for entry in public_names(file)), indent=0))
