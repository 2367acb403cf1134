"""Saves each step of the system's clock, so that a restart does not take it for downtime."""

import logging

from bot.clock import Clock
from bot.jobs.alarm import Alarm
from bot.store.database import StoreError
from bot.store.log import Log

log = logging.getLogger(__name__)

RETRY = 15.0


class ClockSteps:
    def __init__(self, clock: Clock, store: Log) -> None:
        self._clock = clock
        self._store = store
        self._saved = 0.0
        self.alarm = Alarm(self._save)

    async def start(self) -> None:
        self._clock.on_step.append(self.alarm.wake)
        self._saved = await self._store.clock_offset()
        self._clock.start(self._saved, await self._store.last_commit())

    async def stop(self) -> None:
        await self.alarm.stop()
        self._clock.stop()

    async def _save(self) -> float | None:
        while (offset := self._clock.offset) != self._saved:
            try:
                await self._store.note_clock_offset(offset)
            except StoreError as error:
                log.error("A step of the system's clock could not be saved yet: %s", error)
                return RETRY
            said = "The system's clock was set by %+d s. Every table keeps the time that it had."
            log.warning(said, round(offset - self._saved))
            self._saved = offset
        return None
