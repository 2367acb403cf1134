"""Views can go to another process, and say which seats are the computer's."""

import pickle

import pytest

from engine import commands as cmd
from engine.variants import VARIANTS
from tests.poker import Game, stacked


@pytest.mark.parametrize("key", VARIANTS)
def test_every_game_and_its_views_can_be_pickled(key):
    game = Game(games=(key,)).do(cmd.Join("bob"), cmd.Start("ann", stacked())).check_down()
    for thing in VARIANTS[key], game.view, game.seen_by("ann"):
        assert pickle.loads(pickle.dumps(thing)) == thing
    assert pickle.loads(pickle.dumps(game.seen_by("ann"))).values == game.seen_by("ann").values


def test_a_seat_says_whether_it_is_the_computers():
    game = Game().do(cmd.AddComputer("ann"), cmd.SetLevel("ann", "expert"))
    for seats in game.table.seats, game.view.seats:
        assert [(s.is_computer, s.level) for s in seats] == [(False, None), (True, "expert")]
