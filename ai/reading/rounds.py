"""Betting and paying out on a spot, with stacks that run out and with side pots.

`reach` is what each seat had when the hand began, and so the most that it can put in.
"""

from ai import spot as sp
from ai.jit import Ints, compiled
from ai.odds.kernel import HIGH_LOW, HIGH_SPADE, LOW, tally
from ai.odds.scores import COUNT, SPADES, eight_or_better, low, wild_high

NOBODY = -1
MOST_WAGERS = 4  # On a street, as far as the coach looks ahead.


@compiled
def make(spot: Ints, reach: Ints, seat: int, move: int, cost: int) -> None:
    table, mark = spot[sp.TABLE], 1 << 4 * (spot[sp.TABLE, sp.STREET] - 3)
    if move == sp.YIELD:
        table[sp.LIVE] &= ~(1 << seat)
    elif move == sp.PUSH:
        table[sp.WAGERS] += 1
        table[sp.WAITING] = with_chips(spot, reach)
        # The count has four bits, and an uncapped round could run past them.
        spot[seat, sp.WAGERED] += mark * (spot[seat, sp.WAGERED] < 4 * mark)
    elif sp.to_call(spot, seat):
        spot[seat, sp.CALLED] += mark * (spot[seat, sp.CALLED] < 4 * mark)
    elif not cost:  # Otherwise it is the bring-in.
        spot[seat, sp.CHECKED] += mark
    spot[seat, sp.BET] += cost
    spot[seat, sp.PAID] += cost
    table[sp.POT] += cost
    table[sp.LEVEL] = max(table[sp.LEVEL], spot[seat, sp.BET])
    table[sp.WAITING] &= ~(1 << seat)


@compiled
def cost_of(spot: Ints, reach: Ints, seat: int, move: int) -> int:
    table = spot[sp.TABLE]
    level = table[sp.LEVEL]
    if move == sp.PUSH:
        level = table[sp.SIZE] + (level if table[sp.WAGERS] else 0)
    left = reach[seat] - spot[seat, sp.PAID]
    return 0 if move == sp.YIELD else int(min(level - spot[seat, sp.BET], left))


@compiled
def may_push(spot: Ints, reach: Ints, seat: int) -> bool:
    covers = reach[seat] - spot[seat, sp.PAID] > sp.to_call(spot, seat)
    callable_ = with_chips(spot, reach) & ~(1 << seat) > 0
    return bool(covers and callable_ and spot[sp.TABLE, sp.WAGERS] < MOST_WAGERS)


@compiled
def with_chips(spot: Ints, reach: Ints) -> int:
    seats = 0
    for seat in range(spot[sp.TABLE, sp.SEATS]):
        seats |= int(spot[seat, sp.PAID] < reach[seat]) << seat
    return int(seats & spot[sp.TABLE, sp.LIVE])


@compiled
def next_after(spot: Ints, seat: int) -> int:
    """Return who is to act, or NOBODY once this street's betting is done."""
    table = spot[sp.TABLE]
    if COUNT[table[sp.LIVE]] < 2 or not table[sp.WAITING]:
        return NOBODY
    while not table[sp.WAITING] >> seat & 1:
        seat = (seat + 1) % int(table[sp.SEATS])
    return seat


@compiled
def begin_street(spot: Ints, reach: Ints, street: int) -> None:
    table, able = spot[sp.TABLE], with_chips(spot, reach)
    table[sp.STREET], table[sp.LEVEL], table[sp.WAGERS] = street, 0, 0
    table[sp.WAITING] = able if COUNT[able] > 1 else 0
    if street >= 5:
        table[sp.SIZE] = table[sp.BIG_BET]
    for seat in range(table[sp.SEATS]):
        spot[seat, sp.BET] = 0


@compiled
def score(goal: int, up: int, down: int, wild: int) -> tuple[int, int]:
    """Score a finished hand for each half of the pot. Zero does not qualify."""
    first = low(up | down) if goal == LOW else wild_high(up | down, wild)
    if goal == HIGH_LOW:
        return first, eight_or_better(up | down)
    return first, down >> SPADES if goal == HIGH_SPADE else 0


@compiled
def share_among(scores: Ints, seats: int, seat: int) -> float:
    """Return a seat's share of a pot that a set of seats can win."""
    best, winners, best_half, seconds = 0, 0, 1, 0
    for other in range(len(scores)):
        if seats >> other & 1:
            best, winners = tally(best, winners, int(scores[other, 0]), other)
            best_half, seconds = tally(best_half, seconds, int(scores[other, 1]), other)
    seconds = seconds or winners
    first, second = (winners >> seat & 1) / COUNT[winners], (seconds >> seat & 1) / COUNT[seconds]
    return float(first + second) / 2


@compiled
def payout(spot: Ints, scores: Ints, seat: int) -> float:
    """Return what a seat takes from the main pot and from every side pot that it is in."""
    live, seats = int(spot[sp.TABLE, sp.LIVE]), spot[sp.TABLE, sp.SEATS]
    won, floor = 0.0, 0
    while live >> seat & 1 and floor < spot[seat, sp.PAID]:
        ceiling, contenders, chips = int(spot[seat, sp.PAID]), 0, 0
        for other in range(seats):
            if live >> other & 1 and spot[other, sp.PAID] > floor:
                ceiling = min(ceiling, int(spot[other, sp.PAID]))
                contenders |= 1 << other
        for other in range(seats):
            chips += max(0, min(ceiling, int(spot[other, sp.PAID])) - floor)
        won += chips * share_among(scores, contenders, seat)
        floor = ceiling
    return won
