"""From hand to hand: the marker, the clock, leavers and the end."""

import pytest

from engine import commands as cmd
from engine import errors
from engine.facts import Cause, Ending, Move, Phase, Street
from engine.rules import PATIENCE
from tests.poker import FLUSH, PAIR, QUADS, Game, deal, stacked


def time_out(game):
    return game.time_out().hand.plays[-1]


def test_a_match_is_ten_hands_unless_the_host_says_otherwise():
    game = Game().do(cmd.Join("bob"), cmd.Start("ann", stacked())).check_down()
    while game.table.phase is Phase.BETWEEN_HANDS:
        game.deal_next().check_down()
    assert (game.hand.number, game.table.ending) == (10, Ending.LAST_HAND)


def test_most_chips_after_the_last_hand_wins():
    game = deal(ann=FLUSH, bob=QUADS, hands=1).check_down()
    assert game.standings == [(1, "bob"), (2, "ann")]


def test_equal_top_stacks_share_the_win():
    ann, bob = "(Ac Kd) Qh Js Tc 2d (3d)", "(Ad Kh) Qs Jc Td 2h (3h)"
    game = deal(ann=ann, bob=bob, cat="(4d 5d) 2c 3c 7d 8d (9h)", hands=1, ante=2).check_down()
    assert game.standings == [(1, "ann"), (1, "bob"), (3, "cat")]


def test_the_match_ends_when_one_seat_holds_every_chip():
    game = deal(ann=QUADS, bob=FLUSH, stacks={"bob": 5}).check_down()
    assert (game.table.ending, game.standings) == (Ending.LAST_SEAT, [(1, "ann"), (2, "bob")])


def test_a_seat_with_no_chips_is_out_and_watches():
    game = deal(ann=QUADS, bob=FLUSH, cat=PAIR, stacks={"bob": 5}).check_down().deal_next()
    assert [seat.live for seat in game.view.seats] == [True, False, True]
    assert game.seen_by("bob") is None


def test_a_solo_match_ends_when_the_person_is_out():
    computer = cmd.AddComputer("ann")
    game = Game(solo=True, clock=None).do(computer, computer).give(ann=5)
    game.do(cmd.Start("ann", stacked(PAIR, QUADS, FLUSH))).check_down()
    assert (game.table.ending, game.standings[-1]) == (Ending.NO_PERSON, (3, "ann"))


def test_the_dealer_marker_moves_one_seat_clockwise_and_the_first_card_follows_it():
    game = deal(ann=QUADS, bob=FLUSH, cat=PAIR)
    for first in ("bob", "cat", "ann"):
        game.check_down().deal_next(QUADS, FLUSH, PAIR)
        assert repr(game.seen_by(first).down) == "(As, Ah)"


def test_the_next_hand_is_dealt_once():
    game = deal(ann=QUADS, bob=FLUSH).check_down().deal_next().check_down()
    with pytest.raises(errors.NotDue):
        game.do(cmd.DealNext(1, stacked()))


def test_a_seat_that_times_out_posts_a_due_bring_in():
    play = time_out(deal(ann=QUADS, bob=FLUSH))
    assert (play.option.move, play.cause) == (Move.BRING_IN, Cause.TIMEOUT)


def test_a_seat_that_times_out_checks_when_that_is_free():
    assert time_out(deal(ann=QUADS, bob=FLUSH).check_down(until=4)).option.move is Move.CHECK


def test_a_seat_that_times_out_otherwise_folds():
    assert time_out(deal(ann=QUADS, bob=FLUSH).play("ann brings in")).option.move is Move.FOLD


def test_nobody_times_out_early_or_on_a_turn_that_has_passed():
    game = deal(ann=QUADS, bob=FLUSH)
    game.now = 59
    with pytest.raises(errors.NotDue):
        game.do(cmd.TimeOut(1))
    game.play("ann brings in").now = 500
    with pytest.raises(errors.NotDue):
        game.do(cmd.TimeOut(1))


