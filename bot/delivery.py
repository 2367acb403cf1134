"""Gets posts out: in order within a lane, at least once, and never in a hot loop."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from bot.pacing import Now
from bot.store.outbox import Outbox
from bot.store.records import PROMPTS, TIDYING, Post, Slots, TableRow
from bot.store.sqlite import StoreError
from bot.tables import Tables
from engine import commands as cmd
from engine.errors import Refusal
from engine.rules import PATIENCE

log = logging.getLogger(__name__)

FIRST_RETRY = 2.0
LONGEST_RETRY = 300.0
BARRED_RETRY = 600.0  # Refused requests count toward a ban, so these are tried far less often.


class TryLater(Exception):
    """The post may yet get through."""


class Barred(TryLater):
    """The bot may not post there until somebody changes something."""


class ChannelGone(Exception):
    pass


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
        self._failures: dict[str, int] = {}

    async def resume(self) -> None:
        self.wake(await self._outbox.lanes())

    def wake(self, lanes: Iterable[str]) -> None:
        for lane in lanes:
            if not (self._stopped or lane in self._working or lane in self._resting):
                self._working[lane] = asyncio.create_task(self._work(lane))

    def hurry(self, lane: str) -> None:
        """End a lane's rest, as when a person has just shown that its channel works."""
        if rest := self._resting.pop(lane, None):
            rest.cancel()
            self.wake([lane])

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
        except (TryLater, StoreError) as error:
            failures = self._failures[lane] = self._failures.get(lane, 0) + 1
            rest = min(FIRST_RETRY * 2 ** min(failures - 1, 10), LONGEST_RETRY)
            rest = BARRED_RETRY if isinstance(error, Barred) else rest
            log.warning("Lane %s will try again in %d s: %s", lane, rest, error)
        finally:
            del self._working[lane]
        if rest is not None:
            self._resting[lane] = asyncio.get_running_loop().call_later(rest, self.hurry, lane)

    async def _drain(self, lane: str) -> float | None:
        """Send all that is due, and return the seconds until the lane's next post is."""
        while post := await self._outbox.head(lane):
            if (wait := post.not_before - self._now()) > 0:
                return wait
            await self._outbox.finish(post, await self._attempt(post))
            self._failures.pop(lane, None)
            if post.kind in PROMPTS:
                with suppress(Refusal):
                    await self._restart_a_stopped_clock(post.table_id)
        return None

    async def _attempt(self, post: Post) -> Slots:
        """Send a post, raise if it is worth another try, or else give it up."""
        try:
            return await self._send(post)
        except (TryLater, StoreError):
            # Tidying gets one more try, and then stops holding up the boards behind it.
            in_the_way = post.kind in TIDYING and post.lane in self._failures
            if not in_the_way and self._now() - post.not_before < PATIENCE:
                raise
            log.warning("Gave up on a %s post of table %s.", post.kind, post.table_id)
        except ChannelGone:
            log.info("Table %s closes, because its channel is gone.", post.table_id)
            with suppress(Refusal):
                await self._tables.submit(post.table_id, cmd.Close(by=None))
            await self._outbox.discard(post.lane)
        except Refusal:
            pass  # The table is frozen, and that has been reported.
        except Exception as fault:
            log.exception("A %s post of table %s failed.", post.kind, post.table_id)
            if post.kind in PROMPTS and self._now() - post.not_before < PATIENCE:
                raise Barred(repr(fault)) from fault  # Dropped, it would leave a clock running.
        return {}

    async def _restart_a_stopped_clock(self, table_id: str) -> None:
        view = await self._tables.view(await self._tables.row(table_id))
        if view.clock and view.clock.deadline is None:
            asked = view.asked.player if view.asked else None
            if not await self._outbox.prompt_is_waiting(table_id, asked, math.inf):
                await self._tables.submit(table_id, cmd.RestartClock(view.last_turn))
