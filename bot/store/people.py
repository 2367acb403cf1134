"""Which Discord user each player is, and the little that is remembered about them."""

import secrets
from dataclasses import replace

from bot.store import codec
from bot.store.records import Person
from bot.store.sqlite import Database, Value
from engine.rules import PlayerId, Rules

STRANGER = PlayerId("stranger")


class People:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def enrol(self, user_id: int) -> Person:
        sql = "INSERT OR IGNORE INTO people (player, user_id) VALUES (?, ?)"
        await self._db.rows(sql, secrets.token_hex(8), user_id)
        person = await self._where("user_id", user_id)
        assert person is not None
        return person

    async def player_of(self, user_id: int) -> PlayerId:
        """Identify a user without storing anything about one who has only ever watched."""
        person = await self._where("user_id", user_id)
        return person.player if person else STRANGER

    async def get(self, player: PlayerId) -> Person | None:
        return await self._where("player", player)

    async def note_dm(self, user_id: int, channel_id: int | None, *, closed: bool) -> None:
        sql = "UPDATE people SET dm_channel_id = ?, dm_closed = ? WHERE user_id = ?"
        await self._db.rows(sql, channel_id, closed, user_id)

    async def note_solo(
        self, user_id: int, game: str, level: str, opponents: int, hands: int
    ) -> None:
        sql = (
            "UPDATE people SET solo_game = ?, solo_level = ?,"
            " solo_opponents = ?, solo_hands = ? WHERE user_id = ?"
        )
        await self._db.rows(sql, game, level, opponents, hands, user_id)

    async def note_rules(self, player: PlayerId, rules: Rules) -> None:
        sql = "UPDATE people SET last_rules = ? WHERE player = ?"
        await self._db.rows(sql, codec.encode(rules), player)

    async def _where(self, column: str, value: Value) -> Person | None:
        for row in await self._db.rows(f"SELECT * FROM people WHERE {column} = ?", value):
            return replace(Person(*row), last_rules=row[-1] and codec.decode_rules(row[-1]))
        return None
