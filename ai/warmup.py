"""Compiles the odds, the expert and the coach in the background, so that no table waits."""

import threading
from functools import cache
from random import Random

from ai import coach, expert, jit, steady
from ai.arena import play_hand
from ai.policy import always_call
from engine.cards import DECK
from engine.facts import Move
from engine.rules import Settings
from engine.views import SeatView


@cache
def start() -> threading.Thread:
    """Take up to a minute after an install, and a second or two from numba's cache after that."""
    seats = [_think_then_call, always_call]
    return jit.compile_in_the_background(lambda: play_hand(Settings(), seats, DECK, 0))


def _think_then_call(view: SeatView, rng: Random) -> Move:
    steady.choose(view, rng)
    expert.choose(view, rng)
    if jit.COMPILED:  # In plain Python a hint takes seconds, and there is nothing to warm.
        coach.advise(view)
    return always_call(view, rng)
