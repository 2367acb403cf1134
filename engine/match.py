"""A match from hand to hand: the deal, absent seats, the clock, and when it is over."""

from engine import betting, hand
from engine import events as ev
from engine.cards import DECK, Cards
from engine.facts import Cause, Clock, Ending, Phase, Place
from engine.rules import REMINDER
from engine.state import Table, clockwise


def start_hand(table: Table, deck: Cards) -> ev.HandStarted:
    if tuple(sorted(deck)) != DECK:
        raise ValueError("A deck holds each of the 52 cards once.")
    playing = table.contenders
    if table.hand is None:
        dealer, turns = playing[-1], 0  # So that the first card goes to seat one.
    else:
        order = clockwise(table.hand.dealer + 1, len(table.seats))
        dealer, turns = next(seat for seat in order if seat in playing), table.hand.turns
    return ev.HandStarted(
        settings=table.settings,
        host=table.host,
        expires_at=table.expires_at,
        seats=table.seats,
        leavers=table.leavers,
        number=table.hand_number + 1,
        turns=turns,
        dealer=dealer,
        stacks=tuple(s.chips if i in playing else 0 for i, s in enumerate(table.seats)),
        deck=deck,
    )


def next_event(table: Table, now: float) -> ev.Event | None:
    """Return what happens next without being asked, or None when the table must wait."""
    if table.phase is Phase.OVER:
        return None
    if not table.people:
        return ev.TableEnded(Ending.NO_PERSON, () if table.hand is None else standings(table))
    if table.hand is None:
        return None
    if table.phase is Phase.BETWEEN_HANDS:
        ending = _ending(table)
        return ev.TableEnded(ending, standings(table)) if ending else None
    if table.hand.awards:
        # A retired stack was not dealt in, and stays as its owner left it.
        pairs = zip(table.seats, table.hand.holdings, strict=True)
        return ev.HandEnded(tuple(held.chips if held.up else seat.chips for seat, held in pairs))

    turn = table.hand.turn
    if turn is None:
        return hand.next_event(table.hand)
    if turn.seat in table.leavers:
        return betting.act(table.hand, turn.seat, turn.number, turn.default.move, Cause.LEFT)
    if table.clock is None and table.settings.clock and table.seats[turn.seat].level is None:
        return ev.ClockSet(fresh_clock(table, now))
    return None


def fresh_clock(table: Table, now: float) -> Clock:
    assert table.settings.clock is not None
    reminded = table.clock is not None and table.clock.reminded
    return Clock(now + table.settings.clock, None if reminded else now + REMINDER, reminded)


def standings(table: Table) -> tuple[Place, ...]:
    """Rank by chips. Leavers come last, and the first to leave comes last of all."""
    scores = [
        (False, table.leavers.index(i)) if i in table.leavers else (True, seat.chips)
        for i, seat in enumerate(table.seats)
    ]
    places = (Place(1 + sum(other > own for other in scores), i) for i, own in enumerate(scores))
    return tuple(sorted(places, key=lambda place: place.position))


def _ending(table: Table) -> Ending | None:
    if table.hand_number >= table.settings.hands:
        return Ending.LAST_HAND
    if len(table.contenders) < 2:
        return Ending.LAST_SEAT
    if not set(table.people) & set(table.contenders):
        return Ending.NO_PERSON
    return None
