"""Draws pictures off the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVarTuple

from render.paint.canvas import Picture

_Subject = TypeVarTuple("_Subject")

# One can encode while the other draws. More only fight over the GIL, and each hoards memory.
_THREADS = ThreadPoolExecutor(2, "drawing")


async def drawn(draw: Callable[[*_Subject], Picture], *subject: *_Subject) -> Picture:
    """Call `draw(*subject)` on another thread."""
    return await asyncio.get_running_loop().run_in_executor(_THREADS, draw, *subject)
