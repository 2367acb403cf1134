"""The bot's one clock: the system's, less every step by which that has been set.

Every deadline is stored by this clock, so setting the system's neither delays one nor brings it on.
"""

import sys
import time
from collections.abc import Callable
from contextvars import copy_context

Now = Callable[[], float]
"""Returns seconds since 1970."""

STEP = 2.0  # Seconds. A smaller jump harms no table.


def elapsed() -> float:
    """Return seconds from any fixed moment. Nobody can set these, and they count a suspend."""
    return time.monotonic() + _suspended()


def _suspended() -> float:
    """Return the time that `time.monotonic` leaves out. On Windows it leaves none out."""
    if sys.platform == "linux":
        in_all, awake = time.CLOCK_BOOTTIME, time.CLOCK_MONOTONIC
    elif sys.platform == "darwin":
        in_all, awake = time.CLOCK_MONOTONIC_RAW, time.CLOCK_UPTIME_RAW
    else:
        return 0
    return time.clock_gettime(in_all) - time.clock_gettime(awake)


class Clock:
    def __init__(self, system: Now) -> None:
        self.offset = 0.0  # Seconds by which the system's clock is ahead of this one.
        self.on_step: list[Callable[[], None]] = []
        self._system = system
        self._context = copy_context()
        self._last_gap: float | None = None  # Between the system's clock and elapsed time.

    def start(self, offset: float, last_commit: float) -> None:
        """Go on from where the last process stopped.

        A step forward since then cannot be told from downtime, but a step back can.
        """
        global _running
        _running, self._context = self, copy_context()
        self.offset, self._last_gap = offset, self._read()[1]
        if (step := self.now() - last_commit) < -STEP:
            self._leave_out(step)

    def stop(self) -> None:
        global _running
        if _running is self:
            _running = None

    def now(self) -> float:
        system, gap = self._read()
        if self._last_gap is not None:
            step, self._last_gap = gap - self._last_gap, gap
            if abs(step) > STEP:
                self._leave_out(step)
        return system - self.offset

    def _read(self) -> tuple[float, float]:
        system = self._system()
        # In the bot's own context, because simcord moves elapsed time only there.
        return system, system - self._context.copy().run(elapsed)

    def _leave_out(self, step: float) -> None:
        self.offset += step
        for listener in self.on_step:
            listener()


_running: Clock | None = None


def by_the_system(moment: float) -> float:
    """Return what the system's clock will say at one of the bot's times, to show to people."""
    return moment + (_running.offset if _running else 0)
