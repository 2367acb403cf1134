"""A picture's colours, in the order in which they came up."""

from functools import lru_cache

from render.paint import theme
from render.paint.shapes import SHADES
from render.paint.theme import Colour, blend

_BLEND_ROOM = 224  # The rest of the 256 is kept for inks, which have no substitute.


class Palette:
    def __init__(self) -> None:
        self.colours: list[Colour] = []
        self._indices: dict[Colour, int] = {}
        self._ramps: dict[tuple[Colour, Colour], bytes] = {}

    def copy(self) -> "Palette":
        other = Palette()
        other.colours = self.colours.copy()
        other._indices = self._indices.copy()
        other._ramps = self._ramps.copy()
        return other

    def has_room_for(self, blends: int) -> bool:
        return len(self.colours) + blends <= _BLEND_ROOM

    def index(self, colour: Colour) -> int:
        if colour not in self._indices:
            self._indices[colour] = len(self.colours)
            self.colours.append(colour)
        return self._indices[colour]

    def ramp(self, ground: Colour, ink: Colour) -> bytes:
        """Return the index of each shade from bare ground to full ink, for `bytes.translate`."""
        ramp = self._ramps.get((ground, ink))
        if ramp is None:
            hard = not self.has_room_for(0)  # A hard edge beats a failed picture.
            indices = bytes(map(self.index, _blends(ground, ink, hard)))
            ramp = self._ramps[ground, ink] = indices.ljust(256, b"\0")
        return ramp


@lru_cache(maxsize=512)
def _blends(ground: Colour, ink: Colour, hard: bool) -> tuple[Colour, ...]:
    shares = (shade / (SHADES - 1) for shade in range(SHADES))
    return tuple(blend(ground, ink, round(share) if hard else share) for share in shares)


def _usual() -> Palette:
    palette = Palette()
    inks_by_ground = {
        theme.BACKGROUND: (theme.FELT_EDGE, theme.GOLD, theme.SKY, theme.TEXT, theme.MUTED),
        theme.FELT_EDGE: (theme.FELT,),
        theme.GOLD: (theme.FELT, theme.INK),
        theme.FELT: (theme.CARD, theme.SLOT, theme.GOLD, theme.BACKGROUND),
        theme.CARD: tuple(theme.SUITS.values()),
        theme.SLOT: (theme.BACK_EDGE,),
        theme.BACK_EDGE: (theme.BACK,),
        theme.BACK: (theme.BACK_LINES,),
        theme.SKY: (theme.SHADE,),
        theme.SHADE: (theme.CARD,),
    }
    for ground, inks in inks_by_ground.items():
        for ink in inks:
            palette.ramp(ground, ink)
    return palette


EMPTY = Palette()
USUAL = _usual()
"""For pictures of a hand. In any that starts from these, a card or tile is the same bytes."""
