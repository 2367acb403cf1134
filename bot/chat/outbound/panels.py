"""Each player's private panel in the table's channel: their cards, and whatever they can do.

A panel lives on a token, so it is best effort and nothing about it is stored. It follows the
board, and so never runs ahead of what the channel has been shown.
"""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field, replace

import discord
from cachetools import LRUCache

from bot.chat.api.tokens import Handle, Tokens
from bot.chat.outbound.destinations import Destinations
from bot.chat.screens import private
from bot.chat.screens.message import Message
from bot.store.people import People
from bot.store.rows import Person
from bot.tables import Scene, Tables
from bot.tables.destination import Place
from engine.facts import Phase
from engine.views import SeatView

_PATIENCE = 3.0  # Seconds for which panels may keep the next board waiting.


@dataclass(slots=True)
class _Panel:
    handle: Handle | None = None
    seq: int = 0
    picture: object = None  # What it was drawn from.
    rest: object = None
    busy: asyncio.Lock = field(default_factory=asyncio.Lock)


class Panels:
    def __init__(
        self, tables: Tables, people: People, tokens: Tokens, destinations: Destinations
    ) -> None:
        self._tables = tables
        self._people = people
        self._tokens = tokens
        self.destinations = destinations
        self._panels = LRUCache[tuple[str, int], _Panel](maxsize=4096)

    def holds(self, table_id: str, click: discord.Interaction) -> bool:
        panel = self._panels.get((table_id, click.user.id))
        return bool(
            panel and panel.handle and click.message and click.message.id == panel.handle.message_id
        )

    async def follow(self, scene: Scene, *, below: bool) -> None:
        """Bring every panel up to date, and below the board if that has just been posted."""
        people = (await self._people.at(scene.row.id)).values()
        with suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE):
                await asyncio.gather(*(self.update(scene, one, below=below) for one in people))

    async def update(self, scene: Scene, person: Person, *, below: bool = False) -> None:
        key = scene.row.id, person.user_id
        goes = self.destinations.of(person, scene.row)
        unasked = goes.place is Place.CHANNEL and not goes.in_words
        if not unasked and key not in self._panels:
            return
        panel = self._panels.setdefault(key, _Panel())
        async with panel.busy:
            if scene.seq < panel.seq:
                scene = await self._tables.scene(scene.row.id, panel.seq)
            own = await self._tables.seat_view(scene.row, person.player, scene.seq)
            if own is None or own.seat.left or scene.view.phase is not Phase.HAND:
                self._panels.pop(key, None)
                await self._tokens.change(panel.handle, None)
                return
            panel.seq, unasked = scene.seq, unasked and own.seat.live
            if unasked and below and await self._send(panel, scene, own, person):
                return
            if not await self._edit(panel, scene, own, person) and unasked:
                await self._send(panel, scene, own, person)

    async def answer(
        self, click: discord.Interaction, scene: Scene, own: SeatView, person: Person
    ) -> None:
        """Answer a click with a panel, which takes the place of any other."""
        message = await click.edit_original_response(**(await _whole(scene, own, person)).to_edit())
        self._tokens.answered(click)
        if scene.view.phase is Phase.HAND:
            panel = self._panels.setdefault((scene.row.id, person.user_id), _Panel())
            async with panel.busy:
                panel.seq = max(panel.seq, scene.seq)
                await self._replace(
                    panel, self._tokens.handle(click, message.id), scene, own, person
                )

    async def _send(self, panel: _Panel, scene: Scene, own: SeatView, person: Person) -> bool:
        where = person.user_id, scene.row.channel_id
        if not self._tokens.reach(*where):
            return False
        if handle := await self._tokens.whisper(*where, await _whole(scene, own, person)):
            await self._replace(panel, handle, scene, own, person)
        return handle is not None

    async def _replace(
        self, panel: _Panel, handle: Handle, scene: Scene, own: SeatView, person: Person
    ) -> None:
        old, panel.handle = panel.handle, handle
        panel.picture, panel.rest = _looks(scene, own, person)
        await self._tokens.change(old, None)

    async def _edit(self, panel: _Panel, scene: Scene, own: SeatView, person: Person) -> bool:
        picture, rest = _looks(scene, own, person)
        if panel.handle and (picture, rest) != (panel.picture, panel.rest):
            same = picture == panel.picture
            message = private.panel(scene, own) if same else await _whole(scene, own, person)
            panel.picture, panel.rest = picture, rest
            if not await self._tokens.change(panel.handle, message):
                panel.handle = None
        return panel.handle is not None


async def _whole(scene: Scene, own: SeatView, person: Person) -> Message:
    picture = (await private.cards(own, person.preferences)).picture
    return replace(private.panel(scene, own), picture=picture, partial=False)


def _looks(scene: Scene, own: SeatView, person: Person) -> tuple[object, object]:
    message = private.panel(scene, own)
    buttons = [item.to_component_dict() for row in message.rows for item in row]
    return (own.cards, own.hand.wild, person.preferences), (message.text, buttons)
