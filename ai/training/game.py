"""Stud on a spot, a hundred times quicker than the engine: deep stacks, and always a cap."""

from ai import spot as sp
from ai.jit import Ints, compiled
from ai.odds.kernel import LOW, tally
from ai.odds.scores import ACE, COUNT, SUITS, aces_low, low, ranks_of, size, wild_high
from ai.runouts import follow, second_half

OVER = -1
MOST_WAGERS = 4
BONUS_CARDS = 42  # Where they are among the cards, by the suit that earns each.


@compiled
def start(
    spot: Ints,
    cards: Ints,
    goal: int,
    seats: int,
    stakes: Ints,
    wilds: tuple[int, int, int] = (0, 0, 0),
) -> int:
    """Deal third street, post the antes and return who brings in. `cards` has seven a seat."""
    for row in range(sp.SHAPE[0]):
        for column in range(sp.SHAPE[1]):
            spot[row, column] = 0
    table, worst, opener = spot[sp.TABLE], -(1 << 62), 0
    table[sp.GOAL], table[sp.SEATS], table[sp.STREET] = goal, seats, 3
    table[sp.WILD], table[sp.LEADER], table[sp.BONUS] = wilds
    for seat in range(seats):
        spot[seat, sp.DOWN] = cards[7 * seat] | cards[7 * seat + 1]
        spot[seat, sp.DOOR], spot[seat, sp.PAID] = cards[7 * seat + 2], stakes[0]
        _turn_up(spot, cards, seat)
    for seat in range(seats):
        door = int(spot[seat, sp.DOOR])
        rank = ranks_of(aces_low(door) if goal == LOW else door)
        height = 4 * (rank * 2 * ACE if rank & sp.wild_now(spot) else rank) + _suit(door)
        badness = height if goal == LOW else -height
        if badness > worst:
            worst, opener = badness, seat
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
                up, down = int(spot[other, sp.UP]), int(spot[other, sp.DOWN])
                goal, hand = table[sp.GOAL], up | down
                score = low(hand) if goal == LOW else wild_high(hand, sp.wild_now(spot))
                best, winners = tally(best, winners, score, other)
                best_low, lows = tally(best_low, lows, second_half(goal, up, down), other)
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
            if street == 7:
                spot[seat, sp.DOWN] |= cards[7 * seat + 6]
            else:
                _turn_up(spot, cards, seat)
    for seat in range(table[sp.SEATS]):
        if table[sp.LIVE] >> seat & 1:
            up = int(spot[seat, sp.UP])
            score = sp.strength(spot, up)
            if score > best or (score == best and _printed(up) > _printed(spot[opener, sp.UP])):
                best, opener = score, seat
    return opener


@compiled
def _turn_up(spot: Ints, cards: Ints, seat: int) -> None:
    table = spot[sp.TABLE]
    card = int(cards[7 * seat + table[sp.STREET] - 1])
    spot[seat, sp.UP] |= card
    table[sp.FOLLOWER] = follow(table[sp.FOLLOWER], table[sp.LEADER], card)
    if ranks_of(card) == table[sp.BONUS]:
        spot[seat, sp.DOWN] |= cards[BONUS_CARDS + _suit(card)]


@compiled
def _suit(card: int) -> int:
    return (card >= 1 << 16) + (card >= 1 << 32) + (card >= 1 << 48)


@compiled
def _printed(board: int) -> int:
    """Order boards by the ranks on their faces, which settles a tie that wild cards have made."""
    order = 0
    for rank in range(12, -1, -1):
        order = 5 * order + size(board & SUITS << rank)
    return order
