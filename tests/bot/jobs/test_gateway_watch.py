"""A gateway that dies silently times nobody out."""

import pytest

from bot import clock
from bot.chat.api import patches
from tests.bot.jobs.test_clock import seconds_left
from tests.poker import FLUSH, QUADS


class Link:
    """simcord has no heartbeats, so this answers them, for as long as it is alive."""

    def __init__(self):
        self.alive, self.asked = True, 0

    async def send_heartbeat(self, bot, shard):
        self.asked += 1
        if self.alive:
            bot.dispatch("shard_heard", shard, 41.25)


@pytest.fixture(autouse=True)
def link(monkeypatch):
    monkeypatch.setattr(patches, "send_heartbeat", (link := Link()).send_heartbeat)
    return link


async def tell(club, event, *details):
    with club.env._bot_scope():
        club.env.bot.dispatch(event, 0, *details)
    await club.env.settle()


async def test_a_live_link_is_asked_once_and_the_clock_runs_out_on_time(club, link):
    await club.deal(QUADS, FLUSH, clock=30)
    await tell(club, "shard_heard", 41.25)
    await club.env.advance_time(31)
    assert ("Their time bank" in club.board.content, link.asked) == (True, 1)
    await club.env.advance_time(30)
    assert club.to_act is club.bob


@pytest.mark.parametrize("reconnects", [True, False])
async def test_a_clock_that_ends_between_two_heartbeats_waits_for_the_link(club, link, reconnects):
    await club.deal(QUADS, FLUSH, clock=30)
    await tell(club, "shard_heard", 41.25)
    link.alive, board = False, club.board.content
    await club.env.advance_time(90)
    assert (club.board.content, link.asked) == (board, 1)
    if reconnects:
        await tell(club, "shard_disconnect")
        await tell(club, "shard_heard", 41.25)
        assert club.board.content == board  # A new link hears no taps until it has resumed.
        await tell(club, "shard_resumed")
    else:
        await tell(club, "shard_heard", 41.25)
    assert (club.to_act, seconds_left(club)) == (club.ann, 30)


async def test_a_slow_game_gets_back_all_the_time_since_the_last_sign_of_life(club):
    await club.deal(QUADS, FLUSH, clock=24 * 3600)
    await tell(club, "shard_heard", 41.25)
    await club.env.advance_time(600)
    await tell(club, "shard_disconnect")
    await club.env.advance_time(24 * 3600 - 601)
    await tell(club, "shard_resumed")
    assert seconds_left(club) == 24 * 3600


async def test_days_asleep_do_not_close_a_table_on_whoever_is_to_act(club, link, step, monkeypatch):
    await club.deal(QUADS, FLUSH)
    await club.env.advance_time(11)
    await tell(club, "shard_heard", 41.25)
    link.alive = False
    step(days := 3 * 24 * 3600)
    suspended = clock._suspended
    monkeypatch.setattr(clock, "_suspended", lambda: suspended() + days)
    await club.env.advance_time(60)
    await tell(club, "shard_heard", 41.25)
    assert (club.to_act, seconds_left(club)) == (club.ann, days + 60)
