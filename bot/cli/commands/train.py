"""`doorcard train`: rebuilds the expert's strategy files."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import numpy as np
from threadpoolctl import threadpool_limits

from ai import strategy
from ai.arena import cores
from ai.jit import COMPILED
from bot.cli.progress import progress_bars
from bot.config import CannotStart


def main(seed: int, effort: float, out: Path | None, checkpoints: Path) -> None:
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
    with threadpool_limits(1), progress_bars() as bar, ThreadPoolExecutor(cores()) as pool:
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
