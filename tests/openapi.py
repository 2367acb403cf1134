"""Checks a request against Discord's OpenAPI spec."""

import json
import os
import re
from functools import cache
from pathlib import Path

import jsonschema_rs

VARIABLE = "OPENAPI_SPEC"
# The spec has every id as text. discord.py itself sends these as numbers, as it does for every bot
# that uses it, so Discord must take them.
_SENT_AS_NUMBERS = (
    "/recipient_id",  # Whom a DM is opened with.
    "/attachments/id",  # An upload's place among the request's files.
    "/allowed_mentions/users",
    "/allowed_mentions/roles",
    "/default_values/id",  # Who is already chosen in a menu of people.
)


@cache
def spec_from_the_environment():
    """Return None if there is no spec, which is not ours to ship."""
    path = Path(os.environ.get(VARIABLE, ""))
    return Spec(json.loads(path.read_bytes())) if path.is_file() else None


class Spec:
    def __init__(self, document):
        self._document, self._validators = document, {}
        # The most literal first, so that `/users/@me` is not taken for `/users/{user_id}`.
        templates = sorted(document["paths"], key=lambda template: template.count("{"))
        self._patterns = {
            template: re.compile(re.sub(r"\\\{\w+\\\}", "[^/]+", re.escape(template)))
            for template in templates
        }

    def flaws(self, method, path, body):
        """Return a line for each thing in a request that the spec forbids."""
        template = next((t for t, pattern in self._patterns.items() if pattern.fullmatch(path)), "")
        operation = self._document["paths"].get(template, {}).get(method.lower())
        route = f"{method} {template or path}"
        if operation is None:
            return [f"{route}: there is no such route"]
        wanted = operation.get("requestBody", {})
        if body is None:
            return [f"{route}: it needs a body"] if wanted.get("required") else []
        if "application/json" not in wanted.get("content", {}):
            return [f"{route}: it takes no JSON"]
        if route not in self._validators:
            schema = wanted["content"]["application/json"]["schema"]
            whole = schema | {"components": self._document.get("components", {})}
            self._validators[route] = jsonschema_rs.Draft202012Validator(whole, offline=True)
        validator, body = self._validators[route], _as_discord_reads_it(body)
        if validator.is_valid(body):
            return []
        return [f"{route}: {line}" for e in validator.iter_errors(body) for line in _causes(e)]


def _causes(error):
    """Where no alternative fits, go by the one that came nearest, which has the fewest flaws."""
    if alternatives := [some for some in getattr(error.kind, "context", ()) if some]:
        causes = ([line for each in some for line in _causes(each)] for some in alternatives)
        return min(causes, key=lambda lines: (-min(map(_depth, lines)), len(lines)))
    return [f"/{'/'.join(map(str, error.instance_path))} {error.message[:200]}"]


def _depth(line):
    return line.split()[0].count("/")


def _as_discord_reads_it(value, place=""):
    """Turn into text the numbers that are allowed in place of it, and no others."""
    if isinstance(value, dict):
        return {key: _as_discord_reads_it(each, f"{place}/{key}") for key, each in value.items()}
    if isinstance(value, list):
        return [_as_discord_reads_it(each, place) for each in value]
    return str(value) if type(value) is int and place.endswith(_SENT_AS_NUMBERS) else value
