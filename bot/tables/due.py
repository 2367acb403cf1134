"""The dealer's and the computer's pauses, and so when a table next needs the timer."""

from collections.abc import Callable

from engine import match
from engine.facts import Clock, Phase
from engine.state import Table

Now = Callable[[], float]
"""The bot's one clock, in seconds since 1970."""

# Seconds at a pace of 1.
THINK = 1.4  # Before a computer's move.
BEAT = 2.0  # Between boards that one move brings at once.
RESULT = 6.0  # To read a result before the next deal.


def due_at(
    before: Table | None, was_due: float | None, table: Table, shown_at: float, pace: float
) -> float | None:
    """Return when a table is next due, given when the last of its new boards will be shown."""
    if table.phase is Phase.OVER:
        return None
    clock = table.clock or Clock(None)
    times = [table.expires_at, table.starts_at, clock.remind_at, clock.deadline]
    if (seconds := _pause(table)) is not None:
        times += [
            shown_at + seconds * pace,
            was_due if before and _same_pause(before, table) else None,
        ]
    return min(time for time in times if time is not None)


def _pause(table: Table) -> float | None:
    """Return how long before the dealer or a computer goes on, or None if it is not up to them."""
    if match.ready_to_deal(table):
        return RESULT if table.phase is Phase.BETWEEN_HANDS else 0
    if not table.prompt or table.halted or not table.seats[table.prompt.seat].level:
        return None
    if table.choice or not (hand := table.hand):
        return THINK
    # With only computers left in the hand, one pause a street is enough to follow it.
    watched = any(seat in hand.live for seat in table.people)
    return THINK if watched or not hand.round.acted else 0


def _same_pause(before: Table, after: Table) -> bool:
    """Tell whether a pause goes on through a command, so that nobody can put it off for ever."""
    same_place = (before.phase, before.last_turn) == (after.phase, after.last_turn)
    return same_place and before.hand_number == after.hand_number and _pause(before) is not None
