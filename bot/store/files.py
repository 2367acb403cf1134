"""What can be done to the database from outside the bot, and is safe while the bot runs."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store.sqlite import IDENTITY, OWNER_ONLY, StoreError, cannot_open, identify


def examine(path: Path) -> dict[str, int]:
    """Read the whole file for damage, and count its tables by status."""
    with _reading(path) as db:
        if db.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise StoreError(f"{path} is damaged. Stop the bot, and restore a backup.")
        if not db.execute("PRAGMA user_version").fetchone()[0]:
            return {}
        return dict(db.execute("SELECT status, count(*) FROM tables GROUP BY status"))


def frozen_tables(path: Path) -> list[str]:
    with _reading(path) as db:
        return [found for (found,) in db.execute("SELECT id FROM tables WHERE status = 'frozen'")]


def back_up(path: Path, copy: Path) -> None:
    """Save the database as of one moment. The copy appears whole, or not at all."""
    if not path.exists():
        raise StoreError(f"There is no database at {path}. Set DOORCARD_DATABASE to where it is.")
    if os.path.lexists(copy):
        raise StoreError(f"{copy} exists, and a backup replaces nothing. Name a new file.")
    with _reading(path) as db:
        try:
            copy.parent.mkdir(parents=True, exist_ok=True)
            with TemporaryDirectory(dir=copy.parent) as folder:
                draft = Path(folder, "backup.db")
                draft.touch(OWNER_ONLY)
                with closing(sqlite3.connect(draft)) as target:
                    db.backup(target)
                draft.rename(copy)
        except (OSError, sqlite3.Error) as error:
            raise StoreError(f"Cannot write {copy}: {error}. Name another place.") from None


@contextmanager
def _reading(path: Path) -> Iterator[sqlite3.Connection]:
    try:
        # Not `mode=ro`, which would leave its -wal and -shm files behind.
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=rw", uri=True)) as db:
            db.execute("PRAGMA query_only = ON")
            identify(path, db.execute(IDENTITY).fetchone())
            yield db
    except sqlite3.Error as error:
        raise cannot_open(path, error) from None
