"""What holds at every commit of seeded random tournaments, whatever their entrants do."""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from engine import commands as table_cmd
from engine import events as table_ev
from engine.errors import Refusal
from engine.facts import Ending, Phase
from engine.rules import Mix
from engine.tournament import commands as cmd
from engine.tournament import events as ev
from engine.tournament.terms import tables_for
from engine.variants import VARIANTS
from tests.tournament import Night

LINEUPS = [
    {},
    {"games": ("baseball",)},
    {"games": ("stud", "razz"), "mix": Mix.ROTATION},
    {"games": tuple(VARIANTS), "mix": Mix.DEALERS_CHOICE},
]


def random_night(field, seed):
    """Yield a tournament after each of its commits."""
    rng = Random(f"{field} {seed}")
    people = rng.choice([field, field, rng.randint(1, field)])
    terms = rng.choice(LINEUPS) | {"minutes": 8, "late_entry": rng.random() < 0.6}
    night = Night(people, field - people, rng.random(), **terms)
    night.seconds_a_move = lambda: rng.uniform(0, 3)
    yield night.start()
    while not night.over:
        if night.state.paused:
            night.now += 600
            night.do(cmd.Pause(night.state.host, on=False))
        elif rng.random() < 0.06:
            with suppress(Refusal):
                interrupt(night, rng, field)
        else:
            night.step(night.wildly)
        yield night


def interrupt(night, rng, field):
    anyone = rng.choice(night.state.entrants).player
    bust = [one.player for one in night.state.entrants if one.exit and not one.is_computer]
    person = rng.choice(night.state.people)
    kind = rng.choice(["enter", "re-enter", "leave", "away", "pause", "outage", "restart", "lose"])
    if kind == "enter":
        night.do(cmd.Enter(f"p{rng.randrange(field + 4)}"))
    elif kind == "re-enter" and bust:
        night.do(cmd.Enter(rng.choice(bust)))
    elif kind == "leave" and anyone.startswith("p"):
        night.do(cmd.Leave(anyone))
    elif kind == "away" and person.table:
        night.at(person.table, table_cmd.SetAway(person.player, rng.random() < 0.7))
    elif kind == "pause":
        night.do(cmd.Pause(night.state.host, on=True))
    elif kind == "outage":
        night.do(cmd.GiveTime(20))
    elif kind == "restart" and rng.random() < 0.3:
        before = night.state, dict(night.tables)
        night.restart()
        assert (night.state, night.tables) == before
    elif kind == "lose" and rng.random() < 0.1:
        lost = rng.choice(night.state.tables)
        del night.tables[lost]
        night.due.pop(lost, None)
        night.do(cmd.GiveTime(0))


def check_the_chips(night):
    state = night.state
    entries = sum(entrant.entries for entrant in state.entrants)
    assert sum(entrant.chips for entrant in state.entrants) == entries * state.schedule.stack
    if not night.over:
        seated = [
            (table.seats[seat].player, number, table.seats[seat].chips)
            for number, table in night.tables.items()
            for seat in table.contenders
        ]
        assert sorted(seated) == sorted((e.player, e.table, e.chips) for e in state.playing)


def check_the_seats(night, dealt_before):
    state, sizes = night.state, night.sizes
    in_a_hand = Counter(
        seat.player
        for table in night.tables.values()
        if table.phase is Phase.HAND
        for seat, held in zip(table.seats, table.hand.holdings, strict=False)
        if held.up
    )
    assert set(in_a_hand.values()) <= {1}
    assert max(sizes.values()) <= state.terms.seats
    for number in state.tables:
        table = night.tables[number]
        if table.hand_number > dealt_before.get(number, 0) and table.phase is Phase.HAND:
            assert len(sizes) == tables_for(len(state.playing), state.terms.seats)
            assert sizes[number] <= min(sizes.values()) + 1
        if table.phase is Phase.WAITING and sizes[number] < 2 and not state.paused:
            # Only until a full table ends its hand, since there is no seat for them anywhere.
            assert len(state.playing) > (len(sizes) - 1) * state.terms.seats
    assert night.due or state.paused


def played(field, seed):
    dealt = {}
    for commits, night in enumerate(random_night(field, seed)):
        assert commits < 20_000
        check_the_chips(night)
        if not night.over:
            check_the_seats(night, dealt)
        dealt = {number: table.hand_number for number, table in night.tables.items()}
    return night


@pytest.mark.parametrize("first", range(2, 9))
def test_every_field_keeps_its_chips_and_its_balance_and_ends_with_one_place_each(first):
    nights = [played(field, seed=0) for field in range(first, 65, 7)]
    for night in nights:
        state = night.state
        assert all(table.phase is Phase.OVER for table in night.tables.values())
        assert state.ending in (Ending.LAST_SEAT, Ending.NO_PERSON)
        places = [state.place(entrant) for entrant in state.standings]
        # Each is the count of all who did better and one more, so only a tie repeats or skips one.
        assert places == [places.index(place) + 1 for place in places]

    events = [event for night in nights for event in night.log]
    assert {type(event) for event in events} >= {ev.WentOut, ev.Left, ev.Moved, ev.PauseSet}
    assert any(entrant.entries == 2 for night in nights for entrant in night.state.entrants)


def test_small_fields_survive_many_seeds():
    nights = [played(field, seed) for field in (2, 3, 8, 9) for seed in range(1, 16)]
    logs = [log for night in nights for log in night.table_logs.values()]
    assert {table_ev.WaitBegan, table_ev.GameChosen} <= {type(e) for log in logs for e in log}
