"""The games. Each is a value that the dealer consults, never a branch in the dealer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from engine.cards import Card
from engine.ranking import Value, rank_high

Ranking = Callable[[Sequence[Card]], Value]


@dataclass(frozen=True, slots=True)
class Variant:
    key: str  # Saved with every table, so it is never renamed.
    name: str
    ranking: Ranking  # The worst door card brings in, the best board speaks, the best hand wins.


STUD = Variant("stud", "Seven-card stud", rank_high)

VARIANTS = {variant.key: variant for variant in (STUD,)}
