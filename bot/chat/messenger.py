"""Carries out one post on Discord."""

from contextlib import suppress
from dataclasses import replace
from typing import assert_never

import aiohttp
import discord

from bot.chat import messages, voice
from bot.chat.couriers import Courier, only
from bot.chat.notes import Note, lines
from bot.chat.tokens import Tokens
from bot.delivery import Barred, ChannelGone, TryLater
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.records import Kind, Post, Slots
from bot.tables import Scene, Tables
from engine.facts import Phase

NETWORK_ERRORS = (OSError, aiohttp.ClientError)  # Timeouts are OSErrors too.

_UNKNOWN_CHANNEL = 10003
_CANNOT_EDIT = (50083, 30046)  # Its thread is archived, or it is old and edits are throttled.
_FILTERED = (200000, 20009)  # By AutoMod, or as explicit.
_OPENING_DMS_TOO_FAST = 40003

# Slots. Each new board takes the first, and pushes the board before it into the second.
_BOARD, _OLD_BOARD, _MENTION = "board", "old-board", "mention"


class Messenger:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        outbox: Outbox,
        people: People,
        tokens: Tokens,
        courier: Courier,
    ) -> None:
        self._client = client
        self._tables = tables
        self._outbox = outbox
        self._people = people
        self._tokens = tokens
        self._courier = courier

    async def deliver(self, post: Post) -> Slots:
        """Return the slots that the post changed, or raise what delivery should do about it."""
        scene = await self._tables.scene(post.table_id, post.seq)
        try:
            return await self._carry_out(post, scene, await self._outbox.slots(post.table_id))
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_CHANNEL:
                raise ChannelGone from error
            if error.status == 403:
                raise Barred(error) from error
            if error.status == 429 or error.status >= 500 or error.code == _OPENING_DMS_TOO_FAST:
                raise TryLater(error) from error
            raise
        except NETWORK_ERRORS as error:
            raise TryLater(repr(error)) from error

    async def _carry_out(self, post: Post, scene: Scene, slots: Slots) -> Slots:
        match post.kind:
            case Kind.BOARD | Kind.REFRESH:
                try:
                    return await self._show(post, scene, slots, await self._board(post, scene))
                except discord.HTTPException as error:
                    if error.code not in _FILTERED:
                        raise
                # A filter can object only to a name or a picture, so go without both.
                note = await self._board(post, replace(scene, people={}))
                text = lines(note.text, note.picture.alt if note.picture else "")
                return await self._show(post, scene, slots, Note(text, rows=note.rows))
            case Kind.RULES_CARD:
                assert scene.view.orbit is not None
                await self._post(post, scene, messages.rules_card(scene.view.orbit))
                return {}
            case Kind.SHRINK:
                with suppress(discord.Forbidden):
                    await self._edit(scene, slots.get(_OLD_BOARD), messages.record(scene))
                return {_OLD_BOARD: None}
            case Kind.WITHDRAW:
                return await self._delete(scene, slots, _OLD_BOARD)
            case Kind.MENTION:
                return {_MENTION: await self._mention(post, scene)}
            case Kind.UNMENTION:
                return await self._delete(scene, slots, _MENTION)
            case Kind.CARDS | Kind.CARDS_AGAIN:
                return await self._cards(post, scene, slots)
            case _:
                assert_never(post.kind)

    async def _board(self, post: Post, scene: Scene) -> Note:
        row, view = scene.row, scene.view
        if view.phase is Phase.OVER:
            return await messages.ending(scene, await self._tables.history(scene))
        if view.choice:
            return messages.choice(scene, view.choice)
        if view.hand is None:
            return messages.lobby(scene, voice.line(self._client, row), self._courier.promise)
        if view.phase is Phase.BETWEEN_HANDS:
            return await messages.result(scene, view.hand)
        # A DM has one reader, who is the host of its solo table.
        own = await self._tables.seat_view(row, view.host, post.seq) if row.in_dm else None
        return await messages.street(scene, view.hand, voice.line(self._client, row), own)

    async def _show(self, post: Post, scene: Scene, slots: Slots, note: Note) -> Slots:
        old = slots.get(_BOARD)
        if post.kind is Kind.BOARD:
            return {_BOARD: await self._post(post, scene, note), _OLD_BOARD: old}
        if await self._edit(scene, old, note):
            return {}
        sent = await self._post(post, scene, note)
        with suppress(discord.HTTPException, *NETWORK_ERRORS):
            await self._delete(scene, slots, _BOARD)
        return {_BOARD: sent}

    async def _post(self, post: Post, scene: Scene, note: Note) -> int:
        # Six boards a hand would keep every phone in the channel buzzing.
        silent = scene.view.phase not in (Phase.LOBBY, Phase.OVER)
        return (
            await self._channel(scene).send(**note.to_send(), nonce=post.nonce, silent=silent)
        ).id

    async def _edit(self, scene: Scene, message_id: int | None, note: Note) -> bool:
        """Edit a message, and tell whether it was still there to edit."""
        if message_id is None:
            return False
        if await self._tokens.edit(message_id, note):
            return True
        try:
            await self._channel(scene).get_partial_message(message_id).edit(**note.to_edit())
        except discord.HTTPException as error:
            if _out_of_reach(error):
                return False
            raise
        return True

    async def _delete(self, scene: Scene, slots: Slots, slot: str) -> Slots:
        if message_id := slots.get(slot):
            try:
                await self._channel(scene).get_partial_message(message_id).delete()
            except discord.HTTPException as error:
                if not _out_of_reach(error) and error.status != 403:
                    raise
        return {slot: None}

    async def _mention(self, post: Post, scene: Scene) -> int | None:
        prompt = scene.view.prompt
        if prompt is None or prompt != (await self._tables.view(scene.row)).prompt:
            return None  # They moved while this waited.
        person = await self._people.get(scene.view.seats[prompt.seat].player)
        if person is None:
            return None
        sent = await self._channel(scene).send(
            f"<@{person.user_id}> It is your turn.",
            allowed_mentions=only(person.user_id),
            nonce=post.nonce,
        )
        return sent.id

    async def _cards(self, post: Post, scene: Scene, slots: Slots) -> Slots:
        assert post.player is not None
        person = await self._people.get(post.player)
        own = await self._tables.seat_view(scene.row, post.player, post.seq)
        if person is None or own is None or not self._courier.reaches(person):
            return {}
        note, slot = await messages.own_cards(own), f"cards:{post.player}"
        if post.kind is Kind.CARDS:
            return {slot: await self._courier.send(scene.row, person, note, post.nonce)}
        if message_id := slots.get(slot):
            await self._courier.edit(scene.row, person, message_id, note)
        return {}

    def _channel(self, scene: Scene) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(scene.row.channel_id)


def _out_of_reach(error: discord.HTTPException) -> bool:
    """Tell whether a message is gone or cannot be touched, though a new one might be posted."""
    return error.status == 404 or error.code in _CANNOT_EDIT
