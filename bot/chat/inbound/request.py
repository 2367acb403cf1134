"""A click or command about one table, with all that is needed to act on it."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, cast

import discord

from bot.chat.buttons import Action, Press
from bot.chat.features.opening import check_permissions
from bot.chat.inbound.errors import Problem
from bot.chat.inbound.responder import Desk
from bot.chat.screens.message import Note
from bot.store.rows import Person, Preferences, TableRow
from bot.tables import Scene
from engine import errors
from engine.commands import Command
from engine.facts import Phase
from engine.rules import PlayerId

STRANGER = PlayerId("stranger")
_MODERATOR = discord.Permissions(manage_messages=True, manage_channels=True, manage_guild=True)


@dataclass(frozen=True, slots=True)
class Request:
    desk: Desk
    interaction: discord.Interaction
    row: TableRow
    person: Person | None
    pressed: Press

    @classmethod
    async def about(
        cls,
        desk: Desk,
        interaction: discord.Interaction,
        row: TableRow,
        pressed: Press | None = None,
    ) -> "Request":
        if interaction.channel_id == row.channel_id:
            with suppress(Problem):
                check_permissions(interaction)
                desk.delivery.hurry(row.lane)  # Whatever was failing there may now work.
        person = await desk.people.find(interaction.user.id)
        return cls(desk, interaction, row, person, pressed or Press(row.id, ""))

    @property
    def player(self) -> PlayerId:
        return self.person.player if self.person else STRANGER

    @property
    def preferences(self) -> Preferences:
        return self.person.preferences if self.person else Preferences()

    @property
    def name(self) -> str:
        return self.pressed.name

    @property
    def number(self) -> int:
        return self.pressed.number

    @property
    def in_private(self) -> bool:
        """Whether the message that was clicked is one player's own, and not the table's."""
        message = self.interaction.message
        elsewhere = self.interaction.guild_id != self.row.guild_id
        return elsewhere or (message is not None and message.flags.ephemeral)

    @property
    def data(self) -> dict[str, Any]:
        return cast(dict[str, Any], self.interaction.data)

    @property
    def picked(self) -> list[str]:
        """The values chosen in a menu."""
        return list(self.data.get("values", ()))

    @property
    def typed(self) -> dict[str, str]:
        """The fields of a submitted form."""
        return dict(_fields(self.data))

    @property
    def by_a_moderator(self) -> bool:
        return bool((self.interaction.permissions & _MODERATOR).value)

    def press(self, action: Action, number: int = 0, detail: str = "") -> Press:
        return Press(self.row.id, action, number, detail)

    async def submit(self, command: Command) -> None:
        await self.desk.tables.submit(self.row.id, command)

    async def scene(self) -> Scene:
        return await self.desk.tables.scene(self.row.id)

    async def shown(self) -> Scene:
        """Return the table as far as its channel has been told, so as not to spoil a run-out."""
        row = await self.desk.tables.row(self.row.id)
        return await self.desk.tables.scene(row.id, await self.desk.delivery.shown_up_to(row))

    async def as_host(self) -> Scene:
        scene = await self.scene()
        if scene.view.phase is Phase.OVER:
            raise errors.TableOver
        if scene.view.host != self.player:
            raise errors.NotHost
        return scene


Handler = Callable[[Request], Awaitable[Note | None]]


def _fields(node: dict[str, Any]) -> Iterator[tuple[str, str]]:
    if "value" in node:
        yield node["custom_id"], node["value"]
    for child in filter(None, (*node.get("components", ()), node.get("component"))):
        yield from _fields(child)
