"""The `Request` that carried a desk, and the handlers that took nothing else."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot._moved.chat.desk import Desk
from bot.chat.features import history, hosting
from bot.chat.inbound import feature, request
from bot.chat.screens import host_options, house_rules
from bot.chat.screens.buttons import Item, Press
from bot.chat.screens.message import Message
from bot.store.rows import Person, TableRow
from bot.tables import Scene
from engine.views import SeatView


class Request(request.Request):
    __slots__ = ("desk",)
    desk: Desk

    def __init__(
        self,
        desk: Desk,
        interaction: discord.Interaction,
        row: TableRow,
        person: Person | None,
        pressed: Press,
    ) -> None:
        super().__init__(desk.tables, interaction, row, person, pressed)
        object.__setattr__(self, "desk", desk)

    @classmethod
    async def about(
        cls,
        desk: Desk,
        interaction: discord.Interaction,
        row: TableRow,
        pressed: Press | None = None,
    ) -> "Request":
        found = await desk.services[request.Requests].about(interaction, row, pressed)
        return cls(desk, interaction, row, found.person, found.pressed)

    def press(self, action: str, number: int = 0, detail: str = "") -> Press:
        return Press(self.row.id, action, number, detail)


Handler = Callable[[Request], Awaitable[Message | None]]


def with_its_desk(handler: feature.Handler) -> feature.Handler:
    """Have a handler take its services from the request's desk."""

    async def old(request: Request) -> Any:
        return await handler(request, **request.desk.services.wanted_by(handler))

    return old


def with_news(handler: feature.Handler) -> feature.Handler:
    async def old(request: Request, news: str = "") -> Any:
        return await handler(request, news=news, **request.desk.services.wanted_by(handler))

    return old


async def own_view(request: Request) -> tuple[Scene, SeatView]:
    return await request.own_view()


async def show_history(request: Request, number: int | None, index: int = 0) -> Message:
    return await history.show(request, request.desk.archive, number, index)


async def link_voice(request: Request, voice_id: int | None) -> Message:
    return await hosting.link_voice(request, request.desk.people, voice_id)


def voice_offer(request: Request, linked: int | None) -> list[Item]:
    row = TableRow(request.row.id, request.row.guild_id, request.row.channel_id, linked)
    return host_options.voice_offer(row, hosting.voice_channel_of(request.interaction.user))


async def last_rules_offer(request: Request) -> list[Item]:
    person = await request.desk.people.get(request.player)
    return [house_rules.LAST_RULES.button(request.row.id)] if person and person.last_rules else []
