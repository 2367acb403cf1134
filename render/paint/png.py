"""Writes rows of palette indices as a PNG.

Pillow's own writer takes longer than drawing the picture does, nearly all of it in deflate. ISA-L
deflates about seven times as fast, for files a fifth larger, but Pillow cannot be made to use it.
A canvas is kept in the layout that PNG deflates, so that it need not be copied first.
"""

import struct
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from render.paint.theme import Colour

# The two have the same functions. ISA-L is installed wherever it has wheels.
_zlib = import_module("isal.isal_zlib" if find_spec("isal") else "zlib")

Pixels = NDArray[np.uint8]

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))  # Depth, colour type, and no options.


def blank_rows(width: int, height: int) -> Pixels:
    """Each row begins with a byte that names its filter, which is 0 for none."""
    return np.zeros((height, width + 1), np.uint8)


def pixels_of(rows: Pixels) -> Pixels:
    return rows[:, 1:]


def encode(rows: Pixels, palette: Sequence[Colour]) -> bytes:
    height, width = pixels_of(rows).shape
    chunks = {
        b"IHDR": struct.pack(">II", width, height) + _EIGHT_BIT_PALETTE,
        b"PLTE": bytes(chain.from_iterable(palette)),
        b"IDAT": _zlib.compress(rows.data.cast("B"), 2),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", _zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
