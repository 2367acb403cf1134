"""These tests run the real process against the loopback Discord."""

import re

import pytest

from tests.loopback.party import Party
from tests.loopback.process import Process
from tests.loopback.server import loopback_discord
from tests.loopback.traffic import TOKEN

_A_CARD = re.compile(r"(?<![\w.])[2-9TJQKA][cdhs]\b| of (clubs|diamonds|hearts|spades)|Card\(")


@pytest.fixture
def shards():
    return 1


@pytest.fixture
async def discord(shards):
    async with loopback_discord(shards) as discord:
        # These players move as no person could, and would spend their time waiting on the bucket.
        discord.traffic.channel_bucket = 50, 5.0
        yield discord


@pytest.fixture
async def bot(discord, tmp_path):
    """It is not yet started, because it learns of servers and channels as it connects."""
    # Loading numba is half of what a start costs, and only the crash soak has a use for it.
    async with Process(discord, tmp_path, DOORCARD_PACE="0", NUMBA_DISABLE_JIT="1") as bot:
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
