"""`doorcard copy`, and `doorcard backup` of a PostgreSQL database."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from pathlib import Path

from pydantic import SecretStr

from bot.config import CannotStart, database_place
from bot.store import files, sqlite
from bot.store.database import Database, ShardsTaken, SharedDatabase, StoreError
from bot.store.log import Log
from bot.store.places import Place, database_at, shared_database_at
from bot.store.postgres import copying
from bot.store.rows import EVERY_SHARD
from bot.store.sqlite.checks import check_length
from render.text.grammar import counted


def main(source: str, target: str) -> str:
    """Return what to tell the host."""
    return asyncio.run(_copy(place_of("SOURCE", source), place_of("TARGET", target)))


def back_up(place: Place, file: Path) -> str:
    """Save either kind as an SQLite file, even while the bot runs, and return the name of it."""
    if ":/" in file.as_posix()[2:]:  # Past any drive letter.
        raise CannotStart("A backup is a file, and that is an address.", "Use `doorcard copy`.")
    if isinstance(place, Path):
        files.back_up(place, file)
        return str(place)
    return asyncio.run(_back_up(place, file))


def place_of(argument: str, given: str) -> Place:
    try:
        return database_place(given)
    except ValueError as why:
        raise CannotStart(
            f"{argument} cannot be used: {why}.", "Give a file, or a postgresql:// address."
        ) from None


async def _copy(source: Place, target: Place) -> str:
    if source == target:
        raise CannotStart(
            "SOURCE and TARGET are the same.", "Name a new file or an empty database."
        )
    async with _source(source) as old:
        await _keep_the_bot_off(old)
        async with _target(target, "copy") as new:
            await _keep_the_bot_off(new)
            rows = sum((await copying.copy(old, new)).values())
            live = sum((await Log(new).count_live()).values())
    return (
        f"Copied {old} to {target if isinstance(target, Path) else new}:"
        f" {counted(rows, 'row')}, with {counted(live, 'live table')}."
        " Every row was read back and matches.\n"
        "Point DOORCARD_DATABASE at the copy, and start the bot."
    )


async def _back_up(address: SecretStr, file: Path) -> str:
    async with _source(address) as old, _target(file, "backup") as new:
        await copying.copy(old, new)
    return str(old)


@asynccontextmanager
async def _source(place: Place) -> AsyncIterator[Database]:
    if isinstance(place, Path):
        if not check_length(place).is_file():
            raise StoreError(f"There is no database at {place}. Check SOURCE.")
        async with sqlite.Database(place) as database:
            yield database
        return
    async with shared_database_at(place, read_only=True, in_bulk=True) as shared:
        if not shared.version:
            raise StoreError(f"{shared} is empty. Check its address.")
        if not shared.is_up_to_date:
            raise StoreError(f"{shared} is an older release's. Start the bot on it once, first.")
        yield shared


@asynccontextmanager
async def _target(place: Place, kind: str) -> AsyncIterator[Database]:
    async with AsyncExitStack() as stack:
        if isinstance(place, Path):
            place = stack.enter_context(files.new_file(place, kind))
        yield await stack.enter_async_context(database_at(place, in_bulk=True))


async def _keep_the_bot_off(database: Database) -> None:
    """Opening a file has done so already."""
    if isinstance(database, SharedDatabase):
        try:
            await database.claim(EVERY_SHARD)
        except ShardsTaken:
            raise StoreError(
                f"Doorcard is running on {database}, so a copy would miss moves.\n"
                "Stop every process first. `doorcard backup` is safe while they run."
            ) from None
