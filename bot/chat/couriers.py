"""How a player's cards reach them unasked."""

from contextlib import suppress
from dataclasses import replace
from typing import Protocol

import discord
from cachetools import LRUCache

from bot.chat.notes import Note, link
from bot.chat.tokens import Tokens
from bot.store.people import People
from bot.store.records import Person, TableRow

_DMS_CLOSED = (
    "I cannot DM you, so tap **My cards** on the board to see your hand."
    " To get DMs again, allow them and then use `/stud help` in a DM with me."
)


class Courier(Protocol):
    promise: str

    def reaches(self, person: Person) -> bool: ...

    async def send(self, row: TableRow, person: Person, note: Note, nonce: str) -> int | None:
        """Send a private message, and return its id if it arrived."""

    async def edit(self, row: TableRow, person: Person, message_id: int, note: Note) -> None: ...


class DirectMessages:
    promise = "Your cards come by DM, and **My cards** shows them too."

    def __init__(self, client: discord.Client, people: People, tokens: Tokens) -> None:
        self._client = client
        self._people = people
        self._tokens = tokens

    def reaches(self, person: Person) -> bool:
        # Every refused DM counts toward a ban from Discord, so one is enough.
        return not person.dm_closed

    async def send(self, row: TableRow, person: Person, note: Note, nonce: str) -> int | None:
        channel_id = person.dm_channel_id
        try:
            if channel_id is None:
                channel_id = (await self._client.create_dm(discord.Object(person.user_id))).id
                await self._people.note_dm(person.user_id, channel_id, closed=False)
            channel = self._client.get_partial_messageable(channel_id)
            return (await channel.send(**_linked(note, row).to_send(), nonce=nonce)).id
        except (discord.Forbidden, discord.NotFound):
            await self._people.note_dm(person.user_id, None, closed=True)
            await self._point_to_my_cards(row, person.user_id)
            return None

    async def edit(self, row: TableRow, person: Person, message_id: int, note: Note) -> None:
        if person.dm_channel_id is not None:
            channel = self._client.get_partial_messageable(person.dm_channel_id)
            with suppress(discord.Forbidden, discord.NotFound):
                await channel.get_partial_message(message_id).edit(**_linked(note, row).to_edit())

    async def _point_to_my_cards(self, row: TableRow, user_id: int) -> None:
        if not await self._tokens.whisper(user_id, row.channel_id, Note(_DMS_CLOSED)):
            channel = self._client.get_partial_messageable(row.channel_id)
            with suppress(discord.HTTPException):
                await channel.send(f"<@{user_id}> {_DMS_CLOSED}", allowed_mentions=only(user_id))


class Whispers:
    """Private messages in the table's own channel, for where there are no DMs."""

    promise = "Your cards come here privately (on Discord, by DM), and **My cards** shows them too."

    def __init__(self, tokens: Tokens) -> None:
        self._tokens = tokens
        self._sent = LRUCache[int, discord.WebhookMessage](maxsize=256)

    def reaches(self, person: Person) -> bool:
        return True

    async def send(self, row: TableRow, person: Person, note: Note, nonce: str) -> int | None:
        message = await self._tokens.whisper(person.user_id, row.channel_id, note)
        if message is None:
            return None
        self._sent[message.id] = message
        return message.id

    async def edit(self, row: TableRow, person: Person, message_id: int, note: Note) -> None:
        if message := self._sent.get(message_id):
            with suppress(discord.HTTPException):
                await message.edit(**note.to_edit())


def _linked(note: Note, row: TableRow) -> Note:
    return replace(note, text=f"{note.text} [Back to the table]({link(row)})")


def only(user_id: int) -> discord.AllowedMentions:
    return discord.AllowedMentions(users=[discord.Object(user_id)])
