"""Plays one tournament through the real process and the loopback Discord, with its rate limits."""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1]))  # For the tests, which are not installed.
from tests.bot.tournament_ledger import count_the_tournaments
from tests.loopback.field import Field
from tests.loopback.process import Process
from tests.loopback.rest import DEADLINE
from tests.loopback.server import loopback_discord


async def play(folder: str, entrants: int, minutes: int, seconds: float) -> None:
    rng = Random(1)

    def choose(moves: list[str]) -> str:
        return rng.choices(moves, [3 if move.endswith(":fold") else 2 for move in moves])[0]

    async with loopback_discord() as discord, Process(discord, folder) as bot:
        discord.traffic.latency = 0.08
        field = Field(discord, entrants)
        await bot.start()
        await field.deal(between_joins=0.3, minutes=minutes)
        began = time.monotonic()
        await field.play(choose, lambda: rng.uniform(0.5, 1.5) * seconds)
        (tournament,) = count_the_tournaments(bot.ledger)
    waits = [(click.acknowledged_at or time.monotonic()) - click.made_at for click in field.clicks]
    refused = [request for request in discord.traffic.requests if request.status == 429]
    print(f"{entrants} entrants, {tournament.hands} hands, {time.monotonic() - began:.0f} s")
    print(f"Clicks: {len(waits)}. Slowest acknowledgement: {1000 * max(waits):.0f} ms")
    print(f"Missed deadlines: {sum(wait > DEADLINE for wait in waits)}. 429s: {len(refused)}")
    for request in refused:
        print(request.method, request.path.partition("secret")[0])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=64)
    parser.add_argument("--minutes", type=int, default=5)
    parser.add_argument("--seconds", type=float, default=3, help="for a move, on average")
    asked = parser.parse_args()
    with TemporaryDirectory() as scratch:
        asyncio.run(play(scratch, asked.entrants, asked.minutes, asked.seconds))
