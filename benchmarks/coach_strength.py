"""The coach's first move against expert, heads-up, in the three cardroom games."""

import argparse

from ai import arena


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", nargs="+", default=["stud", "razz", "hi-lo"])
    parser.add_argument("--hands", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=1)
    asked = parser.parse_args()
    for game in asked.games:
        won = arena.run(arena.Match("ai.coach:choose", "expert", game, 2, asked.hands, asked.seed))
        print(f"{game:6} {won.bb_per_100:+.1f} ± {won.ci95:.1f} big bets per 100 hands", flush=True)


if __name__ == "__main__":
    main()
