"""The expert seat: a trained strategy in the cardroom games, and steady's play in the others."""

from random import Random

from ai import steady, strategy
from ai.wish import Wish, nearest
from engine.facts import Move
from engine.views import SeatView


def choose(view: SeatView, rng: Random) -> Move:
    assert view.hand.turn is not None
    return nearest(view.hand.turn, strategy.pick(chances(view, rng), rng))


def chances(view: SeatView, rng: Random) -> list[float]:
    """Return how often the expert would yield, stay and push here."""
    if view.hand.variant not in strategy.GAMES:
        wish = steady.wish(view, rng)
        return [float(each is wish) for each in Wish]
    heads_up = sum(seat.dealt_in for seat in view.table.seats) == 2
    name = strategy.name_of(view.hand.variant.key, heads_up=heads_up)
    return strategy.chances(strategy.load(strategy.FOLDER / f"{name}.npy"), view, rng)
