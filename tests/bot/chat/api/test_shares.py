"""Processes divide the bot's requests between them."""

from bot.chat.api.rate_limit import share_of
from bot.store.rows import EVERY_SHARD, Shards


def test_the_shares_add_up_to_the_limit_and_the_first_shard_has_the_most():
    assert [share_of(50, Shards(own, 4)) for own in ((0,), (1, 2), (3,))] == [13, 25, 12]
    assert share_of(50, EVERY_SHARD) == 50
