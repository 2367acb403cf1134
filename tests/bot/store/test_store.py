"""The log on a real SQLite file."""

import asyncio
import json
import sqlite3
import subprocess
import sys
from contextlib import closing
from random import Random

import pytest

from bot.store import codec
from bot.store.log import Log
from bot.store.rows import TableRow
from bot.store.sqlite import MIGRATIONS, Database, StoreError
from bot.tables import ChannelTaken, Tables
from engine import commands as cmd
from engine.cards import DECK
from engine.errors import StaleTurn
from engine.events import Event
from engine.evolve import replay
from engine.facts import Move
from engine.rules import Settings
from tests.poker import random_match

DEALT = [cmd.Open("ann", Settings()), cmd.Join("bob"), cmd.Start("ann", DECK)]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "new folder" / "doorcard.db"


@pytest.fixture
async def database(path):
    database = Database(path)
    await database.open()
    yield database
    await database.close()


def tables_on(database):
    return Tables(Log(database), lambda: 0.0, 0, Random(0))


async def test_stored_events_replay_to_the_same_state_after_every_command(database):
    log = Log(database)
    for seed in range(25):
        stored = 0
        for game in random_match(Random(seed)):
            row = TableRow(f"table {seed}", None, channel_id=seed, seq=len(game.log))
            await log.append(row, game.log[stored:], (), {}, game.now)
            stored = row.seq
            assert replay(await log.events(row.id, row.seq)) == game.table


def test_events_are_stored_under_chosen_names():
    assert sorted(map(codec.kind, Event.__args__)) == [
        "acted",
        "antes-posted",
        "bet-returned",
        "cards-shown",
        "choice-opened",
        "clock-set",
        "expiry-put-off",
        "finish-moved",
        "game-chosen",
        "hand-ended",
        "hand-started",
        "hands-shown",
        "hands-tabled",
        "host-passed",
        "hurried",
        "pause-set",
        "planned",
        "pots-awarded",
        "rebought",
        "seat-changed",
        "seat-freed",
        "seat-refilled",
        "seat-retired",
        "seat-taken",
        "seat-vacated",
        "settings-changed",
        "start-came",
        "street-dealt",
        "table-ended",
        "table-opened",
        "turn-opened",
        "wait-began",
    ]
    first = next(random_match(Random(0))).log[0]
    assert json.loads(codec.encode(first))["type"] == "table-opened"


async def test_fifty_moves_at_once_on_one_turn_make_one_move(database):
    tables = tables_on(database)
    row = await tables.open(1, 1, None, DEALT, {})
    view = await tables.view(row)
    act = cmd.Act(view.seats[view.hand.turn.seat].player, 1, Move.BRING_IN)
    clicks = (tables.submit(row.id, act) for _ in range(50))
    outcomes = await asyncio.gather(*clicks, return_exceptions=True)
    assert outcomes.count(None) == 1
    assert sum(isinstance(outcome, StaleTurn) for outcome in outcomes) == 49


async def test_people_who_join_at_once_are_all_seated(database):
    tables = tables_on(database)
    row = await tables.open(1, 1, None, DEALT[:1], {})
    await asyncio.gather(*(tables.submit(row.id, cmd.Join(f"guest {i}")) for i in range(7)))
    assert len((await tables.scene(row.id)).view.seats) == 8


async def test_a_channel_holds_one_live_table(database):
    tables = tables_on(database)
    row = await tables.open(1, 1, None, DEALT, {})
    with pytest.raises(ChannelTaken):
        await tables.open(1, 1, None, DEALT, {})
    await tables.submit(row.id, cmd.Close("ann"))
    assert await tables.open(1, 1, None, DEALT, {}) == await tables.live_in(1)


async def test_a_gap_in_the_log_is_noticed(database):
    row = await tables_on(database).open(1, 1, None, DEALT, {})
    await database.rows("DELETE FROM log WHERE kind = 'antes-posted'")
    with pytest.raises(ValueError, match="missing"):
        await Log(database).events(row.id, row.seq)


async def test_commits_are_durable(database):
    assert await database.rows("PRAGMA journal_mode") == [("wal",)]
    assert await database.rows("PRAGMA synchronous") == [(2,)]


def test_a_second_process_is_kept_off_the_file(database, path):
    code = "import asyncio, sys, pathlib, bot.store.sqlite as s\n"
    code += "asyncio.run(s.Database(pathlib.Path(sys.argv[1])).open())"
    second = subprocess.run([sys.executable, "-c", code, path], capture_output=True, text=True)
    assert "Another Doorcard is running" in second.stderr


async def test_a_migration_takes_a_backup_first_and_an_older_release_then_refuses(database, path):
    await tables_on(database).open(1, 1, None, DEALT, {})
    await database.close()
    newer = Database(path, (*MIGRATIONS, "ALTER TABLE tables ADD COLUMN extra"))
    await newer.open()
    assert await newer.rows("SELECT extra FROM tables") == [(None,)]
    await newer.close()

    with pytest.raises(StoreError, match="newer release"):
        await database.open()
    backup = Database(path.with_name(f"doorcard.db.v{len(MIGRATIONS)}.bak"))
    await backup.open()
    assert await Log(backup).live_in(1)
    await backup.close()


async def test_a_failed_migration_leaves_the_file_as_it_was(database, path):
    await database.close()
    with pytest.raises(StoreError):
        await Database(path, (*MIGRATIONS, "DROP TABLE names; nonsense")).open()
    await database.open()
    assert await database.rows("SELECT * FROM names") == []


async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    (tmp_path / "notes.txt").write_text("Not a database. " * 100)
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.execute("CREATE TABLE recipes (name)")
    for name, cause in (("notes.txt", "not a database"), ("other.db", "another program")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(StoreError, match=cause):
            await Database(tmp_path / name).open()
        assert (tmp_path / name).read_bytes() == before
