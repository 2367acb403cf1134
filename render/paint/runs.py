"""Splits a line into runs of one font and one direction, in the order that they are seen.

A line reads from left to right. A part marked with `isolate` takes its direction from its own
first letter, and never changes the order of what is around it.
"""

import re
import unicodedata
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

from bidi import algorithm as bidi
from fontTools.unicodedata import script

from render.paint import fonts

_OPEN, _CLOSE = "\N{FIRST STRONG ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
_ISOLATED = re.compile(f"{_OPEN}([^{_CLOSE}]*){_CLOSE}?")

_BRACKETS = {")": "(", "]": "[", "}": "{"}
_DIRECTIONS = {"L": "L", "R": "R", "EN": "R", "AN": "R"}


class Run(NamedTuple):
    text: str  # In the order that it is read.
    family: str
    right_to_left: bool = False


def isolate(text: str) -> str:
    return f"{_OPEN}{text}{_CLOSE}"


def pieces(line: str) -> list[str]:
    """Split a line so that its isolated parts are at the odd places."""
    return _ISOLATED.split(line)


def letters(text: str) -> list[str]:
    """Split text into characters, each with the marks that belong to it."""
    found: list[str] = []
    for char in text:
        if found and (unicodedata.category(char).startswith("M") or char in fonts.JOINERS):
            found[-1] += char
        else:
            found.append(char)
    return found


def runs(line: str) -> Iterator[Run]:
    for place, piece in enumerate(pieces(line)):
        if piece.isascii():
            yield Run(piece, fonts.MAIN)
            continue
        seen = _in_order_seen(letters(piece), bidi.get_base_level(piece) if place % 2 else 0)
        for (backwards, _), group in groupby(seen, lambda each: (each[1], script(each[0][0]))):
            yield from _by_font([letter for letter, _ in group], backwards)


def _by_font(seen: list[str], backwards: bool) -> Iterator[Run]:
    # One font for the whole word if there is one, so that its letters match.
    whole = fonts.family_for("".join(seen))
    for family, group in groupby(seen, lambda letter: whole or _family_of(letter)):
        part = list(group)
        yield Run("".join(reversed(part) if backwards else part), family, backwards)


def _family_of(letter: str) -> str:
    return fonts.family_for(letter) or fonts.family_for(letter[0]) or fonts.MAIN


def _in_order_seen(written: list[str], direction: int) -> list[tuple[str, bool]]:
    """Return letters from left to right, each with whether it is read from the right."""
    # The library's `get_display` gives only the reordered text, which can no longer be shaped.
    state = bidi.get_empty_storage()
    state.update(base_level=direction, base_dir="R" if direction else "L")
    for letter in written:
        kind = unicodedata.bidirectional(letter[0])
        if unicodedata.category(letter[0]).startswith("C") and letter[0] not in fonts.JOINERS:
            continue
        state["chars"].append({"ch": letter, "level": direction, "type": kind, "orig": kind})
    for rule in (
        bidi.explicit_embed_and_overrides,
        bidi.resolve_weak_types,
        _pair_brackets,
        bidi.resolve_neutral_types,
        bidi.resolve_implicit_levels,
        bidi.reorder_resolved_levels,
    ):
        rule(state, False)
    return [(char["ch"], char["level"] % 2 == 1) for char in state["chars"]]


def _pair_brackets(state: dict[str, Any], _: bool) -> None:
    """Give both brackets of a pair one direction. This is Unicode's rule N0, which bidi lacks."""
    chars, base, opened = state["chars"], state["base_dir"], list[int]()
    for end, char in enumerate(chars):
        if char["ch"] in _BRACKETS.values():
            opened.append(end)
        elif opened and chars[opened[-1]]["ch"] == _BRACKETS.get(char["ch"]):
            start = opened.pop()
            before, inside = (
                [_DIRECTIONS[c["type"]] for c in part if c["type"] in _DIRECTIONS]
                for part in (chars[:start], chars[start:end])
            )
            if inside:
                direction = before[-1] if before and base not in inside else base
                chars[start]["type"] = char["type"] = direction
