"""Tables and their events."""

import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import astuple, fields

from bot.store import codec, outbox, servers, tallies
from bot.store import results as results_
from bot.store.rows import Finish, Post, Shards, TableRow, Tally
from bot.store.sqlite import Database, Value
from engine.events import Event, HandEnded, HandStarted
from engine.rules import PlayerId

_COLUMNS = ", ".join(field.name for field in fields(TableRow))
_MARKS = ", ".join("?" for _ in fields(TableRow))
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
        finishes: Sequence[Finish] = (),
    ) -> None:
        """Store events, the posts they call for and the row they lead to: all, or none."""
        before = row.seq - len(events)
        async with self._db.transaction() as db:
            if before:
                cursor = await db.execute(
                    "UPDATE tables SET status = ?1, seq = ?2, due_at = ?3,"
                    " owed = iif(due_at IS ?3, owed, 0) WHERE id = ?4 AND seq = ?5",
                    (row.status, row.seq, row.due_at, row.id, before),
                )
                if not cursor.rowcount:
                    raise Conflict
            else:
                try:
                    await db.execute(
                        f"INSERT INTO tables ({_COLUMNS}) VALUES ({_MARKS})",
                        astuple(row),
                    )
                except sqlite3.IntegrityError:
                    raise Conflict from None
                await servers.add(db, row.guild_id)
            sql = "UPDATE pulse SET at = ? RETURNING at + clock_offset"
            ((date,),) = await db.execute_fetchall(sql, (now,))  # Dates are by the system's clock.
            await db.executemany(
                "INSERT INTO log (table_id, seq, at, kind, version, event)"
                " VALUES (?, ?, ?, ?, ?, ?)",
                [
                    (row.id, seq, date, codec.kind(event), codec.VERSION, codec.encode(event))
                    for seq, event in enumerate(events, before + 1)
                ],
            )
            for player, name in names.items():
                sql = "REPLACE INTO names (table_id, player, name) VALUES (?, ?, ?)"
                await db.execute(sql, (row.id, player, name))
            await outbox.add(db, posts)
            await tallies.add(db, row, results, date)
            await results_.add(db, row, finishes, date)

    async def events(self, table_id: str, seq: int) -> list[Event]:
        """Return the fewest events that rebuild a table as it stood at `seq`."""
        rows = await self._db.rows(
            """
            SELECT seq, version, CAST(event AS BLOB) FROM log
            WHERE table_id = ?1 AND seq <= ?2 AND seq >= ifnull(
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
        return (await self.names_and_usernames(table_id))[0]

    async def names_and_usernames(
        self, table_id: str
    ) -> tuple[dict[PlayerId, str], dict[PlayerId, str]]:
        sql = "SELECT player, name, username FROM names JOIN people USING (player)"
        rows = await self._db.look_up(f"{sql} WHERE table_id = ?", table_id)
        names = {player: name for player, name, _ in rows}
        return names, {player: username for player, _, username in rows}

    async def row(self, table_id: str) -> TableRow | None:
        rows = await self._db.look_up(f"SELECT {_COLUMNS} FROM tables WHERE id = ?", table_id)
        return TableRow(*rows[0]) if rows else None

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

    async def live_in_server(self, guild_id: int) -> list[TableRow]:
        return await self._where(f"guild_id = ? AND {_LIVE}", guild_id)

    async def count_live(self) -> dict[str, int]:
        sql = f"SELECT status, count(*) FROM tables WHERE {_LIVE} GROUP BY +status"
        return dict(await self._db.rows(sql))

    async def due_by(self, moment: float, shards: Shards, most: int = -1) -> list[TableRow]:
        clause = f"due_at <= ? AND {shards.sql} ORDER BY due_at LIMIT ?"
        return await self._where(clause, moment, most)

    async def owe(self, seconds: float, shards: Shards) -> None:
        """Add an outage to the time that is owed to every table in play on some shards."""
        sql = f"UPDATE tables SET owed = owed + ? WHERE status = 'playing' AND {shards.sql}"
        await self._db.rows(sql, seconds)

    async def shown_up_to(self, row: TableRow) -> int:
        """Return the latest event that the table's channel can know of."""
        waiting = await outbox.Outbox(self._db).next_board(row.id)
        return max(1, waiting - 1) if waiting else row.seq

    async def last_commit(self) -> float:
        moment: float = (await self._db.rows("SELECT at FROM pulse"))[0][0]
        return moment

    async def clock_offset(self) -> float:
        seconds: float = (await self._db.rows("SELECT clock_offset FROM pulse"))[0][0]
        return seconds

    async def note_clock_offset(self, seconds: float) -> None:
        await self._db.rows("UPDATE pulse SET clock_offset = ?", seconds)

    async def prove_writable(self) -> None:
        """Nudge the pulse, since SQLite skips a write that changes nothing."""
        await self._db.rows("UPDATE pulse SET at = at - 0.001")

    async def link_voice(self, table_id: str, voice_id: int | None) -> None:
        await self._db.rows("UPDATE tables SET voice_id = ? WHERE id = ?", voice_id, table_id)

    async def freeze(self, table_id: str) -> None:
        """Take a damaged table out of play and free its channel. Its log is kept as evidence."""
        sql = "UPDATE tables SET status = 'frozen', due_at = NULL WHERE id = ?"
        await self._db.rows(sql, table_id)

    async def frozen(self) -> list[TableRow]:
        return await self._where("status = 'frozen' ORDER BY rowid")

    async def thaw(self, row: TableRow, posts: Sequence[Post]) -> None:
        """Put a frozen table back, or raise Conflict if its channel has another.

        The pulse is left alone, since the next start measures its outage from that.
        """
        async with self._db.transaction() as db:
            sql = "UPDATE tables SET status = ?, due_at = ?, owed = ? WHERE id = ?"
            try:
                await db.execute(sql, (row.status, row.due_at, row.owed, row.id))
            except sqlite3.IntegrityError:
                raise Conflict from None
            await outbox.add(db, posts)

    async def _where(self, clause: str, *values: Value) -> list[TableRow]:
        rows = await self._db.rows(f"SELECT {_COLUMNS} FROM tables WHERE {clause}", *values)
        return [TableRow(*row) for row in rows]
