"""Gets posts out: in order within a lane, at least once, and never in a hot loop."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from bot.store.outbox import Outbox
from bot.store.rows import PROMPTS, TIDYING, Post, Slots, TableRow
from bot.store.sqlite import StoreError
from bot.tables import Tables
from bot.tables.due import Now
from engine import commands as cmd
from engine.errors import Refusal
from engine.rules import PATIENCE

log = logging.getLogger(__name__)

FIRST_RETRY = 2.0
LONGEST_RETRY = 300.0
FAULT_RETRY = 600.0  # For a post that failed in a way that nobody foresaw.
AT_ONCE = 500  # Each post on its way holds a picture in memory.


class TryLater(Exception):
    """The post may yet get through."""

    def rest(self, failures: int) -> float:
        return min(FIRST_RETRY * 2.0 ** min(failures - 1, 10), LONGEST_RETRY)


class Barred(TryLater):
    """The bot may not post there until somebody changes something."""

    def rest(self, failures: int) -> float:
        return PATIENCE  # Refusals count toward a ban, so only `hurry` tries any sooner.


class _Faulty(TryLater):
    def rest(self, failures: int) -> float:
        return FAULT_RETRY


class ChannelGone(Exception):
    pass


class _Failure(NamedTuple):
    times: int
    at: float


Sender = Callable[[Post], Awaitable[Slots]]


class Delivery:
    """Runs a short-lived task for each lane that has something to send."""

    def __init__(self, tables: Tables, outbox: Outbox, send: Sender, now: Now) -> None:
        self._tables = tables
        self._outbox = outbox
        self._send = send
        self._now = now
        self._stopped = False
        self._working: dict[str, asyncio.Task[None]] = {}
        self._resting: dict[str, asyncio.TimerHandle] = {}
        self._failures: dict[str, _Failure] = {}
        self._hurried: set[str] = set()
        self._unrecorded: dict[str, tuple[int, Slots]] = {}  # Sent, but the database failed.
        self._room = asyncio.Semaphore(AT_ONCE)

    async def resume(self) -> None:
        """Try every lane, since what was keeping one waiting may have changed unseen."""
        for lane in await self._outbox.lanes():
            self.hurry(lane)
            self.wake([lane])

    def wake(self, lanes: Iterable[str]) -> None:
        for lane in lanes:
            if not (self._stopped or lane in self._working or lane in self._resting):
                self._working[lane] = asyncio.create_task(self._work(lane))

    def hurry(self, lane: str) -> None:
        """Cut short a failing lane's rest, because there is a sign that its channel works."""
        if lane in self._working:
            self._hurried.add(lane)  # The request that is out may have left before that sign.
        elif lane in self._resting and lane in self._failures:
            self._rest(lane, self._failures[lane].at + FIRST_RETRY - self._now())

    def is_at_work(self, lane: str) -> bool:
        return lane in self._working or lane in self._resting

    async def abandon(self, row: TableRow) -> None:
        """Close a table whose channel is gone for good, and post nothing more there."""
        log.info("Table %s closes, because its channel is out of reach.", row.id)
        self._rest(row.lane, LONGEST_RETRY)
        with suppress(Refusal):
            await self._tables.submit(row.id, cmd.Close(by=None))
        await self._outbox.discard(row.lane)
        self._rouse(row.lane)

    async def shown_up_to(self, row: TableRow) -> int:
        """Return the latest event that the table's channel can know of."""
        waiting = await self._outbox.next_board(row.id)
        return max(1, waiting - 1) if waiting else row.seq

    async def stop(self) -> None:
        self._stopped = True
        tasks = list(self._working.values())
        for task in tasks:
            task.cancel()
        for rest in self._resting.values():
            rest.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _work(self, lane: str) -> None:
        try:
            rest = await self._drain(lane)
            self._failures.pop(lane, None)
        except (TryLater, StoreError) as error:
            times = self._failures[lane].times + 1 if lane in self._failures else 1
            self._failures[lane] = _Failure(times, self._now())
            rest = (error if isinstance(error, TryLater) else TryLater()).rest(times)
            rest = FIRST_RETRY if lane in self._hurried else rest
            log.warning("Lane %s will try again within %d s: %s", lane, rest, error)
        finally:
            del self._working[lane]
            self._hurried.discard(lane)
        if rest is not None:
            self._rest(lane, rest)

    def _rest(self, lane: str, seconds: float) -> None:
        if earlier := self._resting.get(lane):
            earlier.cancel()
        self._resting[lane] = asyncio.get_running_loop().call_later(seconds, self._rouse, lane)

    def _rouse(self, lane: str) -> None:
        if rest := self._resting.pop(lane, None):
            rest.cancel()
            self.wake([lane])

    async def _drain(self, lane: str) -> float | None:
        """Send all that is due, and return the seconds until the lane's next post is."""
        while post := await self._outbox.head(lane):
            if (wait := post.not_before - self._now()) > 0:
                return wait
            sent, slots = self._unrecorded.pop(lane, (None, {}))
            if sent != post.id:
                self._hurried.discard(lane)
                async with self._room:
                    slots = await self._attempt(post)
            self._unrecorded[lane] = post.id, slots
            if post.kind in PROMPTS:
                with suppress(Refusal):  # First, so that a crash cannot leave it stopped.
                    await self._restart_a_stopped_clock(post)
            await self._outbox.finish(post, slots)
            del self._unrecorded[lane]
            self._failures.pop(lane, None)
        return None

    async def _attempt(self, post: Post) -> Slots:
        """Send a post, raise if it is worth another try, or else give it up."""
        patient = self._now() - post.not_before < PATIENCE
        try:
            return await self._send(post)
        except (TryLater, StoreError) as error:
            # Tidying gets one more try, and then stops holding up the boards behind it.
            in_the_way = post.kind in TIDYING and post.lane in self._failures
            if patient and not in_the_way:
                raise
            log.warning("Gave up on a %s post of table %s.", post.kind, post.table_id)
            if isinstance(error, Barred) and not patient:
                await self._outbox.discard(post.lane)  # Each of the rest would be refused too.
        except ChannelGone:
            with suppress(Refusal):
                await self.abandon(await self._tables.row(post.table_id))
        except Refusal:
            pass  # The table is frozen, and that has been reported.
        except Exception as fault:
            log.exception("A %s post of table %s failed.", post.kind, post.table_id)
            if post.kind in PROMPTS and patient:  # Dropped, it would leave a clock running.
                raise _Faulty(type(fault).__name__) from fault
        return {}

    async def _restart_a_stopped_clock(self, sent: Post) -> None:
        view = await self._tables.view(await self._tables.row(sent.table_id))
        if view.clock and view.clock.deadline is None:
            asked = view.asked.player if view.asked else None
            if not await self._outbox.prompt_is_waiting(sent.table_id, asked, math.inf, sent.id):
                await self._tables.submit(sent.table_id, cmd.RestartClock(view.last_turn))
