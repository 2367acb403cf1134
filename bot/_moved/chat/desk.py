"""`Desk`, and the calls that took one."""

import inspect
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, ParamSpec

import discord
from cachetools import LRUCache

from bot.app import Doorcard
from bot.chat.api.tokens import Tokens
from bot.chat.features import FEATURES, scores
from bot.chat.features.house_rules import RulesEditor
from bot.chat.features.opener import Opener, Order
from bot.chat.inbound import slash
from bot.chat.inbound.feature import Handler, Services
from bot.chat.inbound.limits import Limits
from bot.chat.inbound.request import Requests
from bot.chat.inbound.responder import Responder
from bot.chat.inbound.router import Router
from bot.chat.outbound.panels import Panels
from bot.chat.screens.message import Message
from bot.jobs.delivery import Delivery
from bot.store.people import People
from bot.store.rows import TableRow
from bot.store.rulebooks import Rulebooks
from bot.store.tallies import Tallies
from bot.tables import Tables
from bot.tables.archive import Archive
from engine.rules import PlayerId

P = ParamSpec("P")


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
    drafts: LRUCache[tuple[str, PlayerId], dict[str, str]] = field(
        default_factory=lambda: LRUCache(maxsize=256)
    )
    newer: tuple[object, ...] = ()  # Services that a desk never had, for the newer commands.

    @property
    def services(self) -> Services:
        editor = RulesEditor(self.people, self.rulebooks)
        editor.drafts = self.drafts
        return Services(
            *self.newer,
            *(getattr(self, name) for name in _SERVICES),
            editor,
            self.panels.destinations,
            Requests(self.tables, self.people, self.delivery),
            Opener(self.tables, self.people, self.limits, self.delivery),
        )

    @property
    def responder(self) -> Responder:
        return Responder(self.people, self.tokens, self.limits)

    async def serve(
        self,
        interaction: discord.Interaction,
        work: Callable[[], Awaitable[Message | None]],
        *,
        in_place: bool = False,
    ) -> None:
        await self.responder.serve(interaction, work, in_place=in_place)

    async def ask(
        self, interaction: discord.Interaction, build: Callable[[], Awaitable[discord.ui.Modal]]
    ) -> None:
        await self.responder.ask(interaction, build)


_SERVICES = {
    name: kind for name, kind in Desk.__annotations__.items() if name not in ("drafts", "newer")
}


def _desk_of(bot: Doorcard) -> Desk:
    services = {name: bot.services[kind] for name, kind in _SERVICES.items()}
    newer = tuple(bot.services._by_type.values())
    return Desk(**services, drafts=bot.services[RulesEditor].drafts, newer=newer)


desk_of = property(_desk_of)


def _command(name: str) -> property:
    return property(lambda stud: stud.get_command(name))


class Stud(slash.Stud):
    def __init__(self, desk: Desk) -> None:
        super().__init__(FEATURES, desk.services, desk.responder)
        self.desk = desk


for _feature in FEATURES:
    for _declared in _feature.commands:
        setattr(Stud, _declared.name, _command(_declared.name))


def answered(command: Handler) -> Handler:
    async def served(stud: Stud, ask: discord.Interaction, /, *args: Any, **options: Any) -> None:
        await stud.desk.serve(ask, lambda: command(stud, ask, *args, **options))

    vars(served).update(vars(command), __signature__=inspect.signature(command))
    served.__name__, served.__qualname__ = command.__name__, command.__qualname__
    return served


def with_a_desk(handler: Handler) -> Handler:
    """Give a handler that concerns no table its old parameters."""

    async def old(desk: Desk, interaction: discord.Interaction) -> Any:
        return await handler(interaction, **desk.services.wanted_by(handler))

    return old


async def handle(desk: Desk, interaction: discord.Interaction) -> None:
    await Router(FEATURES, desk.services, desk.responder).handle(interaction)


async def open_table(desk: Desk, interaction: discord.Interaction, order: Order) -> TableRow:
    return await desk.services[Opener].open(interaction, order)


async def stats(desk: Desk, guild_id: int | None, user: discord.abc.User) -> Message:
    return await scores.stats(desk.people, desk.tallies, guild_id, user)


async def leaderboard(desk: Desk, interaction: discord.Interaction, all_time: bool) -> Message:
    return await scores.leaderboard(desk.people, desk.tallies, interaction, all_time)
