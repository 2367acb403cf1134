"""What a stud player would notice about a hand, for it and against it.

Each way of winning has a function, which yields its points with the weightiest first.
"""

from collections import Counter
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ai.reading.outs import Outs, dead_cards, outs
from engine.cards import Card, Cards, Rank, Suit
from engine.facts import WAGERS, Street
from engine.ranking import Category, low_rank, rank_high
from engine.variants import EIGHT_OR_BETTER, HIGH_SPADE
from engine.views import PublicSeat, SeatView


class Good(Enum):
    STRONG_HAND = auto()
    OVERPAIR = auto()
    BURIED_PAIR = auto()
    LIVE_PAIR = auto()
    PAIR_BEATS_BOARD = auto()
    OVERCARDS = auto()
    LIVE_CARDS = auto()
    FLUSH_DRAW = auto()
    STRAIGHT_DRAW = auto()
    THREE_SUITED = auto()
    THREE_IN_A_ROW = auto()
    WILD_CARDS = auto()
    MADE_LOW = auto()
    SMOOTH_DRAW = auto()
    LOW_DRAW = auto()
    ROUGH_BOARD = auto()
    PAIRED_BOARD = auto()
    PAIR_CARDS_DEAD = auto()
    ONLY_LOW = auto()
    BOTH_WAYS = auto()
    NO_RIVAL_LOW = auto()
    BEST_SPADE = auto()
    HIGH_SPADE = auto()
    BETTER_BOARD = auto()
    NO_BETS = auto()
    # These three, and LIKELY_BEHIND, are for when the cards give no other point.
    FAVOURITE = auto()
    MAY_FOLD = auto()
    WORTH_THE_PRICE = auto()


class Bad(Enum):
    BEATEN_ON_BOARD = auto()
    PAIRED_DOOR = auto()
    FLUSH_BOARD = auto()
    OVERCARDS = auto()
    DEAD_PAIR = auto()
    DEAD_DRAW = auto()
    ONE_PAIR = auto()
    NOTHING_YET = auto()
    ONLY_A_DRAW = auto()
    NOTHING = auto()
    NO_WILD_CARD = auto()
    WILD_BOARD = auto()
    PAIRED = auto()
    HIGH_CARD = auto()
    ROUGH_LOW = auto()
    ROUGH_DRAW = auto()
    SMOOTH_BOARD = auto()
    LOW_DOOR = auto()
    DEAD_LOWS = auto()
    HIGH_HALF_ONLY = auto()
    LOW_HALF_ONLY = auto()
    NO_LOW_DRAW = auto()
    NO_SPADE = auto()
    KEEPS_BETTING = auto()
    RAISED = auto()
    LIKELY_BEHIND = auto()


class Point(NamedTuple):
    kind: Good | Bad
    seat: int | None = None  # The rival that it is about, if any.
    rank: Rank = Rank.ACE
    many: int = 0


def points(view: SeatView) -> list[Point]:
    variant, rival = view.hand.variant, chief_rival(view)
    found: list[Point] = []
    if EIGHT_OR_BETTER in variant.rankings:
        found += _about_the_low_half(view, rival)
    if HIGH_SPADE in variant.rankings:
        found += _about_the_spade(view)
    found += _about_razz(view, rival) if variant.lowball else _about_the_high(view, rival)
    return [*found, *_about_the_betting(view, rival)]


def chief_rival(view: SeatView) -> PublicSeat:
    """Return the last rival to have bet, or else the one who shows the most."""
    rivals, variant = {rival.number: rival for rival in view.rivals}, view.hand.variant
    for play in reversed(view.hand.plays):
        if play.option.move in WAGERS and play.seat in rivals:
            return rivals[play.seat]
    best = min if variant.lowball else max
    return best(view.rivals, key=lambda rival: variant.board(rival.up, view.hand.wild))


