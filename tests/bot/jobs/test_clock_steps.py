"""A step of the system's clock is neither a wait nor a timeout."""

from datetime import timedelta

import pytest

from bot.app import create_bot
from tests.bot.club import labels
from tests.bot.jobs.test_clock import seconds_left
from tests.bot.ledger import Ledger
from tests.poker import FLUSH, QUADS

HOUR, DAY = 3600, 24 * 3600
either_way = pytest.mark.parametrize("seconds", [-HOUR, 3 * DAY])


async def runs_out_in(club, seconds):
    player = club.to_act
    await club.env.advance_time(seconds - 1)
    assert club.to_act is player
    await club.env.advance_time(2)
    assert club.to_act not in (player, None)


@either_way
async def test_a_turn_keeps_the_time_that_it_had(club, step, seconds):
    await club.deal(QUADS, FLUSH)
    await club.env.advance_time(20)
    step(seconds)
    await runs_out_in(club, 70)
    await club.play("Call")
    assert "Fourth street" in club.board.content
    assert seconds_left(club) == seconds + 60  # As the system's clock now has it.


@either_way
async def test_a_lobby_keeps_its_48_hours_over_a_step_and_a_restart(club, step, seconds):
    await club.say(club.ann, "open")
    step(seconds)
    await club.tap(club.bob, "Join")
    await club.restart(downtime=HOUR)
    await club.env.advance_time(47 * HOUR - 5)
    assert "Deal" in labels(club.public[-1])
    await club.env.advance_time(10)
    assert "Deal" not in labels(club.public[-1])


async def test_a_step_back_while_the_bot_is_down_is_no_wait(club, step):
    await club.deal(QUADS, FLUSH)
    await club.env.advance_time(20)
    await club.env.bot.close()
    step(-HOUR)
    await club.env.restart_bot(create_bot(rng=club.shoe))
    await runs_out_in(club, 90)


async def test_results_go_to_the_month_that_the_system_says_it_is(club, step, tmp_path):
    await club.deal(QUADS, FLUSH)
    step(40 * DAY)
    await club.play("Bring in", "Fold")
    months = Ledger(tmp_path / "club.db").sql("SELECT DISTINCT month FROM tallies")
    assert months == [(f"{club.env.now() + timedelta(days=40):%Y-%m}",)]
