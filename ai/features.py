"""What the expert knows of a decision, as numbers of about the size of one.

The strategy files were trained on exactly these, so changing any means training them again.
"""

import numpy as np

from ai import spot as sp
from ai.jit import Floats, Ints, compiled
from ai.odds.kernel import HIGH_LOW, LOW, advance, draw, stock, tally
from ai.odds.scores import (
    ACE,
    CATEGORY,
    COUNT,
    RANKS,
    SUITS,
    aces_low,
    eight_or_better,
    high,
    low,
    rank_bits,
    ranks_of,
    size,
)
from engine.ranking import STRAIGHTS

# Where the results of the rollouts go.
SHARE, SHARE_IF_HELPED, SHARE_IF_NOT, HELPED, AHEAD, LOW_SHARE, SCOOPS, EDGE = range(8)
_SHAPE = 12  # Numbers that describe one hand or board.
OF_CARDS = 8 + 3 * _SHAPE + 6
WIDTH = OF_CARDS + 46  # A multiple of four, as the network needs.

LOW_RANKS = ACE | 0x7F  # Ace to eight.
_SETS = np.arange(RANKS + 1)
TO_A_STRAIGHT = np.max([COUNT[_SETS & rank_bits(ranks)] for _, ranks in STRAIGHTS], axis=0)
_HEIGHT = np.array([ranks.bit_length() / 13 for ranks in range(RANKS + 1)], np.float32)


@compiled
def of_cards(spot: Ints, seat: int, rollouts: int, seed: int, deck: Ints, out: Floats) -> None:
    """Fill in the slow part, which stays the same until someone folds or takes the lead.

    `deck` is room for 52 cards.
    """
    chief, seen = sp.chief_rival(spot, seat), sp.seen_by(spot, seat)
    hand, board = int(spot[seat, sp.UP] | spot[seat, sp.DOWN]), int(spot[chief, sp.UP])
    _read(spot, seat, chief, rollouts, seed, deck, out)
    lowball = spot[sp.TABLE, sp.GOAL] == LOW
    _describe(hand, lowball, out, 8)
    _describe(int(spot[seat, sp.UP]), lowball, out, 8 + _SHAPE)
    _describe(board, lowball, out, 8 + 2 * _SHAPE)

    at, door = 8 + 3 * _SHAPE, ranks_of(int(spot[chief, sp.DOOR])) * SUITS
    out[at] = size(ranks_of(hand) * SUITS & ~seen) / 12  # Live cards that would pair us.
    out[at + 1] = size(_longest_suit(hand) & ~seen) / 9
    out[at + 2] = size((LOW_RANKS & ~ranks_of(hand)) * SUITS & ~seen) / 16
    out[at + 3] = size(door & ~seen) / 3
    out[at + 4] = size(door & board) > 1  # A paired door card often means three of a kind.
    out[at + 5] = sp.strength(spot, int(spot[seat, sp.UP])) > sp.strength(spot, board)


@compiled
def of_betting(spot: Ints, seat: int, out: Floats) -> None:
    table, chief, at = spot[sp.TABLE], sp.chief_rival(spot, seat), OF_CARDS
    call, pot, others = sp.to_call(spot, seat), table[sp.POT], sp.rivals(spot, seat)
    crowd = 0
    for rival in range(table[sp.SEATS]):
        if others >> rival & 1 and rival != chief:
            crowd += spot[rival, sp.WAGERED] > 0
    for street in range(5):
        shift = 4 * street
        out[at] = table[sp.STREET] == street + 3
        out[at + 1] = min(2, spot[seat, sp.WAGERED] >> shift & 15)
        out[at + 2] = spot[seat, sp.CHECKED] >> shift & 1
        out[at + 3] = min(2, spot[chief, sp.WAGERED] >> shift & 15)
        out[at + 4] = spot[chief, sp.CHECKED] >> shift & 1
        at += 5
    now = 4 * (table[sp.STREET] - 3)
    out[at] = call > 0
    out[at + 1] = min(3, call / table[sp.SIZE])
    out[at + 2] = 3 * call / (pot + call + 1e-6)
    out[at + 3] = min(4, np.log1p(pot / table[sp.BIG_BET])) / 2
    out[at + 4] = table[sp.WAGERS] >= 1
    out[at + 5] = table[sp.WAGERS] >= 2
    out[at + 6] = table[sp.WAGERS] >= 3
    out[at + 7] = min(5, COUNT[others]) / 3
    out[at + 8] = COUNT[others] == 1
    out[at + 9] = min(5, COUNT[others & table[sp.WAITING]]) / 2
    out[at + 10] = table[sp.BROUGHT_IN] == seat
    out[at + 11] = table[sp.BROUGHT_IN] == chief
    out[at + 12] = min(2, crowd)
    out[at + 13] = spot[chief, sp.CALLED] & 15 > 0
    out[at + 14] = spot[seat, sp.CALLED] & 15 > 0
    out[at + 15] = spot[chief, sp.CHECKED] >> now & 1
    out[at + 16] = spot[chief, sp.WAGERED] << 4 >> now & 15 > 0  # On the street before.
    out[at + 17] = spot[seat, sp.WAGERED] << 4 >> now & 15 > 0
    out[at + 18] = spot[seat, sp.CHECKED] >> now & 1
    out[at + 19] = min(1, call / table[sp.SIZE]) * (table[sp.WAGERS] == 0)  # A bring-in.
    out[at + 20] = 2 * table[sp.SIZE] / (pot + table[sp.SIZE])  # What a bluff must risk.


