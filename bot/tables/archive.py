"""Finished hands, read back from the log as one person was entitled to see them."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import TypeVar

from bot.store.log import Log
from bot.store.rows import TableRow
from engine.events import Acted, Event
from engine.evolve import evolve
from engine.facts import Cause, Option
from engine.history import Page, pages
from engine.rules import PlayerId
from engine.state import Table
from engine.views import SeatView, seat_view

READERS = 2  # Of whole matches, at once. Any more wait their turn.

_Digest = TypeVar("_Digest")


class Archive:
    def __init__(self, store: Log) -> None:
        self._store = store
        self._readers = asyncio.Semaphore(READERS)

    async def latest_in(self, channel_id: int) -> TableRow | None:
        """Return the channel's newest table that has finished a hand."""
        return await self._store.latest_played_in(channel_id)

    async def hands_played(self, row: TableRow) -> int:
        return len(await self._store.hand_ends(row.id))

    async def hand(self, row: TableRow, number: int, reader: PlayerId) -> list[Page]:
        end = (await self._store.hand_ends(row.id))[number - 1]
        return pages(_states(await self._store.events(row.id, end)), reader)

    async def match(self, row: TableRow, reader: PlayerId) -> list[list[Page]]:
        """Return every hand at once. That takes much memory, which `each_hand` does not."""
        return await self.each_hand(row, reader, lambda hand: hand)

    async def each_hand(
        self, row: TableRow, reader: PlayerId, digest: Callable[[list[Page]], _Digest]
    ) -> list[_Digest]:
        """Return what `digest` makes of each hand's pages, holding only one hand at a time."""
        return await self._each(row, lambda events: digest(pages(_states(events), reader)))

    async def decisions(self, row: TableRow, player: PlayerId) -> list[tuple[SeatView, Option]]:
        """Return each move that a player chose, with what they could see as they chose it."""
        hands = await self._each(row, lambda events: list(_chosen(events, player)))
        return [decision for hand in hands for decision in hand]

    async def _each(self, row: TableRow, digest: Callable[[list[Event]], _Digest]) -> list[_Digest]:
        async with self._readers:
            return [
                await asyncio.to_thread(digest, await self._store.events(row.id, end))
                for end in await self._store.hand_ends(row.id)
            ]


def _states(events: Sequence[Event]) -> Iterator[Table]:
    return accumulate(events[1:], evolve, initial=evolve(None, events[0]))


def _chosen(events: Sequence[Event], player: PlayerId) -> Iterator[tuple[SeatView, Option]]:
    for table, event in zip(_states(events), events[1:], strict=False):
        chosen = isinstance(event, Acted) and event.play.cause is Cause.CHOICE and event.play
        if chosen and chosen.seat == table.seat_of(player) and (view := seat_view(table, player)):
            yield view, chosen.option
