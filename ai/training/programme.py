"""Who trains against whom, and for how long."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np

from ai import network, strategy
from ai.features import WIDTH
from ai.jit import Floats, Ints
from ai.odds.equity import GOALS
from ai.training import learner
from ai.training.learner import AVERAGE, WEIGHTS
from ai.training.sampling import (
    CALLER,
    CLASSIC,
    LEARNER,
    MOST_SEATS,
    OTHER,
    RAISER,
    STEADY,
    sample,
)
from engine.variants import HI_LO, RAZZ, STUD, Variant

DECISIONS = 16_384  # Sampled and learnt from in one round.
GREEDY = 0.002  # The temperature of a seat that has nothing to hide.
_CHECKPOINT_EVERY = 25
# In one drill: rounds for an exploiter, rounds of play against it, and classic's share of those.
_FINDING, _MENDING, _DRILL_CLASSICS = 60, 80, 22


class Job(NamedTuple):
    variant: Variant
    heads_up: bool
    rounds: int
    classics: int = 15  # Heads-up, how many hands in a hundred are against the classic seat.
    drills: int = 0

    @property
    def steps(self) -> int:
        return self.rounds + self.drills * _MENDING

    @property
    def name(self) -> str:
        return strategy.name_of(self.variant.key, heads_up=self.heads_up)


def jobs(effort: float = 1) -> list[Job]:
    """Return the work, longest first so that two cores finish together."""
    full = [
        Job(STUD, True, 560, classics=38, drills=6),
        Job(RAZZ, True, 320),
        Job(HI_LO, True, 320),
    ]
    full += [Job(variant, False, 240) for variant in strategy.GAMES]
    return [
        job._replace(rounds=max(1, round(job.rounds * effort)), drills=round(job.drills * effort))
        for job in full
    ]


def train(job: Job, seed: int, checkpoints: Path, report: Callable[[int], None]) -> Floats:
    """Return a strategy, resuming from this job's checkpoints if there are any."""
    stem = f"{checkpoints / job.name}-seed{seed}-of{job.rounds}"
    learners = learner.starting_from(_learn(job, seed, Path(f"{stem}.npz"), report))[np.newaxis]
    for drill in range(job.drills):
        file = Path(f"{stem}-drill{drill}.npz")
        if not file.exists():
            _save(file, learners=_drill(job, learners, seed + drill))
        with np.load(file, allow_pickle=False) as saved:
            learners = saved["learners"]
        report(job.rounds + (drill + 1) * _MENDING)
    weights: Floats = learners[0, AVERAGE]
    return weights


def _learn(job: Job, seed: int, file: Path, report: Callable[[int], None]) -> Floats:
    """Learn from nothing.

    Heads-up, an adversary learns alongside it and is much of its opposition. That keeps what it
    takes from the simple seats to what it can take without being open to punishment.
    """
    rng = _generator(job.name, seed, 0)
    first, hero, adversary = 0, learner.fresh(rng), learner.fresh(rng)
    if file.exists():
        with np.load(file, allow_pickle=False) as saved:
            first, hero, adversary = int(saved["done"]), saved["hero"], saved["adversary"]
    lineups = _heads_up(job.classics) if job.heads_up else _multiway()

    for done, rate, warmth in _schedule(job.rounds, network.TEMPERATURE, first):
        rng = _generator(job.name, seed, done)
        _round(job.variant, hero, adversary[WEIGHTS], (warmth, warmth), lineups, rate, rng)
        if job.heads_up:
            against = _against(OTHER)
            _round(job.variant, adversary, hero[WEIGHTS], (warmth, warmth), against, rate, rng)
        if done % _CHECKPOINT_EVERY == 0 or done == job.rounds:
            _save(file, done=done, hero=hero, adversary=adversary)
        report(done)
    weights: Floats = hero[AVERAGE]
    return weights


