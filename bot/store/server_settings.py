"""What a server's moderators have chosen."""

from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from bot.store.sqlite import Database


class Choices(Struct, frozen=True):
    time_zone: str = "UTC"

    @property
    def zone(self) -> ZoneInfo:
        return ZoneInfo(self.time_zone)


class ServerSettings:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def of(self, guild_id: int | None) -> Choices:
        rows = await self._db.look_up("SELECT settings FROM servers WHERE guild_id = ?", guild_id)
        return decode(rows[0][0]) if rows else Choices()

    async def save(self, guild_id: int, choices: Choices) -> None:
        await self._db.rows(
            "INSERT INTO servers (guild_id, settings) VALUES (?, ?)"
            " ON CONFLICT (guild_id) DO UPDATE SET settings = excluded.settings",
            guild_id,
            msgspec.json.encode(choices).decode(),
        )


def decode(text: str) -> Choices:
    return msgspec.json.decode(text, type=Choices)
