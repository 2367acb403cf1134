"""Plays hands and measures regret: at each of a learner's turns, how every move would have gone.

This is Monte Carlo counterfactual regret with probing. The learner follows one line through the
hand, and each move that it did not make is played out once on the same cards.
"""

from typing import NamedTuple

import numpy as np

from ai import features, network
from ai import spot as sp
from ai.jit import Floats, Ints, allocating, compiled
from ai.odds.kernel import advance, below, draw, stock
from ai.odds.scores import COUNT
from ai.steady import cautiously
from ai.training import game
from ai.training.sparring import classic

LEARNER, OTHER, CLASSIC, STEADY, CALLER, RAISER = range(6)  # The first two are networks.
MOST_SEATS = 6
_ROLLOUTS = 96
_APART, _ASIDE = 0x1234_5678_9ABC_DEF, 0x5DEE_CE66D  # Branch a seed into an unrelated stream.
_EXPLORE = 0.1  # How often the learner strays, so that it also learns what to do after a slip.
# The default stakes, as often as the three presets together and twice more.
_STAKES = np.array([*[(1, 4, 10, 20)] * 7, (1, 4, 8, 16), (2, 5, 10, 20), (0, 1, 2, 4)])


class _Bench(NamedTuple):
    """What the seats share during one deal. It is made once, since allocating is slow."""

    networks: Floats
    temperatures: Floats
    kinds: Ints
    cards: Ints
    deck: Ints
    stamps: Ints  # For which deal and chief rival each entry of `known` was worked out.
    known: Floats  # Card features, by seat, street and live seats.
    features: Floats
    scratch: Floats
    mix: Floats


@allocating
def sample(
    networks: Floats,
    temperatures: Floats,
    goal: int,
    lineups: Ints,
    seed: int,
    inputs: Floats,
    regrets: Floats,
    legal: Floats,
) -> None:
    """Fill the last three with the learner's decisions, at tables picked from `lineups`.

    A lineup is a number of seats, then the kind of each rival.
    """
    bench = _Bench(
        networks,
        temperatures,
        np.zeros(MOST_SEATS, np.int64),
        np.empty(52, np.int64),
        np.empty(52, np.int64),
        np.zeros((MOST_SEATS, 5, 1 << MOST_SEATS), np.int64),
        np.empty((MOST_SEATS, 5, 1 << MOST_SEATS, features.OF_CARDS), np.float32),
        np.empty(features.WIDTH, np.float32),
        np.empty((2, network.HIDDEN), np.float32),
        np.empty(3, np.float32),
    )
    spot, probe = np.empty(sp.SHAPE, np.int64), np.empty(sp.SHAPE, np.int64)
    chances, row, deal = np.empty(3, np.float32), 0, 0
    stock(0, bench.cards)
    while row < len(inputs):
        deal += 1
        for left in range(52, 1, -1):
            seed = advance(seed)
            draw(bench.cards, left, seed)
        seed = advance(seed)
        lineup = lineups[below(seed, len(lineups))]
        seed = advance(seed)
        stakes, learner = _STAKES[below(seed, len(_STAKES))], deal % lineup[0]
        for place in range(lineup[0]):
            bench.kinds[(learner + place) % lineup[0]] = lineup[place] if place else LEARNER

        seat = game.start(spot, bench.cards, goal, lineup[0], stakes)
        while seat != game.OVER and spot[sp.TABLE, sp.LIVE] >> learner & 1 and row < len(inputs):
            seed = advance(seed)
            move = _choose(bench, spot, seat, deal, seed)
            if seat == learner:
                inputs[row], chances[:] = bench.features, bench.mix
                legal[row] = sp.to_call(spot, seat) > 0, True, _may_push(spot)
                luck = advance(seed ^ _APART)
                _probe(bench, spot, probe, seat, stakes[1], deal, luck, legal[row], regrets[row])
                regrets[row] -= (regrets[row] * chances).sum()
                # Large pots swing the most, and would otherwise drown out the rest.
                regrets[row] /= 1 + spot[sp.TABLE, sp.POT] / (8 * stakes[3])
                seed = advance(seed)
                if below(seed, 1000) < 1000 * _EXPLORE:
                    move = sp.PUSH if legal[row, sp.PUSH] and seed >> 8 & 1 else sp.STAY
                row += 1
            seat = game.play(spot, bench.cards, stakes[1], seat, move)


@compiled
def _probe(
    bench: _Bench,
    spot: Ints,
    probe: Ints,
    learner: int,
    bring_in: int,
    deal: int,
    seed: int,
    legal: Floats,
    values: Floats,
) -> None:
    for move in range(3):
        values[move] = 0
        if legal[move]:
            for row in range(sp.SHAPE[0]):
                for column in range(sp.SHAPE[1]):
                    probe[row, column] = spot[row, column]
            seat, luck = game.play(probe, bench.cards, bring_in, learner, move), seed
            while seat != game.OVER and probe[sp.TABLE, sp.LIVE] >> learner & 1:
                luck = advance(luck)
                reply = _choose(bench, probe, seat, deal, luck)
                seat = game.play(probe, bench.cards, bring_in, seat, reply)
            values[move] = game.winnings(probe, learner)


@compiled
def _may_push(spot: Ints) -> bool:
    return bool(spot[sp.TABLE, sp.WAGERS] < game.MOST_WAGERS)


@compiled
def _choose(bench: _Bench, spot: Ints, seat: int, deal: int, seed: int) -> int:
    kind, call, luck = bench.kinds[seat], sp.to_call(spot, seat), below(seed, 1 << 20) / (1 << 20)
    if kind == CLASSIC:
        move = classic(spot, seat, luck < 0.05)
    elif kind >= CALLER:
        move = sp.PUSH if kind == RAISER else sp.STAY
    else:
        street, live = spot[sp.TABLE, sp.STREET] - 3, spot[sp.TABLE, sp.LIVE]
        known, stamp = bench.known[seat, street, live], deal * 8 + sp.chief_rival(spot, seat)
        if bench.stamps[seat, street, live] != stamp:
            bench.stamps[seat, street, live] = stamp
            rollouts = _ROLLOUTS if kind == LEARNER or COUNT[live] == 2 else _ROLLOUTS // 2
            features.of_cards(spot, seat, rollouts, seed ^ _ASIDE, bench.deck, known)
        if kind == STEADY:
            wagers, pot = spot[sp.TABLE, sp.WAGERS], spot[sp.TABLE, sp.POT]
            move = cautiously(known[features.SHARE], COUNT[live] - 1, wagers, call, pot)
        else:
            for i in range(features.OF_CARDS):
                bench.features[i] = known[i]
            features.of_betting(spot, seat, bench.features)
            weights, warmth, mix = bench.networks[kind], bench.temperatures[kind], bench.mix
            network.mix(
                weights, bench.features, call > 0, _may_push(spot), warmth, bench.scratch, mix
            )
            move = int(luck >= mix[0]) + int(luck >= mix[0] + mix[1])
    if (move == sp.YIELD and not call) or (move == sp.PUSH and not _may_push(spot)):
        return sp.STAY
    return move
