"""A match from hand to hand: the deal, absent seats, the clock, and when it is over."""

from engine import betting, hand, mixing
from engine import events as ev
from engine.cards import DECK, Cards
from engine.facts import Cause, Clock, Ending, Phase, Place
from engine.rules import REMINDER
from engine.state import Hand, Table, clockwise

_SHORT_CLOCK = 120  # Seconds. A clock no longer than this always restarts whole.


def deal(table: Table, deck: Cards) -> ev.Event:
    """Start the next hand, unless somebody must first choose its game."""
    if mixing.needs_a_choice(table):
        return mixing.open_choice(table)
    if tuple(sorted(deck)) != DECK:
        raise ValueError("A deck holds each of the 52 cards once.")
    playing = table.contenders
    if table.hand is None:
        dealer = playing[-1]  # So that the first card goes to seat one.
    else:
        order = clockwise(table.hand.dealer + 1, len(table.seats))
        dealer = next(seat for seat in order if seat in playing)
    return ev.HandStarted(
        settings=table.settings,
        host=table.host,
        expires_at=table.expires_at,
        seats=table.seats,
        leavers=table.leavers,
        orbit=mixing.next_orbit(table),
        number=table.hand_number + 1,
        turns=table.last_turn,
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
    if table.phase is Phase.HAND and table.hand:
        return _in_a_hand(table, table.hand) or _start_the_clock(table, now)
    if table.phase is Phase.LOBBY:
        return None
    if ending := _ending(table):
        return ev.TableEnded(ending, standings(table))
    if table.choice and table.choice.seat in table.leavers:
        return mixing.open_choice(table)
    return _start_the_clock(table, now)


def _in_a_hand(table: Table, playing: Hand) -> ev.Event | None:
    if playing.awards:
        # A retired stack was not dealt in, and stays as its owner left it.
        pairs = zip(table.seats, playing.holdings, strict=True)
        return ev.HandEnded(tuple(held.chips if held.up else seat.chips for seat, held in pairs))
    turn = playing.turn
    if turn and turn.seat in table.leavers:
        return betting.act(playing, turn.seat, turn.number, turn.default.move, Cause.LEFT)
    event = hand.next_event(playing)
    if isinstance(event, ev.StreetDealt) and event.opening.speaker is None and not playing.tabled:
        return ev.HandsTabled()
    return event


def _start_the_clock(table: Table, now: float) -> ev.ClockSet | None:
    prompt = table.prompt
    if prompt and not table.clock and table.settings.clock and not table.seats[prompt.seat].level:
        return ev.ClockSet(fresh_clock(table, now))
    return None


def fresh_clock(table: Table, now: float, outage: float | None = None) -> Clock:
    assert table.settings.clock is not None
    old, seconds = table.clock or Clock(None), float(table.settings.clock)
    if outage is not None and old.deadline is not None:
        # Or every hiccup of the gateway would give a slow game's absentee another whole day.
        seconds = min(seconds, max(old.deadline + outage - now, _SHORT_CLOCK))
    return Clock(now + seconds, None if old.reminded else now + REMINDER, old.reminded)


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
