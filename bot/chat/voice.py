"""The voice channel linked to a table. The bot only points at it, and never joins."""

from contextlib import suppress

import discord

from bot.chat.screens.message import plain
from bot.store.rows import TableRow
from bot.tables import Tables
from engine.errors import Refusal
from render.text.grammar import listed

_MOST_NAMED = 8

# The bot has no use for discord.py's warnings that it could not join.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def line(client: discord.Client, row: TableRow) -> str:
    """Link a table's voice channel and say who is in it."""
    channel = client.get_channel(row.voice_id or 0)
    if not isinstance(channel, discord.VoiceChannel):
        return ""
    names = [plain(member.display_name) for member in channel.members]
    if len(names) > _MOST_NAMED:
        names[_MOST_NAMED - 1 :] = [f"{len(names) - _MOST_NAMED + 1} more"]
    return f"Voice: {channel.mention} with {listed(names) if names else 'nobody in it yet'}"


def channel_of(user: discord.User | discord.Member) -> discord.VoiceChannel | None:
    state = user.voice if isinstance(user, discord.Member) else None
    return state.channel if state and isinstance(state.channel, discord.VoiceChannel) else None


async def someone_moved(
    tables: Tables, before: discord.VoiceState, after: discord.VoiceState
) -> None:
    if before.channel == after.channel:
        return  # Only a mute or a camera.
    for channel in filter(None, (before.channel, after.channel)):
        for row in await tables.linked_to(channel.id):
            with suppress(Refusal):
                await tables.redraw(row.id)
