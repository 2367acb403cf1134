"""A trained strategy at a real table."""

from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np

from ai import features, network, runouts
from ai.jit import Floats, Ints, affordable, allocating
from ai.spot import spot_of
from ai.wish import Wish
from engine.facts import WAGERS, Street, Turn
from engine.variants import VARIANTS
from engine.views import SeatView

FOLDER = Path(__file__).with_name("strategies")
GAMES = tuple(VARIANTS.values())
ROLLOUTS = 500
_MOST_WAGERS = 4  # Training knows no longer round.
_DOUBT = 0.03
_HUGE_POT = 15  # In big bets. Training sees few so large.


class Leaning(NamedTuple):
    """What a seat adds to the worth of its moves, in big bets. It grows with the pot."""

    fold: float = 0
    wager: float = 0
    bluff: float = 0  # For a wager with less than an even share of the pot.


_NO_LEANING = Leaning()


def name_of(game: str, *, heads_up: bool) -> str:
    return f"{game}-{'heads-up' if heads_up else 'multiway'}"


@cache
def load(path: Path) -> Floats:
    weights: Floats = np.load(path, allow_pickle=False)
    if weights.shape != network.SHAPE:
        raise ValueError(f"{path} was trained on other features. Run `doorcard train`.")
    return weights


def trained_for(view: SeatView) -> Floats:
    heads_up = sum(seat.dealt_in for seat in view.table.seats) == 2
    return load(FOLDER / f"{name_of(view.hand.variant.key, heads_up=heads_up)}.npy")


def as_trained(view: SeatView, rng: Random) -> list[float]:
    return chances(trained_for(view), view, rng)


def chances(
    weights: Floats,
    view: SeatView,
    rng: Random,
    temperature: float = network.TEMPERATURE,
    leaning: Leaning = _NO_LEANING,
) -> list[float]:
    """Return the chance of each `Wish`, in order."""
    turn = view.hand.turn
    assert turn is not None
    known = np.empty(features.WIDTH, np.float32)
    _fill(spot_of(view), view.seat.number, affordable(ROLLOUTS), rng.randrange(1, 2**62), known)

    # Training never meets a round with no cap, or the end of a stack.
    at_worst, may_push = float(known[features.SHARE_IF_HELPED]), turn.find(*WAGERS) is not None
    if view.hand.wagers >= _MOST_WAGERS:
        if may_push and _all_but_unbeatable(view, float(known[runouts.SHARE_IF_BEST])):
            return [0, 0, 1]
        may_push = False
    may_yield = turn.to_call > 0 and not _priced_in(view, turn, at_worst)

    scratch, mix = np.empty((2, network.HIDDEN), np.float32), np.empty(3, np.float32)
    network.estimate(weights, known, scratch, mix)
    mix[Wish.YIELD] += leaning.fold
    mix[Wish.PUSH] += leaning.wager + (leaning.bluff if known[features.EDGE] < 0 else 0)
    network.soften(mix, may_yield, may_push, temperature, mix)
    fold, call, wager = map(float, mix)
    # The network only comes close to knowing that a hand which cannot win is worth nothing.
    if turn.to_call and view.hand.street is Street.SEVENTH and not known[features.SHARE]:
        return [fold + call, 0, wager]
    return [fold, call, wager]


def _all_but_unbeatable(view: SeatView, share: float) -> bool:
    """Ask for more with every raise that comes back, since each says that we may be wrong."""
    doubt = _DOUBT / (view.hand.wagers - _MOST_WAGERS + 1) ** 2
    return view.hand.street is Street.SEVENTH and share > 1 - doubt


def _priced_in(view: SeatView, turn: Turn, share: float) -> bool:
    pot, call = view.pot_within_reach, turn.to_call
    last_bet = turn.options[0].all_in or not any(rival.chips for rival in view.rivals)
    huge = pot > _HUGE_POT * view.hand.rules.big_bet
    return (last_bet or huge) and share > 1.5 * call / (pot + call)


def pick(odds: list[float], rng: Random) -> Wish:
    return rng.choices(list(Wish), odds)[0]


@allocating
def _fill(spot: Ints, seat: int, rollouts: int, seed: int, out: Floats) -> None:
    features.of_cards(spot, seat, rollouts, seed, np.empty(52, np.int64), out)
    features.of_betting(spot, seat, out)
