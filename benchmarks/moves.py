"""What the store costs a move: its commit, and taking its posts out of the outbox.

Tables of four all play at once, with nothing drawn or sent. `--busy` keeps the event loop at work
for that many milliseconds a move, as the rest of the bot would.
"""

import argparse
import asyncio
import sys
import time
from contextlib import ExitStack
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from pydantic import SecretStr

from bot.store.log import Log
from bot.store.outbox import Outbox
from bot.store.places import database_at
from bot.tables import Deal, Tables
from engine import commands as cmd
from engine.rules import Settings

sys.path.append(str(Path(__file__).parents[1]))  # For the tests, which are not installed.
from tests.postgres import running_cluster

MOVES_A_HAND = 20


async def play(tables: Tables, outbox: Outbox, number: int, busy: float) -> None:
    host, *guests = (f"{number}-{seat}" for seat in range(4))
    opening = cmd.Open(host, Settings()), *map(cmd.Join, guests), Deal(host)
    row = await tables.open(number, number, None, opening, {})
    for _ in range(MOVES_A_HAND):
        view = await tables.view(await tables.row(row.id))
        turn = view.prompt
        move = turn.options[len(turn.options) == 3].move  # Check or call.
        await tables.submit(row.id, cmd.Act(view.asked.player, turn.number, move))
        for lane in (row.lane, *(f"player:{player}" for player in (host, *guests))):
            while post := await outbox.head(lane):
                await outbox.finish(post, {"board": post.id})
        until = time.thread_time() + busy
        while time.thread_time() < until:
            pass


async def measure(place: Path | SecretStr, count: int, busy: float) -> None:
    async with database_at(place) as database:
        tables, outbox = Tables(Log(database), time.time, 0, Random(1)), Outbox(database)
        began, cpu = time.monotonic(), time.process_time()
        await asyncio.gather(*(play(tables, outbox, n, busy) for n in range(1, count + 1)))
        moves, cpu = count * MOVES_A_HAND, time.process_time() - cpu
        print(f"Moves a second        {moves / (time.monotonic() - began):.0f}")
        print(f"The bot's CPU a move  {1000 * (cpu / moves - busy):.2f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--busy", type=float, default=0, help="in ms")
    parser.add_argument("--postgres", action="store_true", help="start one, and use that")
    asked = parser.parse_args()
    with TemporaryDirectory() as folder, ExitStack() as stack:
        place: Path | SecretStr = Path(folder, "doorcard.db")
        if asked.postgres:
            place = SecretStr((cluster := stack.enter_context(running_cluster())).new_database())
            before = cluster.cpu_seconds()
        asyncio.run(measure(place, asked.tables, asked.busy / 1000))
        if asked.postgres:
            time.sleep(1)  # For its connections' processes to end, and be counted.
            each = (cluster.cpu_seconds() - before) / (asked.tables * MOVES_A_HAND)
            print(f"PostgreSQL's CPU      {1000 * each:.2f} ms")


if __name__ == "__main__":
    main()
