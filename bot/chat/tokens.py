"""Recent interactions, kept for their tokens.

A token can send its user a private message, and edit the message that was clicked without
counting toward Discord's global limit. Tokens die, and none outlives a restart, so whatever uses
one needs a way to do without.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

import discord
from cachetools import TTLCache

from bot.chat.notes import Note
from bot.pacing import Now

LIFE = 14 * 60  # Discord gives 15 minutes.
_MOST = 4096


class Tokens:
    def __init__(self, now: Now) -> None:
        self._by_person: TTLCache[tuple[int, int | None], tuple[discord.Webhook, asyncio.Event]]
        self._by_person = TTLCache(_MOST, LIFE, now)
        self._by_message: TTLCache[int, discord.Interaction] = TTLCache(_MOST, LIFE, now)

    @contextmanager
    def answering(self, interaction: discord.Interaction) -> Iterator[None]:
        """Keep a deferred interaction's token, while and after it is answered."""
        answered = asyncio.Event()
        self._by_person[interaction.user.id, interaction.channel_id] = (
            interaction.followup,
            answered,
        )
        in_place = (
            interaction.response.type is discord.InteractionResponseType.deferred_message_update
        )
        if in_place and interaction.message:
            self._by_message[interaction.message.id] = interaction
        try:
            yield
        finally:
            answered.set()

    async def whisper(
        self, user_id: int, channel_id: int, note: Note
    ) -> discord.WebhookMessage | None:
        """Send a message that only this user sees, if there is a token to do it with."""
        key = user_id, channel_id
        if kept := self._by_person.get(key):
            followup, answered = kept
            await answered.wait()  # Any sooner, and it would take the place of the answer.
            try:
                return await followup.send(**note.to_send(), ephemeral=True, wait=True)
            except discord.HTTPException:
                self._by_person.pop(key, None)
        return None

    async def edit(self, message_id: int, note: Note) -> bool:
        """Edit a message through a click on it, and tell whether that could be done."""
        if interaction := self._by_message.get(message_id):
            try:
                await interaction.edit_original_response(**note.to_edit())
            except discord.HTTPException:
                self._by_message.pop(message_id, None)
            else:
                return True
        return False
