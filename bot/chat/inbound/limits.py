"""How much one person or server may ask of the bot."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from itertools import count
from weakref import WeakValueDictionary

from cachetools import LRUCache, TTLCache

from bot.chat.inbound.errors import Problem
from bot.store.rows import Person
from bot.tables import Tables
from engine.errors import Refusal

TABLES_A_PERSON = 20
TABLES_A_SERVER = 200
CLICKS = 120
CLICK_WINDOW = 30  # Seconds.

TOO_FAST = (
    f"That is more than {CLICKS} taps in {CLICK_WINDOW} seconds, so I left this one."
    f" Wait {CLICK_WINDOW} seconds, and carry on."
)


class Limits:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._clicks: TTLCache[int, count[int]] = TTLCache(16_384, CLICK_WINDOW, _ticks)
        self._gone_from = LRUCache[tuple[str, int], None](maxsize=4096)
        self._sitting_down = WeakValueDictionary[int, asyncio.Lock]()

    def admits(self, user_id: int) -> bool:
        """Count a tap, and tell whether it is within the limit."""
        return next(self._clicks.setdefault(user_id, count())) < CLICKS

    def moved(self, user_id: int) -> None:
        """Start someone's count again, so that no game is ever too fast for the limit."""
        self._clicks.pop(user_id, None)

    def bar(self, table_id: str, user_id: int) -> None:
        """Keep someone who has been forgotten from coming back as a stranger, to a fresh stack."""
        self._gone_from[table_id, user_id] = None

    def check_not_barred(self, table_id: str, user_id: int) -> None:
        if (table_id, user_id) in self._gone_from:
            raise Problem("You gave up your seat here with `/stud forget`. Join the next match.")

    @asynccontextmanager
    async def one_more_seat(self, person: Person) -> AsyncIterator[None]:
        """Refuse someone with too many seats, even if they ask for them all at once."""
        async with self._sitting_down.setdefault(person.user_id, asyncio.Lock()):
            seats = []
            for row in await self._tables.live_with(person.player):
                with suppress(Refusal):
                    if person.player in (s.player for s in (await self._tables.view(row)).people):
                        seats.append(row)
            if len(seats) >= TABLES_A_PERSON:
                raise Problem(
                    f"You have a seat at {TABLES_A_PERSON} tables, which is the most I allow."
                    f" Finish one, or use `/stud leave` there, as in <#{seats[0].channel_id}>."
                )
            yield

    async def check_the_server(self, guild_id: int | None) -> None:
        if guild_id and len(await self._tables.live_in_server(guild_id)) >= TABLES_A_SERVER:
            raise Problem(
                f"This server has {TABLES_A_SERVER} tables open, which is the most I allow."
                " Join one, or ask a host or moderator to end one with `/stud close`."
            )


def _ticks() -> float:
    # The loop's clock, since the bot's own stands still in the demo.
    return asyncio.get_running_loop().time()
