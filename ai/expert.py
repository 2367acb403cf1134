"""The expert seat: a trained strategy for each game, heads-up and multiway."""

from random import Random

from ai import strategy
from ai.wish import nearest
from engine.facts import Move
from engine.views import SeatView


def choose(view: SeatView, rng: Random) -> Move:
    assert view.hand.turn is not None
    return nearest(view.hand.turn, strategy.pick(chances(view, rng), rng))


def chances(view: SeatView, rng: Random) -> list[float]:
    """Return how often the expert would yield, stay and push here."""
    return strategy.chances(strategy.trained_for(view), view, rng)
