"""Where each person finished in each match and tournament."""

from collections.abc import Sequence

import aiosqlite

from bot.store.rows import Finish, TableRow


async def add(
    db: aiosqlite.Connection, row: TableRow, finishes: Sequence[Finish], date: float
) -> None:
    """Note a result inside the caller's transaction."""
