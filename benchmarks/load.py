"""Drives the real process through the loopback Discord, and then a bot that only acknowledges.

Each table has four regulars who take their cards by DM, and one of them checks or calls every
eight seconds. The tables open evenly over the length of one hand, which is not measured, so that
they are then spread over every point of a hand.
"""

import argparse
import asyncio
import gc
import json
import math
import os
import sqlite3
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil
import stored

TREE = Path(__file__).absolute().parents[1]
sys.path.append(str(TREE))  # For the tests, which are not installed.
from tests.loopback.party import Party  # noqa: E402
from tests.loopback.process import Process  # noqa: E402
from tests.loopback.rest import DEADLINE  # noqa: E402
from tests.loopback.server import loopback_discord, until  # noqa: E402
from tests.loopback.world import Interaction  # noqa: E402

BETWEEN_MOVES = 8.0
MOVES_A_HAND = 20
BETWEEN_HANDS = 6.0
# While a few tables open they play faster, to be done sooner. These keep that within Discord's
# limits: on one channel's follow-ups, and on the bot's requests.
QUICKEST_MOVES, MOVES_A_SECOND = 3.3, 50
TABLES_A_SERVER = 10
WAITING_A_SERVER = 100
BARE_CLICKS, BARE_SECONDS = 500, 20  # Whichever comes first.
# These two are run in whichever tree is measured.
RUN = sys.executable, "-c", "from bot.cli import app; app()", "run"
STOCK = """
import asyncio, json, pathlib, sys
from stock import stock
asyncio.run(stock(pathlib.Path(sys.argv[1]), *json.loads(sys.argv[2])))
"""


class Table:
    def __init__(self, party: Party, on_panels: bool, between: float) -> None:
        self.party = party
        self.on_panels = on_panels
        self.between = between
        self.moves: dict[Interaction, float] = {}  # When the board showed each.
        self.refused = False

    async def play(self, after: float) -> None:
        """Open after some seconds, and play until cancelled. One that is refused goes away."""
        await asyncio.sleep(after)
        party = self.party
        self.refused = "too busy" in await party.say(party.people[0], "open", hands=200)
        if self.refused:
            return
        await party.sit_down()
        last = time.monotonic()
        while True:
            await asyncio.sleep(last + self.between - time.monotonic())
            last = (await self._move()).made_at

    async def _move(self) -> Interaction:
        party = self.party
        turn, results, click = party.prompt.turn, party.results, await party.tap(0, self.on_panels)

        def shown() -> bool:
            return party.prompt.turn > turn or party.results > results

        self.moves[click] = math.inf
        with suppress(TimeoutError):
            await party.sees(shown, DEADLINE)
        if click.acknowledged_at:
            await party.sees(shown, None)
            self.moves[click] = time.monotonic()
            await party.sees(lambda: party.prompt.turn > turn, None)
        return click


class Reading(NamedTuple):
    """Running totals at one moment."""

    at: float
    cpu: float  # Seconds, of the bot and its workers.
    own_cpu: float


def read(bot: Process) -> Reading:
    return Reading(time.monotonic(), cpu_of(bot), time.process_time())


async def snapshot(bot: Process, name: str, tables: list[Table]) -> tuple[Path, int]:
    """Return a copy of the database, and how many hands have been finished."""
    hands = sum(table.party.results for table in tables)
    return await asyncio.to_thread(stored.copy, bot.ledger.path, bot.folder / name), hands


async def bytes_a_hand(*snapshots: tuple[Path, int], packed: bool) -> int | None:
    """Go by growth, in which the hands that are under way at each end cancel out."""
    (before, hands_before), (after, hands_after) = snapshots
    if hands_after == hands_before:
        return None
    if packed:
        await stored.pack(before)
        await stored.pack(after)
    return round((stored.size(after) - stored.size(before)) / (hands_after - hands_before))


def family_of(bot: Process) -> list[psutil.Process]:
    process = psutil.Process(bot.pid)
    return [process, *process.children(recursive=True)]


def cpu_of(bot: Process) -> float:
    return sum(sum(member.cpu_times()[:4]) for member in family_of(bot))


def megabytes_of(bot: Process) -> float:
    """Count a worker's own pages only, since the libraries that it shares are the bot's too."""
    process, *workers = family_of(bot)
    return (process.memory_info().rss + sum(w.memory_full_info().uss for w in workers)) / 1e6


