"""Recent interactions, kept for their tokens.

A token can send its user a private message, and edit the message that was clicked without
counting toward Discord's global limit. Tokens die, and none outlives a restart, so whatever uses
one needs a way to do without.
"""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, Protocol

import discord
from cachetools import TTLCache

from bot.chat.api.failures import NETWORK_ERRORS
from bot.clock import Now

LIFE = 14 * 60  # Discord gives 15 minutes.
_MOST = 4096


class Payload(Protocol):
    """A message, as the arguments that discord.py takes."""

    def to_send(self) -> dict[str, Any]: ...

    def to_edit(self) -> dict[str, Any]: ...


class Handle(NamedTuple):
    """A message, and the token that can change it."""

    message_id: int
    edit: Callable[..., Awaitable[object]]
    delete: Callable[[], Awaitable[None]]
    dies_at: float


class _Token(NamedTuple):
    followup: discord.Webhook
    answered: asyncio.Event
    dies_at: float


class Tokens:
    def __init__(self, now: Now) -> None:
        self._now = now
        self._by_person: TTLCache[tuple[int, int | None], _Token] = TTLCache(_MOST, LIFE, now)
        self._by_message: TTLCache[int, Handle] = TTLCache(_MOST, LIFE, now)

    @contextmanager
    def answering(self, interaction: discord.Interaction) -> Iterator[None]:
        """Keep a deferred interaction's token, while and after it is answered."""
        token = _Token(interaction.followup, asyncio.Event(), self._now() + LIFE)
        self._by_person[interaction.user.id, interaction.channel_id] = token
        if interaction.response.type is discord.InteractionResponseType.deferred_message_update:
            token.answered.set()
            if interaction.message:
                self._by_message[interaction.message.id] = self.handle(
                    interaction, interaction.message.id
                )
        try:
            yield
        finally:
            token.answered.set()

    def answered(self, interaction: discord.Interaction) -> None:
        """Let whispers go ahead, though the work that an interaction asked for is not over."""
        token = self._by_person.get((interaction.user.id, interaction.channel_id))
        if token and token.followup.token == interaction.token:
            token.answered.set()

    def handle(self, interaction: discord.Interaction, message_id: int) -> Handle:
        """Return a hold on the message that an interaction clicked or answered with."""
        edit, delete = interaction.edit_original_response, interaction.delete_original_response
        return Handle(message_id, edit, delete, self._now() + LIFE)

    async def whisper(self, user_id: int, channel_id: int, note: Payload) -> Handle | None:
        """Send a message that only this user sees, if there is a token to do it with."""
        token = self._by_person.get((user_id, channel_id))
        if token is None:
            return None
        await token.answered.wait()  # Any sooner, and it would take the place of the answer.
        try:
            sent = await token.followup.send(**note.to_send(), ephemeral=True, wait=True)
        except (discord.HTTPException, *NETWORK_ERRORS) as error:
            if _is_final(error) and self._by_person.get((user_id, channel_id)) is token:
                del self._by_person[user_id, channel_id]
            return None
        return Handle(sent.id, sent.edit, sent.delete, token.dies_at)

    def reach(self, user_id: int, channel_id: int) -> bool:
        """Tell whether there is a token with which to whisper to this user here."""
        return (user_id, channel_id) in self._by_person

    def clicked(self, message_id: int | None) -> Handle | None:
        """Return a hold on a message by the token of its latest click, if that is alive."""
        return self._by_message.get(message_id or 0)

    def release(self, message_id: int | None) -> None:
        self._by_message.pop(message_id or 0, None)

    async def change(self, handle: Handle | None, note: Payload | None) -> bool:
        """Edit a message, or given None delete it, and tell whether that could be done."""
        if handle is None:
            return False
        handle = self.clicked(handle.message_id) or handle  # Whose token is the younger.
        changed = False
        if self._now() < handle.dies_at:
            try:
                await (handle.edit(**note.to_edit()) if note else handle.delete())
                changed = True
            except (discord.HTTPException, *NETWORK_ERRORS):
                pass
        if not (changed and note):
            self.release(handle.message_id)
        return changed


def _is_final(error: Exception) -> bool:
    return isinstance(error, discord.HTTPException) and error.status in (401, 403, 404)
