"""Finished hands, read back from the log as one person was entitled to see them."""

import asyncio
from collections.abc import Sequence
from itertools import accumulate

from bot.store.log import Log
from bot.store.records import TableRow
from engine.events import Event
from engine.evolve import evolve
from engine.history import Page, pages
from engine.rules import PlayerId


class Archive:
    def __init__(self, store: Log) -> None:
        self._store = store

    async def latest_in(self, channel_id: int) -> TableRow | None:
        """Return the channel's newest table that has finished a hand."""
        return await self._store.latest_played_in(channel_id)

    async def hands_played(self, row: TableRow) -> int:
        return len(await self._store.hand_ends(row.id))

    async def hand(self, row: TableRow, number: int, reader: PlayerId) -> list[Page]:
        end = (await self._store.hand_ends(row.id))[number - 1]
        return _pages(await self._store.events(row.id, end), reader)

    async def match(self, row: TableRow, reader: PlayerId) -> list[list[Page]]:
        hands = [
            await self._store.events(row.id, end) for end in await self._store.hand_ends(row.id)
        ]
        return await asyncio.to_thread(lambda: [_pages(events, reader) for events in hands])


def _pages(events: Sequence[Event], reader: PlayerId) -> list[Page]:
    return pages(accumulate(events[1:], evolve, initial=evolve(None, events[0])), reader)
