"""How long tournaments last, beside the minutes that were asked for.

Each is played by the engine on a simulated clock. Half of the entrants play as the classic
computer seat does, and half are looser. A move takes a person's time, and so does each result.
"""

import argparse
import math
import statistics
import sys
from functools import partial
from pathlib import Path

from engine.facts import Move

sys.path.append(str(Path(__file__).parents[1]))  # For the tests, which are not installed.
from tests.tournament import Night

LOOSE = 0.35  # How often a loose entrant calls where classic would fold.


def minutes_taken(entrants: int, minutes: int, game: str, seconds: float, seed: int) -> float:
    night = Night(entrants, seed=seed, minutes=minutes, games=(game,))
    spread = 0.6  # Most moves are quick, and a few take three times as long.
    night.seconds_a_move = partial(
        night.rng.lognormvariate, math.log(seconds) - spread**2 / 2, spread
    )

    def choose(table):
        move = night.by_rule_of_thumb(table)
        loose = int(table.seats[table.turn.seat].player[1:]) % 2
        if move is Move.FOLD and loose and night.rng.random() < LOOSE:
            return table.turn.options[0].move
        return move

    return night.start().play_out(choose).now / 60


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, nargs="+", default=[6, 19, 64])
    parser.add_argument("--minutes", type=int, nargs="+", default=[60])
    parser.add_argument("--runs", type=int, default=200)
    parser.add_argument("--game", default="stud")
    parser.add_argument("--seconds", type=float, default=6, help="for a move, on average")
    parser.add_argument("--seed", type=int, default=1000)
    asked = parser.parse_args()
    print("Entrants  Asked  10%  Median  90%  Within a quarter")
    for minutes in asked.minutes:
        for entrants in asked.entrants:
            seeds = range(asked.seed, asked.seed + asked.runs)
            taken = [minutes_taken(entrants, minutes, asked.game, asked.seconds, s) for s in seeds]
            low, *_, high = statistics.quantiles(taken, n=10)
            near = statistics.fmean(abs(one - minutes) <= minutes / 4 for one in taken)
            median = statistics.median(taken)
            print(f"{entrants:8} {minutes:6} {low:4.0f} {median:7.0f} {high:4.0f} {near:17.0%}")
