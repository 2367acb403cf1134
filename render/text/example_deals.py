"""Two hands that show what is special about a game, chosen from the game's value alone."""

from typing import NamedTuple

from engine.cards import Card, Cards, Rank, Suit, parse_cards
from engine.variants import Variant

_PLAIN_RANKS_NEEDED = 8


class Holding(NamedTuple):
    down: Cards
    up: Cards


def example_deal(variant: Variant) -> tuple[Holding, Holding]:
    """Return the hands at the showdown of the first seat to be dealt to, and of the second."""
    special = variant.wild | {variant.leader, variant.bonus}
    plain = [rank for rank in reversed(Rank) if rank not in special]
    if variant.lowball:
        return _holding("Ac 2d Kh", "7h 5s Kd 4c"), _holding("3c 4d Qc", "8s 6h 3d 2s")
    if _PLAIN_RANKS_NEEDED <= len(plain) < len(Rank):
        return _special_deal(variant, plain)
    if len(variant.rankings) > 1:
        return _holding("Ks Kh 2h", "Kd 9c 4s Jc"), _holding("As 2d Qh", "7h 5s Qd 4c")
    return _holding("Ad 5d 3d", "Jd 8d Qc 6s"), _holding("Ks 9h 7h", "Kh 9c 4s 2c")


def _special_deal(variant: Variant, plain: list[Rank]) -> tuple[Holding, Holding]:
    """Give the first seat a pair and a wild door card, and the second two pair and any bonus."""
    door = variant.leader or min(variant.wild, default=plain[2])
    first = Holding(
        _suited((plain[1], plain[1], plain[-1]), Suit.SPADES, Suit.HEARTS),
        _suited((door, plain[5], plain[-2], plain[6]), Suit.SPADES, Suit.HEARTS),
    )
    extra = (plain[5],) if variant.bonus else ()
    second = Holding(
        _suited((plain[0], plain[0], *extra, plain[-1]), Suit.DIAMONDS, Suit.CLUBS),
        _suited(
            (plain[-3], plain[3], plain[3], variant.bonus or plain[2]), Suit.CLUBS, Suit.DIAMONDS
        ),
    )
    return first, second


def _suited(ranks: tuple[Rank, ...], *suits: Suit) -> Cards:
    return tuple(Card(rank, suits[i % len(suits)]) for i, rank in enumerate(ranks))


def _holding(down: str, up: str) -> Holding:
    return Holding(parse_cards(down), parse_cards(up))
