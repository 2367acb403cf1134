"""Every change that the bot makes to discord.py or aiohttp, where they have no option for it.

Each holds for the whole process. Each has a test that fails once it is no longer needed.
"""

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.config import Config

SILENCE = 20.0  # Seconds without a byte, after which a request is given up.

# The bot never joins a voice channel, so it has no use for warnings that it could not.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def point_at(config: Config) -> None:
    """Set where requests go, and how long they may take."""
    if config.discord_api_url:
        discord.http.Route.BASE = config.discord_api_url
    # aiohttp's own is five minutes, for all of which a table would wait on one lost answer.
    patience = aiohttp.ClientTimeout(sock_connect=SILENCE, sock_read=SILENCE)
    aiohttp.client.DEFAULT_TIMEOUT = patience  # type: ignore[misc]


async def find_the_gateway(client: discord.Client, config: Config) -> None:
    """Take the number of shards that Discord advises, and its address unless the host has one."""
    client.shard_count, address, _ = await client.http.get_bot_gateway()
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(config.discord_gateway_url or address)


def forget_guild(client: discord.Client, guild: discord.Guild) -> None:
    """Drop a server that a new session did not name, which discord.py would keep for ever."""
    client._connection._remove_guild(guild)
