"""Next hand, for the only person at a table."""

import pytest

from engine import commands as cmd
from engine import errors
from engine.facts import Hurry, Phase
from engine.table import decide
from tests.poker import FLUSH, PAIR, QUADS, Game, deal, stacked

NEXT = cmd.NextHand("ann", 1)


def alone(**settings):
    game = Game(**settings).do(cmd.AddComputer("ann"), cmd.AddComputer("ann"))
    return game.do(cmd.Start("ann", stacked(PAIR, FLUSH, QUADS))).play("computer-2 brings in")


def test_it_is_offered_once_the_person_has_folded_and_lasts_until_the_next_deal():
    game = alone()
    assert game.view.may_hurry is None
    with pytest.raises(errors.StillInTheHand):
        game.do(NEXT)
    assert game.play("ann folds").view.may_hurry == "ann"
    assert (game.do(NEXT).view.hurried, game.view.may_hurry) == (Hurry.HAND, None)
    assert (game.check_down().view.hurried, game.view.may_hurry) == (Hurry.HAND, "ann")
    assert (game.do(NEXT).view.hurried, game.view.may_hurry) == (Hurry.DEAL, None)
    assert game.deal_next().view.hurried is None


def test_repeated_and_stale_presses_do_nothing():
    game = alone(hands=2).play("ann folds").do(NEXT)
    assert decide(game.table, NEXT, 0) == []
    assert decide(game.check_down().deal_next().table, NEXT, 0) == []
    assert game.check_down().table.phase is Phase.OVER
    assert decide(game.table, cmd.NextHand("ann", 2), 0) == []


def test_nobody_hurries_other_people_or_a_table_that_they_only_watch():
    game = deal(ann=PAIR, bob=FLUSH, cat=QUADS).play("cat brings in, ann folds")
    assert game.view.may_hurry is None
    with pytest.raises(errors.NotAlone):
        game.do(NEXT)
    with pytest.raises(errors.NotSeated):
        alone().play("ann folds").do(cmd.NextHand("bob", 1))


def test_a_paused_table_is_not_hurried():
    game = alone().play("ann folds").do(cmd.Pause("ann", True))
    assert game.view.may_hurry is None
    with pytest.raises(errors.Paused):
        game.do(NEXT)


def test_a_latecomer_ends_the_hurry_and_may_ask_for_it_once_alone():
    game = alone(late_joining=True).play("ann folds").do(NEXT, cmd.Join("bob"))
    assert (game.view.hurried, game.view.may_hurry) == (None, None)
    assert game.do(cmd.Leave("ann"), cmd.NextHand("bob", 1)).view.hurried is Hurry.HAND
