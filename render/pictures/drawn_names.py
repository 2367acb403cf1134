"""Players' names as a picture can show them."""

import re
import unicodedata

from render.paint import fonts
from render.text.names import Names, unnamed_seat

_LONGEST = 16


def drawable(names: Names, unnamed: str = "") -> list[str]:
    """Return the names as the font can show them, or "Seat 3" where little would be left."""
    drawn = []
    for seat, name in enumerate(names):
        name = unicodedata.normalize("NFKC", name)
        kept = re.sub(" +", " ", "".join(filter(fonts.covers, name))).strip()
        letters = sum(map(str.isalnum, kept))
        if not letters or 2 * letters < sum(map(str.isalnum, name)):
            kept = unnamed or unnamed_seat(seat)
        drawn.append(kept if len(kept) <= _LONGEST else kept[: _LONGEST - 1] + "…")
    return drawn
