"""What each rival may hold, weighed by how likely each holding was to bet as they have."""

from itertools import groupby

import numpy as np

from ai import features
from ai import spot as sp
from ai.jit import Floats, Ints, affordable, compiled
from ai.odds.kernel import HIGH_SPADE, LOW, advance, draw, stock
from ai.odds.scores import COUNT, RANKS, SPADES, TOP, bits, ranks_of
from ai.reading import players
from ai.reading.players import Player
from ai.reading.replay import Choice, Replay, showing, wild_on
from ai.steady import cautiously
from ai.training.sparring import classic
from engine.facts import Street
from engine.views import PublicSeat, SeatView

_HOLDINGS = 6_000  # Shared among the live seats.
_ROLLOUTS = 128  # Likewise, for each kind of holding on each street.
# How likely a rival is to play in each style. A computer seat's level is there for all to see.
EXPERT, STEADY, CLASSIC, ERRATIC = range(4)
_STYLES = {"expert": (1, 0, 0, 0), "steady": (0, 1, 0, 0), "classic": (0, 0, 1, 0)}
_ANYONE = 0.35, 0.46, 0.14, 0.05
# An erratic seat stays or pushes on the toss of a coin. That explains a line which the others
# never take, and which would otherwise be read as the one rare hand that might take it.
TOSS = 0.5
_SURPRISE = 0.01  # People do odd things, so no move rules a holding out.
_PRIMES = np.array([2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41])


def read(view: SeatView, story: Replay, holdings: int = _HOLDINGS) -> Ints:
    """Return a row of down cards for each seat, in which the likelier come up more often."""
    live = len(view.rivals) + 1
    player = players.player_for(view, max(20, _ROLLOUTS // live))
    ranges = np.zeros((len(view.table.seats), affordable(holdings // live)), np.int64)
    for rival in view.rivals:
        if rival.tabled:
            ranges[rival.number] = bits(rival.tabled)
        else:
            ranges[rival.number] = _range_of(view, story, rival, player, ranges.shape[1])
    return ranges


def _range_of(view: SeatView, story: Replay, rival: PublicSeat, player: Player, count: int) -> Ints:
    cards = np.empty((rival.down_count, count), np.int64)
    ranks = np.empty_like(cards)
    _sample(sp.seen_by(story.now, view.seat.number), player.deck, rival.number, cards, ranks)
    weights = np.tile(np.array(_styles_of(view, rival), float), (count, 1))
    theirs = (choice for choice in story.choices if choice.seat == rival.number)
    for street, group in groupby(theirs, key=lambda choice: choice.street):
        held, wild = _down_on(view, rival, street), wild_on(view, street)
        downs, kinds = cards[:held].sum(axis=0), ranks[:held].prod(axis=0)
        weights *= likelihoods(player, list(group), wild, downs, kinds)
    totals = weights.sum(axis=1).cumsum()
    evenly = (np.arange(count) + 0.5) * totals[-1] / count
    holdings: Ints = cards.sum(axis=0)[np.searchsorted(totals, evenly)]
    return holdings


def likelihoods(
    player: Player, choices: list[Choice], wild: int, downs: Ints, ranks: Ints
) -> Floats:
    """Return how likely each holding was to make a seat's moves on one street, in each style.

    `ranks` has a number for each holding, which is the same where their ranks are.
    """
    seat, spots = choices[0].seat, np.array([choice.spot for choice in choices])
    # Holdings with the same ranks and draws play alike, so each kind is tried only once.
    kinds = ranks.copy()
    _mark_suits(spots[0], seat, downs, kinds)
    _, examples, kind_of_each = np.unique(kinds, return_index=True, return_inverse=True)
    moves = np.array([choice.move for choice in choices])
    likely = np.ones((len(examples), len(_ANYONE)), np.float32)
    _weigh(player, spots, moves, seat, wild, downs[examples], likely)
    likely[:, ERRATIC] = TOSS ** len(choices)
    return likely[kind_of_each]


def _styles_of(view: SeatView, rival: PublicSeat) -> tuple[float, ...]:
    as_expert, as_steady, as_classic, erratic = _STYLES.get(rival.level or "", _ANYONE)
    if view.hand.variant in players.CARDROOM:
        return as_expert, as_steady, as_classic, erratic
    # Classic is compiled only for those three.
    return as_expert, as_steady + as_classic, 0, erratic


def _down_on(view: SeatView, seat: PublicSeat, street: Street) -> int:
    """Count the down cards that a seat had on a street."""
    if street is view.hand.street:
        return seat.down_count
    return 2 + sum(card.rank is view.hand.variant.bonus for card in showing(view, seat, street))


@compiled
def _sample(seen: int, deck: Ints, seat: int, cards: Ints, ranks: Ints) -> None:
    """Fill each column with unseen cards, and `ranks` with a prime for each card's rank."""
    unseen, seed = stock(seen, deck), (seen ^ 0x1234_5678_9ABC) % 2**61 + seat + 1
    for holding in range(cards.shape[1]):
        for place in range(len(cards)):
            seed = advance(seed)
            card = draw(deck, unseen - place, seed)
            cards[place, holding], ranks[place, holding] = card, _PRIMES[COUNT[ranks_of(card) - 1]]


@compiled
def _mark_suits(spot: Ints, seat: int, downs: Ints, kinds: Ints) -> None:
    """Add to each kind what matters about its suits: a flush draw, and in Chicago the top spade."""
    goal, street = spot[sp.TABLE, sp.GOAL], spot[sp.TABLE, sp.STREET]
    for i in range(len(downs)):
        hand, suited = int(downs[i] | spot[seat, sp.UP]), 0
        for shift in range(0, 64, 16):
            suited = max(suited, COUNT[hand >> shift & RANKS])
        drawing = goal != LOW and suited >= max(3, street - 2)
        spade = TOP[1, downs[i] >> SPADES] if goal == HIGH_SPADE else 0
        kinds[i] = kinds[i] << 16 | spade << 3 | suited * drawing


@compiled
def _weigh(
    player: Player, spots: Ints, moves: Ints, seat: int, wild: int, downs: Ints, likely: Floats
) -> None:
    known, seed = player.features, 0x5DEE_CE66D
    for holding in range(len(downs)):
        live = 0
        for i in range(len(moves)):
            spot, table = spots[i], spots[i, sp.TABLE]
            spot[seat, sp.DOWN] = downs[holding]
            if table[sp.LIVE] != live:
                live, seed = table[sp.LIVE], advance(seed ^ int(downs[holding]) >> 3)
                players.size_up(player, spot, seat, wild, seed, known)
            players.decide(player, spot, seat, known, moves[i] == sp.PUSH or table[sp.WAGERS] < 4)
            likely[holding, EXPERT] *= player.chances[moves[i]] + _SURPRISE

            share, call = float(known[features.SHARE]), sp.to_call(spot, seat)
            steadys = cautiously(share, COUNT[live] - 1, table[sp.WAGERS], call, table[sp.POT])
            likely[holding, STEADY] *= (steadys == moves[i]) + _SURPRISE

            classics = classic(spot, seat, False)
            if classics == sp.YIELD and not call:
                classics = sp.STAY
            likely[holding, CLASSIC] *= (classics == moves[i]) + _SURPRISE
