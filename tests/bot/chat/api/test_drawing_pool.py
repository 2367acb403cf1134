"""A busy bot draws in a second process, and does without it if it dies."""

import os
import signal

import pytest

from bot.chat.api import drawing_pool
from bot.chat.api.drawing_pool import drawn
from engine.variants import HI_LO
from render.pictures.turn import draw_turn
from render.text.names import named
from tests.loopback.server import until
from tests.poker import FLUSH, QUADS, deal


@pytest.fixture
async def second_process():
    if (os.cpu_count() or 1) < 2:
        pytest.skip("one core has no use for a second process")
    drawing_pool.allow_a_second_process(True)
    for _ in range(drawing_pool.BUSY[0]):
        assert await drawn(os.getpid) == os.getpid()
    await until(drawing_pool._second.if_worthwhile)
    yield await drawn(os.getpid)
    drawing_pool.allow_a_second_process(False)


async def test_it_draws_the_same_picture_and_the_bot_outlives_it(second_process):
    own, names = deal(HI_LO, ann=QUADS, bob=FLUSH).seen_by("ann"), [named("🎲", "ann"), "Bob"]
    assert second_process != os.getpid()
    assert await drawn(draw_turn, own, names) == draw_turn(own, names)
    os.kill(second_process, signal.SIGTERM)
    assert await drawn(draw_turn, own, names) == draw_turn(own, names)
