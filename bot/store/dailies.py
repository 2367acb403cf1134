"""Each day's decisions, and everyone's answers to them. A day is counted from 1970, in UTC."""

from bot.store.database import Database
from engine.facts import Move
from engine.rules import PlayerId


class Dailies:
    def __init__(self, database: Database) -> None:
        self._db = database

    async def puzzles(self, day: int) -> str | None:
        rows = await self._db.look_up("SELECT puzzles FROM dailies WHERE day = ?", day)
        return rows[0][0] if rows else None

    async def set_puzzles(self, day: int, puzzles: str) -> None:
        """Keep the day before too, which someone may be in the middle of."""
        async with self._db.transaction() as db:
            await db.execute("DELETE FROM dailies WHERE day < ?", (day - 1,))
            sql = "INSERT INTO dailies (day, puzzles) VALUES (?, ?) ON CONFLICT DO NOTHING"
            await db.execute(sql, (day, puzzles))

    async def answers(self, player: PlayerId, day: int) -> dict[int, Move]:
        sql = "SELECT number, move FROM daily_answers WHERE player = ? AND day = ?"
        return {number: Move(move) for number, move in await self._db.look_up(sql, player, day)}

    async def answer(self, player: PlayerId, day: int, number: int, move: Move) -> None:
        """Only the first answer counts."""
        await self._db.rows(
            "INSERT INTO daily_answers (player, day, number, move) VALUES (?, ?, ?, ?)"
            " ON CONFLICT DO NOTHING",
            player,
            day,
            number,
            move,
        )

    async def streak(self, player: PlayerId, day: int, a_day: int) -> int:
        """Count the days in a row, back from this one, on which a person answered them all."""
        rows = await self._db.rows(
            "SELECT day FROM daily_answers WHERE player = ? AND day <= ?"
            " GROUP BY day HAVING count(*) = ? ORDER BY day DESC",
            player,
            day,
            a_day,
        )
        return sum(finished == day - back for back, (finished,) in enumerate(rows))
