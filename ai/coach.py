"""Advice for a person, from exactly what that person can see."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random
from typing import NamedTuple

from ai import expert
from ai.odds.equity import own_share
from ai.wish import Wish, nearest
from engine.cards import DECK, Card, Cards, Rank
from engine.facts import WAGERS, Move, Option, Street
from engine.ranking import Category, low_rank
from engine.variants import Ranking
from engine.views import SeatView

_ROLLOUTS = 20_000
_SAMPLES = 8  # The expert's own estimates are noisy, so it is asked a few times.
_RARELY = 0.25


class Outs(NamedTuple):
    """The next cards that would make one kind of hand."""

    makes: Category | None  # None: they are good for the low.
    cards: Cards
    dead: frozenset[Card]


class Advice(NamedTuple):
    share: float  # Of the pot, against the boards showing and any down cards.
    moves: list[tuple[Option, float]]  # The expert's, likeliest first. Empty out of turn.


class Slip(NamedTuple):
    view: SeatView
    made: Option
    advice: Advice


def advise(view: SeatView) -> Advice:
    """Asking twice gives the same answer, so there is nothing to gain by it."""
    return Advice(own_share(view, _ROLLOUTS, seed=1), _experts_moves(view))


def outs(view: SeatView) -> list[Outs]:
    """Return the cards that would improve the hand, the best first."""
    if view.hand.street is Street.SEVENTH:
        return []
    dead = frozenset(card for seat in view.table.seats for card in seat.up) - set(view.cards)
    found: dict[Category | None, list[Card]] = defaultdict(list)
    for ranking in view.hand.variant.rankings:
        for card in DECK:
            if card not in view.cards and not ranking.in_the_hole:
                if ranking.lowball and _helps_the_low(view, card):
                    found[None].append(card)
                elif not ranking.lowball and (better := _lifts(view, ranking, card)):
                    found[better].append(card)
    order = sorted(found, key=lambda makes: len(Category) if makes is None else makes, reverse=True)
    return [Outs(makes, tuple(found[makes]), dead) for makes in order]


def review(decisions: Iterable[tuple[SeatView, Option]], most: int) -> list[Slip]:
    """Return, in order, the moves that the expert would seldom make and that had most at stake."""
    slips = []
    for order, (view, made) in enumerate(decisions):
        agrees = sum(odds for option, odds in _experts_moves(view) if _kind(option) == _kind(made))
        if agrees < _RARELY:
            stake = view.hand.pot + view.hand.rules.big_bet
            slips.append(((1 - agrees) * stake, order, view, made))
    worst = sorted(sorted(slips, key=lambda slip: -slip[0])[:most], key=lambda slip: slip[1])
    return [Slip(view, made, advise(view)) for _, _, view, made in worst]


def _experts_moves(view: SeatView) -> list[tuple[Option, float]]:
    turn, rng = view.hand.turn, Random(0)
    if turn is None or turn.seat != view.seat.number:
        return []
    odds: dict[Move, float] = defaultdict(float)
    for _ in range(_SAMPLES):
        for wish, chance in zip(Wish, expert.chances(view, rng), strict=True):
            odds[nearest(turn, wish)] += chance / _SAMPLES
    return sorted(((option, odds[option.move]) for option in turn.options), key=lambda m: -m[1])


def _kind(option: Option) -> Move:
    return Move.BET if option.move in WAGERS else option.move


def _lifts(view: SeatView, ranking: Ranking, card: Card) -> Category | None:
    variant, wild = view.hand.variant, view.hand.wild
    if view.hand.street < Street.SIXTH:  # It comes face up, and so may change what is wild.
        if card.rank is variant.leader:
            wild = variant.wild
        elif view.hand.awaits_a_follower:
            wild |= {card.rank}
    now, then = ranking.rank(view.cards, view.hand.wild), ranking.rank((*view.cards, card), wild)
    return then.category if now and then and then.category > now.category else None


def _helps_the_low(view: SeatView, card: Card) -> bool:
    ranks, top = sorted(set(map(low_rank, view.cards))), int(Rank.NINE)
    if view.hand.variant.lowball:
        top = ranks[4] if ranks[4:] else top
    else:
        lows = [rank for rank in ranks if rank < top]
        if len(lows) + Street.SEVENTH - view.hand.street < 5:
            return False
        top = lows[4] if lows[4:] else top
    return low_rank(card) < top and low_rank(card) not in ranks
