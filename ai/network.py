"""A small network that estimates each move's regret, and the mix of moves that follows from it.

All its weights are one matrix: two hidden layers, each with its biases in a last row, then a row
for each move, then the moves' biases.
"""

import numpy as np

from ai.features import WIDTH
from ai.jit import Floats, compiled
from ai.spot import PUSH, YIELD

HIDDEN = 64
SECOND = WIDTH + 1
OUTPUT = SECOND + HIDDEN + 1
SHAPE = (OUTPUT + 4, HIDDEN)
TEMPERATURE = 0.016  # Moves whose regrets are about this close, in big bets, are mixed.


@compiled
def mix(
    weights: Floats,
    features: Floats,
    may_yield: bool,
    may_push: bool,
    temperature: float,
    scratch: Floats,
    out: Floats,
) -> None:
    """Give the chance of yielding, staying and pushing. `scratch` is two rows of HIDDEN."""
    _layer(weights, 0, features, scratch[0])
    _layer(weights, SECOND, scratch[0], scratch[1])
    for move in range(3):
        regret = weights[OUTPUT + 3, move]
        for unit in range(HIDDEN):
            regret += scratch[1, unit] * weights[OUTPUT + move, unit]
        barred = (move == YIELD and not may_yield) or (move == PUSH and not may_push)
        out[move] = -1e4 if barred else regret
    most, total = max(out[0], out[1], out[2]), 0.0
    for move in range(3):
        out[move] = np.exp(max(-80, (out[move] - most) / temperature))
        out[move] *= out[move] > 1e-4
        total += out[move]
    for move in range(3):
        out[move] /= total


@compiled
def _layer(weights: Floats, first_row: int, inputs: Floats, out: Floats) -> None:
    bias = weights[first_row + len(inputs)]
    for unit in range(HIDDEN):
        out[unit] = bias[unit]
    for i in range(0, len(inputs), 4):  # Four at a time is three times as quick as one.
        a, b, c, d = inputs[i], inputs[i + 1], inputs[i + 2], inputs[i + 3]
        rows = weights[first_row + i : first_row + i + 4]
        for unit in range(HIDDEN):
            out[unit] += (
                a * rows[0, unit] + b * rows[1, unit] + c * rows[2, unit] + d * rows[3, unit]
            )
    for unit in range(HIDDEN):
        out[unit] = max(out[unit], 0)
