"""Posts a season's champion or its table for all to see."""

import discord

from bot.chat.api.failures import FILTERED
from bot.chat.outbound.delivery_errors import as_delivery_errors
from bot.chat.outbound.earlier_posts import find_earlier, has_button
from bot.chat.screens.buttons import NO_TABLE
from bot.chat.screens.club import seasons as screen
from bot.chat.screens.message import Message
from engine.totals import SeasonTable

_TO_POST = discord.Permissions(view_channel=True, send_messages=True, attach_files=True)


class SeasonPosts:
    """Each method raises ChannelGone, Barred or TryLater if Discord will not take the post."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client

    async def announce(self, channel_id: int, table: SeasonTable, sent_at: float | None) -> None:
        """Post a champion, unless an earlier try at that time turns out to have arrived."""
        with as_delivery_errors():
            channel_id = await self._out_of_a_thread(channel_id)
            is_it = has_button(screen.FINAL_TABLE.id(NO_TABLE, table.season.first))
            if await find_earlier(self._client, channel_id, sent_at, is_it):
                return
        nonce = f"{channel_id:x}-{table.season.first:x}"
        await self.post(channel_id, table, await screen.champion(table), nonce)

    async def post(self, channel_id: int, table: SeasonTable, message: Message, nonce: str) -> None:
        """Post a message, or only a way to the table if a filter objects to the names in it."""
        channel = self._client.get_partial_messageable(channel_id)
        with as_delivery_errors():
            try:
                await channel.send(**message.to_send(), nonce=nonce)
            except discord.HTTPException as error:
                if error.code not in FILTERED:
                    raise
                await channel.send(**screen.without_names(table, message).to_send(), nonce=nonce)

    async def _out_of_a_thread(self, channel_id: int) -> int:
        """Prefer a thread's channel, since a table's thread is soon left behind."""
        found = self._client.get_channel(channel_id) or await self._client.fetch_channel(channel_id)
        parent = found.parent if isinstance(found, discord.Thread) else None
        if isinstance(parent, discord.TextChannel):
            allowed = parent.permissions_for(parent.guild.me)
            return parent.id if allowed.is_superset(_TO_POST) else channel_id
        return channel_id
