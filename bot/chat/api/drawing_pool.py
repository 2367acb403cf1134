"""Draws pictures off the event loop: on threads, or in a second process once the bot is busy."""

import asyncio
import logging
import multiprocessing
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVarTuple

from render.paint.canvas import Picture

log = logging.getLogger(__name__)

_Subject = TypeVarTuple("_Subject")

# This many pictures in so many seconds keep the event loop waiting for the GIL. A small host never
# gets there, and so never spends the memory of a second process.
BUSY = 200, 10.0

# One can encode while the other draws. More only fight over the GIL, and each hoards memory.
_THREADS = ThreadPoolExecutor(2, "drawing")


class _SecondProcess:
    def __init__(self) -> None:
        self.allowed = False
        self._drawn_at = deque[float](maxlen=BUSY[0])
        self._pool: ProcessPoolExecutor | None = None
        self._started: Future[None] | None = None

    def if_worthwhile(self) -> ProcessPoolExecutor | None:
        """Count a picture, and return the process if it is up. Start it if it is needed."""
        if self._started:
            return self._pool if self._started.done() else None
        self._drawn_at.append(now := time.monotonic())
        if self.allowed and len(self._drawn_at) == BUSY[0] and now - self._drawn_at[0] < BUSY[1]:
            context = multiprocessing.get_context("spawn")  # A fork would copy locks that are held.
            self._pool = ProcessPoolExecutor(1, context, _follow_the_bot)
            self._started = self._pool.submit(_load_the_pictures)
        return None

    def stop(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=False)
        self._pool = self._started = None
        self._drawn_at.clear()


_second = _SecondProcess()


def allow_a_second_process(allowed: bool) -> None:
    _second.allowed = allowed and (os.cpu_count() or 1) > 1
    if not allowed:
        _second.stop()


async def drawn(draw: Callable[[*_Subject], Picture], *subject: *_Subject) -> Picture:
    """Return `draw(*subject)`. Both may be pickled."""
    loop = asyncio.get_running_loop()
    try:
        if pool := _second.if_worthwhile():
            return await loop.run_in_executor(pool, draw, *subject)
    except (BrokenProcessPool, OSError):
        log.warning("The process that draws pictures has stopped. Another starts when needed.")
        _second.stop()
    return await loop.run_in_executor(_THREADS, draw, *subject)


def _follow_the_bot() -> None:
    """End with the bot, even after `kill -9`, and leave Ctrl-C to it."""

    def wait_for_its_end() -> None:
        if bot := multiprocessing.parent_process():
            bot.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=wait_for_its_end, daemon=True).start()


def _load_the_pictures() -> None:
    import render.pictures.turn  # noqa: F401
