"""Three real processes share PostgreSQL, while they and it are killed. Then all is audited.

Run `python -m tests.several --kills 24` from the top folder. The tests run it with a few.
"""

import argparse
import asyncio
import itertools
import time
from bisect import bisect_left
from collections import Counter
from functools import partial
from random import Random
from tempfile import TemporaryDirectory

from bot.store import codec
from engine import events as ev
from engine.facts import Cause, Clock
from engine.rules import TIME_BANK
from tests.loopback.fleet import fleet_of
from tests.loopback.party import Party
from tests.loopback.process import Process
from tests.loopback.server import loopback_discord, until
from tests.loopback.traffic import GLOBAL_LIMIT
from tests.postgres import running_cluster, why_not
from tests.soak import Players, _audit, _audit_what_was_shown

SHARDS, SHARD_COUNT = ("0,1", "2", "3"), 4
LOBBIES = 25  # On each shard, all at once.
TAP_AGAIN = 1.5  # Seconds.
SHORT_CLOCK = 3  # Seconds.


class ShardPlayers(Players):
    """They play on one shard. Their host makes every move from a DM, which goes to shard 0."""

    def __init__(self, discord, people, rng, shard):
        super().__init__(discord, people, rng)
        self.party.channel.guild.id = discord.guild(shard).id  # It takes this new one's place.
        discord.guilds.pop()
        self.from_the_dm = set()  # Turns, by table.
        self._asked_in_dm = set()  # Tables.
        self._taps = {}  # When each turn was last tapped.

    async def _act(self):
        party, prompt = self.party, self.party.prompt
        host = party.people[0]
        if party.over or not prompt:
            return await super()._act()
        if self._taps.get(prompt.moves[0], 0) > time.monotonic() - TAP_AGAIN:
            return None
        tap = await (self._act_in_the_dm(prompt) if prompt.user is host else super()._act())
        if tap:
            self._taps[prompt.moves[0]] = time.monotonic()
        return tap

    async def _act_in_the_dm(self, prompt):
        host, discord = prompt.user, self.party.discord
        table_id = prompt.moves[0].split(":")[1]
        move = self.tapped.setdefault((table_id, prompt.turn), self._rng.choice(prompt.moves[:2]))
        dms = list(reversed(discord.dm(host).messages.values()))
        if panel := next((dm for dm in dms if move in dm.buttons.values()), None):
            self._asked_in_dm.add(table_id)
            self.from_the_dm.add((table_id, prompt.turn))
            return await discord.click(host, panel, move)
        cards = next((dm for dm in dms if table_id in dm.buttons.get("Play here", "")), None)
        if cards and table_id not in self._asked_in_dm:
            return await discord.click(host, cards, cards.buttons["Play here"])
        return None  # Their turn has yet to reach them.


async def prove(fleet, cluster, kills, seed, report=lambda line: None):
    discord, rng = fleet.discord, Random(seed)
    discord.traffic.latency = 0.04  # Widens the gap between sending a post and noting it.
    tables = [ShardPlayers(discord, 2 + shard % 2, rng, shard) for shard in (1, 2, 3)]
    guilds = [discord.guild(shard) for shard in range(SHARD_COUNT)]
    rush = [discord.channel(guild) for guild in guilds for _ in range(LOBBIES)]
    await fleet.start()

    await _play_through_kills(fleet, cluster, tables, kills, rng, report)
    totals = sum((_audit(fleet.ledger, players) for players in tables), Counter())
    totals["moves from a DM to another process"] = sum(len(p.from_the_dm) for p in tables[1:])
    assert all(players.from_the_dm for players in tables)

    await _open_all_at_once(discord, rush)
    await _outlast_a_dead_process(fleet, guilds[2], elsewhere=guilds[3])
    await _outlast_a_restart_of_postgresql(fleet, guilds[3], cluster)
    assert not any(request.over_the_global_limit for request in discord.traffic.requests)
    totals["requests in the busiest second"] = _busiest_second(discord.traffic.requests)
    assert totals["requests in the busiest second"] <= GLOBAL_LIMIT
    fleet.ledger.new_states()
    return totals


