"""A person's results over many matches, as values that the store keeps and pictures show."""

from typing import NamedTuple

from engine.ranking import Category, Value


class MadeHand(NamedTuple):
    value: Value
    lowball: bool

    @classmethod
    def of_merit(cls, merit: int) -> "MadeHand":
        """Undo `recap.merit`, whose six hex digits are the category and then the ranks."""
        category, *ranks = (int(digit, 16) for digit in f"{abs(merit):06x}")
        return cls(Value(Category(category), tuple(filter(None, ranks))), lowball=merit < 0)


class Totals(NamedTuple):
    matches: int = 0
    wins: int = 0
    hands: int = 0
    showdowns_won: int = 0
    best_hand: MadeHand | None = None


class Standing(NamedTuple):
    """A line of a leaderboard."""

    position: int
    name: str
    totals: Totals
    username: str = ""
