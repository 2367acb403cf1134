"""The time that all processes go by, and when each shard was last alive."""

from collections.abc import Collection

from bot.store.database import Database, Transaction

_NOW = "date_part('epoch', clock_timestamp())"
_LAYOUT = -2  # A lock, taken as if it were a server's.


class Pulses:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def time(self) -> float:
        """Return the bot's time: PostgreSQL's, less every step by which that has been set."""
        now: float = (await self._db.rows(f"SELECT {_NOW} - clock_offset FROM pulse"))[0][0]
        return now

    async def set_time(self, now: float) -> None:
        await self._db.rows(f"UPDATE pulse SET clock_offset = {_NOW} - ?", now)

    async def divide(self, out_of: int, now: float) -> None:
        """Keep a pulse for each shard. After a change of count, each starts from the oldest."""

        async def afresh(db: Transaction) -> None:
            if await db.execute_fetchall("SELECT count(*) FROM shards") != [(out_of,)]:
                await db.execute("DELETE FROM shards")
                await db.execute(
                    "INSERT INTO shards (number, alive_at)"
                    " SELECT number, coalesce(nullif(at, 0), ?)"
                    " FROM generate_series(0, ? - 1) AS number, pulse",
                    (now, out_of),
                )

        await self._db.write(afresh, _LAYOUT)

    async def read(self) -> dict[int, float]:
        return dict(await self._db.rows("SELECT number, alive_at FROM shards"))

    async def beat(self, shards: Collection[int], now: float) -> None:
        if shards:
            marks = ", ".join("?" * len(shards))
            sql = f"UPDATE shards SET alive_at = ? WHERE number IN ({marks})"
            await self._db.rows(sql, now, *shards)
            await self._db.rows("UPDATE pulse SET at = (SELECT min(alive_at) FROM shards)")

    async def wait_to_identify(self, apart: float) -> float:
        """Book the next turn at connecting to the gateway, and return the seconds until it."""
        ((wait,),) = await self._db.rows(
            f"UPDATE doorcard SET identify_at = greatest(identify_at, {_NOW} - clock_offset) + ?1"
            f" FROM pulse RETURNING identify_at - ?1 - ({_NOW} - clock_offset)",
            apart,
        )
        return max(0.0, float(wait))
