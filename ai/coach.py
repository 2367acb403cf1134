"""Advice for a person, from exactly what that person can see. The work is in `ai.reading`."""

from random import Random

from ai.reading.advice import Advice, advise, chance
from ai.reading.grading import Slip, accuracy, review
from ai.reading.outs import Outs, outs
from engine.facts import Move
from engine.views import SeatView

__all__ = ["Advice", "Outs", "Slip", "accuracy", "advise", "chance", "choose", "outs", "review"]


def choose(view: SeatView, rng: Random) -> Move:
    """Play as the coach advises."""
    return advise(view).best.move
