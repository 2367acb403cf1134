"""The cards that would improve a hand."""

from collections import defaultdict
from typing import NamedTuple

from engine.cards import DECK, Card, Cards, Rank, Suit
from engine.facts import Street
from engine.ranking import Category, low_rank
from engine.variants import Ranking
from engine.views import SeatView


class Outs(NamedTuple):
    """The next cards that would make one kind of hand."""

    makes: Category | None  # None: they are good for the low.
    cards: Cards
    dead: frozenset[Card]
    in_the_hole: bool = False  # They are better spades, which count only as the last card.

    @property
    def live(self) -> Cards:
        return tuple(card for card in self.cards if card not in self.dead)


def outs(view: SeatView) -> list[Outs]:
    """Return the cards that would improve the hand: any low, the best high first, any spade."""
    if view.hand.street is Street.SEVENTH:
        return []
    dead = dead_cards(view)
    rest = [card for card in DECK if card not in view.cards]
    lows, highs, spades = list[Outs](), list[Outs](), list[Outs]()
    for ranking in view.hand.variant.rankings:
        if ranking.lowball:
            lows.append(Outs(None, tuple(c for c in rest if _helps_the_low(view, c)), dead))
        elif ranking.in_the_hole:
            better = tuple(card for card in rest if _is_a_better_spade(view, card))
            spades.append(Outs(Category.HIGH_CARD, better, dead, in_the_hole=True))
        else:
            found = defaultdict[Category, list[Card]](list)
            for card in rest:
                if makes := _lifts(view, ranking, card):
                    found[makes].append(card)
            highs += [Outs(makes, tuple(found[makes]), dead) for makes in sorted(found)[::-1]]
    return [group for group in (*lows, *highs, *spades) if group.cards]


def dead_cards(view: SeatView) -> frozenset[Card]:
    """Return the cards that have been seen in other seats."""
    shown = (card for seat in view.table.seats for card in seat.up + seat.tabled)
    return frozenset(shown) - set(view.cards)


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
    ranks = sorted(set(map(low_rank, view.cards)))
    if not view.hand.variant.lowball:
        ranks = [rank for rank in ranks if rank <= Rank.EIGHT]
        if len(ranks) + Street.SEVENTH - view.hand.street < 5:
            return False
    if low_rank(card) in ranks:
        return False
    if len(ranks) >= 5:
        return low_rank(card) < ranks[4]
    if view.hand.variant.lowball and len(ranks) < len(view.cards):
        return True  # Even a king is better than playing a pair.
    return low_rank(card) < max(Rank.NINE, *ranks)


def _is_a_better_spade(view: SeatView, card: Card) -> bool:
    in_the_deck = len(DECK) - sum(seat.up_count + seat.down_count for seat in view.table.seats)
    if view.hand.street is Street.SIXTH and in_the_deck <= len(view.rivals):
        return False  # The last card will be a common one, face up.
    held = [down.rank for down in view.down if down.suit is Suit.SPADES]
    return card.suit is Suit.SPADES and card.rank > max(held, default=0)
