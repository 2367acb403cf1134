"""Stud on a spot, a hundred times quicker than the engine: deep stacks, and always a cap."""

from ai import spot as sp
from ai.jit import Ints, compiled
from ai.odds.kernel import HIGH_LOW, LOW, tally
from ai.odds.scores import COUNT, aces_low, eight_or_better, high, low, ranks_of

OVER = -1
MOST_WAGERS = 4


@compiled
def start(spot: Ints, cards: Ints, goal: int, seats: int, stakes: Ints) -> int:
    """Deal third street, post the antes and return who brings in. `cards` has seven a seat."""
    spot[:] = 0
    table, worst, opener = spot[sp.TABLE], -(1 << 62), 0
    for seat in range(seats):
        door = int(cards[7 * seat + 2])
        spot[seat, sp.DOWN] = cards[7 * seat] | cards[7 * seat + 1]
        spot[seat, sp.UP] = spot[seat, sp.DOOR] = door
        spot[seat, sp.PAID] = stakes[0]
        suit = (door >= 1 << 16) + (door >= 1 << 32) + (door >= 1 << 48)
        badness = ranks_of(aces_low(door)) * 4 + suit if goal == LOW else -ranks_of(door) * 4 - suit
        if badness > worst:
            worst, opener = badness, seat
    table[sp.GOAL], table[sp.SEATS], table[sp.STREET] = goal, seats, 3
    table[sp.LIVE] = table[sp.WAITING] = (1 << seats) - 1
    table[sp.POT], table[sp.SIZE], table[sp.BIG_BET] = seats * stakes[0], stakes[2], stakes[3]
    table[sp.BROUGHT_IN] = opener
    return opener


@compiled
def play(spot: Ints, cards: Ints, bring_in: int, seat: int, move: int) -> int:
    """Make a move, and return who is next or OVER."""
    table = spot[sp.TABLE]
    mark = 1 << 4 * (table[sp.STREET] - 3)
    if move == sp.YIELD:
        table[sp.LIVE] &= ~(1 << seat)
    else:
        if move == sp.PUSH:
            table[sp.WAGERS] += 1
            table[sp.LEVEL] = table[sp.WAGERS] * table[sp.SIZE]
            table[sp.WAITING] = table[sp.LIVE]
            spot[seat, sp.WAGERED] += mark
        elif table[sp.STREET] == 3 and not table[sp.LEVEL]:
            table[sp.LEVEL] = bring_in
        else:
            spot[seat, sp.CALLED if sp.to_call(spot, seat) else sp.CHECKED] += mark
        cost = sp.to_call(spot, seat)
        spot[seat, sp.BET] += cost
        spot[seat, sp.PAID] += cost
        table[sp.POT] += cost
    table[sp.WAITING] &= ~(1 << seat)

    if COUNT[table[sp.LIVE]] == 1 or (table[sp.STREET] == 7 and not table[sp.WAITING]):
        return OVER
    if not table[sp.WAITING]:
        return _deal(spot, cards)
    while not table[sp.WAITING] >> seat & 1:
        seat = (seat + 1) % table[sp.SEATS]
    return seat


@compiled
def winnings(spot: Ints, seat: int) -> float:
    """Return what a seat has won or lost in a hand that is over, in big bets."""
    table, best, winners, best_low, lows = spot[sp.TABLE], 0, 0, 1, 0
    share = float(table[sp.LIVE] >> seat & 1)
    if share and COUNT[table[sp.LIVE]] > 1:
        for other in range(table[sp.SEATS]):
            if table[sp.LIVE] >> other & 1:
                hand = int(spot[other, sp.UP] | spot[other, sp.DOWN])
                score = low(hand) if table[sp.GOAL] == LOW else high(hand)
                best, winners = tally(best, winners, score, other)
                if table[sp.GOAL] == HIGH_LOW:
                    best_low, lows = tally(best_low, lows, eight_or_better(hand), other)
        lows = lows or winners
        share = ((winners >> seat & 1) / COUNT[winners] + (lows >> seat & 1) / COUNT[lows]) / 2
    return float(share * table[sp.POT] - spot[seat, sp.PAID]) / int(table[sp.BIG_BET])


@compiled
def _deal(spot: Ints, cards: Ints) -> int:
    table, best, opener = spot[sp.TABLE], -1, 0
    street = table[sp.STREET] = table[sp.STREET] + 1
    table[sp.LEVEL] = table[sp.WAGERS] = 0
    table[sp.WAITING] = table[sp.LIVE]
    if street == 5:
        table[sp.SIZE] = table[sp.BIG_BET]
    for seat in range(table[sp.SEATS]):
        if table[sp.LIVE] >> seat & 1:
            spot[seat, sp.BET] = 0
            spot[seat, sp.DOWN if street == 7 else sp.UP] |= cards[7 * seat + street - 1]
            score = sp.strength(spot, int(spot[seat, sp.UP]))
            if score > best:
                best, opener = score, seat
    return opener
