"""These tests run the real process against the loopback Discord."""

import re
import shutil
from pathlib import Path

import pytest

from tests.loopback.party import Party
from tests.loopback.process import ForkedProcess
from tests.loopback.server import loopback_discord
from tests.loopback.traffic import TOKEN
from tests.loopback.world import Guild

_A_CARD = re.compile(r"(?<![\w.])[2-9TJQKA][cdhs]\b| of (clubs|diamonds|hearts|spades)|Card\(")


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def discord(shards):
    async with loopback_discord(shards) as discord:
        # These players move as no person could, and would spend their time waiting on the bucket.
        discord.traffic.channel_bucket = 50, 5.0
        discord.rest.deadline = 60  # A busy machine can miss the real one. The load run keeps it.
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    """It is not yet started, because it learns of servers and channels as it connects."""
    async with ForkedProcess(discord, tmp_path, DOORCARD_PACE="0") as bot:
        yield bot
    assert TOKEN not in bot.log
    assert "secret-token" not in bot.log
    assert not _A_CARD.search(bot.log)
    assert "Traceback" not in bot.log or "is frozen" in bot.log, bot.log
    if bot.ledger.path.exists() and "is frozen" not in bot.log and "Ready" in bot.log:
        bot.ledger.new_states()  # Counts the chips.


@pytest.fixture
def party(discord):
    """Makes a party, in a server of its own unless it is given a channel."""

    def make(channel=None, people=2):
        return Party(discord, channel or discord.channel(discord.guild()), people)

    return make


@pytest.fixture
def resume(discord, bot):
    """Starts the bot on a copy of a sample database, and gives the party at its table."""

    async def resume(sample):
        shutil.copyfile(Path(__file__).with_name(sample), bot.ledger.path)
        ((guild_id, channel_id),) = set(bot.ledger.sql("SELECT guild_id, channel_id FROM tables"))
        ids = dict(bot.ledger.sql("SELECT name, user_id FROM names JOIN people USING (player)"))
        discord.guilds.append(guild := Guild(guild_id))
        table = Party(discord, discord.channel(guild, id=channel_id), people=0)
        table.people = [discord.user(name, id=ids[name]) for name in ("Ann", "Bob", "Cat")]
        await bot.start()
        return table

    return resume
