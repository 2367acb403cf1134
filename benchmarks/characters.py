"""How often each character plays on from third street, and how often it bets or raises."""

from collections import Counter
from random import Random
from typing import NamedTuple

from ai import expert
from ai.arena import play_hand
from ai.policy import find_policy
from engine.cards import DECK
from engine.characters import Character
from engine.facts import WAGERS, Move, Street
from engine.rules import Settings
from engine.views import SeatView


class Habits(NamedTuple):
    plays: float  # Of its hands.
    wagers: float  # Of its moves.


def habits(level: str, game: str, hands: int) -> Habits:
    """Watch a level at a table with three experts."""
    rng, counts = Random(0), Counter[str]()

    def watched(view: SeatView, dice: Random) -> Move:
        move = find_policy(level)(view, dice)
        early_fold = move is Move.FOLD and view.hand.street is Street.THIRD
        counts.update(moves=1, wagers=move in WAGERS, folds=early_fold)
        return move

    seats = [watched, *[expert.choose] * 3]
    for _ in range(hands):
        deck = tuple(rng.sample(DECK, len(DECK)))
        play_hand(Settings((game,)), seats, deck, rng.getrandbits(32), hero=0)
    return Habits(1 - counts["folds"] / hands, counts["wagers"] / counts["moves"])


def main() -> None:
    for level in ("expert", *Character):
        plays, wagers = habits(level, "stud", 1_000)
        print(f"{level:8} plays {plays:.0%} of hands, and bets or raises in {wagers:.0%} of moves")


if __name__ == "__main__":
    main()
