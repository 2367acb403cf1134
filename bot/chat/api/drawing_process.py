"""A second process that draws pictures, in the order asked, and the bot's end of its pipes.

`ProcessPoolExecutor` would do, but it passes each picture through two more of the bot's threads,
which costs half as much as drawing it.
"""

import asyncio
import gc
import os
import pickle
import signal
import struct
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from subprocess import PIPE
from typing import IO, Any

_LENGTH = struct.Struct("I")  # Comes before each answer.
_BUFFER = 1 << 20
# A pickler sends no object twice, and jobs have most of theirs in common: classes, games, ranks,
# and often a whole view. Both ends keep all that has been sent, so they start afresh this often.
_JOBS_A_PICKLER = 100
_HUNG = 30.0  # Seconds. A full queue of pictures takes a tenth of that.


class DrawingProcess:
    def __init__(self) -> None:
        self._jobs: asyncio.StreamWriter | None = None
        self._pickler: pickle.Pickler | None = None
        self._pickled = 0
        self._waiting = deque[asyncio.Future[Any]]()
        self._running = asyncio.create_task(self._run())

    @property
    def is_up(self) -> bool:
        return self._jobs is not None

    @property
    def has_ended(self) -> bool:
        return self._running.done()

    async def draw(self, draw: Callable[..., Any], subject: tuple[Any, ...]) -> Any:
        """Return `draw(*subject)`, or None if that raises, hangs or has no process to run in.

        Nothing in the subject may be changed afterwards.
        """
        if self._jobs is None or self._jobs.is_closing():
            return None
        self._send(self._jobs, (draw, subject))
        self._waiting.append(answer := asyncio.get_running_loop().create_future())
        try:
            return await asyncio.wait_for(answer, _HUNG)
        except TimeoutError:
            self.stop()
            return None

    def stop(self) -> None:
        self._running.cancel()

    async def _run(self) -> None:
        with suppress(OSError, asyncio.IncompleteReadError):
            # It finds its modules where the bot did, and -P keeps it from looking anywhere else.
            process = await asyncio.create_subprocess_exec(
                *(sys.executable, "-P", "-m", __name__),
                stdin=PIPE,
                stdout=PIPE,
                limit=_BUFFER,
                env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            )
            assert process.stdin is not None
            assert process.stdout is not None
            try:
                await _read(process.stdout)  # It says when it is ready.
                self._jobs = process.stdin
                while True:
                    self._answer(await _read(process.stdout))
            finally:
                self._jobs = None
                while self._waiting:
                    self._answer(None)
                if process.returncode is None:
                    process.kill()
                await process.communicate()

    def _send(self, pipe: asyncio.StreamWriter, job: object) -> None:
        if self._pickler is None or self._pickled >= _JOBS_A_PICKLER:
            pipe.write(pickle.dumps(None))  # Tells the other end to start afresh.
            self._pickler, self._pickled = pickle.Pickler(pipe), 0
        # If this raises, the pickler has noted objects that were never sent, so it is dropped.
        pickler, self._pickler = self._pickler, None
        pickler.dump(job)
        self._pickler, self._pickled = pickler, self._pickled + 1

    def _answer(self, picture: object) -> None:
        answer = self._waiting.popleft()
        if not answer.cancelled():
            answer.set_result(picture)


async def _read(pipe: asyncio.StreamReader) -> object:
    (length,) = _LENGTH.unpack(await pipe.readexactly(_LENGTH.size))
    return pickle.loads(await pipe.readexactly(length))


def _serve() -> None:
    """Draw until the bot's end of the pipe closes, which it does even after `kill -9`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the bot.
    jobs, answers, sys.stdout = sys.stdin.buffer, sys.stdout.buffer, sys.stderr
    import render.pictures.turn  # noqa: F401

    gc.freeze()
    _write(answers, None)
    unpickler = pickle.Unpickler(jobs)
    while True:
        if job := unpickler.load():
            _write(answers, _attempt(*job))
        else:
            unpickler = pickle.Unpickler(jobs)


def _attempt(draw: Callable[..., object], subject: tuple[object, ...]) -> object:
    try:
        return draw(*subject)
    except Exception:
        return None  # The bot tries it too, and reports the fault.


def _write(pipe: IO[bytes], answer: object) -> None:
    pickled = pickle.dumps(answer)
    pipe.write(_LENGTH.pack(len(pickled)) + pickled)
    pipe.flush()


if __name__ == "__main__":
    with suppress(OSError, EOFError, pickle.UnpicklingError):
        _serve()
    os._exit(0)  # With no last try at flushing to a pipe that has gone.
