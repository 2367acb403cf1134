"""Each person's results in each server, month by month."""

import time
from collections.abc import Sequence
from dataclasses import astuple

import aiosqlite

from bot.store.records import PEOPLE, TableRow, Tally
from bot.store.sqlite import Database
from engine.rules import PlayerId
from render.scores import Record, Standing

_SUMS = "sum(matches), sum(wins), sum(hands), sum(showdowns_won)"
# By way of `names`, so that nothing is counted for someone who has been forgotten.
_ADD = """
    INSERT INTO tallies
    SELECT ?2, player, ?3, ?5, name, ?6, ?7, ?8, ?9, ?10, ?11
    FROM names WHERE table_id = ?1 AND player = ?4
    ON CONFLICT (guild_id, player, month, rivals) DO UPDATE SET
        name = excluded.name,
        matches = matches + ?6, wins = wins + ?7,
        hands = hands + ?8, showdowns_won = showdowns_won + ?9,
        best_hand = iif(best_merit IS NULL OR ?11 > best_merit, ?10, best_hand),
        best_merit = iif(best_merit IS NULL OR ?11 > best_merit, ?11, best_merit)
"""


def month_of(moment: float) -> str:
    return time.strftime("%Y-%m", time.gmtime(moment))


async def add(db: aiosqlite.Connection, row: TableRow, new: Sequence[Tally], now: float) -> None:
    """Add to the totals inside the caller's transaction."""
    if new:
        key = row.id, row.guild_id or 0, month_of(now)
        await db.executemany(_ADD, [(*key, *astuple(tally)) for tally in new])


class Tallies:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def record(self, guild_id: int, player: PlayerId, *rivals: str) -> Record:
        # Beside one max(), SQLite takes a bare column from the row that has the maximum.
        rows = await self._db.rows(
            f"SELECT {_SUMS}, best_hand, max(best_merit) FROM tallies WHERE guild_id = ?"
            f" AND player = ? AND rivals IN ({', '.join('?' * len(rivals))}) GROUP BY player",
            guild_id,
            player,
            *rivals,
        )
        return Record(*rows[0][:-1]) if rows else Record()

    async def leaders(self, guild_id: int, since: str, most: int, also: PlayerId) -> list[Standing]:
        """Rank by wins, then by fewest matches. One more player is given wherever they stand."""
        rows = await self._db.rows(
            f"""
            SELECT * FROM (
                SELECT rank() OVER best AS position, name, {_SUMS},
                    row_number() OVER best AS line, player, max(month)
                FROM tallies WHERE guild_id = ? AND rivals = ? AND month >= ? GROUP BY player
                WINDOW best AS (ORDER BY sum(wins) DESC,
                    iif(sum(wins), sum(matches), 0), sum(showdowns_won) DESC)
            ) WHERE line <= ? OR player = ? ORDER BY line
            """,
            guild_id,
            PEOPLE,
            since,
            most,
            also,
        )
        return [Standing(row[0], row[1], Record(*row[2:6])) for row in rows]