def _drill(job: Job, learners: Floats, seed: int) -> Floats:
    """Train a new exploiter against the first learner, and then that against all so far.

    An adversary that has grown up beside a strategy misses holes that a fresh one finds.
    """
    strategy_now, warmths = learners[0, AVERAGE], (network.TEMPERATURE, network.TEMPERATURE)
    newest = learner.starting_from(exploit(job.variant, strategy_now, strategy_now, _FINDING, seed))
    hero, *foes = learners = np.concatenate([learners, [newest]])
    for done, rate, _ in _schedule(_MENDING, network.TEMPERATURE, 0):
        rng = _generator(f"{job.name} drill {len(foes)}", seed, done)
        foe, rate = foes[-1 if done % 2 else done // 2 % len(foes)], rate * 3 / (2 + len(foes))
        _round(job.variant, hero, foe[WEIGHTS], warmths, _heads_up(_DRILL_CLASSICS), rate, rng)
        _round(job.variant, foe, hero[WEIGHTS], warmths, _against(OTHER), 1e-4, rng)
    return learners


def _save(file: Path, **arrays: Any) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    np.savez(file.with_suffix(".part.npz"), **arrays)
    file.with_suffix(".part.npz").replace(file)


def exploit(
    variant: Variant, start: Floats, victim: Floats | None, rounds: int, seed: int
) -> Floats:
    """Return a strategy trained from `start` to beat one heads-up rival: None is classic."""
    exploiter, lineups = (
        learner.starting_from(start),
        _against(CLASSIC if victim is None else OTHER),
    )
    for done, rate, warmth in _schedule(rounds, GREEDY, 0):
        rng, warmths = _generator("exploiter", seed, done), (warmth / 2, network.TEMPERATURE)
        _round(variant, exploiter, start if victim is None else victim, warmths, lineups, rate, rng)
    weights: Floats = exploiter[AVERAGE]
    return weights


def _schedule(rounds: int, final: float, first: int) -> Iterator[tuple[int, float, float]]:
    """Yield each round's number, learning rate and temperature. The last two cool as it goes."""
    for done in range(first + 1, rounds + 1):
        left = 1 - done / rounds
        yield done, 1e-5 + 5e-4 * left**2, final + 0.1 * left**4


def _round(
    variant: Variant,
    pupil: Floats,
    other: Floats,
    temperatures: tuple[float, float],
    lineups: Ints,
    rate: float,
    rng: np.random.Generator,
) -> None:
    inputs, regrets, legal = (np.empty((DECISIONS, n), np.float32) for n in (WIDTH, 3, 3))
    networks, warmths = np.stack([pupil[WEIGHTS], other]), np.array(temperatures, np.float32)
    seed = int(rng.integers(1, 2**62))
    sample(networks, warmths, GOALS[variant.rankings], lineups, seed, inputs, regrets, legal)
    learner.fit(pupil, inputs, regrets, legal, rate)


def _generator(name: str, seed: int, done: int) -> np.random.Generator:
    # One for each round, so that a resumed run ends exactly where an unbroken one would.
    return np.random.default_rng([crc32(name.encode()), seed, done])


def _tables(rivals: Sequence[Sequence[int]]) -> Ints:
    return np.array([[len(r) + 1, *r, *[0] * (MOST_SEATS - 1 - len(r))] for r in rivals], np.int64)


def _against(kind: int) -> Ints:
    return _tables([[kind]])


def _heads_up(classics: int) -> Ints:
    simple = [CLASSIC] * classics + [STEADY] * 15 + [CALLER, RAISER]
    return _tables([[kind] for kind in simple + [OTHER] * (100 - len(simple))])


def _multiway() -> Ints:
    """Tables of one kind of rival, and tables of all sorts."""
    rng, kinds = np.random.default_rng(0), [LEARNER] * 7 + [CLASSIC, STEADY] * 5 + [CALLER, RAISER]
    tables: list[list[int]] = []
    for rivals in (2, 3, 3, 4, 5, 5):
        tables += [[kind] * rivals for kind in (LEARNER, CLASSIC, STEADY) * 8 + (CALLER, RAISER)]
        tables += rng.choice(kinds, (8, rivals)).tolist()
    return _tables(tables)
