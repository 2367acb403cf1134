"""The front desk: every command and click is acknowledged, worked and answered here."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.chat.errors import Problem, explain
from bot.chat.notes import Note
from bot.chat.tokens import Tokens
from bot.delivery import Delivery
from bot.store.people import People
from bot.store.records import TableRow
from bot.tables import Tables
from engine.rules import PlayerId

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class Desk:
    tables: Tables
    people: People
    tokens: Tokens
    delivery: Delivery
    promise: str  # Tells players where their cards will come.

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Note | None]],
        *,
        in_place: bool = False,
    ) -> None:
        """Answer privately with what `work` returns, or with why it failed.

        In place, the answer replaces the message that was clicked, and there may be none.
        """
        try:
            # Never a public deferral: the first follow-up would become public too, cards and all.
            await interaction.response.defer(ephemeral=True, thinking=not in_place)
            with self.tokens.answering(interaction):
                await self._answer(interaction, work, in_place)
        except discord.HTTPException as error:
            log.warning("Could not answer a command or click: %s", error)

    async def player(self, interaction: discord.Interaction) -> PlayerId:
        return await self.people.player_of(interaction.user.id)

    async def table_here(self, interaction: discord.Interaction) -> TableRow:
        row = await self.tables.live_in(interaction.channel_id or 0)
        if row is None:
            raise Problem(
                "There is no table here. Use this in the table's own channel or thread,"
                " or start one with `/stud open` or `/stud solo`."
            )
        self.delivery.hurry(row.lane)
        return row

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
            note = await work()
        except Exception as error:
            note = Note(explain(error))
            if in_place:
                await interaction.followup.send(note.text, ephemeral=True)
                return
        if note:
            await interaction.edit_original_response(**note.to_edit())
