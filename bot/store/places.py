"""Finds the kind of database that a setting names."""

import sys
from importlib.util import find_spec
from pathlib import Path

from pydantic import SecretStr

from bot.store import sqlite
from bot.store.database import Database, SharedDatabase, StoreError

Place = Path | SecretStr
"""An SQLite file, or the address of a PostgreSQL database."""


def database_at(place: Place, *, in_bulk: bool = False) -> Database:
    """Return it unopened. `in_bulk` is for work that may take minutes."""
    if isinstance(place, Path):
        return sqlite.Database(place)
    return shared_database_at(place, in_bulk=in_bulk)


def shared_database_at(
    address: SecretStr, *, read_only: bool = False, in_bulk: bool = False
) -> SharedDatabase:
    if find_spec("asyncpg") is None:
        raise StoreError(
            "PostgreSQL needs Doorcard's `postgres` extra, which is not installed.\n"
            f"In Doorcard's folder, run: {sys.executable} -m pip install '.[postgres]'"
        )
    from bot.store.postgres import database as postgres

    return postgres.Database(address, read_only=read_only, in_bulk=in_bulk)
