"""Each person's results in each server, month by month."""

from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime, tzinfo

from bot.store.database import Database, Transaction
from bot.store.rows import PEOPLE, TableRow, Tally
from bot.store.server_settings import ServerSettings, decode
from engine.rules import PlayerId
from engine.totals import MadeHand, Standing, Totals

_SUMS = ", ".join(
    f"sum({name}) AS {name}" for name in ("matches", "wins", "hands", "showdowns_won")
)
# By way of `names`, so that nothing is counted for someone who has been forgotten.
_ADD = """
    INSERT INTO tallies
        (guild_id, player, month, rivals, name, matches, wins, hands, showdowns_won, best_merit)
    SELECT :guild_id, player, :month, :rivals, name,
        :matches, :wins, :hands, :showdowns_won, :best_merit
    FROM names WHERE table_id = :table_id AND player = :player
    ON CONFLICT (guild_id, player, month, rivals) DO UPDATE SET
        name = excluded.name,
        matches = matches + :matches,
        wins = wins + :wins,
        hands = hands + :hands,
        showdowns_won = showdowns_won + :showdowns_won,
        best_merit = iif(best_merit IS NULL OR :best_merit > best_merit, :best_merit, best_merit)
"""


def month_of(moment: float, zone: tzinfo = UTC) -> str:
    return datetime.fromtimestamp(moment, zone).strftime("%Y-%m")


async def zone_of(db: Transaction, guild_id: int | None) -> tzinfo:
    """Read a server's time zone inside the caller's transaction."""
    rows = await db.execute_fetchall("SELECT settings FROM servers WHERE guild_id = ?", (guild_id,))
    return next((decode(settings).zone for (settings,) in rows), UTC)


async def add(db: Transaction, row: TableRow, new: Sequence[Tally], now: float) -> None:
    """Add to the totals inside the caller's transaction."""
    if new:
        month = month_of(now, await zone_of(db, row.guild_id))
        key = {"table_id": row.id, "guild_id": row.guild_id or 0, "month": month}
        await db.executemany(_ADD, [key | asdict(tally) for tally in new])


class Tallies:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def zone(self, guild_id: int) -> tzinfo:
        """Return the time zone by which a server's months turn."""
        return (await ServerSettings(self._db).of(guild_id)).zone

    async def totals(self, guild_id: int, player: PlayerId, *rivals: str) -> Totals:
        """Add up a person's results in a server against these rivals."""
        rows = await self._db.rows(
            f"SELECT {_SUMS}, max(best_merit) FROM tallies WHERE guild_id = ?"
            f" AND player = ? AND rivals IN ({', '.join('?' * len(rivals))}) GROUP BY player",
            guild_id,
            player,
            *rivals,
        )
        if not rows:
            return Totals()
        matches, wins, hands, showdowns_won, merit = rows[0]
        best_hand = None if merit is None else MadeHand.of_merit(merit)
        return Totals(matches, wins, hands, showdowns_won, best_hand)

    async def standings(
        self, guild_id: int, since: str, most: int, also: PlayerId
    ) -> list[Standing]:
        """Rank by wins, then by fewest matches. One more player is given wherever they stand."""
        # Beside one max(), SQLite takes a bare column, here the name, from the row that has it.
        rows = await self._db.rows(
            f"""
            SELECT position, name, username, matches, wins, hands, showdowns_won FROM (
                SELECT rank() OVER best AS position, name, {_SUMS},
                    row_number() OVER best AS line, player, max(month)
                FROM tallies WHERE guild_id = ? AND rivals = ? AND month >= ? GROUP BY player
                WINDOW best AS (ORDER BY sum(wins) DESC,
                    iif(sum(wins), sum(matches), 0), sum(showdowns_won) DESC)
            ) JOIN people USING (player) WHERE line <= ? OR player = ? ORDER BY line
            """,
            guild_id,
            PEOPLE,
            since,
            most,
            also,
        )
        return [
            Standing(position, name, Totals(*sums), username)
            for position, name, username, *sums in rows
        ]
