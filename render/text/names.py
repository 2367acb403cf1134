"""Players' names, made safe to print and to draw."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache

from engine.rules import PlayerId
from engine.views import PublicView
from render.paint import shapes

Names = Sequence[str]
"""A name for each seat, in order."""

COMPUTERS = ("Anchor", "Badger", "Comet", "Dune", "Ember", "Falcon", "Garnet", "Harbour")
LONGEST = 32
_LONGEST_DRAWN = 16
_STACKED_MARKS = 2  # Vietnamese needs two. More only spill over the lines above and below.
_JOINERS = "\u200c\u200d"  # Invisible, but Persian and emoji are misspelt without them.


def seat_names(view: PublicView, people: Mapping[PlayerId, str]) -> list[str]:
    taken = {clean(people.get(seat.player, "")).casefold() for seat in view.seats}
    free = (name for name in COMPUTERS if name.casefold() not in taken)
    # In the order that they sat down, so that one who takes over a seat renames no other.
    computers = dict(zip(sorted(s.player for s in view.seats if s.level), free, strict=False))
    return [
        computers.get(seat.player) or clean(people.get(seat.player, "")) or _seat(seat.number)
        for seat in view.seats
    ]


def speakable(name: str) -> str:
    """Leave out emoji, which a screen reader would spell out every time."""
    kept = (c for c in name if unicodedata.category(c) not in ("So", "Sk") and c != "\ufe0f")
    return clean("".join(kept)) or name


def clean(name: str) -> str:
    """Keep a name on one line, reading one way, and of a sensible length."""
    kept, marks = [], 0
    for char in unicodedata.normalize("NFC", " ".join(name.split())):
        kind = unicodedata.category(char)
        if kind in ("Cc", "Cf", "Cs") and char not in _JOINERS:
            continue
        marks = marks + 1 if kind in ("Mn", "Me", "Cf") else 0
        if marks <= _STACKED_MARKS:
            kept.append(char)
    return "".join(kept).strip(" " + _JOINERS)[:LONGEST]


def drawable(names: Names, unnamed: str = "") -> list[str]:
    """Return the names as the font can show them, or "Seat 3" where little would be left."""
    drawn = []
    for seat, name in enumerate(names):
        name = unicodedata.normalize("NFKC", name)
        kept = re.sub(" +", " ", "".join(filter(_has_glyph, name))).strip()
        letters = sum(map(str.isalnum, kept))
        if not letters or 2 * letters < sum(map(str.isalnum, name)):
            kept = unnamed or _seat(seat)
        drawn.append(kept if len(kept) <= _LONGEST_DRAWN else kept[: _LONGEST_DRAWN - 1] + "…")
    return drawn


def _seat(number: int) -> str:
    return f"Seat {number + 1}"


@lru_cache(maxsize=4096)
def _has_glyph(char: str) -> bool:
    # Pillow will not say what a font covers, but it draws all that is missing as the same box.
    font = shapes.font(24, shapes.SEMIBOLD)
    drawn, missing = (bytes(font.getmask(text)) for text in (char, "\uffff"))
    return char == " " or (any(drawn) and drawn != missing)
