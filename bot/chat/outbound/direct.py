"""Carries out a post that is for one player: by DM, or privately in the table's channel."""

from contextlib import suppress

import discord

from bot.chat.api.failures import FILTERED, OPENING_DMS_TOO_FAST
from bot.chat.api.tokens import Tokens
from bot.chat.outbound.panels import Panels
from bot.chat.screens import board, private
from bot.chat.screens.message import Message, only
from bot.store.people import People
from bot.store.rows import Kind, Person, Post, Slots, TableRow
from bot.tables import Scene, Tables
from bot.tables.destination import Place

_DMS_CLOSED = (
    "I cannot DM you, so your cards will come here, privately. **My cards** on the board always"
    " shows them. To get DMs again, allow them and then use `/stud settings`."
)


class DirectSender:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        people: People,
        tokens: Tokens,
        panels: Panels,
    ) -> None:
        self._client = client
        self._tables = tables
        self._people = people
        self._tokens = tokens
        self._panels = panels
        self._destinations = panels.destinations

    async def deliver(self, post: Post, scene: Scene, slots: Slots) -> Slots:
        assert post.player is not None
        person, seat = await self._people.get(post.player), scene.view.seat_of(post.player)
        if person is None or seat is None:
            return {}
        row, goes = scene.row, self._destinations.of(person, scene.row)
        by_dm = goes.place is not Place.CHANNEL
        cards, notice = f"cards:{post.player}", f"notice:{post.player}"
        own = await self._tables.seat_view(row, post.player, post.seq)
        match post.kind:
            case Kind.CARDS if own and by_dm:
                message = private.linked(await private.cards(own, person.preferences), row)
                return {cards: await self._dm(post, scene, person, message)}
            case Kind.CARDS_AGAIN if own and by_dm and cards in slots:
                message = private.linked(await private.cards(own, person.preferences), row)
                return await self._edit(person, slots, cards, message)
            case Kind.NOTICE if goes.slow_turns_by_dm:
                if scene.view.prompt == (await self._tables.view(row)).prompt:
                    message = await private.notice(scene, seat, own, person.preferences)
                    return {
                        notice: await self._dm(post, scene, person, private.linked(message, row))
                    }
            case Kind.LAPSE:
                message = private.linked(private.lapsed(scene, seat), row)
                return await self._edit(person, slots, notice, message)
            case Kind.NARRATION | Kind.NEWS:
                message = await private.told(
                    scene, seat, own, just_dealt=post.kind is Kind.NARRATION
                )
                await self._tell(post, scene, person, message)
            case Kind.REVEAL if shown := board.reveal(scene):
                await self._tell(post, scene, person, shown)
            case Kind.TIPS if not person.tipped:
                whispered = await self._tokens.whisper(person.user_id, row.channel_id, private.TIPS)
                if whispered or (by_dm and await self._dm(post, scene, person, private.TIPS)):
                    await self._people.note_tipped(person.user_id)
        return {}

    async def _tell(self, post: Post, scene: Scene, person: Person, message: Message) -> None:
        goes = self._destinations.of(person, scene.row)
        noticed = scene.view.settings.slow and goes.slow_turns_by_dm
        by_dm = noticed or goes.place is not Place.CHANNEL
        if not (by_dm and await self._dm(post, scene, person, message)):
            await self._tokens.whisper(person.user_id, scene.row.channel_id, message)

    async def _edit(self, person: Person, slots: Slots, slot: str, message: Message) -> Slots:
        if person.dm_channel_id and (message_id := slots.get(slot)):
            channel = self._client.get_partial_messageable(person.dm_channel_id)
            try:
                await channel.get_partial_message(message_id).edit(**message.to_edit())
            except (discord.Forbidden, discord.NotFound):
                return {slot: None}
        return {}

    async def _dm(self, post: Post, scene: Scene, person: Person, message: Message) -> int | None:
        channel_id = person.dm_channel_id
        try:
            if channel_id is None:
                channel_id = (await self._client.create_dm(discord.Object(person.user_id))).id
                await self._people.note_dm(person.user_id, channel_id, closed=False)
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**message.to_send(), nonce=post.nonce)).id
        except discord.HTTPException as error:
            if error.code in FILTERED and message.picture:
                return await self._dm(post, scene, person, message.in_words())
            if error.status not in (403, 404) or error.code == OPENING_DMS_TOO_FAST:
                raise
            # Every refused DM counts toward a ban from Discord, so one is enough.
            await self._people.note_dm(person.user_id, None, closed=True)
        await self._say_so(scene.row, person.user_id)
        if switched := await self._people.get(person.player):
            await self._panels.update(scene, switched)
        return None

    async def _say_so(self, row: TableRow, user_id: int) -> None:
        if not await self._tokens.whisper(user_id, row.channel_id, Message(_DMS_CLOSED)):
            channel = self._client.get_partial_messageable(row.channel_id)
            with suppress(discord.HTTPException):
                await channel.send(f"<@{user_id}> {_DMS_CLOSED}", allowed_mentions=only(user_id))
