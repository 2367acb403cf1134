"""Where discord.py's requests go, how long they may take, and how fast they may leave."""

import asyncio
import heapq
import itertools
import re
from contextvars import ContextVar
from types import SimpleNamespace

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.config import Config

NETWORK_ERRORS = (OSError, aiohttp.ClientError)  # Timeouts are OSErrors too.
SILENCE = 20.0  # Seconds without a byte, after which a request is given up.

tidying = ContextVar("tidying", default=False)
"""Set by a task whose requests nobody is waiting for."""

_WINDOW = 1.0
_LONGEST_TRIP = 0.5  # By when a request is taken to have reached Discord, though unanswered.
_TIDYING_YIELDS = 5.0  # Seconds. Not for ever, because a board may be next in its lane.
_EXEMPT = {"interactions", "webhooks"}


def point_at(config: Config) -> None:
    """Set what discord.py has no options for. This holds for the whole process."""
    if config.discord_api_url:
        discord.http.Route.BASE = config.discord_api_url
    # aiohttp's own is five minutes, for all of which a table would wait on one lost answer.
    patience = aiohttp.ClientTimeout(sock_connect=SILENCE, sock_read=SILENCE)
    aiohttp.client.DEFAULT_TIMEOUT = patience  # type: ignore[misc]


async def find_the_gateway(client: discord.Client, config: Config) -> None:
    """Take the number of shards that Discord advises, and its address unless the host has one."""
    client.shard_count, address, _ = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.discord_gateway_url or address)


def describe(error: Exception) -> str:
    """Say what went wrong. Not where: an interaction's address holds its token."""
    return " ".join(re.sub(r"\w+://\S+", "…", str(error)).split())[:200] or type(error).__name__


class Pacer:
    """Keeps requests under the global limit, which discord.py heeds only once it is broken.

    Each request holds a place until a second after its answer, so no delay on the way can bunch
    more than the limit into one of Discord's seconds.
    """

    def __init__(self, per_second: int) -> None:
        self._free = per_second
        self._waiting: list[tuple[float, int, asyncio.Future[None]]] = []
        self._tickets = itertools.count()

    def attach(self, trace: aiohttp.TraceConfig) -> None:
        trace.on_request_start.append(self._before)
        trace.on_request_end.append(self._after)

    async def _before(
        self, _: object, held: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        held.place = None
        if _EXEMPT.isdisjoint(request.url.parts) and "Upgrade" not in request.headers:
            await self._take_a_place()
            held.place = self._free_after(_LONGEST_TRIP + _WINDOW)

    async def _after(self, _: object, held: SimpleNamespace, __: object) -> None:
        if held.place and held.place.when() > asyncio.get_running_loop().time() + _WINDOW:
            held.place.cancel()
            self._free_after(_WINDOW)

    async def _take_a_place(self) -> None:
        if self._free:
            self._free -= 1
            return
        loop = asyncio.get_running_loop()
        rank, turn = loop.time() + _TIDYING_YIELDS * tidying.get(), loop.create_future()
        heapq.heappush(self._waiting, (rank, next(self._tickets), turn))
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():
                self._pass_on()
            raise

    def _free_after(self, seconds: float) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds, self._pass_on)

    def _pass_on(self) -> None:
        while self._waiting:
            *_, turn = heapq.heappop(self._waiting)
            if not turn.cancelled():
                turn.set_result(None)
                return
        self._free += 1
