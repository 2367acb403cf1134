"""One timer for every table: expiry, the turn clock, the next deal and computer moves.

What is due lives in the database, and changes only in the commit that acts on it.
"""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from random import Random

from ai.policy import find_policy
from bot.pacing import Now
from bot.store.log import Log
from bot.store.outbox import Outbox
from bot.store.records import TableRow
from bot.store.sqlite import StoreError
from bot.tables import Tables
from engine import commands as cmd
from engine.errors import Refusal
from engine.facts import Choice, Phase, Turn
from engine.views import PublicSeat

log = logging.getLogger(__name__)

BATCH = 50
RETRY = 15.0  # Seconds to leave a failing database alone.
LATE = 2.0  # A post that has waited this long is stuck, and not just on its way.
BLIP = 3.0  # Discord waits this long for a click to be answered, so a shorter outage loses none.


class Timers:
    def __init__(self, tables: Tables, store: Log, outbox: Outbox, now: Now, rng: Random) -> None:
        self._tables = tables
        self._store = store
        self._outbox = outbox
        self._now = now
        self._rng = rng
        self._paused_at: float | None = float("-inf")
        self._outage = 0.0  # Seconds for which nobody could move, still to be made good.
        self._alarm: asyncio.TimerHandle | None = None
        self._sweep: asyncio.Task[None] | None = None

    def pause(self) -> None:
        """Stop every clock, because nobody can reach the bot."""
        if self._paused_at is None:
            self._paused_at = self._now()

    def resume(self) -> None:
        if self._paused_at is not None:
            outage = self._now() - self._paused_at
            self._outage += outage if outage > BLIP else 0
            self._paused_at = None
            self.wake()

    def wake(self) -> None:
        """Look again at what is due. A sweep under way ends with a look of its own."""
        if self._paused_at is None and self._sweep is None:
            self._sweep = asyncio.create_task(self._run())

    async def stop(self) -> None:
        self.pause()
        if self._sweep:
            await asyncio.wait([self._sweep])
        if self._alarm:
            self._alarm.cancel()

    async def _run(self) -> None:
        try:
            wait = await self._catch_up()
        except StoreError as error:
            log.error("The timer cannot use the database, and will try again: %s", error)
            self._outage, wait = self._outage + RETRY, RETRY  # Nor can anybody move meanwhile.
        finally:
            self._sweep = None
        if self._alarm:
            self._alarm.cancel()
        if wait is not None:
            self._alarm = asyncio.get_running_loop().call_later(wait, self.wake)

    async def _catch_up(self) -> float | None:
        """Do all that is due, and return the seconds until anything else is."""
        while self._paused_at is None:
            rows = await self._store.soonest_due(BATCH)
            if outage := self._outage:
                await self._attend(await self._store.in_play(), partial(self._fresh_clock, outage))
                self._outage = 0 if self._outage == outage else self._outage
                continue
            waits = {row: row.due_at - self._now() for row in rows if row.due_at is not None}
            due = [row for row, wait in waits.items() if wait <= 0]
            if not due:
                return min(waits.values(), default=None)
            await self._attend(due, self._whatever_is_due)
        return None

    async def _attend(
        self, rows: list[TableRow], choose: Callable[[TableRow], Awaitable[cmd.Command | None]]
    ) -> None:
        async def attend(row: TableRow) -> None:
            try:
                if command := await choose(row):
                    await self._tables.submit(row.id, command)
            except Refusal:
                pass  # A person got in first, and that commit set the next due time.
            except StoreError:
                raise
            except Exception as fault:
                await self._tables.freeze(row.id, fault)

        for outcome in await asyncio.gather(*map(attend, rows), return_exceptions=True):
            if outcome is not None:
                raise outcome

    async def _fresh_clock(self, outage: float, row: TableRow) -> cmd.Command | None:
        view = await self._tables.view(row)
        return cmd.RestartClock(view.last_turn, outage) if view.clock else None

    async def _whatever_is_due(self, row: TableRow) -> cmd.Command:
        view, now = await self._tables.view(row), self._now()
        prompt, asked = view.prompt, view.asked.player if view.asked else None
        if now >= view.expires_at:
            return cmd.Expire()
        if view.phase is Phase.LOBBY:
            return cmd.CallToTheTable()
        if view.clock:
            if await self._outbox.prompt_is_waiting(row.id, asked, now - LATE):
                return cmd.StopClock(view.last_turn)  # Delivery restarts it once the turn shows.
            return (cmd.TimeOut if view.clock.remind_at is None else cmd.Remind)(view.last_turn)
        if prompt is None:
            return cmd.DealNext(view.hand.number if view.hand else 0, self._tables.shuffled())
        seat = view.seats[prompt.seat]
        if seat.level is None:
            return cmd.Expire()  # All that a person with no clock can be due for.
        if isinstance(prompt, Choice):
            return cmd.Choose(seat.player, prompt.number, self._rng.choice(prompt.games))
        return await self._computer_move(row, seat, prompt)

    async def _computer_move(self, row: TableRow, seat: PublicSeat, turn: Turn) -> cmd.Command:
        view = await self._tables.seat_view(row, seat.player)
        assert seat.level is not None
        assert view is not None
        try:
            move = await asyncio.to_thread(find_policy(seat.level), view, self._rng)
            if not turn.find(move):
                raise ValueError(f"{move} is not on offer")
        except Exception:
            log.exception("A %s seat failed at table %s, so it gives way.", seat.level, row.id)
            move = turn.default.move
        return cmd.Act(seat.player, turn.number, move)
