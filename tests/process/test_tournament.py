"""A tournament through the real process, which is killed at the worst moments."""

import asyncio
import re
import sqlite3
from contextlib import closing

from engine.facts import Cause
from tests.bot.tournament_ledger import count_the_tournaments
from tests.loopback.field import Field, short_stacks
from tests.loopback.server import until

# The tournament's own events are written after its tables', so this stops a move half made.
HANG_IN_A_MOVE = """
    CREATE TRIGGER hang BEFORE INSERT ON log WHEN new.kind = 'moved' BEGIN
        SELECT max(n) FROM (WITH RECURSIVE endless(n) AS
            (SELECT 1 UNION ALL SELECT n + 1 FROM endless) SELECT n FROM endless);
    END
"""


def stay(moves):
    return moves[0] if len(moves) < 3 else moves[1]


def is_hanging(ledger):
    """Tell whether one transaction has held the database for seconds, with nothing committed."""
    before = ledger.sql("SELECT at FROM pulse")
    with closing(sqlite3.connect(ledger.path, timeout=3)) as db:
        try:
            db.execute("BEGIN IMMEDIATE")
        except sqlite3.OperationalError:
            return ledger.sql("SELECT at FROM pulse") == before
    return False


async def test_nineteen_people_finish_though_it_is_killed_in_and_after_a_move(discord, bot):
    field, ledger = Field(discord, 19), bot.ledger
    bot.changes["engine.tournament.state.plan"] = short_stacks
    await bot.start()
    await field.deal(clock=120)
    ledger.sql(HANG_IN_A_MOVE)
    playing = asyncio.create_task(field.play(stay))

    async with asyncio.timeout(240):
        while not await asyncio.to_thread(is_hanging, ledger):  # noqa: ASYNC110
            await asyncio.sleep(0.2)
    await bot.kill()
    assert not ledger.sql("SELECT 1 FROM log WHERE kind IN ('moved', 'seat-vacated')")
    count_the_tournaments(ledger)

    # Now the move is made, but nobody hears of it before the next kill.
    ledger.sql("DROP TRIGGER hang")
    silence = discord.fail(r"POST /channels/\d+/messages", 503, times=1e9)
    await bot.start()
    await until(lambda: ledger.sql("SELECT 1 FROM log WHERE kind = 'moved'"))
    await bot.kill()
    count_the_tournaments(ledger)
    silence.times = 0

    await bot.start()
    async with asyncio.timeout(240):
        await playing
    await until(lambda: not ledger.sql("SELECT 1 FROM outbox"))
    (tournament,) = count_the_tournaments(ledger)
    places = re.findall(r"\d+\w\w (P\d+)", field.post.content)
    assert sorted(places) == sorted(field.people)
    said = " ".join(field.said)
    assert len(re.findall("(?:is|are) out, in", said)) == 18
    moves = ledger.sql("SELECT count(*) FROM log WHERE kind = 'moved'")[0][0]
    assert len(re.findall("tables even|table has closed|final table", said)) == moves > 0
    assert tournament.has_a_result
    tables = ledger.sql("SELECT id FROM tables WHERE NOT is_tournament")
    events = (event for (table,) in tables for event in ledger.events(table))
    assert {event.play.cause for event in events if hasattr(event, "play")} == {Cause.CHOICE}