def _about_the_high(view: SeatView, rival: PublicSeat) -> Iterator[Point]:
    wild, to_come = view.hand.wild, view.hand.street < Street.SEVENTH
    own = rank_high(view.cards, wild)
    boards = {other.number: rank_high(other.up + view.hand.common, wild) for other in view.rivals}
    leader = max(boards, key=boards.__getitem__)
    beaten = boards[leader] > own and boards[leader].category >= Category.PAIR
    if beaten:
        yield Point(Bad.BEATEN_ON_BOARD, leader)
    for other in view.rivals:
        door = other.up[0].rank
        if not wild and own.category < Category.STRAIGHT and _of_rank(other.up, door) == 2:
            yield Point(Bad.PAIRED_DOOR, other.number, door)
        suited = max(Counter(card.suit for card in other.up).values())
        if suited >= 3 and own.category < Category.FLUSH:
            yield Point(Bad.FLUSH_BOARD, other.number, many=suited)

    strong = Category.TWO_PAIR
    if wild:
        yield from _about_wild_cards(view, rival)
        strong = Category.THREE_OF_A_KIND if len(view.cards) < 5 else Category.STRAIGHT
    if own.category >= strong and not beaten:
        yield Point(Good.STRONG_HAND)
    draws = list(_about_high_draws(view))
    yield from draws
    if own.category is Category.PAIR and not wild:
        yield from _about_a_pair(view, rival, Rank(own.ranks[0]), beaten)
    elif own.category is Category.HIGH_CARD and not to_come:
        yield Point(Bad.NOTHING)
    elif own.category is Category.HIGH_CARD:
        top = max(card.rank for other in view.rivals for card in other.up)
        if over := sum(card.rank > top for card in view.cards):
            yield Point(Good.OVERCARDS, many=over)
        if not any(_of_rank(view.cards, dead.rank) for dead in dead_cards(view)):
            yield Point(Good.LIVE_CARDS)
        yield Point(Bad.ONLY_A_DRAW if draws or _has_a_low_draw(view) else Bad.NOTHING_YET)


def _about_a_pair(view: SeatView, rival: PublicSeat, rank: Rank, beaten: bool) -> Iterator[Point]:
    over = len({card.rank for card in rival.up if card.rank > rank})
    dead = _of_rank(tuple(dead_cards(view)), rank)
    to_come = view.hand.street < Street.SEVENTH
    if not beaten and all(card.rank < rank for other in view.rivals for card in other.up):
        yield Point(Good.OVERPAIR, rank=rank)
    elif to_come and _of_rank(view.down, rank) == 2:
        yield Point(Good.BURIED_PAIR, rank=rank)
    elif not beaten:
        yield Point(Good.PAIR_BEATS_BOARD, rank=rank)
    if to_come:
        yield Point(Bad.DEAD_PAIR if dead else Good.LIVE_PAIR, rank=rank, many=dead)
    if over:
        yield Point(Bad.OVERCARDS, rival.number, rank, over)
    if view.hand.street >= Street.SIXTH:
        yield Point(Bad.ONE_PAIR)


def _about_high_draws(view: SeatView) -> Iterator[Point]:
    if len(view.cards) == 3:
        low, middle, high = sorted(card.rank for card in view.cards)
        if len({card.suit for card in view.cards}) == 1:
            yield Point(Good.THREE_SUITED)
        elif low + 1 == middle == high - 1:
            yield Point(Good.THREE_IN_A_ROW)
    draws = {Category.FLUSH: Good.FLUSH_DRAW, Category.STRAIGHT: Good.STRAIGHT_DRAW}
    for group in outs(view):
        if group.makes in draws:
            live, dead = len(group.live), len(group.cards) - len(group.live)
            if 3 * dead >= len(group.cards):
                yield Point(Bad.DEAD_DRAW, many=dead)
            else:
                yield Point(draws[group.makes], many=live)


def _about_wild_cards(view: SeatView, rival: PublicSeat) -> Iterator[Point]:
    held = sum(card.rank in view.hand.wild for card in view.cards)
    yield Point(Good.WILD_CARDS, many=held) if held else Point(Bad.NO_WILD_CARD)
    if shown := sum(card.rank in view.hand.wild for card in rival.up):
        yield Point(Bad.WILD_BOARD, rival.number, many=shown)


def _about_razz(view: SeatView, rival: PublicSeat) -> Iterator[Point]:
    own, street = _different(view.cards), view.hand.street
    theirs = _different(rival.up)
    if len(own) < min(5, len(view.cards)):
        yield Point(Bad.PAIRED)
    if len(own) >= 5 and low_rank(own[4]) <= Rank.NINE:
        yield Point(Good.MADE_LOW, rank=own[4].rank)
    elif street is Street.SEVENTH:
        if len(own) >= 5:
            yield Point(Bad.ROUGH_LOW, rank=own[4].rank)
    else:
        wanted = 3 if street <= Street.FOURTH else 4  # Good cards, to be on course for a low.
        playing = own[:4] if len(_lows(view.cards)) >= 4 else own[:wanted]
        top, enough = playing[-1].rank, len(playing) >= wanted
        if low_rank(playing[-1]) > Rank.NINE:
            yield Point(Bad.HIGH_CARD, rank=top)
        elif enough and low_rank(playing[-1]) <= Rank.SEVEN:
            yield Point(Good.SMOOTH_DRAW, rank=top, many=len(playing))
        elif enough:
            yield Point(Good.LOW_DRAW, many=len(playing))
            yield Point(Bad.ROUGH_DRAW, rank=top)

    if len(theirs) < len(rival.up):
        yield Point(Good.PAIRED_BOARD, rival.number)
    elif low_rank(theirs[-1]) >= Rank.TEN:
        yield Point(Good.ROUGH_BOARD, rival.number, theirs[-1].rank)
    elif low_rank(theirs[-1]) <= Rank.EIGHT:
        smooth = Bad.SMOOTH_BOARD if len(theirs) > 1 else Bad.LOW_DOOR
        yield Point(smooth, rival.number, theirs[-1].rank)
    if street < Street.SEVENTH:
        yield from _about_live_lows(view)


