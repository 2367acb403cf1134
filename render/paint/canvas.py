"""A picture drawn straight into a palette.

Everything on a board is one ink on one ground, so a soft edge needs only a few blends of the two.
Adding those to the palette as they come up means that nothing is quantised afterwards, and that
the encoder gets a third of the bytes. That is most of why a board is quick and small.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from render.paint import lettering, png, shapes
from render.paint.png import Pixels
from render.paint.shapes import SEMIBOLD, SHADES, Shape, text_width
from render.paint.theme import BACKGROUND, SUITS, WIDTH, Colour, Suits, blend

_Mask = NDArray[np.bool_]
Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
_BLEND_ROOM = 224  # The rest of the palette is kept for inks, which have no substitute.
_SMALL = 20_000  # Pixels. Only small shapes come up often enough to keep.


class Picture(NamedTuple):
    """An image, and the text that stands for it."""

    png: bytes
    alt: str


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre(self) -> int:
        return self.x + self.width // 2

    @property
    def middle(self) -> int:
        return self.y + self.height // 2

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.width - 2 * by, self.height - 2 * by)

    def moved(self, across: int, down: int = 0) -> "Box":
        return self._replace(x=self.x + across, y=self.y + down)


class Canvas:
    """A picture being drawn."""

    def __init__(
        self, height: int, suits: Suits = SUITS, width: int = WIDTH, ground: Colour = BACKGROUND
    ) -> None:
        self.height = height
        self.suits = suits
        self._rows = png.blank_rows(width, height)
        self._pixels = png.pixels_of(self._rows)
        self._palette = [ground]
        self._indices = {ground: 0}
        self._ramps: dict[tuple[Colour, Colour], bytes] = {}

    def stamp(self, shape: Shape, x: int, y: int, ink: Colour, on: Colour | None = None) -> None:
        """Ink a shape, softening its edge into `on` or else into what lies under its middle."""
        x, y, (width, height) = x + shape.offset[0], y + shape.offset[1], shape.mask.size
        ramp = self._ramp(on or self._colour_at(x + width // 2, y + height // 2), ink)
        inked = _inked if width * height < _SMALL else _inked.__wrapped__
        self._paste(x, y, *inked(shape.shades, width, ramp))

    def sprite(self, box: Box, draw: Callable[..., None], *details: Hashable) -> None:
        """Fill a box on even ground with `draw(canvas, box, *details)`, drawn once and kept.

        A card takes a dozen pastes to draw, and only one to copy.
        """
        ground = self._colour_at(box.centre, box.middle)
        pixels, colours = _sprite(box.width, box.height, ground, draw, details)
        if len(self._palette) + len(colours) > _BLEND_ROOM:
            draw(self, box, *details)  # Only this way can soft edges be given up.
            return
        indices = bytes(map(self._index, colours)).ljust(256, b"\0")
        self._paste(box.x, box.y, _as_rows(pixels.translate(indices), box.width))

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        if radius:
            ground, across = self._colour_at(box.centre, box.middle), 2 * radius
            disc = shapes.disc(across)
            corner = _inked(disc.shades, across, self._ramp(ground, colour))
            for x in (box.x, box.right - across):
                for y in (box.y, box.bottom - across):
                    self._paste(x, y, *corner)
        index = self._index(colour)
        self._part(box.x + radius, box.y, box.right - radius, box.bottom).fill(index)
        self._part(box.x, box.y + radius, box.right, box.bottom - radius).fill(index)

    def framed(self, box: Box, colour: Colour, radius: int, edge: Colour, thickness: int) -> None:
        self.fill(box, edge, radius)
        self.fill(box.inset(thickness), colour, radius - thickness)

    def text(
        self,
        words: str,
        x: int,
        baseline: int,
        size: int,
        ink: Colour,
        weight: int = SEMIBOLD,
        align: Align = "left",
        room: int = WIDTH,
        tail: str = "",
    ) -> int:
        """Write on one line and return its width.

        Words too long for their room get smaller, then shorter. A tail after them is never cut.
        """
        words, size = lettering.fitted(words, tail, size, weight, room)
        width = text_width(words, size, weight)
        self.stamp(shapes.text(words, size, weight), x - int(width * _SHIFT[align]), baseline, ink)
        return width

    def png(self) -> bytes:
        return png.encode(self._rows, self._palette)

    def _part(self, left: int, top: int, right: int, bottom: int) -> Pixels:
        """Return as much of a rectangle as is on the canvas."""
        return self._pixels[max(0, top) : max(0, bottom), max(0, left) : max(0, right)]

    def _paste(self, x: int, y: int, pixels: Pixels, mask: _Mask | None = None) -> None:
        part = self._part(x, y, x + pixels.shape[1], y + pixels.shape[0])
        top, left = max(0, -y), max(0, -x)
        shown = slice(top, top + part.shape[0]), slice(left, left + part.shape[1])
        np.copyto(part, pixels[shown], where=True if mask is None else mask[shown])

    def _colour_at(self, x: int, y: int) -> Colour:
        return self._palette[int(self._pixels[y, x])]

    def _index(self, colour: Colour) -> int:
        if colour not in self._indices:
            self._indices[colour] = len(self._palette)
            self._palette.append(colour)
        return self._indices[colour]

    def _ramp(self, ground: Colour, ink: Colour) -> bytes:
        if (ground, ink) not in self._ramps:
            hard = len(self._palette) > _BLEND_ROOM  # A hard edge beats a failed picture.
            indices = bytes(map(self._index, _blends(ground, ink, hard)))
            self._ramps[ground, ink] = indices.ljust(256, b"\0")
        return self._ramps[ground, ink]


@lru_cache(maxsize=1024)
def _sprite(
    width: int,
    height: int,
    ground: Colour,
    draw: Callable[..., None],
    details: tuple[Hashable, ...],
) -> tuple[bytes, tuple[Colour, ...]]:
    canvas = Canvas(height, width=width, ground=ground)
    draw(canvas, Box(0, 0, width, height), *details)
    return canvas._pixels.tobytes(), tuple(canvas._palette)


@lru_cache(maxsize=1024)
def _inked(shades: bytes, width: int, ramp: bytes) -> tuple[Pixels, _Mask]:
    """Return a shape in the colours of a ramp, and which of its pixels have any ink."""
    return _as_rows(shades.translate(ramp), width), _as_rows(shades, width) > 0


def _as_rows(pixels: bytes, width: int) -> Pixels:
    return np.frombuffer(pixels, np.uint8).reshape(-1, width)


@lru_cache(maxsize=512)
def _blends(ground: Colour, ink: Colour, hard: bool) -> tuple[Colour, ...]:
    shares = (shade / (SHADES - 1) for shade in range(SHADES))
    return tuple(blend(ground, ink, round(share) if hard else share) for share in shares)
