"""Adaptors for callers that expect a refusal to be a sentence, as in `Impossible("text")`."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from engine._moved import EXPLAIN

if TYPE_CHECKING:
    from engine.errors import Impossible
    from engine.rules import Rules, Settings


def _sentence(error: "Impossible") -> str:
    given = vars(error).get("reason")
    return str(resolve_name(EXPLAIN)(error) if given is None else given)


reason = property(_sentence)


def objection(self: "Rules | Settings") -> str | None:
    flaw = self.flaw()
    return _sentence(flaw) if flaw else None


def _from_a_sentence(self: "Impossible", reason: str) -> None:
    vars(self)["reason"] = reason


def _same(self: "Impossible", other: object) -> bool:
    return type(self) is type(other) and vars(self) == vars(other)


def install() -> None:
    """Give `Impossible` its released constructor, `str`, equality and pattern.

    The table cannot, since all that it names gives a warning, and logging a refusal must not.
    """
    members = {
        "__init__": _from_a_sentence,
        "__str__": _sentence,
        "__eq__": _same,
        "__match_args__": ("reason",),
    }
    for name, member in members.items():
        setattr(resolve_name("engine.errors:Impossible"), name, member)
