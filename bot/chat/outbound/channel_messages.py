"""Sends, edits and deletes the bot's public messages."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

import discord

from bot.chat.api.failures import CANNOT_EDIT, FILTERED
from bot.chat.api.tokens import Tokens
from bot.chat.screens.message import Message, only
from bot.store.rows import Slots, TableRow
from bot.tables import Scene
from bot.tables.tournaments import TournamentScene

_Scene = TypeVar("_Scene", Scene, TournamentScene)


class ChannelMessages:
    def __init__(self, client: discord.Client, tokens: Tokens) -> None:
        self._client = client
        self._tokens = tokens

    async def send(self, row: TableRow, message: Message, nonce: str, *, silent: bool) -> int:
        return (await self._channel(row).send(**message.to_send(), nonce=nonce, silent=silent)).id

    async def call(
        self, row: TableRow, user_ids: Sequence[int], message: Message, nonce: str
    ) -> int:
        """Send a message that begins by mentioning these users, and can mention nobody else."""
        text = " ".join([*(f"<@{user_id}>" for user_id in user_ids), message.text])
        sent = await self._channel(row).send(
            **replace(message, text=text).to_send(), allowed_mentions=only(*user_ids), nonce=nonce
        )
        return sent.id

    async def edit(self, row: TableRow, message_id: int | None, message: Message) -> bool:
        """Edit a message, and tell whether it was still there to edit."""
        if message_id is None:
            return False
        if await self._tokens.change(self._tokens.clicked(message_id), message):
            return True
        try:
            await self._channel(row).get_partial_message(message_id).edit(**message.to_edit())
        except discord.HTTPException as error:
            if _is_past_editing(error):
                return False
            raise
        return True

    async def delete(self, row: TableRow, message_id: int | None) -> None:
        if message_id and not await self._tokens.change(self._tokens.clicked(message_id), None):
            try:
                await self._channel(row).get_partial_message(message_id).delete()
            except discord.HTTPException as error:
                if not _is_past_editing(error) and error.status != 403:
                    raise

    def _channel(self, row: TableRow) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(row.channel_id)


async def past_filters(carry_out: Callable[[_Scene], Awaitable[Slots]], scene: _Scene) -> Slots:
    """Carry out a post, and if need be again without what a filter can object to."""
    try:
        return await carry_out(scene)
    except discord.HTTPException as error:
        if error.code not in FILTERED:
            raise
    return await carry_out(scene.without_names())


def _is_past_editing(error: discord.HTTPException) -> bool:
    """Tell whether a message is gone or cannot be touched, though a new one might be posted."""
    return error.status == 404 or error.code in CANNOT_EDIT
