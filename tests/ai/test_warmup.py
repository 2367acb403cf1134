"""Nothing waits for the compiler while it warms up."""

import threading
from contextlib import contextmanager
from random import Random

import pytest

from ai import coach, expert, jit, network, steady, strategy
from ai.odds import kernel
from ai.odds.equity import on_the_table
from ai.solving import regrets
from engine.variants import VARIANTS
from tests.poker import deal

pytestmark = pytest.mark.skipif(not jit.COMPILED, reason="There is no compiler to wait for.")

ENTRY_POINTS = kernel.rollouts, steady.cautiously, strategy._fill, network.mix, regrets._solve


@contextmanager
def compiling():
    done = threading.Event()
    thread = jit.compile_in_the_background(done.wait)
    try:
        yield done
    finally:
        done.set()
        thread.join()


def think(key):
    """Do what a computer seat, a run-out and a hint do."""
    game = deal(VARIANTS[key], ann="(As Ah) 2c", bob="(Ks 8d) 9c")
    view = game.seen_by(game.to_act)
    steady.choose(view, Random(0))
    on_the_table(view.table, {}, 2_000, 0)
    game.check_down(until=6)
    expert.choose(game.seen_by(game.to_act), Random(0))
    return coach.advise(view)


@pytest.mark.parametrize("key", VARIANTS)
def test_meanwhile_all_is_worked_out_in_plain_python_and_is_about_right(monkeypatch, key):
    share = think(key).share
    for function in ENTRY_POINTS:
        monkeypatch.setattr(function, "fast", None)
    with compiling():
        advice = think(key)
    assert advice.share == pytest.approx(share, abs=0.07)
    assert sum(odds for _, odds in advice.moves) == pytest.approx(1, abs=1e-4)


def test_the_warm_up_leaves_nothing_to_be_compiled_later():
    before = [function.fast.signatures for function in ENTRY_POINTS]
    for key in VARIANTS:
        think(key)
    assert [function.fast.signatures for function in ENTRY_POINTS] == before


def test_a_call_that_outlasts_the_warm_up_does_not_start_the_compiler():
    def outer():
        done.set()
        jit._compiler.join()
        return inner(1)

    inner = jit.compiled(lambda number: number)
    with compiling() as done:
        assert jit.compiled(outer)() == 1
    assert inner.fast.signatures == []
