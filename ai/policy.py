"""What a computer seat is, and the levels on offer."""

from collections.abc import Callable
from random import Random

from ai import classic
from engine.facts import Move
from engine.views import SeatView

Policy = Callable[[SeatView, Random], Move]
"""Chooses one of the open turn's moves. Any chance comes from the generator that it is given."""

CLASSIC = "classic"

# The keys are saved with each table, so they are never renamed.
LEVELS: dict[str, Policy] = {CLASSIC: classic.choose}
