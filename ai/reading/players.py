"""How the coach expects a seat to play, given its cards.

In stud, Razz and Hi-Lo that is by the trained strategy. In other games, in a raising war, and where
nothing is compiled, it is by a rule on the seat's share of the pot.
"""

from typing import NamedTuple

import numpy as np

from ai import features, network, strategy
from ai import spot as sp
from ai.jit import Floats, Ints, affordable, at_full_speed, compiled
from ai.odds.kernel import advance, draw, stock
from ai.odds.scores import COUNT, size
from ai.reading import rounds
from engine.variants import HI_LO, RAZZ, STUD
from engine.views import SeatView

CARDROOM = STUD, RAZZ, HI_LO
_MIXING = 2 * network.TEMPERATURE  # A rival's choice between close moves is anyone's guess.


class Player(NamedTuple):
    """A way of playing, with room to work in, since allocating is slow."""

    trained: bool
    weights: Floats
    rollouts: int
    deck: Ints
    scores: Ints
    features: Floats
    scratch: Floats
    chances: Floats  # Of yielding, staying and pushing, once `decide` has filled it in.


def can_be_trained(view: SeatView) -> bool:
    return view.hand.variant in CARDROOM and at_full_speed()


def player_for(view: SeatView, rollouts: int) -> Player:
    variant, trained = view.hand.variant, can_be_trained(view)
    weights = np.empty(network.SHAPE, np.float32)
    if trained:
        heads_up = sum(seat.dealt_in for seat in view.table.seats) == 2
        name = strategy.name_of(variant.key, heads_up=heads_up)
        weights = strategy.load(strategy.FOLDER / f"{name}.npy")
    return Player(
        trained,
        weights,
        max(6, affordable(rollouts)),
        np.empty(52, np.int64),
        np.empty((len(view.table.seats), 2), np.int64),
        np.zeros(features.WIDTH, np.float32),
        np.empty((2, network.HIDDEN), np.float32),
        np.empty(3, np.float32),
    )


@compiled
def size_up(player: Player, spot: Ints, seat: int, wild: int, seed: int, known: Floats) -> None:
    """Work out what a seat makes of its cards, which is the slow part of a decision."""
    if player.trained:
        features.of_cards(spot, seat, player.rollouts, seed, player.deck, known)
        return
    table, deck, shares = spot[sp.TABLE], player.deck, 0.0
    cards, street = stock(sp.seen_by(spot, seat), deck), table[sp.STREET]
    for _ in range(player.rollouts):
        left = cards
        for other in range(table[sp.SEATS]):
            if table[sp.LIVE] >> other & 1:
                up, down = int(spot[other, sp.UP]), int(spot[seat, sp.DOWN]) * (other == seat)
                ups = max(0, 6 - street)
                downs = int(street < 7) if other == seat else 7 - ups - size(up)
                for card in range(ups + downs):
                    seed = advance(seed)
                    dealt = draw(deck, left, seed)
                    # Eight seats may need more cards than there are. Then a few come twice.
                    left = left - 1 if left > 1 else cards
                    up, down = up | dealt * (card < ups), down | dealt * (card >= ups)
                first, second = rounds.score(table[sp.GOAL], up, down, wild)
                player.scores[other, 0], player.scores[other, 1] = first, second
        shares += rounds.share_among(player.scores, int(table[sp.LIVE]), seat)
    known[features.SHARE] = shares / player.rollouts


@compiled
def decide(player: Player, spot: Ints, seat: int, known: Floats, may_push: bool) -> None:
    """Fill in `player.chances` from what `size_up` found."""
    table, call, chances = spot[sp.TABLE], sp.to_call(spot, seat), player.chances
    if player.trained and not (may_push and table[sp.WAGERS] >= rounds.MOST_WAGERS):
        for i in range(features.OF_CARDS):
            player.features[i] = known[i]
        features.of_betting(spot, seat, player.features)
        network.mix(
            player.weights, player.features, call > 0, may_push, _MIXING, player.scratch, chances
        )
        return
    strength = features.edge(known[features.SHARE], COUNT[sp.rivals(spot, seat)])
    # Each wager halves the room at the top for hands that would make another.
    room = 0.42 / 2 ** min(table[sp.WAGERS], 6)
    push = _step(strength - 1 + room, room / 5) * may_push
    stay = _step(strength - call / (table[sp.POT] + call) - 0.1, 0.05) if call else 1.0
    chances[sp.YIELD], chances[sp.STAY] = (1 - push) * (1 - stay), (1 - push) * stay
    chances[sp.PUSH] = push


@compiled
def _step(above: float, width: float) -> float:
    """Rise smoothly from 0 to 1 as `above` passes zero."""
    return float(1 / (1 + np.exp(min(30.0, -above / width))))
