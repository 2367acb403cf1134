"""Cards, and the two-letter notation that players write them in."""

from enum import IntEnum
from typing import NamedTuple


class Rank(IntEnum):
    TWO = 2
    THREE = 3
    FOUR = 4
    FIVE = 5
    SIX = 6
    SEVEN = 7
    EIGHT = 8
    NINE = 9
    TEN = 10
    JACK = 11
    QUEEN = 12
    KING = 13
    ACE = 14


class Suit(IntEnum):
    """In the order that settles who speaks first. Suits never rank hands."""

    CLUBS = 0
    DIAMONDS = 1
    HEARTS = 2
    SPADES = 3


class Card(NamedTuple):
    rank: Rank
    suit: Suit

    def __repr__(self) -> str:
        return "23456789TJQKA"[self.rank - Rank.TWO] + "cdhs"[self.suit]


Cards = tuple[Card, ...]

DECK: Cards = tuple(Card(rank, suit) for rank in Rank for suit in Suit)
_BY_NOTATION = {repr(card): card for card in DECK}


def parse_cards(text: str) -> Cards:
    """Read cards written like ``"5s 9d Tc"``."""
    try:
        return tuple(_BY_NOTATION[word] for word in text.split())
    except KeyError as error:
        raise ValueError(f"{error} is not a card: write a rank and a suit, like Tc") from None
