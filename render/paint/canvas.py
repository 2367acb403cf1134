"""A picture drawn straight into a palette.

Everything on a board is one ink on one ground, so a soft edge needs only a few blends of the two.
Adding those to the palette as they come up means that nothing is quantised afterwards, and that
the encoder gets a third of the bytes. That is most of why a board is quick and small.
"""

from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from render.paint import lettering, png, shapes
from render.paint.palette import EMPTY, Palette
from render.paint.png import Pixels
from render.paint.shapes import SEMIBOLD, Shape, text_width
from render.paint.theme import BACKGROUND, SUITS, WIDTH, Colour, Suits

Align = Literal["left", "centre", "right"]
_SHIFT = {"left": 0, "centre": 0.5, "right": 1}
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
        return Box(self.x + across, self.y + down, self.width, self.height)


class Canvas:
    """A picture being drawn."""

    def __init__(
        self,
        height: int,
        suits: Suits = SUITS,
        width: int = WIDTH,
        ground: Colour = BACKGROUND,
        palette: Palette = EMPTY,
    ) -> None:
        self.height = height
        self.suits = suits
        self._rows = png.blank_rows(width, height)
        self._pixels = png.pixels_of(self._rows)
        self._first_palette, self._palette = palette, palette.copy()
        if index := self._palette.index(ground):
            self._pixels.fill(index)

    def stamp(self, shape: Shape, x: int, y: int, ink: Colour, on: Colour | None = None) -> None:
        """Ink a shape, softening its edge into `on` or else into what lies under its middle."""
        x, y, (width, height) = x + shape.offset[0], y + shape.offset[1], shape.mask.size
        ramp = self._palette.ramp(on or self._colour_at(x + width // 2, y + height // 2), ink)
        inked = _inked if width * height < _SMALL else _inked.__wrapped__
        self._overlay(x, y, *inked(shape.shades, width, ramp))

    def sprite(self, box: Box, draw: Callable[..., None], *details: Hashable) -> None:
        """Fill a box on even ground with `draw(canvas, box, *details)`, drawn once and kept.

        A card takes a dozen pastes to draw, and only one to copy.
        """
        ground = self._colour_at(box.centre, box.middle)
        pixels, added = _sprite(box.width, box.height, ground, self._first_palette, draw, details)
        if added:
            if not self._palette.has_room_for(len(added)):
                draw(self, box, *details)  # Only this way can soft edges be given up.
                return
            indices = bytes(range(len(self._first_palette.colours)))
            indices += bytes(map(self._palette.index, added))
            pixels = _as_rows(pixels.tobytes().translate(indices.ljust(256, b"\0")), box.width)
        part, shown = self._under(box.x, box.y, pixels)
        part[...] = pixels[shown]

    def fill(self, box: Box, colour: Colour, radius: int = 0) -> None:
        if radius:
            ground, across = self._colour_at(box.centre, box.middle), 2 * radius
            disc = shapes.disc(across)
            corner = _inked(disc.shades, across, self._palette.ramp(ground, colour))
            for x in (box.x, box.right - across):
                for y in (box.y, box.bottom - across):
                    self._overlay(x, y, *corner)
        index = self._palette.index(colour)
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
        shape, width = _line(words, tail, size, weight, room)
        self.stamp(shape, x - int(width * _SHIFT[align]), baseline, ink)
        return width

    def png(self) -> bytes:
        return png.encode(self._rows, self._palette.colours)

    def _part(self, left: int, top: int, right: int, bottom: int) -> Pixels:
        """Return as much of a rectangle as is on the canvas."""
        return self._pixels[max(0, top) : max(0, bottom), max(0, left) : max(0, right)]

    def _under(self, x: int, y: int, pixels: Pixels) -> tuple[Pixels, tuple[slice, ...]]:
        """Return what some pixels would cover, and which of them would be on the canvas."""
        height, width = pixels.shape
        part = self._pixels[y : y + height, x : x + width]
        if x >= 0 and y >= 0 and part.shape == pixels.shape:
            return part, ()
        part, top, left = self._part(x, y, x + width, y + height), max(0, -y), max(0, -x)
        return part, (slice(top, top + part.shape[0]), slice(left, left + part.shape[1]))

    def _overlay(self, x: int, y: int, ink: Pixels, bare: Pixels) -> None:
        # Several times as fast as numpy's own masked copy.
        part, shown = self._under(x, y, ink)
        part[...] = part & bare[shown] | ink[shown]

    def _colour_at(self, x: int, y: int) -> Colour:
        return self._palette.colours[self._pixels.item(y, x)]


@lru_cache(maxsize=1024)
def _sprite(
    width: int,
    height: int,
    ground: Colour,
    palette: Palette,
    draw: Callable[..., None],
    details: tuple[Hashable, ...],
) -> tuple[Pixels, list[Colour]]:
    """Return a drawing, and the colours that it adds to the palette."""
    canvas = Canvas(height, width=width, ground=ground, palette=palette)
    draw(canvas, Box(0, 0, width, height), *details)
    return canvas._pixels.copy(), canvas._palette.colours[len(palette.colours) :]


@lru_cache(maxsize=512)
def _line(words: str, tail: str, size: int, weight: int, room: int) -> tuple[Shape, int]:
    words, size = lettering.fitted(words, tail, size, weight, room)
    return shapes.text(words, size, weight), text_width(words, size, weight)


@lru_cache(maxsize=512)
def _inked(shades: bytes, width: int, ramp: bytes) -> tuple[Pixels, Pixels]:
    """Return a shape in a ramp's colours and 0 elsewhere, and a mask that is 255 only elsewhere."""
    ink, bare = b"\0" + ramp[1:], b"\xff".ljust(256, b"\0")
    return _as_rows(shades.translate(ink), width), _as_rows(shades.translate(bare), width)


def _as_rows(pixels: bytes, width: int) -> Pixels:
    return np.frombuffer(pixels, np.uint8).reshape(-1, width)
