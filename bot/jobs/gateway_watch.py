"""Stops time at a shard's tables for as long as its link to Discord is down or silent."""

import asyncio
import logging
import math
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from bot.clock import Now
from bot.jobs.timers import BLIP, Timers

log = logging.getLogger(__name__)

# Seconds for which a sign of life holds. It also keeps our extra heartbeats to 30 a minute, of the
# 120 messages that Discord allows.
RECENT = 2.0


@dataclass(slots=True)
class _Link:
    connected: bool = False
    heard_at: float | None = None
    answer_due: float = math.inf  # By when a live link will have been heard again.
    asking: asyncio.Task[None] | None = None  # Kept until Discord has been heard.


class GatewayWatch:
    def __init__(
        self, timers: Timers, send_heartbeat: Callable[[int], Awaitable[None]], now: Now
    ) -> None:
        self._timers = timers
        self._send_heartbeat = send_heartbeat
        self._now = now
        self._shard_count = 1
        self._links = defaultdict[int, _Link](_Link)

    @property
    def alive(self) -> set[int]:
        now, links = self._now(), self._links.items()
        return {shard for shard, link in links if link.connected and now <= link.answer_due}

    @property
    def all_alive(self) -> bool:
        return self.alive.issuperset(self._timers.shards)

    def connected(self, shard: int, out_of: int) -> None:
        self._links[shard].connected, self._shard_count = True, out_of
        self._timers.resume(shard, out_of)

    def disconnected(self, shard: int) -> None:
        link = self._links[shard]
        if link.connected:
            self._timers.pause(shard, since=link.heard_at)
        link.connected, link.asking = False, None

    def heard(self, shard: int, heartbeat_interval: float) -> None:
        """Note a sign of life, and give back the silence before it if that was too long."""
        link, now = self._links[shard], self._now()
        if link.connected and now > link.answer_due:
            log.warning("Shard %d was silent for a time, which its tables get back.", shard)
            self._timers.pause(shard, since=link.heard_at)
        link.heard_at, link.answer_due, link.asking = now, now + heartbeat_interval + BLIP, None
        if link.connected:
            self._timers.resume(shard, self._shard_count)

    def confirm(self, shard: int) -> None:
        """Stop time at a shard's tables until Discord is heard there, unless it just has been.

        A short clock can run out between two of discord.py's heartbeats, so this sends another.
        """
        link, now = self._links[shard], self._now()
        if link.heard_at is None or now - link.heard_at <= RECENT:
            return
        if link.connected and not link.asking:
            self._timers.pause(shard)
            link.answer_due = min(link.answer_due, now + BLIP)
            link.asking = asyncio.ensure_future(self._send_heartbeat(shard))
