"""Drives the real process through the loopback Discord, and then a bot that only acknowledges.

Each table has four people who take their cards by DM, and one of them checks or calls every eight
seconds. Tables open over an unmeasured ramp-up, each at a random point in its first hand.
"""

import argparse
import asyncio
import gc
import json
import math
import sys
import time
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import psutil
from stock import stock

sys.path.append(str(Path(__file__).parents[1]))  # For the tests, which are not installed.
from tests.loopback.party import Party
from tests.loopback.process import Process
from tests.loopback.rest import DEADLINE
from tests.loopback.server import loopback_discord
from tests.loopback.world import Interaction

BETWEEN_MOVES = 8.0
MOVES_A_HAND = 20
OPENED_A_SECOND = 2  # Opening takes a dozen counted requests, on top of those of play.
OPENING_AT_ONCE = 6  # So that near the limit, the ramp-up leaves no backlog of its own.
TABLES_A_SERVER = 10
WAITING_A_SERVER = 100
BARE_SECONDS = 60


class Table:
    def __init__(self, party: Party, on_panels: bool) -> None:
        self.party = party
        self.on_panels = on_panels
        self.between = BETWEEN_MOVES
        self.moves: dict[Interaction, float] = {}  # When the board showed each.

    async def open(self, head_start: int) -> None:
        await self.party.deal(hands=200)
        await self.party.move(head_start)

    async def play(self, wait: float) -> None:
        while True:
            await asyncio.sleep(wait)
            wait = (await self._move()).made_at + self.between - time.monotonic()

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


def p99_ms(seconds: list[float]) -> float | None:
    return round(1000 * sorted(seconds)[math.ceil(0.99 * len(seconds)) - 1], 1) if seconds else None


def acknowledgements(clicks: list) -> list[float]:
    """A missed deadline counts as the whole three seconds."""
    return [c.acknowledged_at - c.made_at if c.acknowledged_at else DEADLINE for c in clicks]


def say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)


async def measure(asked: argparse.Namespace, folder: str) -> dict:
    rng = Random(1)
    async with loopback_discord() as discord, Process(discord, folder) as bot:
        discord.traffic.latency = asked.latency / 1000
        idle = [discord.guild().id for _ in range(asked.waiting // WAITING_A_SERVER + 1)]
        await stock(bot.ledger.path, idle, asked.waiting, hands=0, people=asked.waiting + 4)
        guilds = [discord.guild() for _ in range(0, asked.tables, TABLES_A_SERVER)]
        channels = (discord.channel(guilds[n // TABLES_A_SERVER]) for n in range(asked.tables))
        tables = [Table(Party(discord, channel, people=4), asked.panels) for channel in channels]
        await bot.start()

        say(f"Opening {asked.tables} tables.")
        playing, opening = [], asyncio.Semaphore(OPENING_AT_ONCE)

        async def begin(number: int, table: Table) -> None:
            await asyncio.sleep(number / OPENED_A_SECOND)
            async with opening:
                await table.open(rng.randrange(MOVES_A_HAND))
            playing.append(asyncio.create_task(table.play(rng.uniform(0, BETWEEN_MOVES))))

        await asyncio.gather(*(begin(*numbered) for numbered in enumerate(tables)))
        for table in tables:
            table.between = asked.between
        await asyncio.sleep(BETWEEN_MOVES)
        start, process = time.monotonic(), psutil.Process(bot.pid)
        rss = await watch(process, asked.seconds)
        end = time.monotonic()
        await asyncio.sleep(DEADLINE)  # For the last clicks to be answered.
        for task in playing:
            if not task.cancel():
                task.result()
        await bot.kill()
        if complaints := [line for line in bot.log.splitlines() if " INFO " not in line]:
            say(f"The bot logged {len(complaints)} lines of complaint. The first: {complaints[0]}")

        moves = [m for table in tables for m in table.moves.items() if start <= m[0].made_at < end]
        clicks = [click for click, _ in moves]
        requests = [request for request in discord.traffic.requests if start <= request.at < end]
        bare = await click_a_bare_bot(discord, folder, clicks, start)
    hands = sum(bool(click.acknowledged_at) for click in clicks) / MOVES_A_HAND
    return {
        "tables": asked.tables,
        "clicks": len(clicks),
        "missed_deadlines": sum(not click.acknowledged_at for click in clicks),
        "ack_p99_ms": p99_ms(acknowledgements(clicks)),
        "bare_ack_p99_ms": p99_ms(acknowledgements(bare)),
        "board_p99_ms": p99_ms([min(shown, end + DEADLINE) - c.made_at for c, shown in moves]),
        "counted_requests_per_hand": round(sum(r.counted for r in requests) / (hands or 1), 1),
        "rate_limited": sum(request.status == 429 for request in requests),
        "rss_mb": round(rss, 1),
    }


async def watch(process: psutil.Process, seconds: float) -> float:
    """Report each minute, and return the most memory held. The drawing process counts too."""
    most, end = 0.0, time.monotonic() + seconds
    family = [process, *process.children()]
    for member in family:
        member.cpu_percent()
    for second in range(1, math.ceil(seconds) + 1):
        await asyncio.sleep(min(1, end - time.monotonic()))
        # A child's own pages only, since the libraries that it shares are counted with the bot.
        added = sum(child.memory_full_info().uss for child in family[1:])
        most = max(most, rss := (process.memory_info().rss + added) / 1e6)
        if second % 60 == 0 or second >= seconds:
            cpu = " + ".join(f"{member.cpu_percent():.0f}%" for member in family)
            say(f"{second:5} s: {rss:.0f} MB, {cpu} of a core")
    return most


async def click_a_bare_bot(discord, folder: str, clicks: list, start: float) -> list:
    """Make the first of the same clicks again, at the same moments."""
    command = sys.executable, str(Path(__file__).with_name("bare_bot.py").absolute())
    async with Process(discord, folder, command) as bare:
        await bare.start()
        again, lag = [], time.monotonic() - start
        for click in sorted(clicks, key=lambda click: click.made_at):
            if click.made_at < start + BARE_SECONDS:
                await asyncio.sleep(click.made_at + lag - time.monotonic())
                again.append(
                    await discord.click(click.user, click.clicked, click.data["custom_id"])
                )
        await asyncio.sleep(DEADLINE)
    return again


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--between", type=float, default=BETWEEN_MOVES, help="moves, in seconds")
    parser.add_argument("--waiting", type=int, default=10_000, help="more tables, in the database")
    parser.add_argument("--latency", type=float, default=0, help="of each request, in ms")
    parser.add_argument("--panels", action="store_true", help="tap panels, and not the board")
    parser.add_argument("--json", action="store_true")
    asked = parser.parse_args()
    gc.disable()  # This process keeps every request, and its pauses would be charged to the bot.
    with TemporaryDirectory() as folder:
        result = asyncio.run(measure(asked, folder))
    print(json.dumps(result) if asked.json else "\n".join(f"{k:26}{v}" for k, v in result.items()))


if __name__ == "__main__":
    main()
