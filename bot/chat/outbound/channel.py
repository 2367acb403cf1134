"""Carries out one post on Discord."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat import voice
from bot.chat.api.patches import NETWORK_ERRORS, describe, tidying
from bot.chat.api.tokens import Tokens
from bot.chat.outbound.buried_boards import Chatter
from bot.chat.outbound.direct import FILTERED, OPENING_DMS_TOO_FAST, Courier
from bot.chat.outbound.panels import Panels
from bot.chat.screens import board, lobby, private
from bot.chat.screens.message import Note, only
from bot.jobs.delivery import Barred, ChannelGone, TryLater
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.rows import TIDYING, Kind, Mentions, Post, Preferences, Slots, TableRow
from bot.tables import Scene, Tables
from engine.facts import Phase
from engine.rules import PlayerId

_UNKNOWN_CHANNEL = 10003
_THREAD_SHUT = (50083, 160005)  # Archived so that a post does not reopen it, or locked.
_CANNOT_EDIT = (50083, 30046)  # Its thread is archived, or it is old and edits are throttled.

# Slots. Each new board takes the first, and pushes the board before it into the second.
_BOARD, _OLD_BOARD, _MENTION = "board", "old-board", "mention"
_OFFER = "offer:{}"  # A hand's result, while it has **Show cards** on it.


class Messenger:
    def __init__(
        self,
        client: discord.Client,
        tables: Tables,
        outbox: Outbox,
        people: People,
        tokens: Tokens,
        panels: Panels,
    ) -> None:
        self._client = client
        self._tables = tables
        self._outbox = outbox
        self._people = people
        self._tokens = tokens
        self._panels = panels
        self._courier = Courier(client, tables, people, tokens, panels)
        self.chatter = Chatter()

    async def deliver(self, post: Post) -> Slots:
        """Return the slots that the post changed, or raise what delivery should do about it."""
        scene = await self._tables.scene(post.table_id, post.seq)
        tidying.set(post.kind in TIDYING)
        try:
            return await self._carry_out(post, scene, await self._outbox.slots(post.table_id))
        except discord.HTTPException as error:
            if error.code == _UNKNOWN_CHANNEL:
                raise ChannelGone from error
            if (
                error.status in (401, 429)
                or error.status >= 500
                or error.code == OPENING_DMS_TOO_FAST
            ):
                raise TryLater(describe(error)) from error
            if error.status in (403, 404) or error.code in _THREAD_SHUT:
                raise Barred(describe(error)) from error
            raise
        except NETWORK_ERRORS as error:
            raise TryLater(describe(error)) from error

    async def is_the_board(self, row: TableRow, message_ids: Collection[int]) -> bool:
        return (await self._outbox.slots(row.id)).get(_BOARD) in message_ids

    async def _carry_out(self, post: Post, scene: Scene, slots: Slots) -> Slots:
        if post.player:
            return await self._courier.carry(post, scene, slots)
        view = scene.view
        match post.kind:
            case Kind.BOARD | Kind.REFRESH:
                changed = await self._board_somehow(post, scene, slots)
                await self._panels.follow(scene, below=_BOARD in changed)
                return changed
            case Kind.RULES_CARD if view.orbit:
                await self._post(post, scene, board.rules_card(view.orbit))
            case Kind.SHRINK:
                await self._tidy(scene, slots.get(_OLD_BOARD), board.record(scene))
                return {_OLD_BOARD: None}
            case Kind.WITHDRAW:
                return await self._delete(scene, slots, _OLD_BOARD)
            case Kind.MENTION:
                return {_MENTION: await self._mention(post, scene)}
            case Kind.UNMENTION:
                return await self._delete(scene, slots, _MENTION)
            case Kind.SUMMONS:
                players = [seat.player for seat in view.people]
                await self._call(
                    post, scene, players, "It is time to play. The host taps **Deal**."
                )
            case Kind.NEW_HOST:
                await self._call(post, scene, [view.host], "You are the host now. See **More**.")
            case Kind.REVEAL if note := board.reveal(scene):
                await self._post(post, scene, note)
            case Kind.UNOFFER if view.may_show:
                slot = _OFFER.format(view.may_show[1])
                await self._tidy(scene, slots.get(slot), Note("", partial=True))
                return {slot: None}
        return {}

    async def _board_somehow(self, post: Post, scene: Scene, slots: Slots) -> Slots:
        try:
            return await self._show(post, scene, slots, await self._board(scene))
        except discord.HTTPException as error:
            if error.code not in FILTERED:
                raise
        # A filter can object only to a name or a picture, so go without both.
        note = await self._board(replace(scene, people={}))
        return await self._show(post, scene, slots, note.in_words())

    async def _board(self, scene: Scene) -> Note:
        row, view = scene.row, scene.view
        if view.phase is Phase.OVER:
            return await board.ending(scene, await self._tables.history(scene))
        if view.choice:
            return board.choice(scene, view.choice)
        if view.phase is Phase.WAITING:
            return board.waiting(scene)
        if view.hand is None:
            return lobby.note(scene, voice.line(self._client, row), self._panels.promise)
        # A DM has one reader, who is the host of its solo table.
        reader = await self._people.get(view.host) if row.in_dm else None
        suits = private.suits(reader.preferences if reader else Preferences())
        if view.phase is Phase.BETWEEN_HANDS:
            return await board.result(scene, view.hand, suits)
        own = await self._tables.seat_view(row, view.host, scene.seq) if row.in_dm else None
        return await board.street(scene, view.hand, voice.line(self._client, row), own, suits)

    async def _show(self, post: Post, scene: Scene, slots: Slots, note: Note) -> Slots:
        old, view, channel_id = slots.get(_BOARD), scene.view, scene.row.channel_id
        in_sight = post.kind is Kind.REFRESH and not self.chatter.has_buried(channel_id)
        if in_sight and await self._edit(scene, old, note):
            return {}
        sent = await self._post(post, scene, note)
        self.chatter.reset(channel_id)
        if post.kind is Kind.REFRESH:
            with suppress(discord.HTTPException, *NETWORK_ERRORS):
                await self._delete(scene, slots, _BOARD)
            return {_BOARD: sent}
        if view.phase is Phase.BETWEEN_HANDS and view.may_show:
            return {_BOARD: sent, _OLD_BOARD: old, _OFFER.format(view.may_show[1]): sent}
        return {_BOARD: sent, _OLD_BOARD: old}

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
        if await self._tokens.change(self._tokens.clicked(message_id), note):
            return True
        try:
            await self._channel(scene).get_partial_message(message_id).edit(**note.to_edit())
        except discord.HTTPException as error:
            if _out_of_reach(error):
                return False
            raise
        return True

    async def _tidy(self, scene: Scene, message_id: int | None, note: Note) -> None:
        """Make a message's last edit."""
        with suppress(discord.Forbidden):
            await self._edit(scene, message_id, note)
        self._tokens.release(message_id)

    async def _delete(self, scene: Scene, slots: Slots, slot: str) -> Slots:
        message_id = slots.get(slot)
        if message_id and not await self._tokens.change(self._tokens.clicked(message_id), None):
            try:
                await self._channel(scene).get_partial_message(message_id).delete()
            except discord.HTTPException as error:
                if not _out_of_reach(error) and error.status != 403:
                    raise
        return {slot: None}

    async def _mention(self, post: Post, scene: Scene) -> int | None:
        view = scene.view
        if view.asked is None or view.prompt != (await self._tables.view(scene.row)).prompt:
            return None  # They moved while this waited.
        person = await self._people.get(view.asked.player)
        if person is None or person.preferences.mentions is Mentions.NEVER:
            return None
        if view.settings.slow and self._panels.takes_notices(person):
            return None
        return await self._call(post, scene, [person.player], "It is your turn.")

    async def _call(self, post: Post, scene: Scene, players: list[PlayerId], text: str) -> int:
        people = await self._people.at(scene.row.id)
        user_ids = [people[player].user_id for player in players if player in people]
        sent = await self._channel(scene).send(
            " ".join([*(f"<@{user_id}>" for user_id in user_ids), text]),
            allowed_mentions=only(*user_ids),
            nonce=post.nonce,
        )
        return sent.id

    def _channel(self, scene: Scene) -> discord.PartialMessageable:
        return self._client.get_partial_messageable(scene.row.channel_id)


def _out_of_reach(error: discord.HTTPException) -> bool:
    """Tell whether a message is gone or cannot be touched, though a new one might be posted."""
    return error.status == 404 or error.code in _CANNOT_EDIT
