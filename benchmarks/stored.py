"""What a database will take up once its finished hands are packed, without the wait for that."""

import math
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.store.log import Log
from bot.store.packs import Packs
from bot.store.sqlite import Database


def copy(source: Path, target: Path) -> Path:
    """Copy a database that may be in use."""
    with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(target)) as spare:
        live.backup(spare)
    return target


async def pack(path: Path) -> None:
    database, table_id = Database(path), ""
    await database.open()
    packs, log = Packs(database), Log(database)
    while table_id := await packs.next_table(table_id):
        if hands := await packs.finished(await log.row(table_id), 1, math.inf, 1000):
            await packs.pack(table_id, hands)
    await database.close()


def size(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        db.execute("VACUUM")
    return path.stat().st_size
