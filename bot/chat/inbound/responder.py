"""The front desk: every command and click is acknowledged, worked and answered here."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

import discord
from cachetools import LRUCache

from bot.chat.api.patches import NETWORK_ERRORS, describe
from bot.chat.api.tokens import Tokens
from bot.chat.inbound.errors import Problem, explain
from bot.chat.inbound.limits import TOO_FAST, Limits
from bot.chat.outbound.panels import Panels
from bot.chat.screens.message import Note
from bot.jobs.delivery import Delivery
from bot.store.people import People
from bot.store.rulebooks import Rulebooks
from bot.store.tallies import Tallies
from bot.tables import Tables
from bot.tables.archive import Archive
from engine.rules import PlayerId

log = logging.getLogger(__name__)

_TIME_FOR_A_FORM = 2.0  # Seconds, of the three that Discord allows.


@contextmanager
def best_effort() -> Iterator[None]:
    """Let an answer go that Discord will not take. Its user sees that it failed, and can retry."""
    try:
        yield
    except (discord.HTTPException, *NETWORK_ERRORS) as error:
        log.warning("Could not answer a command or click: %s", describe(error))


@dataclass(frozen=True, slots=True)
class Desk:
    tables: Tables
    people: People
    archive: Archive
    rulebooks: Rulebooks
    tallies: Tallies
    tokens: Tokens
    delivery: Delivery
    panels: Panels
    limits: Limits
    # What was typed into a form that was refused, by table and player.
    drafts: LRUCache[tuple[str, PlayerId], dict[str, str]] = field(
        default_factory=lambda: LRUCache(maxsize=256)
    )

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Note | None]],
        *,
        in_place: bool = False,
    ) -> None:
        """Answer privately with what `work` returns, or with why it failed.

        In place, the answer replaces the private message that was clicked, and there may be none.
        """
        with best_effort():
            if not self.limits.admits(interaction.user.id):
                await interaction.response.send_message(TOO_FAST, ephemeral=True)
                return
            # Never a public deferral: the first follow-up would become public too, cards and all.
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
            with self.tokens.answering(interaction):
                await self._answer(interaction, work, in_place)

    async def ask(
        self, interaction: discord.Interaction, build: Callable[[], Awaitable[discord.ui.Modal]]
    ) -> None:
        """Answer with a form, which Discord allows only in place of an acknowledgement."""
        with best_effort():
            try:
                if not self.limits.admits(interaction.user.id):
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
        work: Callable[[], Awaitable[Note | None]],
        in_place: bool,
    ) -> None:
        try:
            if interaction.guild_id is None:
                # Someone who writes to the bot can be written to.
                await self.people.note_dm(interaction.user.id, interaction.channel_id, closed=False)
            note, refused = await work(), False
        except Exception as error:
            note, refused = Note(explain(error)), True
        if note is None:
            return
        public = interaction.message is not None and not interaction.message.flags.ephemeral
        if in_place and (refused or (public and not note.partial)):
            await interaction.followup.send(**note.to_send(), ephemeral=True)
        else:
            await interaction.edit_original_response(**note.to_edit())