def p99_ms(seconds: list[float]) -> float | None:
    return round(1000 * sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1], 1) if seconds else None


def acknowledgements(clicks: list) -> list[float]:
    """A missed deadline counts as the whole three seconds."""
    return [c.acknowledged_at - c.made_at if c.acknowledged_at else DEADLINE for c in clicks]


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


async def stock_up(discord, bot: Process, tree: Path, waiting: int, tables: list[Table]) -> None:
    """Fill the database by the tree's own code, and make the players people whom it has met."""
    idle = [discord.guild().id for _ in range(waiting // WAITING_A_SERVER + 1)]
    stocking = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", STOCK, bot.ledger.path),
        json.dumps([idle, waiting, 0, waiting + 4]),
        cwd=tree / "benchmarks",
        env=os.environ | {"PYTHONPATH": str(tree)},
    )
    if await stocking.wait():
        sys.exit(f"{tree} could not fill a database.")
    people = [user for table in tables for user in table.party.people]
    with closing(sqlite3.connect(bot.ledger.path)) as db, db:
        db.executemany(
            "INSERT INTO people (player, user_id, dm_channel_id, tipped) VALUES (?, ?, ?, 1)",
            [(f"{user.id:016x}", user.id, discord.dm(user).id) for user in people],
        )


async def until_idle(bot: Process) -> None:
    """Wait out the compiling that follows a start, which is no part of a click."""
    before = -math.inf
    while (now := cpu_of(bot)) > before + 0.01:
        before = now
        await asyncio.sleep(1)


async def measure(asked: argparse.Namespace, folder: str, tree: Path = TREE) -> dict:
    at_first = min(asked.between, max(QUICKEST_MOVES, asked.tables / MOVES_A_SECOND))
    ramp = (MOVES_A_HAND - 1) * at_first + max(at_first, BETWEEN_HANDS)
    openings = [ramp * n / asked.tables for n in range(asked.tables)]
    openings += [ramp + asked.seconds * n / asked.extra for n in range(asked.extra)]
    async with (
        loopback_discord() as discord,
        Process(discord, folder, RUN, PYTHONPATH=str(tree)) as bot,
    ):
        discord.traffic.latency = asked.latency / 1000
        guilds = [discord.guild() for _ in openings[::TABLES_A_SERVER]]
        channels = (discord.channel(guilds[n // TABLES_A_SERVER]) for n in range(len(openings)))
        tables = [Table(Party(discord, c, people=4), asked.panels, at_first) for c in channels]
        await stock_up(discord, bot, tree, asked.waiting, tables)
        await bot.start()
        await until_idle(bot)

        say(f"Opening {asked.tables} tables over {ramp:.0f} s, in {tree}.")
        playing = [asyncio.create_task(t.play(at)) for t, at in zip(tables, openings, strict=True)]
        await asyncio.sleep(ramp)
        for number, table in enumerate(tables):
            # One at a time, or they would all move within the same part of each longer interval.
            delay = asked.between * (number % MOVES_A_HAND) / MOVES_A_HAND
            asyncio.get_running_loop().call_later(delay, setattr, table, "between", asked.between)
        before, _ = await asyncio.gather(
            snapshot(bot, "before.db", tables), asyncio.sleep(asked.between)
        )
        first = read(bot)
        memory = await watch(bot, asked.seconds)
        last = read(bot)
        await asyncio.sleep(DEADLINE)  # For the last clicks to be answered.
        for task in playing:
            if not task.cancel():
                task.result()
        await bot.kill()
        after = await snapshot(bot, "after.db", tables)
        if complaints := [line for line in bot.log.splitlines() if " INFO " not in line]:
            say(f"The bot logged {len(complaints)} lines of complaint. The first: {complaints[0]}")

        moves = {c: at for t in tables for c, at in t.moves.items() if first.at <= c.made_at}
        clicks = [click for click in moves if click.made_at < last.at]
        requests = [r for r in discord.traffic.requests if first.at <= r.at < last.at]
        bare = await click_a_bare_bot(discord, folder, clicks) if tree == TREE else []
    played = sum(bool(click.acknowledged_at) for click in clicks) or 1
    counted = sum(request.counted for request in requests)
    return {
        "tables": asked.tables,
        "tables_in_play": sum(table.party.prompt is not None for table in tables),
        "refused_tables": sum(table.refused for table in tables),
        "clicks": len(clicks),
        "missed_deadlines": sum(not click.acknowledged_at for click in clicks),
        "ack_p99_ms": p99_ms(acknowledgements(clicks)),
        "bare_ack_p99_ms": p99_ms(acknowledgements(bare)),
        "board_p99_ms": p99_ms([min(moves[c], last.at + DEADLINE) - c.made_at for c in clicks]),
        "counted_requests_per_hand": round(counted / played * MOVES_A_HAND, 1),
        "requests_per_click": round(len(requests) / played, 2),
        "rate_limited": sum(request.status == 429 for request in requests),
        "cpu_ms_per_click": round(1000 * (last.cpu - first.cpu) / played, 1),
        "generator_cpu_ms_per_click": round(1000 * (last.own_cpu - first.own_cpu) / played, 1),
        "rss_mb": max(memory),
        "rss_mb_by_minute": memory,
        "stored_bytes_per_hand": await bytes_a_hand(before, after, packed=tree == TREE),
    }


async def watch(bot: Process, seconds: float) -> list[float]:
    """Report each minute, and return the most memory that was held in each."""
    most, start = Counter[int](), time.monotonic()
    since, cpu = start, cpu_of(bot)
    for second in range(1, math.ceil(seconds) + 1):
        await asyncio.sleep(start + min(second, seconds) - time.monotonic())
        minute, is_over = (second - 1) // 60, second % 60 == 0 or second >= seconds
        if second % 5 == 0 or is_over:  # On a thread, since reading it would hold up Discord.
            most[minute] = max(most[minute], round(await asyncio.to_thread(megabytes_of, bot), 1))
        if is_over:
            cores = (cpu_of(bot) - cpu) / (time.monotonic() - since)
            say(f"{second:5} s: {most[minute]:.0f} MB, {cores:.2f} cores")
            since, cpu = time.monotonic(), cpu_of(bot)
    return list(most.values())


async def click_a_bare_bot(discord, folder: str, clicks: list) -> list:
    """Make the first of the same clicks again, at the same intervals."""
    command = sys.executable, str(TREE / "benchmarks" / "bare_bot.py")
    clicks = sorted(clicks, key=lambda click: click.made_at)[:BARE_CLICKS]
    async with Process(discord, folder, command) as bare:
        await bare.start()
        again, start = [], time.monotonic()
        for click in clicks:
            if (offset := click.made_at - clicks[0].made_at) < BARE_SECONDS:
                await asyncio.sleep(start + offset - time.monotonic())
                again.append(
                    await discord.click(click.user, click.clicked, click.data["custom_id"])
                )
        with suppress(TimeoutError):
            await until(lambda: all(click.acknowledged_at for click in again), DEADLINE)
    return again


def run(asked: argparse.Namespace, tree: Path) -> dict:
    with TemporaryDirectory() as folder:
        return asyncio.run(measure(asked, folder, tree))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--between", type=float, default=BETWEEN_MOVES, help="moves, in seconds")
    parser.add_argument("--waiting", type=int, default=10_000, help="more tables, in the database")
    parser.add_argument("--latency", type=float, default=0, help="of each request, in ms")
    parser.add_argument("--panels", action="store_true", help="tap panels, and not the board")
    parser.add_argument("--extra", type=int, default=0, help="tables that open while it measures")
    parser.add_argument("--against", type=Path, metavar="DIR", help="another release's tree")
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args()
    if asked.tables < 1 or asked.seconds <= 0:
        parser.error("--tables and --seconds must be above zero")
    if asked.against and not (asked.against / "benchmarks" / "stock.py").is_file():
        parser.error(f"{asked.against} is not a tree of Doorcard: it has no benchmarks/stock.py")
    gc.disable()  # This process keeps every request, and its pauses would be charged to the bot.
    result = run(asked, TREE)
    if asked.against:
        other = run(asked, asked.against.absolute())
        result["cpu_ratio"] = round(result["cpu_ms_per_click"] / other["cpu_ms_per_click"], 2)
        result["against"] = other
    print(json.dumps(result) if asked.json else "\n".join(f"{k:28}{v}" for k, v in result.items()))


if __name__ == "__main__":
    main()
