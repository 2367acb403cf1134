"""The expert seat: a trained strategy, until the last two streets can be solved."""

from random import Random

from ai import strategy
from ai.odds.equity import own_share
from ai.odds.scores import bits
from ai.solving import plan
from ai.wish import nearest
from engine.facts import Move, Street
from engine.views import SeatView


def choose(view: SeatView, rng: Random) -> Move:
    assert view.hand.turn is not None
    return nearest(view.hand.turn, strategy.pick(chances(view, rng), rng))


def chances(view: SeatView, rng: Random) -> list[float]:
    """Return how often the expert would yield, stay and push here."""
    return _as_solved(view, rng) or as_trained(view, rng)


def as_trained(view: SeatView, rng: Random) -> list[float]:
    return strategy.chances(strategy.trained_for(view), view, rng)


def _as_solved(view: SeatView, rng: Random) -> list[float] | None:
    hand = view.hand
    if hand.street < Street.SIXTH:
        return None
    moves = plan.moves_so_far(view)
    mix = plan.chances(view, view.seat.number, hand.street, moves, [bits(view.down)])
    # A plan has no move for a holding that it never brings here, as after a person's moves.
    if mix is None or not mix.any():
        return None
    fold, call, wager = map(float, mix[0])
    seed = rng.randrange(1, 2**62)
    # A grade can hold both hands that may win and hands that cannot.
    last_call = call and hand.wagers and hand.street is Street.SEVENTH
    if last_call and not own_share(view, strategy.ROLLOUTS, seed):
        return [fold + call, 0, wager]
    return [fold, call, wager]
