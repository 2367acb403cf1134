"""What a hand is worth."""

from collections import Counter
from collections.abc import Collection, Sequence
from enum import IntEnum
from functools import cache
from itertools import combinations
from typing import NamedTuple

from engine.cards import Card, Cards, Rank


class Category(IntEnum):
    HIGH_CARD = 0
    PAIR = 1
    TWO_PAIR = 2
    THREE_OF_A_KIND = 3
    STRAIGHT = 4
    FLUSH = 5
    FULL_HOUSE = 6
    FOUR_OF_A_KIND = 7
    STRAIGHT_FLUSH = 8


class Value(NamedTuple):
    """A hand's worth. The greater value wins."""

    category: Category
    ranks: tuple[Rank, ...]  # Those that break ties, weightiest first: kings over twos is (K, 2).


# Each straight with its top card, best first. The ace plays low only in the last.
STRAIGHTS: tuple[tuple[Rank, frozenset[Rank]], ...] = (
    *(
        (top, frozenset(Rank(top - step) for step in range(5)))
        for top in reversed(Rank)
        if top >= Rank.SIX
    ),
    (Rank.FIVE, frozenset({Rank.ACE, Rank.TWO, Rank.THREE, Rank.FOUR, Rank.FIVE})),
)

# The groups of equal ranks that make each category, best first.
_GROUPS = (
    (Category.FOUR_OF_A_KIND, (4,)),
    (Category.FULL_HOUSE, (3, 2)),
    (Category.THREE_OF_A_KIND, (3,)),
    (Category.TWO_PAIR, (2, 2)),
    (Category.PAIR, (2,)),
)


def rank_high(cards: Sequence[Card]) -> Value:
    """Return the value of the best five cards.

    Fewer than five make no straight or flush, which is also how boards are compared.
    """
    value = _unsuited(tuple(sorted([card.rank for card in cards], reverse=True)))
    if len(cards) < 5:
        return value
    suits = [card.suit for card in cards]
    for suit in set(suits):
        if suits.count(suit) >= 5:
            value = max(value, _suited([card.rank for card in cards if card.suit == suit]))
    return value


def best_five(cards: Sequence[Card]) -> Cards:
    """Return the cards that play, in the order given."""
    return max(combinations(cards, min(5, len(cards))), key=rank_high)


@cache  # Seven cards or fewer make only 76,154 sets of ranks.
def _unsuited(ranks: tuple[Rank, ...]) -> Value:
    value = _grouped(ranks)
    if top := _straight(ranks):
        return max(value, Value(Category.STRAIGHT, (top,)))
    return value


def _grouped(ranks: tuple[Rank, ...]) -> Value:
    counts = Counter(ranks)
    for category, sizes in _GROUPS:
        groups: list[Rank] = []
        for size in sizes:
            groups += [rank for rank in counts if counts[rank] >= size and rank not in groups][:1]
        if len(groups) == len(sizes):
            kickers = [rank for rank in ranks if rank not in groups][: 5 - sum(sizes)]
            return Value(category, (*groups, *kickers))
    return Value(Category.HIGH_CARD, ranks[:5])


def _suited(ranks: Collection[Rank]) -> Value:
    if top := _straight(ranks):
        return Value(Category.STRAIGHT_FLUSH, (top,))
    return Value(Category.FLUSH, tuple(sorted(ranks, reverse=True)[:5]))


def _straight(ranks: Collection[Rank]) -> Rank | None:
    held = set(ranks)
    return next((top for top, straight in STRAIGHTS if straight <= held), None)
