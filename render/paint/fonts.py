"""The packaged fonts, and which one draws a character. Each is opened when it is first needed."""

from functools import cache, lru_cache
from pathlib import Path

import fontpkg
import noto_cjk_sans_jp_bold
import uharfbuzz
from fontTools.ttLib import TTFont
from fontTools.unicodedata import script_extension

MAIN = "Inter"
_SPARE = "Noto Sans"  # For the rarer Latin, Greek and Cyrillic letters, such as small capitals.
_CJK = "Noto Sans CJK"
_BY_SCRIPT = {
    "Arab": "Noto Sans Arabic",
    "Bopo": _CJK,
    "Deva": "Noto Sans Devanagari",
    "Hang": _CJK,
    "Hani": _CJK,
    "Hebr": "Heebo",
    "Hira": _CJK,
    "Kana": _CJK,
    "Thai": "Noto Sans Thai",
}
JOINERS = "\u200c\u200d"  # They change the letters beside them, and need no glyph.


def covers(char: str) -> bool:
    """Tell whether a character can be drawn."""
    return family_for(char) is not None


@lru_cache(maxsize=4096)
def family_for(text: str) -> str | None:
    """Return the first font that has all of these characters, if any has."""
    needed = {ord(char) for char in text if char not in JOINERS}
    scripts = {script for char in text for script in script_extension(char)}
    own = sorted({_BY_SCRIPT[script] for script in scripts if script in _BY_SCRIPT})
    return next((family for family in (MAIN, *own, _SPARE) if needed <= _characters(family)), None)


@cache
def font(family: str, weight: int) -> uharfbuzz.Font:
    """Return a font in its own units, of which `font.face.upem` make one em."""
    opened = uharfbuzz.Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(str(_path(family)))))
    opened.set_variations({"wght": weight})
    return opened


@cache
def _characters(family: str) -> frozenset[int]:
    with TTFont(_path(family), lazy=True) as file:
        return frozenset(file.getBestCmap() or ())


def _path(family: str) -> Path:
    return Path(str(noto_cjk_sans_jp_bold.FONT_PATH)) if family == _CJK else fontpkg.path(family)
