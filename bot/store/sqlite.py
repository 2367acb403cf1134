"""The database file: opening it safely, migrating it, and taking turns on its one connection."""

import asyncio
import errno
import os
import sqlite3
from collections.abc import AsyncIterator, Sequence
from contextlib import AsyncExitStack, asynccontextmanager, closing, suppress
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

IDENTITY = (
    "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_master)"
    " FROM pragma_application_id, pragma_user_version"
)
OWNER_ONLY = 0o600  # The file holds the down cards.
OLDEST_SQLITE = (3, 35)  # For DROP COLUMN and RETURNING.
_LONGEST_PATH = 504  # Bytes. SQLite takes 512, and needs room for `-journal`.
_LOCK_WAIT = 1.0  # Seconds. Every table waits behind a write that another program holds up.
_SCRUBS = 15
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON")
_ANOTHER_FILE = "name another file in DOORCARD_DATABASE."

Value = str | int | float | None


class StoreError(Exception):
    """The file could not be read or written. Whatever was asked of it did not happen."""


class Corrupt(StoreError):
    """The part of the file that was asked for is damaged."""


def identify(path: Path, identity: Sequence[int], newest: int = len(MIGRATIONS)) -> int:
    """Return a file's format version from its row of `IDENTITY`, or refuse the file."""
    owner, version, objects = identity
    if objects and owner != APPLICATION_ID:
        raise StoreError(f"{path} belongs to another program, so {_ANOTHER_FILE}")
    if version > newest:
        raise StoreError(
            f"{path} was written by a newer release of Doorcard. Upgrade, or {_ANOTHER_FILE}"
        )
    return version


def check_sqlite() -> str:
    """Return the version of the SQLite that Python has, or refuse it."""
    cure = "Use a newer system, or a Python that brings its own SQLite, such as uv's or conda's."
    version = sqlite3.sqlite_version
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        oldest = ".".join(map(str, OLDEST_SQLITE))
        raise StoreError(f"This Python has SQLite {version}, and Doorcard needs {oldest}.\n{cure}")
    try:
        with closing(sqlite3.connect(":memory:")) as db:
            db.execute("SELECT * FROM json_each('[]')")
    except sqlite3.OperationalError:
        raise StoreError(
            f"This Python's SQLite {version} was built without JSON.\n{cure}"
        ) from None
    return version


def is_too_long(path: Path) -> bool:
    """Tell whether SQLite or the system would refuse a path for its length."""
    try:
        path.stat()
    except OSError as error:
        if error.errno == errno.ENAMETOOLONG:
            return True
    return len(os.fsencode(os.path.realpath(path))) > _LONGEST_PATH


def check_length(path: Path) -> Path:
    if is_too_long(path):
        raise StoreError(f"The database's path is too long, so {_ANOTHER_FILE}")
    return path


def cannot_open(path: Path, cause: Exception) -> StoreError:
    return StoreError(f"Cannot open {path}: {cause}. Mend that, or {_ANOTHER_FILE}")


def _as_a_store_error(error: sqlite3.Error) -> StoreError:
    corrupt = getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_CORRUPT
    return (Corrupt if corrupt else StoreError)(str(error))


class Database:
    def __init__(self, path: Path, migrations: Sequence[str] = MIGRATIONS) -> None:
        self.path = path
        self._migrations = migrations
        self._connection: aiosqlite.Connection | None = None
        self._reader: sqlite3.Connection | None = None
        self._cleanup = AsyncExitStack()
        # Reads take it too: on a shared connection they would see another task's half-made move.
        self._turn = asyncio.Lock()

    async def open(self) -> None:
        try:
            await self._open()
        except BaseException as error:
            await self.close()
            if isinstance(error, Timeout):
                raise StoreError(
                    f"Another Doorcard is running on {self.path}. Stop it, or {_ANOTHER_FILE}"
                ) from None
            if isinstance(error, OSError | sqlite3.Error):
                raise cannot_open(self.path, error) from None
            raise

    async def close(self) -> None:
        async with self._turn:
            self._connection = self._reader = None
            await self._cleanup.aclose()

    async def rows(self, sql: str, *values: Value) -> list[tuple[Any, ...]]:
        """Run one statement, as a transaction of its own."""
        async with self._connected() as connection:
            return [tuple(row) for row in await connection.execute_fetchall(sql, values)]

    async def look_up(self, sql: str, *values: Value) -> list[tuple[Any, ...]]:
        """Read a few rows by an index, at once and on the event loop.

        That takes microseconds, and in WAL mode it waits for no writer. A move needs a dozen, and
        queueing them behind commits is what would limit how many tables can play.
        """
        if self._reader is None:
            raise StoreError("The database is closed.")
        try:
            return self._reader.execute(sql, values).fetchall()
        except sqlite3.Error as error:
            raise _as_a_store_error(error) from error

    async def scrub(self) -> None:
        """Leave no copy of what has been deleted in the write-ahead log."""
        for _ in range(_SCRUBS):
            if await self._empty_the_wal():
                return
            await asyncio.sleep(3)  # A backup is reading it.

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
                raise _as_a_store_error(error) from error

    async def _empty_the_wal(self) -> bool:
        busy = (await self.rows("PRAGMA wal_checkpoint(TRUNCATE)"))[0][0]
        return not busy

    async def _scrub_in_the_background(self) -> None:
        with suppress(StoreError):  # It was closed meanwhile, and the next start tries again.
            await self.scrub()

    async def _open(self) -> None:
        check_sqlite()
        check_length(self.path)
        self._claim_file()
        connection = await aiosqlite.connect(self.path, isolation_level=None, timeout=_LOCK_WAIT)
        self._cleanup.push_async_callback(connection.close)
        self._connection = connection

        (identity,) = await connection.execute_fetchall(IDENTITY)
        version = identify(self.path, tuple(identity), len(self._migrations))
        self._keep_private()
        for pragma in _PRAGMAS:
            await connection.execute_fetchall(f"PRAGMA {pragma}")

        if 0 < version < len(self._migrations):
            async with aiosqlite.connect(self._make_backup_file(version)) as backup:
                await connection.backup(backup)
        for number, script in enumerate(self._migrations[version:], version + 1):
            await connection.executescript(
                f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
                f" PRAGMA user_version = {number}; COMMIT"
            )

        self._reader = sqlite3.connect(self.path, _LOCK_WAIT, isolation_level=None)
        self._cleanup.callback(self._reader.close)
        self._reader.execute("PRAGMA query_only = ON")

        # The last process may have been killed between deleting a person and scrubbing.
        with suppress(StoreError):  # A full disk must not keep the bot from starting.
            if not await self._empty_the_wal():
                self._cleanup.callback(asyncio.create_task(self._scrub_in_the_background()).cancel)

    def _claim_file(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        # A singleton, because the lock is between processes and not between bots inside one.
        lock = FileLock(f"{self.path.resolve()}.lock", 0, thread_local=False, is_singleton=True)
        self._cleanup.enter_context(lock)
        if not self.path.exists():
            self.path.touch(OWNER_ONLY)

    def _keep_private(self) -> None:
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):  # Not there, or on a disk that has no permissions.
                Path(f"{self.path}{suffix}").chmod(OWNER_ONLY)

    def _make_backup_file(self, version: int) -> Path:
        backup = Path(f"{self.path}.v{version}.bak")
        backup.touch(OWNER_ONLY)
        return backup
