"""Several real processes on one PostgreSQL database, each with its own shards."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager

from tests.loopback.process import DOORCARD, ForkedProcess
from tests.loopback.server import until
from tests.loopback.traffic import TOKEN
from tests.postgres import PASSWORD, PostgresLedger

# A busy machine can stall a process for seconds, which it would rightly take for an outage.
PATIENT = {
    "bot.jobs.peers.BETWEEN_IDENTIFIES": 0,
    "bot.jobs.peers.SILENCE": 300,
    "bot.store.postgres.claims._TRIES": 240,
    "bot.store.postgres.database.PATIENCE": 120,
    "bot.store.postgres.database.SILENCE": 600,
}


class Fleet:
    def __init__(self, discord, processes, ledger):
        self.discord, self.processes, self.ledger = discord, processes, ledger

    @property
    def log(self):
        return "".join(process.log for process in self.processes)

    def change(self, changes):
        for process in self.processes:
            process.changes |= changes

    async def start(self):
        await asyncio.gather(*(process.start() for process in self.processes))

    async def settled(self):
        await until(lambda: not self.ledger.sql("SELECT 1 FROM outbox"))


@asynccontextmanager
async def fleet_of(discord, address, folder, shards, kind=ForkedProcess, pace="0"):
    """`shards` has the value of `--shards` for each process. None is started yet."""
    async with AsyncExitStack() as stack:
        processes, ledger = [], stack.enter_context(PostgresLedger(address))
        for own in shards:
            run = *DOORCARD, "run", "--shards", own, "--shard-count", str(discord.gateway.shards)
            process = kind(discord, folder, run, DOORCARD_DATABASE=address, DOORCARD_PACE=pace)
            processes.append(await stack.enter_async_context(process))
        fleet = Fleet(discord, processes, ledger)
        if kind is ForkedProcess:
            fleet.change(PATIENT)
        yield fleet
    for unwanted in (PASSWORD, TOKEN, "secret-token", "Traceback", "is frozen"):
        assert unwanted not in fleet.log, fleet.log
