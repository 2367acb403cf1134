"""Writes a palette image as a PNG.

Pillow's own writer takes longer than drawing the picture does, nearly all of it in deflate. ISA-L
deflates about seven times as fast, for files a fifth larger, but Pillow cannot be made to use it.
"""

import struct
from collections.abc import Sequence
from importlib import import_module
from importlib.util import find_spec

from PIL import Image

from render.paint.theme import Colour

# The two have the same functions. ISA-L is installed wherever it has wheels.
_zlib = import_module("isal.isal_zlib" if find_spec("isal") else "zlib")

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_EIGHT_BIT_PALETTE = bytes((8, 3, 0, 0, 0))  # Depth, colour type, and no options.


def encode(image: Image.Image, palette: Sequence[Colour]) -> bytes:
    # Each row begins with a byte that names its filter. Cropping past the edge adds 0, for none.
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    chunks = {
        b"IHDR": struct.pack(">II", image.width, image.height) + _EIGHT_BIT_PALETTE,
        b"PLTE": bytes(part for colour in palette for part in colour),
        b"IDAT": _zlib.compress(rows, 2),
        b"IEND": b"",
    }
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(data)) + kind + data + struct.pack(">I", _zlib.crc32(kind + data))
        for kind, data in chunks.items()
    )
