"""A seat that someone left is filled again, and the leaver keeps their stack and their line."""

from contextlib import suppress
from random import Random

import pytest

from engine import commands as cmd
from engine import errors
from engine.cards import DECK
from engine.events import HandEnded, HandStarted
from engine.evolve import replay
from engine.facts import Phase
from engine.rules import MAX_SEATS, MAX_STACKS
from tests.poker import Game


def full_table(hands=10):
    game = Game("p0", late_joining=True, hands=hands)
    return game.do(*(cmd.Join(f"p{n}") for n in range(1, MAX_SEATS)), cmd.Start("p0", DECK))


def test_a_ninth_player_takes_a_leavers_seat_at_the_next_deal_and_never_sees_their_cards():
    game = full_table()
    with pytest.raises(errors.TableFull):
        game.do(cmd.Join("ninth"))
    game.do(cmd.Leave("p3"), cmd.Join("ninth"))
    assert game.seen_by("ninth") is None
    assert game.check_down().seen_by("ninth") is None
    assert len(game.seen_by("p0").table.seats) == MAX_SEATS
    game.deal_next()
    assert game.seen_by("ninth").seat.number == 3
    assert game.seen_by("p3") is None


def test_a_leaver_whose_seat_has_gone_comes_back_to_their_old_stack():
    game = full_table().do(cmd.Leave("p3"), cmd.Join("ninth")).check_down()
    chips = game.stacks["p3"]
    game.deal_next()
    with pytest.raises(errors.TableFull):
        game.do(cmd.Join("p3"))
    game.do(cmd.Leave("p5"), cmd.Join("p3"))
    assert game.stacks["p3"] == chips < 600


def test_everyone_who_played_is_in_the_standings_and_leavers_are_last():
    game = full_table(hands=3).do(cmd.Leave("p3"), cmd.Join("ninth")).check_down().deal_next()
    game.do(cmd.Leave("p1"), cmd.Join("tenth")).play_out()
    assert game.standings[-2:] == [(9, "p1"), (10, "p3")]
    assert sum(game.stacks.values()) == 10 * 600
    assert game.seen_by("p1") is game.seen_by("p3") is None


def test_a_table_cannot_be_opened_with_more_guests_than_seats():
    with pytest.raises(errors.TooManyForGame):
        Game("host", invited=tuple(f"p{number}" for number in range(MAX_SEATS)))


def test_a_match_has_a_limit_on_how_many_can_pass_through_it():
    game = full_table().do(cmd.Leave("p1"))
    for number in range(MAX_STACKS - MAX_SEATS):
        game.do(cmd.Join(f"new{number}"), cmd.Leave(f"new{number}"))
    with pytest.raises(errors.TooManyStacks):
        game.do(cmd.Join("one too many"))


@pytest.mark.parametrize("seed", range(12))
def test_chips_and_each_stacks_history_survive_any_coming_and_going(seed):
    rng, game = Random(seed), full_table(hands=8)
    while game.table.phase is not Phase.OVER:
        for _ in range(rng.randrange(8)):
            anyone = f"p{rng.randrange(1, 14)}"
            with suppress(errors.Refusal):
                game.do(
                    rng.choice(
                        [
                            cmd.Leave(anyone),
                            cmd.Join(anyone),
                            cmd.Join(anyone),
                            cmd.AddComputer("p0"),
                        ]
                    )
                )
        table = game.table.with_everyone()
        assert sum(seat.chips for seat in table.seats) == 600 * len(table.seats)
        assert sorted(map(table.entry, range(len(table.seats)))) == list(range(len(table.seats)))
        start = max(i for i, event in enumerate(game.log) if isinstance(event, HandStarted))
        assert replay(game.log[start:]) == game.table
        if game.table.phase is Phase.HAND:
            game.check_down()
        elif game.table.phase is not Phase.OVER:
            assert len(game.deal_next().table.seats) == MAX_SEATS
    table = game.table
    nets = next(event.nets for event in reversed(game.log) if isinstance(event, HandEnded))
    for seat in filter(table.has_played, range(len(table.seats))):
        assert nets[table.entry(seat)] == table.net(seat)
    assert len(table.places) == len(table.seats)
