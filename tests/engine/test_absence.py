"""The time bank, going away, and moves made in advance."""

import pytest

from engine import commands as cmd
from engine import errors
from engine.facts import Cause, Intent, Move, Needs, Phase, Street
from tests.poker import FLUSH, PAIR, QUADS, deal


def three():
    return deal(ann=QUADS, bob=FLUSH, cat=PAIR)


def plan(game, player, intent, price=0):
    return game.do(cmd.PlanAhead(player, game.hand.number, game.hand.street, intent, price))


def test_the_time_bank_follows_the_clock_and_only_what_is_used_is_spent():
    game = three()
    game.now = 60
    assert game.do(cmd.TimeOut(1)).table.clock.deadline == 90
    game.now = 70
    game.play("ann brings in, bob calls, cat calls").now = 130
    assert game.do(cmd.TimeOut(game.table.last_turn)).table.clock.deadline == 150


def test_words_only_triples_that_persons_clock_alone():
    game = three().do(cmd.SetNeeds("bob", Needs(words_only=True)))
    assert game.play("ann brings in").table.clock.deadline == 180
    assert game.play("bob calls").table.clock.deadline == 60


def test_someone_away_antes_is_dealt_in_and_is_never_waited_for():
    game = three().play("ann brings in").time_out().check_down().deal_next(PAIR, FLUSH, QUADS)
    assert game.seen_by("bob").seat.paid == 1
    play = game.play("ann brings in").hand.plays[-1]
    assert (play.seat, play.option.move, play.cause) == (1, Move.FOLD, Cause.AWAY)


def test_a_late_click_by_someone_away_is_refused_until_they_are_back():
    game = three().time_out()
    with pytest.raises(errors.Away):
        game.play("ann checks")
    assert game.do(cmd.SetAway("ann", False)).play("bob calls, cat calls").to_act == "ann"


def test_a_table_where_all_are_away_stops_until_one_is_back():
    game = three().do(*(cmd.SetAway(name, True) for name in ("cat", "bob", "ann")))
    assert (game.view.halted, game.table.clock, game.hand.plays) == (True, None, ())
    assert game.do(cmd.SetAway("cat", False)).to_act == "cat"


@pytest.mark.parametrize(
    ("intent", "after_a_call", "after_a_raise"),
    [
        (Intent.CALL, Move.CALL, None),
        (Intent.CALL_ANY, Move.CALL, Move.CALL),
        (Intent.CHECK_OR_FOLD, Move.FOLD, Move.FOLD),
    ],
)
def test_a_move_in_advance_facing_a_bet(intent, after_a_call, after_a_raise):
    for move, expected in ("bob calls", after_a_call), ("bob completes", after_a_raise):
        game = plan(three().play("ann brings in"), "cat", intent, price=4).play(move)
        made = [play.option.move for play in game.hand.plays if play.seat == 2]
        assert made == ([expected] if expected else [])


def test_a_check_in_advance_is_void_after_a_bet_where_check_or_fold_folds():
    game = plan(plan(three().check_down(Street.FOURTH), "bob", Intent.CHECK), "cat", Intent.CHECK)
    assert game.play("ann checks").hand.street is Street.FIFTH
    plan(plan(game, "bob", Intent.CHECK_OR_FOLD), "cat", Intent.CHECK).play("ann bets")
    assert (game.view.seats[1].folded, game.to_act) == (True, "cat")


def test_a_plan_lasts_one_street_and_can_be_taken_back():
    game = plan(three().play("ann brings in, bob calls"), "bob", Intent.CALL_ANY)
    assert game.play("cat calls, ann bets").to_act == "bob"
    plan(plan(game, "cat", Intent.CALL_ANY), "cat", None)
    assert game.play("bob calls").to_act == "cat"


def test_a_plan_at_an_old_price_or_for_an_old_street_is_refused():
    game = three().play("ann brings in, bob completes")
    with pytest.raises(errors.PriceChanged):
        plan(game, "cat", Intent.CALL, price=4)
    with pytest.raises(errors.NothingToPlan):
        game.check_down(Street.FOURTH).do(cmd.PlanAhead("cat", 1, Street.THIRD, Intent.CALL_ANY))


def test_nobody_else_can_tell_that_a_move_was_planned():
    planned = plan(three(), "cat", Intent.CALL_ANY)
    assert planned.seen_by("bob") == three().seen_by("bob")
    assert planned.play("ann brings in, bob calls").hand.plays[-1].cause is Cause.CHOICE
    assert planned.table.phase is Phase.HAND


def test_the_view_tells_timing_out_from_stepping_away():
    game = three().time_out().do(cmd.SetAway("ann", True), cmd.SetAway("bob", True))
    game.check_down().deal_next()
    assert [(s.away, s.timed_out) for s in game.view.seats[:2]] == [(True, True), (True, False)]
    assert not game.do(cmd.SetAway("ann", False)).view.seats[0].timed_out


def raised_past_a_plan():
    return plan(three().play("ann brings in"), "cat", Intent.CALL, price=4).play("bob completes")


def test_only_its_own_seat_is_told_that_a_plan_is_void():
    game, unplanned = raised_past_a_plan(), three().play("ann brings in, bob completes")
    assert (game.seen_by("cat").plan, game.seen_by("cat").void_plan) == (None, Intent.CALL)
    assert game.seen_by("bob") == unplanned.seen_by("bob")


def test_a_plan_is_reported_void_until_the_seat_acts_or_plans_again():
    assert raised_past_a_plan().play("cat calls, ann raises").seen_by("cat").void_plan is None
    assert plan(raised_past_a_plan(), "cat", None).seen_by("cat").void_plan is None
    game = plan(three().check_down(Street.FOURTH), "bob", Intent.CHECK).play("ann bets")
    assert game.seen_by("bob").void_plan is Intent.CHECK
    assert game.play("bob calls").seen_by("bob").plan is None


def test_a_plan_that_was_played_is_not_reported_void():
    game = plan(three().check_down(Street.FOURTH), "bob", Intent.CHECK).play("ann checks, cat bets")
    assert (game.seen_by("bob").plan, game.seen_by("bob").void_plan) == (None, None)
