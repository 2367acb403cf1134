"""Fits a network to sampled regrets, by Adam."""

import numpy as np

from ai.features import WIDTH
from ai.jit import Floats
from ai.network import HIDDEN, OUTPUT, SECOND, SHAPE

BATCH = 128
PASSES = 2  # Sampling costs twenty times what fitting does, so each sample is used again.
# A learner is four matrices. The average is the strategy: it smooths out the latest swings.
WEIGHTS, AVERAGE, _MOMENTUM, _VARIANCE = range(4)


def fresh(rng: np.random.Generator) -> Floats:
    weights = rng.normal(0, (2 / HIDDEN) ** 0.5, SHAPE).astype(np.float32)
    weights[[WIDTH, OUTPUT - 1]] = weights[OUTPUT:] = 0
    return starting_from(weights)


def starting_from(weights: Floats) -> Floats:
    return np.stack([weights, weights, np.zeros_like(weights), np.full_like(weights, 1e-3)])


def fit(learner: Floats, inputs: Floats, regrets: Floats, legal: Floats, rate: float) -> None:
    weights, average, momentum, variance = learner
    step = np.zeros_like(weights)
    # Strided, so that the decisions of one hand fall in different batches.
    batches = len(inputs) // BATCH
    for first in list(range(batches)) * PASSES:
        rows = slice(first, None, batches)
        gradient(weights, inputs[rows], regrets[rows], legal[rows], step)
        momentum += 0.1 * (step - momentum)
        variance += 0.005 * (step * step - variance)
        weights -= rate * momentum / (np.sqrt(variance) + 1e-6)
        average += 0.0003 * (weights - average)


def gradient(weights: Floats, inputs: Floats, regrets: Floats, legal: Floats, out: Floats) -> None:
    """Give the slope of half the mean squared error, over the legal moves."""
    first = np.maximum(inputs @ weights[:WIDTH] + weights[WIDTH], 0)
    second = np.maximum(first @ weights[SECOND : OUTPUT - 1] + weights[OUTPUT - 1], 0)
    estimates = second @ weights[OUTPUT:-1].T + weights[-1, :3]
    error = (estimates - regrets) * legal / len(inputs)
    out[OUTPUT:-1], out[-1, :3] = error.T @ second, error.sum(0)
    error = error @ weights[OUTPUT:-1] * (second > 0)
    out[SECOND : OUTPUT - 1], out[OUTPUT - 1] = first.T @ error, error.sum(0)
    error = error @ weights[SECOND : OUTPUT - 1].T * (first > 0)
    out[:WIDTH], out[WIDTH] = inputs.T @ error, error.sum(0)
