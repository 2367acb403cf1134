"""Kills the real process at random moments while several tables play, then audits the result.

Run `python -m tests.soak --kills 200` from the top folder. The tests run it with a few.
"""

import argparse
import asyncio
from collections import Counter
from contextlib import suppress
from random import Random
from tempfile import TemporaryDirectory

from engine import events as ev
from engine.facts import Cause, Ending
from render.text.poker_terms import street_name
from tests.loopback.party import Party
from tests.loopback.process import Process
from tests.loopback.server import loopback_discord, until

HANDS = 2
LONG_DOWNTIME = 65  # Longer than the clock and the time bank together.
LONG_EVERY = 50


class Players:
    """Plays match after match in one channel, and remembers each move that it tapped."""

    def __init__(self, discord, people, rng):
        self.party = Party(discord, discord.channel(discord.guild()), people)
        self.tapped, self.shown = {}, {}  # Moves by table and turn. The latest turn by table.
        self.last_match = False
        self._rng = rng
        discord.watchers[self.party.channel].append(self._watch)

    async def play(self):
        while not (self.last_match and self.party.over):
            # Any tap may be lost with the process, so each is made afresh from what is showing.
            asked = await self._act()
            with suppress(TimeoutError):
                await until(lambda: not asked or asked.acknowledged_at, 0.5)  # noqa: B023
            await asyncio.sleep(self._rng.uniform(0.05, 0.4))

    async def _act(self):
        party, (host, *guests) = self.party, self.party.people
        discord, board = party.discord, party.board
        if party.over or not party.channel.public:
            if not (board and "Deal" in board.buttons):
                options = {"hands": HANDS, "clock": 30, "thread": False}
                return await discord.slash(host, party.channel, "open", **options)
            party.over, party.prompt = False, None
        if board and "Deal" in board.buttons:
            if missing := [guest for guest in guests if guest.name not in board.content]:
                return await discord.click(missing[0], board, board.buttons["Join"])
            return await discord.click(host, board, board.buttons["Deal"])
        if prompt := party.prompt:
            key = prompt.moves[0].split(":")[1], prompt.turn
            move = self._rng.choices(prompt.moves, [6, 2, 1][: len(prompt.moves)])[0]
            return await discord.click(prompt.user, prompt.board, self.tapped.setdefault(key, move))
        return None

    def _watch(self, _):
        if prompt := self.party.prompt:
            self.shown[prompt.moves[0].split(":")[1]] = prompt.turn


async def soak(discord, bot, kills, seed, report=lambda line: None):
    rng = Random(seed)
    discord.traffic.latency = 0.04  # Widens the gap between sending a post and noting it.
    tables = [Players(discord, people, rng) for people in (2, 3, 4, 4)]
    await bot.start()
    async with asyncio.TaskGroup() as group:
        playing = [group.create_task(players.play()) for players in tables]
        for kill in range(1, kills + 1):
            await asyncio.sleep(rng.uniform(0, 4))
            await bot.kill()
            _audit_what_was_shown(bot.ledger, tables)
            await asyncio.sleep(0 if kill % LONG_EVERY else LONG_DOWNTIME)
            await until(lambda: not discord.gateway.connected)
            await bot.launch()
            await until(lambda: discord.gateway.connected)
            report(f"Killed {kill} of {kills}")
        for players in tables:
            players.last_match = True
        async with asyncio.timeout(300):
            await asyncio.gather(*playing)
    await bot.settled()
    assert "Traceback" not in bot.log, bot.log
    bot.ledger.new_states()
    return sum((_audit(bot.ledger, players) for players in tables), Counter())


def _audit_what_was_shown(ledger, tables):
    ledger.new_states()  # Counts the chips.
    for players in tables:
        for table_id, turn in players.shown.items():
            assert ledger.tables[table_id].last_turn >= turn, "A move that was shown is lost."


def _audit(ledger, players):
    totals, boards = Counter(), []
    sql = "SELECT id FROM tables WHERE channel_id = ? AND status != 'lobby' ORDER BY rowid"
    for (table_id,) in ledger.sql(sql, players.party.channel.id):
        assert ledger.tables[table_id].ending in (Ending.LAST_HAND, Ending.LAST_SEAT)
        totals["matches"] += 1
        for event in ledger.events(table_id):
            match event:
                case ev.HandStarted(number=number):
                    hand, last = f"Hand {number} of {HANDS}", "Result"
                case ev.StreetDealt(street):
                    boards.append(f"{hand} · {street_name(street)}")
                case ev.HandsShown():
                    last = "Showdown"
                case ev.HandEnded():
                    boards.append(f"{hand} · {last}")
                case ev.TurnOpened(turn):
                    tapped = players.tapped.get((table_id, turn.number))
                case ev.Acted(play):
                    assert play.cause is Cause.CHOICE, "The downtime made somebody's move."
                    assert tapped, "A move was made twice, or never tapped."
                    assert tapped.endswith(f":{play.option.move}")
                    tapped = None
                    totals["moves"] += 1
    assert players.party.headings == boards, "A board is missing, repeated or out of order."
    return totals + Counter(boards=len(boards))


async def _at_discords_own_limits(folder, kills, seed):
    async with loopback_discord() as discord, Process(discord, folder, DOORCARD_PACE="0.05") as bot:
        return await soak(discord, bot, kills, seed, lambda line: print(line, flush=True))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    with TemporaryDirectory() as folder:
        totals = asyncio.run(_at_discords_own_limits(folder, asked.kills, asked.seed))
    print("Nothing was lost:", ", ".join(f"{count:,} {what}" for what, count in totals.items()))
