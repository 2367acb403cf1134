"""The database file: opening it safely, migrating it, and taking turns on its one connection."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from importlib.resources import files
from pathlib import Path
from typing import Any

import aiosqlite
from filelock import FileLock, Timeout

APPLICATION_ID = int.from_bytes(b"Door")
MIGRATIONS = tuple(
    script.read_text("utf-8")
    for script in sorted((files(__package__) / "migrations").iterdir(), key=lambda file: file.name)
    if script.name.endswith(".sql")
)

Value = str | int | float | None


class StoreError(Exception):
    """The file could not be read or written. Whatever was asked of it did not happen."""


class Database:
    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = path
        self._migrations = migrations
        self._connection: aiosqlite.Connection | None = None
        self._cleanup = AsyncExitStack()
        # Reads take it too: on a shared connection they would see another task's half-made move.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        try:
            await self._open()
        except BaseException as error:
            await self.close()
            if isinstance(error, Timeout):
                raise StoreError(f"Another Doorcard is running on {self.path}.") from None
            if isinstance(error, OSError | sqlite3.Error):
                raise StoreError(f"Cannot open {self.path}: {error}.") from None
            raise

    async def close(self) -> None:
        async with self._turn:
            self._connection = None
            await self._cleanup.aclose()

    async def rows(self, sql: str, *values: Value) -> list[tuple[Any, ...]]:
        """Run one statement, as a transaction of its own."""
        async with self._connected() as connection:
            return [tuple(row) for row in await connection.execute_fetchall(sql, values)]

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._connected() as connection:
            try:
                await connection.execute("BEGIN IMMEDIATE")
                yield connection
                await connection.commit()
            except BaseException:
                await connection.rollback()
                raise

    @asynccontextmanager
    async def _connected(self) -> AsyncIterator[aiosqlite.Connection]:
        async with self._turn:
            if self._connection is None:
                raise StoreError("The database is closed.")
            try:
                yield self._connection
            except sqlite3.Error as error:
                raise StoreError(str(error)) from error

    async def _open(self) -> None:
        self._claim_file()
        connection = await aiosqlite.connect(self.path, isolation_level=None)
        self._cleanup.push_async_callback(connection.close)
        self._connection = connection

        ((owner, version, objects),) = await self.rows(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        )
        if objects and owner != APPLICATION_ID:
            raise StoreError(f"{self.path} belongs to another program.")
        if version > len(self._migrations):
            raise StoreError(f"{self.path} was written by a newer release of Doorcard.")
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            await self.rows(f"PRAGMA {pragma}")

        if 0 < version < len(self._migrations):
            async with aiosqlite.connect(self._make_backup_file(version)) as backup:
                await connection.backup(backup)
        for number, script in enumerate(self._migrations[version:], version + 1):
            await connection.executescript(
                f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT"
            )

    def _claim_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A singleton, because the lock is between processes and not between bots inside one.
        lock = FileLock(f"{self.path.resolve()}.lock", 0, thread_local=False, is_singleton=True)
        self._cleanup.enter_context(lock)
        if not self.path.exists():
            self.path.touch(0o600)  # It holds the down cards.

    def _make_backup_file(self, version: int) -> Path:
        backup = Path(f"{self.path}.v{version}.bak")
        backup.touch(0o600)
        return backup
