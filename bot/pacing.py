"""The dealer's and the computer's pauses, and so when a table next needs the timer."""

from collections.abc import Callable

from engine.facts import Phase, Street
from engine.state import Table

Now = Callable[[], float]
"""The bot's one clock, in seconds since 1970."""

# Seconds at a pace of 1.
THINK = 1.4  # Before a computer's move.
BEAT = 2.0  # Between boards that one move brings at once.
RESULT = 6.0  # To read a result before the next deal.


def due_at(table: Table, now: float, pace: float) -> float | None:
    if table.phase is Phase.OVER:
        return None
    times: list[float | None] = [table.expires_at]
    if table.clock:
        times += [table.clock.remind_at, table.clock.deadline]
    elif (pause := _pause(table)) is not None:
        times.append(now + pause * pace)
    return min(time for time in times if time is not None)


def _pause(table: Table) -> float | None:
    hand = table.hand
    if table.phase is Phase.CHOOSING:
        if table.choice is None:
            return 0
        return THINK if table.seats[table.choice.seat].level else None
    if hand is None:
        return None
    if hand.turn is None:
        last_bet = hand.plays[-1].street if hand.plays else Street.THIRD - 1
        return RESULT + BEAT * (hand.street - last_bet)  # The run-out is still being shown.
    if table.seats[hand.turn.seat].level is None:
        return None
    # With only computers left in the hand, one pause a street is enough to follow it.
    watched = any(seat in hand.live for seat in table.people)
    return THINK if watched or not hand.round.acted else 0
