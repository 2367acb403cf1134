"""The packaged font, and which characters it has."""

from functools import cache

import fontpkg
from fontTools.ttLib import TTFont


def covers(char: str) -> bool:
    """Tell whether a character can be drawn."""
    return ord(char) in _characters()


@cache
def _characters() -> frozenset[int]:
    with TTFont(fontpkg.path("Inter"), lazy=True) as font:
        return frozenset(font.getBestCmap() or ())
