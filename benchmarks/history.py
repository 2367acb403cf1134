"""What start-up, a move and the stats cost the real process, with ten times the stored history.

All of it is in the server where the table plays, among 400 people and over twelve months.
"""

import asyncio
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from stock import stock

sys.path.append(str(Path(__file__).parents[1]))  # For the tests, which are not installed.
from tests.loopback.party import NAMES, Party
from tests.loopback.process import Process
from tests.loopback.server import loopback_discord

HANDS = 10_000, 100_000
PEOPLE = 400


async def median_ms(times: int, step) -> float:
    taken = []
    for _ in range(times):
        await asyncio.sleep(0.1)  # For what the last step left to do.
        start = time.monotonic()
        await step()
        taken.append(1000 * (time.monotonic() - start))
    return statistics.median(taken)


async def measure(hands: int, folder: str) -> dict[str, float]:
    async with loopback_discord() as discord, Process(discord, folder, DOORCARD_PACE="0") as bot:
        discord.traffic.channel_bucket = 50, 5.0
        party = Party(discord, discord.channel(discord.guild()), people=0)
        party.people = [discord.user(name, id=100 + n) for n, name in enumerate(NAMES)]  # Regulars.
        await stock(bot.ledger.path, [party.channel.guild.id], 0, hands, PEOPLE)

        async def restart() -> None:
            await bot.kill()
            await bot.start()

        async def ask(command: str, **options: str) -> None:
            asked = await discord.slash(party.people[0], party.channel, command, **options)
            await party.sees(lambda: asked.answers and asked.answers[0].alt)

        costs = {"Start-up, 2 s of it discord.py's wait": await median_ms(5, restart)}
        await party.deal(hands=200)
        costs["A click, to its board"] = await median_ms(100, party.move)
        costs["/stud stats"] = await median_ms(20, lambda: ask("stats"))
        costs["/stud leaderboard"] = await median_ms(
            20, lambda: ask("leaderboard", period="all time")
        )
        print(f"{hands:,} hands take {bot.ledger.path.stat().st_size / 1e6:,.0f} MB.", flush=True)
    return costs


def main() -> None:
    costs = []
    for hands in HANDS:
        with TemporaryDirectory() as folder:
            costs.append(asyncio.run(measure(hands, folder)))
    for name, few in costs[0].items():
        print(f"{name:40}{few:8.0f} ms{costs[1][name]:8.0f} ms{costs[1][name] / few:6.2f}")


if __name__ == "__main__":
    main()
