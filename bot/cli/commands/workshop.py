"""`doorcard odds`, `arena` and `train`: the computer seats, away from Discord."""

import json
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from threading import Event

import numpy as np
from rich.console import Console
from rich.progress import Progress
from threadpoolctl import threadpool_limits

from ai import arena, strategy
from ai.jit import COMPILED, affordable
from ai.odds.equity import equities
from ai.odds.notation import BadCards, read_deal
from ai.policy import LEVELS, YARDSTICKS, NoSuchSeat, find_policy
from bot.config import CannotStart
from engine.variants import VARIANTS, Variant

ROLLOUTS = 1_000_000


def odds(game: str, hands: Sequence[str], dead: str, wild: str, as_json: bool) -> None:
    try:
        deal = read_deal(_variant(game), hands, dead, wild)
    except BadCards as error:
        cure = 'Give each hand in the order dealt, in quotes, such as "5s 9d 5d" or "?? ?? Kc".'
        raise CannotStart(str(error), cure) from None
    shares = equities(deal, ROLLOUTS, seed=0)
    if as_json:
        print(json.dumps({"equity": shares}))
        return
    for hand, share in zip(hands, shares, strict=True):
        print(f"{share:6.1%}  {hand}")
    if deal.variant.leader and not deal.follower:
        print("No rank is taken to be following the queen now. If one is, name it with --wild.")
    print("Exact." if deal.is_settled else f"Estimated from {affordable(ROLLOUTS):,} deals.")


def play(match: arena.Match, as_json: bool) -> None:
    variant = _variant(match.game)
    if match.seats > variant.seats:
        raise CannotStart(f"{variant.name} seats {variant.seats} at most.", "Lower --seats.")
    match = match._replace(game=variant.key)
    sys.path.insert(0, str(Path.cwd()))  # So that `module:Name` finds a file in this folder.
    try:
        find_policy(match.hero), find_policy(match.rival)
        with _bars() as bar:
            result = arena.run(match, bar("Hands", match.deals * match.seats))
    except NoSuchSeat as error:
        cure = f"A seat is {', '.join(LEVELS | YARDSTICKS)}, or module:Name for one of your own."
        raise CannotStart(str(error), cure) from None
    except arena.BadSeat as error:
        raise CannotStart(
            str(error), "A seat takes (view, rng) and returns a Move on offer."
        ) from None
    if as_json:
        print(json.dumps(result._asdict()))
    else:
        rivals = f"{match.seats - 1} x {match.rival}"
        print(f"{match.hero} against {rivals}, {variant.name}, {result.hands:,} hands:")
        print(f"{result.bb_per_100:+.1f} ± {result.ci95:.1f} big bets per 100 hands (95%)")


def train(seed: int, effort: float, out: Path | None, checkpoints: Path) -> None:
    from ai.training import programme

    if not COMPILED:
        raise CannotStart("Training would take weeks without numba.", "Train where it installs.")
    folder, stopping = out or strategy.FOLDER, Event()

    def run(job: programme.Job, show: Callable[[int], None]) -> None:
        def report(done: int) -> None:
            show(done)
            if stopping.is_set():
                raise InterruptedError

        np.save(folder / f"{job.name}.npy", programme.train(job, seed, checkpoints, report))

    # Threads are enough, as the compiled code lets go of the GIL. One each is also repeatable.
    with threadpool_limits(1), _bars() as bar, ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            for needed in (folder, checkpoints):
                needed.mkdir(parents=True, exist_ok=True)
            jobs = programme.jobs(effort)
            for running in [pool.submit(run, job, bar(job.name, job.steps)) for job in jobs]:
                running.result()
        except OSError as error:
            cure = "Give --out and --checkpoints folders that you may write to."
            raise CannotStart(f"Cannot write {error.filename}: {error.strerror}.", cure) from None
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)
    print(f"Wrote {len(jobs)} strategies to {folder}. {checkpoints} can now be deleted.")


def _variant(game: str) -> Variant:
    if game.lower() not in VARIANTS:
        raise CannotStart(f"There is no game called {game!r}.", f"Use {', '.join(VARIANTS)}.")
    return VARIANTS[game.lower()]


@contextmanager
def _bars() -> Iterator[Callable[[str, int], Callable[[int], None]]]:
    """Give a way to add progress bars. They go to stderr, and so stay out of any JSON."""
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:

        def bar(label: str, total: int) -> Callable[[int], None]:
            task = progress.add_task(label, total=total)
            return lambda done: progress.update(task, completed=done)

        yield bar
