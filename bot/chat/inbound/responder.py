"""Acknowledges every command and click, runs its handler and sends the answer."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

import discord

from bot.chat.api.failures import NETWORK_ERRORS, describe
from bot.chat.api.tokens import Tokens
from bot.chat.inbound.errors import Problem, explain
from bot.chat.inbound.limits import TOO_FAST, Limits
from bot.chat.screens.message import Message
from bot.store.people import People

log = logging.getLogger(__name__)

_TIME_FOR_A_FORM = 2.0  # Seconds, of the three that Discord allows.


@contextmanager
def best_effort() -> Iterator[None]:
    """Let an answer go that Discord will not take. Its user sees that it failed, and can retry."""
    try:
        yield
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        log.warning("Could not answer a command or click: %s", describe(error))


class Responder:
    def __init__(self, people: People, tokens: Tokens, limits: Limits) -> None:
        self._people = people
        self._tokens = tokens
        self._limits = limits

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Message | None]],
        *,
        in_place: bool = False,
    ) -> None:
        """Answer privately with what `work` returns, or with why it failed.

        In place, the answer replaces the private message that was clicked, and there may be none.
        """
        with best_effort():
            if not self._limits.admits(interaction.user.id):
                await interaction.response.send_message(TOO_FAST, ephemeral=True)
                return
            # Never a public deferral: the first follow-up would become public too, cards and all.
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
            with self._tokens.answering(interaction):
                await self._answer(interaction, work, in_place)

    async def ask(
        self, interaction: discord.Interaction, build: Callable[[], Awaitable[discord.ui.Modal]]
    ) -> None:
        """Answer with a form, which Discord allows only in place of an acknowledgement."""
        with best_effort():
            try:
                if not self._limits.admits(interaction.user.id):
                    raise Problem(TOO_FAST)
                async with asyncio.timeout(_TIME_FOR_A_FORM):
                    form = await build()
            except Exception as error:
                await interaction.response.send_message(explain(error), ephemeral=True)
            else:
                await interaction.response.send_modal(form)

    async def _answer(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Message | None]],
        in_place: bool,
    ) -> None:
        try:
            if interaction.guild_id is None:
                # Someone who writes to the bot can be written to.
                await self._people.note_dm(
                    interaction.user.id, interaction.channel_id, closed=False
                )
            message, refused = await work(), False
        except Exception as error:
            message, refused = Message(explain(error)), True
        if message is None:
            return
        public = interaction.message is not None and not interaction.message.flags.ephemeral
        if in_place and (refused or (public and not message.partial)):
            await self._follow_up(interaction, message)
            return
        first, *rest = message.parts()
        await interaction.edit_original_response(**first.to_edit())
        for part in rest:
            await self._follow_up(interaction, part)

    async def _follow_up(self, interaction: discord.Interaction, message: Message) -> None:
        self._tokens.follow_ups.count(interaction.channel_id or 0)
        sent = await interaction.followup.send(**message.to_send(), ephemeral=True, wait=True)
        self._tokens.sent_privately(interaction.user.id, interaction.channel_id, sent.id)
