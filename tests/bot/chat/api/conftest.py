"""A plain discord.py client, pointed at the loopback Discord."""

import asyncio

import aiohttp
import discord
import pytest
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

from tests.loopback.server import loopback_discord


class Client(discord.AutoShardedClient):
    def __init__(self):
        intents = discord.Intents(guilds=True)
        super().__init__(intents=intents, shard_count=1, guild_ready_timeout=0.05)
        self.events = []

    def dispatch(self, event, /, *details):
        self.events.append((event, *details))
        super().dispatch(event, *details)

    async def before_identify_hook(self, shard_id, *, initial=False):
        """Loopback needs no pause between sessions."""


@pytest.fixture
async def server(monkeypatch):
    async with loopback_discord() as server:
        monkeypatch.setattr(Route, "BASE", server.settings["DISCORD_API_URL"])
        monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(server.gateway.url))
        monkeypatch.setattr(aiohttp.client, "DEFAULT_TIMEOUT", aiohttp.client.DEFAULT_TIMEOUT)
        server.guild()
        yield server


@pytest.fixture
async def client(server):
    async with Client() as client:
        await client.login(server.settings["DISCORD_TOKEN"])
        connection = asyncio.create_task(client.connect())
        await client.wait_until_ready()
        yield client
    await connection