async def _play_through_kills(fleet, cluster, tables, kills, rng, report):
    victims = [*fleet.processes, cluster]
    shuffled = (rng.sample(victims, len(victims)) for _ in itertools.count())
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(players.play()) for players in tables]
        for kill, victim in zip(
            range(kills), itertools.chain.from_iterable(shuffled), strict=False
        ):
            await asyncio.sleep(rng.uniform(0, 3))
            if victim is cluster:
                await asyncio.to_thread(cluster.stop, crash=rng.random() < 0.5)
                await asyncio.sleep(rng.uniform(0, 2))
                await asyncio.to_thread(cluster.start)
            else:
                await victim.kill()
                await victim.start()
            _audit_what_was_shown(fleet.ledger, tables)
            report(f"Killed {kill + 1} of {kills}")
        for players in tables:
            players.last_match = True
        async with asyncio.timeout(400):
            await asyncio.gather(*playing)
    await fleet.settled()
    fleet.ledger.new_states()


async def _open_all_at_once(discord, channels):
    """Ask of each process more than its share, and of them all twice what Discord allows."""
    for channel in channels:
        await discord.slash(discord.user("Ann"), channel, "open")
    await until(lambda: all(channel.public for channel in channels), 120)


async def _outlast_a_dead_process(fleet, guild, elsewhere):
    """Its table gets the time back, and a table on another shard does not."""
    process, discord = fleet.processes[1], fleet.discord
    other = await fleet.deal(Party(discord, discord.channel(elsewhere)), clock=120)
    await _outlast(fleet, guild, process.kill, process.start)
    clocks = clocks_of(fleet.ledger, other)
    dealt_at = clocks[0][0]
    deadlines = {clock.deadline for date, clock in clocks if date < dealt_at + 110}
    # With None, a busy machine stopped the clock until its board was out.
    assert len(deadlines) == 1 or None in deadlines, "Another shard's table was given time."


async def _outlast_a_restart_of_postgresql(fleet, guild, cluster):
    stop, start = (partial(asyncio.to_thread, step) for step in (cluster.stop, cluster.start))
    await _outlast(fleet, guild, stop, start)


async def _outlast(fleet, guild, stop, start):
    """Have a clock pass its deadline in an outage. It runs out once, and a whole turn later."""
    ledger, discord, seconds = fleet.ledger, fleet.discord, SHORT_CLOCK
    while True:
        table_id = await fleet.deal(Party(discord, discord.channel(guild)), clock=seconds)
        await fleet.settled()
        await stop()
        stopped_at = time.time()
        await asyncio.sleep(seconds + 0.5)
        restarted_at = time.time()
        await start()
        first, *_ = await until(partial(times_out, ledger, table_id), 120)
        if first > stopped_at + 1.5:
            break
        seconds *= 2  # The machine was so busy that it ran out before the outage.
    given = [clock.deadline for date, clock in clocks_of(ledger, table_id) if date < first]
    assert first + 1 > given[-1] > restarted_at + seconds - 1, "An outage cost a player time."
    await asyncio.sleep(1)
    # That began their time bank. To fire again before its end would fold them.
    assert all(date > first + TIME_BANK - 1 for date in times_out(ledger, table_id)[1:]), (
        "A timer fired twice."
    )


def _dated(ledger, table_id):
    return [(at, codec.decode(*entry)) for at, *entry in ledger.entries(table_id).values()]


def clocks_of(ledger, table_id):
    """Return each setting of a table's clock, with its date."""
    events = _dated(ledger, table_id)
    return [(at, e.clock) for at, e in events if isinstance(e, ev.ClockSet) and e.clock]


def times_out(ledger, table_id):
    """Return each date at which a clock ran out."""
    dates, deadlines = [], {None}
    for date, event in _dated(ledger, table_id):
        match event:
            # A reminder sets the same clock again.
            case ev.ClockSet(Clock(deadline, on_the_bank=True)) if deadline not in deadlines:
                deadlines.add(deadline)
                dates.append(date)
            case ev.Acted(play) if play.cause is Cause.TIMEOUT:
                dates.append(date)
    return dates


def _busiest_second(requests):
    times = [request.at for request in requests if request.counted]
    return max(bisect_left(times, at + 1) - number for number, at in enumerate(times))


async def _at_discords_own_limits(cluster, folder, kills, seed):
    async with (
        loopback_discord(SHARD_COUNT) as discord,
        fleet_of(discord, cluster.new_database(), folder, SHARDS, Process, pace="0.05") as fleet,
    ):
        return await prove(fleet, cluster, kills, seed, lambda line: print(line, flush=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=24)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    if reason := why_not():
        parser.exit(1, f"{reason}\n")
    with TemporaryDirectory() as folder, running_cluster() as cluster:
        totals = asyncio.run(_at_discords_own_limits(cluster, folder, asked.kills, asked.seed))
    print("Nothing was lost:", ", ".join(f"{count:,} {what}" for what, count in totals.items()))
