"""A job is woken when there is work for it, and not otherwise."""

import asyncio

import pytest

from bot.jobs.alarm import Alarm
from bot.store.log import Log
from tests.poker import FLUSH, QUADS


async def test_a_move_does_not_wake_the_timer_and_its_clock_still_runs_out(club, monkeypatch):
    await club.deal(QUADS, FLUSH)
    await club.env.advance_time(1)
    looks, due_by = [], Log.due_by
    monkeypatch.setattr(Log, "due_by", lambda *given: looks.append(given) or due_by(*given))
    await club.play("Bring in", "Call", "Check")
    assert looks == []
    await club.env.advance_time(100)
    assert "Fifth street" in club.board.content


async def test_a_fault_in_the_timer_itself_stops_no_clock_for_good(club, monkeypatch, faults):
    await club.deal(QUADS, FLUSH)
    with monkeypatch.context() as broken:
        broken.setattr(Log, "due_by", None)
        await club.env.advance_time(12)
    assert "The timer failed" in faults.pop().getMessage()
    await club.env.advance_time(120)
    assert "Away: Ann" in club.board.content


@pytest.mark.parametrize(("run_again", "times"), [(False, 1), (True, 2)])
async def test_a_job_that_is_woken_as_it_runs_can_ask_to_run_again(run_again, times):
    runs = []

    async def job():
        if not runs:
            alarm.wake()
        runs.append(1)

    alarm = Alarm(job, run_again=run_again)
    alarm.wake()
    for _ in range(10):
        await asyncio.sleep(0)
    assert len(runs) == times
