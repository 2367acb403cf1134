"""Tables and their events."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple

from bot.store import codec, outbox, tallies
from bot.store.records import Post, TableRow, Tally
from bot.store.sqlite import Database, Value
from engine.events import Event, HandEnded, HandStarted
from engine.rules import PlayerId

# Word for word as in the partial indexes.
_LIVE = "status IN ('lobby', 'playing')"
_HAND_END = "kind = 'hand-ended'"


class Conflict(Exception):
    """Someone else wrote first: the table has moved on, or its channel has been taken."""


class Log:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def append(
        self,
        row: TableRow,
        events: Sequence[Event],
        posts: Sequence[Post],
        names: Mapping[PlayerId, str],
        now: float,
        results: Sequence[Tally] = (),
    ) -> None:
        """Store events, the posts they call for and the row they lead to: all, or none."""
        before = row.seq - len(events)
        async with self._db.transaction() as db:
            if before:
                update = (
                    "UPDATE tables SET status = ?, seq = ?, due_at = ? WHERE id = ? AND seq = ?"
                )
                cursor = await db.execute(update, (row.status, row.seq, row.due_at, row.id, before))
                if not cursor.rowcount:
                    raise Conflict
            else:
                try:
                    await db.execute(
                        "INSERT INTO tables VALUES (?, ?, ?, ?, ?, ?, ?)", astuple(row)
                    )
                except sqlite3.IntegrityError:
                    raise Conflict from None
            await db.executemany(
                "INSERT INTO log VALUES (?, ?, ?, ?, ?, ?)",
                [
                    (row.id, seq, now, codec.kind(event), codec.VERSION, codec.encode(event))
                    for seq, event in enumerate(events, before + 1)
                ],
            )
            for player, name in names.items():
                await db.execute("REPLACE INTO names VALUES (?, ?, ?)", (row.id, player, name))
            await outbox.add(db, posts)
            await tallies.add(db, row, results, now)

    async def events(self, table_id: str, seq: int) -> list[Event]:
        """Return the fewest events that rebuild a table as it stood at `seq`."""
        rows = await self._db.rows(
            """
            SELECT seq, version, event FROM log WHERE table_id = ?1 AND seq <= ?2 AND seq >= ifnull(
                (SELECT seq FROM log WHERE table_id = ?1 AND seq <= ?2 AND kind = ?3
                 ORDER BY seq DESC LIMIT 1), 1)
            ORDER BY seq
            """,
            table_id,
            seq,
            codec.kind(HandStarted),
        )
        if not rows or len(rows) != seq - rows[0][0] + 1:
            raise ValueError("Events are missing from the log.")
        return [codec.decode(version, text) for _, version, text in rows]

    async def hand_ends(self, table_id: str) -> list[int]:
        sql = f"SELECT seq FROM log WHERE table_id = ? AND {_HAND_END} ORDER BY seq"
        return [seq for (seq,) in await self._db.rows(sql, table_id)]

    async def nets_after_each_hand(self, table_id: str) -> list[tuple[int, ...]]:
        sql = f"SELECT version, event FROM log WHERE table_id = ? AND {_HAND_END} ORDER BY seq"
        events = (codec.decode(*row) for row in await self._db.rows(sql, table_id))
        return [event.nets for event in events if isinstance(event, HandEnded)]

    async def names(self, table_id: str) -> dict[PlayerId, str]:
        sql = "SELECT player, name FROM names WHERE table_id = ?"
        return dict(await self._db.rows(sql, table_id))

    async def row(self, table_id: str) -> TableRow | None:
        return next(iter(await self._where("id = ?", table_id)), None)

    async def live_in(self, channel_id: int) -> TableRow | None:
        return next(iter(await self._where(f"channel_id = ? AND {_LIVE}", channel_id)), None)

    async def latest_played_in(self, channel_id: int) -> TableRow | None:
        played = f"EXISTS (SELECT 1 FROM log WHERE table_id = tables.id AND {_HAND_END})"
        clause = f"channel_id = ? AND status != 'frozen' AND {played} ORDER BY rowid DESC LIMIT 1"
        return next(iter(await self._where(clause, channel_id)), None)

    async def linked_to(self, voice_id: int) -> list[TableRow]:
        return await self._where(f"voice_id = ? AND {_LIVE}", voice_id)

    async def live_with(self, player: PlayerId) -> list[TableRow]:
        clause = f"id IN (SELECT table_id FROM names WHERE player = ?) AND +{_LIVE}"
        return await self._where(clause, player)

    async def in_play(self) -> list[TableRow]:
        return await self._where("status = 'playing'")

    async def soonest_due(self, most: int) -> list[TableRow]:
        return await self._where("due_at IS NOT NULL ORDER BY due_at LIMIT ?", most)

    async def link_voice(self, table_id: str, voice_id: int | None) -> None:
        await self._db.rows("UPDATE tables SET voice_id = ? WHERE id = ?", voice_id, table_id)

    async def freeze(self, table_id: str) -> None:
        """Take a damaged table out of play and free its channel. Its log is kept as evidence."""
        sql = "UPDATE tables SET status = 'frozen', due_at = NULL WHERE id = ?"
        await self._db.rows(sql, table_id)

    async def _where(self, clause: str, *values: Value) -> list[TableRow]:
        rows = await self._db.rows(f"SELECT * FROM tables WHERE {clause}", *values)
        return [TableRow(*row) for row in rows]