@compiled
def edge(share: float, rivals: int) -> float:
    """Rescale a share of the pot so that an even one is a half, however many share it."""
    return share * rivals / (share * rivals + 1 - share)


@compiled
def _read(
    spot: Ints, seat: int, chief: int, rollouts: int, seed: int, deck: Ints, out: Floats
) -> None:
    """Deal the hand out, keeping apart the deals where the chief rival's down cards help it.

    Which of the two to believe is left to the strategy, which sees how that rival has bet.
    """
    goal, live, seats = spot[sp.TABLE, sp.GOAL], spot[sp.TABLE, sp.LIVE], spot[sp.TABLE, sp.SEATS]
    cards = stock(sp.seen_by(spot, seat), deck)
    own, board = int(spot[seat, sp.UP] | spot[seat, sp.DOWN]), int(spot[chief, sp.UP])
    own_now, hidden, to_come = sp.strength(spot, own), size(int(spot[seat, sp.DOWN])), 7 - size(own)
    shares, helped_shares, low_shares, helps, ahead, scoops = 0.0, 0.0, 0.0, 0, 0, 0
    for _ in range(rollouts):
        left, best, winners, best_low, lows, helped = cards, 0, 0, 1, 0, False
        for other in range(seats):
            if live >> other & 1:
                hand = own if other == seat else int(spot[other, sp.UP])
                for dealt in range(to_come + (0 if other == seat else hidden)):
                    seed = advance(seed)
                    hand |= draw(deck, left, seed)
                    # Eight seats may need more cards than there are. Then a few come twice.
                    left = left - 1 if left > 1 else cards
                    if other == chief and dealt == hidden - 1:
                        helped = _helps(hand, board, goal)
                        ahead += own_now > sp.strength(spot, hand)
                best, winners = tally(
                    best, winners, low(hand) if goal == LOW else high(hand), other
                )
                if goal == HIGH_LOW:
                    best_low, lows = tally(best_low, lows, eight_or_better(hand), other)
        second = lows or winners
        half = (second >> seat & 1) / COUNT[second]
        share = ((winners >> seat & 1) / COUNT[winners] + half) / 2
        shares += share
        helped_shares += share * helped
        low_shares += half * (lows > 0)
        helps += helped
        scoops += share == 1
    mean, others = shares / rollouts, COUNT[live] - 1
    out[SHARE] = mean
    out[SHARE_IF_HELPED] = (helped_shares + 0.7 * mean) / (helps + 1)
    out[SHARE_IF_NOT] = (shares - helped_shares + mean) / (rollouts - helps + 1)
    out[HELPED] = helps / rollouts
    out[AHEAD] = ahead / rollouts
    out[LOW_SHARE] = low_shares / rollouts
    out[SCOOPS] = scoops / rollouts
    out[EDGE] = 4 * edge(mean, others) - 2


@compiled
def _helps(hand: int, board: int, goal: int) -> bool:
    """Tell whether down cards add a pair or better to a board, or two cards toward a low."""
    lows = COUNT[ranks_of(hand) & ~ranks_of(board) & (LOW_RANKS | (goal == LOW) << 7)] >= 2
    if goal == LOW:
        return bool(lows)
    better = high(hand) >> CATEGORY > high(board) >> CATEGORY
    return bool(better | (goal == HIGH_LOW) & lows & (COUNT[ranks_of(board) & LOW_RANKS] > 0))


@compiled
def _describe(cards: int, lowball: bool, out: Floats, at: int) -> None:
    ranks, score = ranks_of(cards), high(aces_low(cards) if lowball else cards)
    category, lows = score >> CATEGORY, ranks_of(aces_low(cards))
    for step in range(4):
        out[at + step] = category > step
    out[at + 4] = _HEIGHT[score >> 13 & RANKS]
    out[at + 5] = _HEIGHT[lows if lowball else ranks]
    out[at + 6] = COUNT[ranks & LOW_RANKS] / 2
    out[at + 7] = COUNT[lows & 0x3F] / 2  # Six or under.
    if lowball:
        out[at + 8] = COUNT[lows & 0x1FF] / 2
        out[at + 9] = COUNT[lows & 0x3FF] / 2
        out[at + 10] = COUNT[lows & 0x7F] / 2
        out[at + 11] = COUNT[ranks] / 3
    else:
        out[at + 8] = max(0, size(cards & _longest_suit(cards)) - 2)
        out[at + 9] = max(0, TO_A_STRAIGHT[ranks] - 2) / 2
        out[at + 10] = category > 5
        out[at + 11] = ranks >= ACE


@compiled
def _longest_suit(cards: int) -> int:
    """Return all the cards of the suit that these have most of."""
    longest = 0
    for shift in range(16, 64, 16):
        if COUNT[cards >> shift & RANKS] > COUNT[cards >> longest & RANKS]:
            longest = shift
    return RANKS << longest