def test_a_stopped_clock_times_nobody_out_and_restarts_whole():
    game = deal(ann=QUADS, bob=FLUSH).do(cmd.StopClock(1))
    game.now = 1000
    with pytest.raises(errors.NotDue):
        game.do(cmd.TimeOut(1))
    assert game.do(cmd.RestartClock(1)).table.clock.deadline == 1060


def test_a_player_is_reminded_once_a_turn_even_if_the_clock_restarts():
    game = deal(ann=QUADS, bob=FLUSH)
    game.now = 10
    game.do(cmd.Remind(1), cmd.RestartClock(1)).now = 30
    with pytest.raises(errors.NotDue):
        game.do(cmd.Remind(1))


def test_a_leaver_folds_in_their_own_turn_and_not_before():
    game = deal(ann=QUADS, bob=FLUSH, cat=PAIR).do(cmd.Leave("cat"))
    assert game.view.seats[2].live
    play = game.play("ann brings in, bob calls").hand.plays[-1]
    assert (play.seat, play.option.move, play.cause) == (2, Move.FOLD, Cause.LEFT)


def test_a_leaver_brings_in_checks_and_may_win_but_retires_and_is_ranked_last():
    game = deal(ann=QUADS, bob=FLUSH, cat=PAIR, hands=2).do(cmd.Leave("ann")).check_down()
    assert game.awards == [{"ann": 15}]
    game.deal_next(QUADS, FLUSH)
    assert game.seen_by("ann") is None
    assert game.check_down().stacks["ann"] == 610
    assert game.standings[-1] == (3, "ann")


def test_the_host_role_passes_on_in_a_match():
    assert deal(ann=QUADS, bob=FLUSH, cat=PAIR).do(cmd.Leave("ann")).table.host == "bob"


def test_a_leaver_has_no_more_moves():
    game = deal(ann=QUADS, bob=FLUSH, cat=PAIR).do(cmd.Leave("bob"))
    with pytest.raises(errors.NotSeated):
        game.play("bob folds")


def test_when_one_of_two_leaves_the_other_wins_after_the_hand():
    game = deal(ann=QUADS, bob=FLUSH).do(cmd.Leave("ann")).check_down()
    assert game.standings == [(1, "bob"), (2, "ann")]


def test_with_no_person_left_the_match_ends_and_the_hand_is_refunded():
    game = deal(ann=QUADS, bob=FLUSH).check_down().deal_next()
    game.do(cmd.Leave("ann"), cmd.Leave("bob"))
    assert (game.table.ending, game.standings) == (Ending.NO_PERSON, [(1, "bob"), (2, "ann")])
    assert game.stacks == {"ann": 605, "bob": 595}


def test_a_match_that_ends_before_any_hand_has_finished_has_no_result():
    game = deal(ann=QUADS, bob=FLUSH).do(cmd.Leave("ann"), cmd.Leave("bob"))
    assert (game.table.ending, game.standings) == (Ending.NO_PERSON, [])
    assert game.stacks == {"ann": 600, "bob": 600}
    solo = Game(solo=True).do(cmd.AddComputer("ann"), cmd.Start("ann", stacked()), cmd.Leave("ann"))
    assert (solo.table.ending, solo.standings) == (Ending.NO_PERSON, [])


@pytest.mark.parametrize("by", ["ann", None])
def test_closing_refunds_the_hand_in_play(by):
    game = deal(ann=QUADS, bob=FLUSH).check_down().deal_next().check_down(until=Street.FIFTH)
    assert game.do(cmd.Close(by)).stacks == {"ann": 605, "bob": 595}


def test_a_table_closes_48_hours_after_a_person_last_acted_and_timeouts_do_not_count():
    game = deal(ann=QUADS, bob=FLUSH)
    game.now = 30
    game.play("ann brings in, bob calls")
    time_out(game)
    game.now = PATIENCE + 29
    with pytest.raises(errors.NotDue):
        game.do(cmd.Expire())
    game.now += 1
    assert game.do(cmd.Expire()).stacks == {"ann": 600, "bob": 600}