def _about_live_lows(view: SeatView) -> Iterator[Point]:
    dead = [card for card in dead_cards(view) if low_rank(card) <= Rank.EIGHT]
    pairing = sum(_of_rank(view.cards, card.rank) > 0 for card in dead)
    needed = sum(card in group.cards for group in _low_outs(view) for card in dead)
    if needed >= 3:
        yield Point(Bad.DEAD_LOWS, many=needed)
    elif pairing >= 2:
        yield Point(Good.PAIR_CARDS_DEAD, many=pairing)


def _about_the_low_half(view: SeatView, rival: PublicSeat) -> Iterator[Point]:
    high, low = view.values
    assert high is not None
    drawing, paired = _has_a_low_draw(view), high.category >= Category.PAIR
    ups_to_come = max(0, Street.SIXTH - view.hand.street)
    # A low needs two low cards showing, since only three are down.
    lows_showing = {other.number: len(_lows(other.up + view.hand.common)) for other in view.rivals}
    no_rival_low = max(lows_showing.values()) + ups_to_come < 2
    threat = max(lows_showing, key=lambda seat: (lows_showing[seat], seat == rival.number))
    if low and no_rival_low:
        yield Point(Good.ONLY_LOW)
    elif (low or drawing) and paired:
        yield Point(Good.BOTH_WAYS)
    elif low:
        yield Point(Good.MADE_LOW, rank=Rank(low.ranks[0]))
    elif drawing:
        yield Point(Good.LOW_DRAW, many=len(_lows(view.cards)))
    elif no_rival_low and paired:
        yield Point(Good.NO_RIVAL_LOW)
    if (low or drawing) and not paired and view.hand.street >= Street.FIFTH:
        yield Point(Bad.LOW_HALF_ONLY)
    if not (low or drawing) and paired and lows_showing[threat] >= max(2, len(rival.up) - 1):
        yield Point(Bad.HIGH_HALF_ONLY, threat)
    if not (low or drawing or paired):
        yield Point(Bad.NO_LOW_DRAW)
    if drawing:
        yield from _about_live_lows(view)


def _about_the_spade(view: SeatView) -> Iterator[Point]:
    spade = view.values[1]
    if spade is None:
        yield Point(Bad.NO_SPADE)
        return
    rank, seen = Rank(spade.ranks[0]), {*dead_cards(view), *view.showing}
    better = sum(higher > rank and Card(higher, Suit.SPADES) not in seen for higher in Rank)
    if better <= 3:
        yield Point(Good.HIGH_SPADE if better else Good.BEST_SPADE, rank=rank, many=better)


def _about_the_betting(view: SeatView, rival: PublicSeat) -> Iterator[Point]:
    hand = view.hand
    theirs = [p.street for p in hand.plays if p.seat == rival.number and p.option.move in WAGERS]
    if hand.wagers > 1 and hand.street in theirs and hand.turn and hand.turn.to_call:
        yield Point(Bad.RAISED, rival.number)
    if len(set(theirs)) > 1:
        yield Point(Bad.KEEPS_BETTING, rival.number, many=len(set(theirs)))
    boards = [hand.variant.board(seat.up, hand.wild) for seat in (view.seat, *view.rivals)]
    if hand.variant.rankings[0].best(boards) not in boards[1:]:
        yield Point(Good.BETTER_BOARD)
    if not theirs and any(play.seat == rival.number for play in hand.plays):
        yield Point(Good.NO_BETS, rival.number)


def _has_a_low_draw(view: SeatView) -> bool:
    return 3 <= len(_lows(view.cards)) < 5 and bool(_low_outs(view))


def _low_outs(view: SeatView) -> list[Outs]:
    return [group for group in outs(view) if group.makes is None]


def _lows(cards: Cards) -> set[Rank]:
    return {card.rank for card in cards if low_rank(card) <= Rank.EIGHT}


def _different(cards: Cards) -> list[Card]:
    """Return one card of each rank, the lowest first."""
    return sorted({card.rank: card for card in cards}.values(), key=low_rank)


def _of_rank(cards: Cards, rank: Rank) -> int:
    return sum(card.rank is rank for card in cards)
