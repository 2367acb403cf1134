"""How far the coach's chance is from the share against the cards that the rivals really held.

Every seat plays at one level, and each decision that faces a bet or a raise counts.
"""

import argparse
from collections.abc import Iterator
from itertools import count, islice, product
from random import Random
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from ai import coach, warmup
from ai.arena import play_hand
from ai.odds.equity import on_the_table, own_share
from ai.policy import find_policy
from engine.cards import DECK, Cards
from engine.facts import Move
from engine.rules import Settings
from engine.views import SeatView

ROLLOUTS = 1_000
BANDS = 5


class Case(NamedTuple):
    hand: int
    read: float
    unread: float  # Against any down cards.
    true: float


def cases(game: str, level: str, seats: int, seed: int, told: bool) -> Iterator[Case]:
    """At a table of more than two, yield only the decisions with two rivals or more."""
    downs: dict[int, Cards] = {}
    found: list[Case] = []

    def watched(view: SeatView, dice: Random) -> Move:
        downs[view.seat.number] = view.down
        if view.hand.wagers and (seats == 2 or len(view.rivals) > 1):
            true = on_the_table(view.table, downs, ROLLOUTS, hand)[view.seat.number]
            read = coach.chance(with_levels(view, level) if told else view)
            found.append(Case(hand, read, own_share(view, ROLLOUTS, hand), true))
        return find_policy(level)(view, dice)

    rng = Random(f"{seed} {game} {level}")
    for hand in count():
        play_hand(Settings((game,)), [watched] * seats, tuple(rng.sample(DECK, 52)), hand * seats)
        yield from found
        downs.clear()
        found.clear()


def with_levels(view: SeatView, level: str) -> SeatView:
    seats = tuple(replace(seat, level=level) for seat in view.table.seats)
    return replace(view, table=replace(view.table, seats=seats))


def bias(found: list[Case]) -> str:
    """Write the mean error in points, with a 95% interval over hands."""
    hands, read, unread, true = np.array(found).T
    errors = 100 * (read - true)
    by_hand = np.bincount(hands.astype(int), errors - errors.mean())
    interval = 1.96 * np.sqrt((by_hand**2).sum()) / len(found)
    return f"{errors.mean():+5.1f} ± {interval:.1f} (unread {100 * (unread - true).mean():+5.1f})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["stud", "razz", "hi-lo"])
    parser.add_argument("--levels", nargs="+", default=["steady", "expert"])
    parser.add_argument("--seats", nargs="+", type=int, default=[2, 6])
    parser.add_argument("--decisions", type=int, default=3_000, help="divided by the seats")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--told", action="store_true", help="show the level, as a table does")
    asked = parser.parse_args()
    warmup.start().join()
    for seats in asked.seats:
        everything: list[Case] = []
        for game, level in product(asked.games, asked.levels):
            found = list(
                islice(cases(game, level, seats, asked.seed, asked.told), asked.decisions // seats)
            )
            print(f"{seats} seats  {game:16} {level:8} {bias(found)}", flush=True)
            everything += found
        for band in range(BANDS):
            if inside := [c for c in everything if min(int(c.read * BANDS), BANDS - 1) == band]:
                _, read, _, true = np.mean(inside, axis=0)
                print(f"  said {read:.0%}, was {true:.0%}, in {len(inside)} decisions")


if __name__ == "__main__":
    main()
