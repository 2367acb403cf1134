"""Hands, named as players name them."""

from collections.abc import Sequence

from engine.cards import Cards, Rank
from engine.facts import BestHand
from engine.ranking import LOW_ACE, Category, Value
from engine.totals import MadeHand
from engine.variants import HIGH, LOW, Ranking, Variant
from engine.views import PublicHand, PublicSeat, SeatView
from render.text.grammar import counted
from render.text.poker_terms import plural, rank_sign

_NAMES = {
    Category.HIGH_CARD: "{top} high",
    Category.PAIR: "pair of {first}",
    Category.TWO_PAIR: "two pair, {first} and {second}",
    Category.THREE_OF_A_KIND: "three {first}",
    Category.STRAIGHT: "straight, {top} high",
    Category.FLUSH: "flush, {top} high",
    Category.FULL_HOUSE: "full house, {first} over {second}",
    Category.FOUR_OF_A_KIND: "four {first}",
    Category.STRAIGHT_FLUSH: "straight flush, {top} high",
    Category.FIVE_OF_A_KIND: "five {first}",
}


def hand_name(ranking: Ranking, value: Value) -> str:
    """Name a hand as it is called: "Full house, fives over sevens", "Seven-five low"."""
    ranks = _ranks(value)
    if ranking.in_the_hole:
        return f"{ranks[0].name} of spades".capitalize()
    if ranking.lowball and value.category is Category.HIGH_CARD:
        top_two = "-".join(rank.name for rank in ranks[:2])
        return f"{top_two} {'low' if len(ranks) == 5 else 'so far'}".capitalize()
    if value == (Category.STRAIGHT_FLUSH, (Rank.ACE,)):
        return "Royal flush"
    first, second, *_ = (*map(plural, ranks), "")
    return _NAMES[value.category].format(top=ranks[0].name, first=first, second=second).capitalize()


def hand_names(variant: Variant, values: Sequence[Value | None]) -> list[str]:
    """Name a hand by each ranking that it qualifies for."""
    pairs = zip(variant.rankings, values, strict=True)
    return [hand_name(ranking, value) for ranking, value in pairs if value]


def best_hand_name(best: BestHand | MadeHand) -> str:
    return hand_name(LOW if best.lowball else HIGH, best.value)


def own_hand(view: SeatView) -> str:
    return " · ".join(hand_names(view.hand.variant, view.values))


def tabled(hand: PublicHand, seat: PublicSeat) -> str:
    values = hand.variant.values(seat.tabled, seat.up + hand.common, hand.wild)
    return " · ".join(hand_names(hand.variant, values))


def extra_cards(variant: Variant, up: Cards) -> list[str]:
    """Say how many down cards a seat's up cards have earned it, if any."""
    earned = sum(card.rank is variant.bonus for card in up)
    return [counted(earned, "extra card")] if earned else []


def in_full(ranking: Ranking, value: Value) -> str:
    """Name a hand, and spell out a low, whose name gives only two of its five cards."""
    name = hand_name(ranking, value)
    if ranking.lowball and value.category is Category.HIGH_CARD:
        return f"{name} ({'-'.join(map(rank_sign, _ranks(value)))})"
    return name


def _ranks(value: Value) -> list[Rank]:
    return [Rank.ACE if rank == LOW_ACE else Rank(rank) for rank in value.ranks]
