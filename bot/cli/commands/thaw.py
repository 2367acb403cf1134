"""`doorcard thaw`: loads a frozen table again, or says why it cannot."""

import asyncio
import time
from pathlib import Path
from random import SystemRandom

from bot.config import CannotStart
from bot.store.database import Database
from bot.store.log import Log
from bot.store.places import Place, database_at
from bot.store.sqlite.checks import check_length
from bot.tables import ChannelTaken, Frozen, Tables
from engine.facts import Phase
from render.text.grammar import listed


def main(place: Place, table_id: str) -> str:
    """Return what to tell the host. Opening a file fails if the bot is running."""
    if isinstance(place, Path) and not check_length(place).exists():
        raise CannotStart(f"There is no database at {place}.", "Set DOORCARD_DATABASE to it.")
    return asyncio.run(_in_the_database(database_at(place), table_id))


async def _in_the_database(database: Database, table_id: str) -> str:
    async with database:
        return await _thaw(Log(database), table_id.strip().lower())


async def _thaw(store: Log, table_id: str) -> str:
    frozen = {row.id: row for row in await store.frozen()}
    if table_id not in frozen:
        known = await store.row(table_id)
        raise CannotStart(
            f"Table {table_id} is not frozen." if known else f"There is no table {table_id!r}.",
            f"Name one that is frozen: {listed(frozen)}." if frozen else "No table needs thawing.",
        )
    row = frozen[table_id]
    if row.is_tournament or row.tournament_id:
        raise CannotStart(
            f"{table_id} stays frozen, because a tournament cannot take it back.",
            "Nothing needs doing: its log is kept only as evidence.",
        )
    now = time.time() - await store.clock_offset()
    try:
        view = await Tables(store, lambda: now, 1, SystemRandom()).thaw(row)
    except Frozen as damage:
        raise CannotStart(
            f"Table {table_id} stays frozen, because its log will not load: {damage.__cause__}",
            "Upgrade Doorcard and try again, or restore a backup from before the damage.",
        ) from None
    except ChannelTaken:
        raise CannotStart(
            f"Table {table_id} stays frozen: another table now has its channel, {row.channel_id}.",
            "Let that table finish, or end it with /stud close. Then stop the bot and try again.",
        ) from None
    if view.phase is Phase.OVER:
        return f"Table {table_id} is thawed. Its match was over, and its history opens again."
    if view.expires_at <= now and view.clock is None:
        return f"Table {table_id} is thawed. It has waited 48 hours, so the bot will close it."
    if store.is_shared:
        return f"Table {table_id} is thawed. It plays on within seconds, if its shard is running."
    return f"Table {table_id} is thawed. Start the bot, and it plays on."
