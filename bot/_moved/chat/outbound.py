"""The senders and their helpers, with their old constructors."""

import discord

from bot.chat.api.tokens import Handle, Tokens
from bot.chat.inbound import guild_events
from bot.chat.outbound import panels
from bot.chat.outbound.buried_boards import BuriedBoards
from bot.chat.outbound.channel import ChannelSender
from bot.chat.outbound.destinations import Destinations
from bot.chat.outbound.direct import DirectSender
from bot.chat.outbound.reach import Reach
from bot.chat.screens import lobby, voice
from bot.jobs.delivery import Delivery
from bot.store.outbox import Outbox
from bot.store.people import People
from bot.store.rows import Person, TableRow
from bot.tables import Tables
from bot.tables.destination import Place
from engine.errors import Refusal

_IN_A_SERVER = TableRow("", guild_id=1, channel_id=1)


class Panels(panels.Panels):
    def __init__(self, tables: Tables, people: People, tokens: Tokens, has_dms: bool) -> None:
        super().__init__(tables, people, tokens, Destinations(has_dms))
        self.send_through(Outbox(people._db), _NoReach(), BuriedBoards())


class _NoReach(Reach):
    """Panels that are made without a `Messenger` have no client, and so keep to the channel."""

    def __init__(self) -> None:
        pass

    def whereabouts(self, row: TableRow) -> str:
        raise Refusal

    async def mention(self, person: Person, row: TableRow, text: str) -> Handle:
        raise Refusal


promise = property(lambda self: lobby.promise(self.destinations.has_dms))


def wanted_by(self: panels.Panels, person: Person) -> bool:
    return self.destinations.of(person, _IN_A_SERVER).place is Place.CHANNEL


def takes_notices(self: panels.Panels, person: Person) -> bool:
    return self.destinations.of(person, _IN_A_SERVER).slow_turns_by_dm


class Courier(DirectSender):
    carry = DirectSender.deliver


class Messenger(ChannelSender):
    chatter = property(lambda self: self.buried)


class Lookout(guild_events.GuildEvents):
    def __init__(self, tables: Tables, delivery: Delivery, messenger: ChannelSender) -> None:
        super().__init__(tables, delivery, messenger)


def voice_line(client: discord.Client, row: TableRow) -> str:
    return voice.line(client.get_channel(row.voice_id or 0))
