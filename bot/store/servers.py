"""The servers that the bot holds data for, and the deleting of that data."""

from collections.abc import Collection

from bot.store.database import Database, Transaction
from bot.store.rows import Shards

# By totals as well as names, since those outlast a match that is deleted for its age.
_NO_TOTALS_ELSEWHERE = (
    "NOT EXISTS (SELECT 1 FROM tallies WHERE player = people.player AND guild_id != ?1)"
)
_SEEN_NOWHERE_ELSE = f"""
    DELETE FROM people WHERE player IN (SELECT player FROM names WHERE table_id = ?2)
    AND NOT EXISTS (SELECT 1 FROM names WHERE player = people.player AND table_id != ?2)
    AND {_NO_TOTALS_ELSEWHERE}
"""
_COUNTED_NOWHERE_ELSE = f"""
    DELETE FROM people WHERE player IN (SELECT player FROM tallies WHERE guild_id = ?1)
    AND NOT EXISTS (SELECT 1 FROM names WHERE player = people.player) AND {_NO_TOTALS_ELSEWHERE}
"""


async def add(db: Transaction, guild_id: int | None) -> None:
    """Note inside the caller's transaction that the bot is in a server."""
    if guild_id is not None:
        await db.execute(
            "INSERT INTO servers (guild_id) VALUES (?)"
            " ON CONFLICT (guild_id) DO UPDATE SET removed_at = NULL",
            (guild_id,),
        )


class Servers:
    def __init__(self, database: Database) -> None:
        self._db = database

    @property
    def shards(self) -> Shards:
        """Those whose servers this process deletes."""
        return self._db.shards

    async def note_present(self, shards: Shards, present: Collection[int], now: float) -> None:
        """Note which of some shards' servers the bot is still in."""
        here = set(present)
        async with self._db.transaction() as db:
            sql = f"SELECT guild_id, removed_at IS NULL FROM servers WHERE {shards.sql}"
            changes = [
                (now if was_here else None, guild_id)
                for guild_id, was_here in await db.execute_fetchall(sql)
                if was_here != (guild_id in here)
            ]
            await db.executemany("UPDATE servers SET removed_at = ? WHERE guild_id = ?", changes)

    async def first_removed(self) -> tuple[int, float] | None:
        sql = (
            "SELECT guild_id, removed_at FROM servers"
            f" WHERE removed_at IS NOT NULL AND {self._db.shards.sql} ORDER BY removed_at LIMIT 1"
        )
        return next(iter(await self._db.rows(sql)), None)

    async def purge(self, guild_id: int) -> None:
        """Delete a table at a time, so that play elsewhere goes on meanwhile."""
        for table_id in await self._db.rows("SELECT id FROM tables WHERE guild_id = ?", guild_id):
            async with self._db.transaction(guild_id) as db:
                await db.execute(_SEEN_NOWHERE_ELSE, (guild_id, *table_id))
                await db.execute("DELETE FROM tables WHERE id = ?", table_id)
        async with self._db.transaction(guild_id) as db:
            await db.execute(_COUNTED_NOWHERE_ELSE, (guild_id,))
            for name in ("tallies", "saved_rules", "servers"):
                await db.execute(f"DELETE FROM {name} WHERE guild_id = ?", (guild_id,))
        await self._db.scrub()
