"""Reaches one person without a token: by DM, or by a mention in the table's channel."""

import math
import secrets
from contextlib import suppress

import discord

from bot.chat.api.failures import FILTERED, is_a_closed_dm
from bot.chat.api.tokens import Handle, Tokens
from bot.chat.screens import private
from bot.chat.screens.message import Message, only, tappable
from bot.store.people import People
from bot.store.rows import Person, TableRow


class Reach:
    def __init__(self, client: discord.Client, people: People, tokens: Tokens) -> None:
        self._client = client
        self._people = people
        self._tokens = tokens

    def handle(self, channel_id: int, message_id: int) -> Handle:
        """Return a hold on one of the bot's ordinary messages, which never runs out."""
        message = self._client.get_partial_messageable(channel_id).get_partial_message(message_id)
        return Handle(message_id, message.edit, message.delete, math.inf)

    def whereabouts(self, row: TableRow) -> str:
        """Name a table's server and channel, for a message that is read elsewhere."""
        guild = self._client.get_guild(row.guild_id or 0)
        channel = guild.get_channel_or_thread(row.channel_id) if guild else None
        return private.whereabouts(
            row, guild.name if guild else "", channel.name if channel else ""
        )

    async def dm(
        self, person: Person, row: TableRow, message: Message, nonce: str = ""
    ) -> Handle | None:
        """Send a DM. If their DMs are closed, remember that, tell them so and return None."""
        channel_id = person.dm_channel_id
        try:
            if channel_id is None:
                channel_id = (await self._client.create_dm(discord.Object(person.user_id))).id
                await self._people.note_dm(person.user_id, channel_id, closed=False)
            channel = self._client.get_partial_messageable(channel_id)
            sent = await channel.send(**message.to_send(), nonce=nonce or secrets.randbits(64))
        except discord.HTTPException as error:
            if error.code in FILTERED and message.picture:
                return await self.dm(person, row, message.in_words(), nonce)
            if not is_a_closed_dm(error):
                raise
            # Every refused DM counts toward a ban from Discord, so one is enough.
            known = await self._people.get(person.player)  # Another DM may just have failed.
            await self._people.note_dm(person.user_id, None, closed=True)
            if known and not known.dm_closed:
                await self.somehow(person, row, private.DMS_CLOSED)
            return None
        self._tokens.sent_privately(person.user_id, channel_id, sent.id)
        return self.handle(channel_id, sent.id)

    async def mention(self, person: Person, row: TableRow, text: str) -> Handle:
        channel = self._client.get_partial_messageable(row.channel_id)
        user_id = person.user_id
        sent = await channel.send(f"<@{user_id}> {tappable(text)}", allowed_mentions=only(user_id))
        return self.handle(row.channel_id, sent.id)

    async def somehow(self, person: Person, row: TableRow, text: str) -> None:
        """Say something that is no secret: privately if there is a token, or else by a mention."""
        if not await self._tokens.whisper(person.user_id, row.channel_id, Message(text)):
            with suppress(discord.HTTPException):
                await self.mention(person, row, text)
