"""Fixed-limit betting, short stacks included. `prices` is what each move would cost."""

import pytest

from engine import commands as cmd
from engine import errors
from engine.facts import Move, Phase, Street
from tests.poker import deal

# Ann has the lowest door card, and from fourth street the best board.
HANDS = {
    "ann": "(7c 8d) 2c 2d 2h 9s (Jc)",
    "bob": "(7d 8h) 5c 9d Th Qs (3c)",
    "cat": "(7h 8s) 6c Td Jh Ks (3d)",
    "dan": "(7s 8c) 4c Jd Qh As (3h)",
}


def table(seats=3, **options):
    return deal(**dict(list(HANDS.items())[:seats]), **options)


def fifth_street(seats=3, **left):
    """Reach the big bets, with these chips left in front of these seats."""
    stacks = {name: chips + 5 for name, chips in left.items()}
    return table(seats, stacks=stacks).check_down(until=Street.FIFTH)


def test_the_bring_in_cannot_fold_but_may_open_for_a_full_small_bet():
    assert table().prices == {"bring-in": 4, "complete": 10}


def test_the_others_fold_call_or_complete():
    assert table().play("ann brings in").prices == {"call": 4, "complete": 10, "fold": 0}


def test_the_bring_in_owes_the_difference_after_a_completion():
    game = table(2).play("ann brings in, bob completes")
    assert game.prices == {"call": 6, "raise": 16, "fold": 0}


def test_the_completion_is_the_bet_so_three_raises_may_follow():
    game = table().play("ann brings in, bob completes, cat raises, ann raises, bob raises")
    assert game.prices == {"call": 20, "fold": 0}


def test_a_bring_in_of_half_a_bet_is_still_not_the_bet():
    game = table(bring_in=5).play("ann brings in")
    assert game.prices == {"call": 5, "complete": 10, "fold": 0}


def test_when_everyone_only_calls_the_bring_in_its_poster_has_no_second_turn():
    assert table().play("ann brings in, bob calls, cat calls").hand.street is Street.FOURTH


@pytest.mark.parametrize(("street", "bet"), [(4, 10), (5, 20), (6, 20), (7, 20)])
def test_bets_are_small_through_fourth_street_and_big_after(street, bet):
    assert table().check_down(until=street).prices == {"check": 0, "bet": bet}


def test_a_bet_and_three_raises_cap_a_round():
    game = fifth_street().play("ann bets, bob raises, cat raises")
    assert "raise" in game.prices
    assert game.play("ann raises").prices == {"call": 40, "fold": 0}


def test_the_cap_lifts_once_only_two_seats_are_in_the_hand():
    game = fifth_street().play("ann bets, bob raises, cat folds")
    assert "raise" in game.play("ann raises, bob raises, ann raises, bob raises").prices


def test_a_cap_already_reached_stays_when_a_fold_leaves_two():
    game = fifth_street().play("ann bets, bob raises, cat raises, ann raises, bob folds")
    assert game.prices == {"call": 20, "fold": 0}


def test_a_seat_all_in_is_still_in_the_hand_for_the_cap():
    game = fifth_street(cat=0).play("ann bets, bob raises, ann raises, bob raises")
    assert game.prices == {"call": 20, "fold": 0}


def test_fold_is_offered_only_when_calling_costs_something():
    game = fifth_street()
    with pytest.raises(errors.NotOffered):
        game.play("ann folds")
    assert "fold" in game.play("ann bets").prices


def test_a_seat_that_checked_may_raise_a_bet():
    assert "raise" in fifth_street().play("ann checks, bob bets, cat calls").prices


def test_nobody_raises_when_no_rival_has_chips_to_call_with():
    assert fifth_street(2, ann=20).play("ann bets").prices == {"call": 20, "fold": 0}


def test_nor_when_the_only_rival_with_chips_cannot_even_cover_the_bet():
    assert fifth_street(ann=20, cat=15).play("ann bets").prices == {"call": 20, "fold": 0}


def test_nobody_bets_when_no_rival_has_chips_and_the_cards_run_out():
    game = table(2, stacks={"ann": 5}).play("ann brings in, bob calls")
    assert game.table.phase is Phase.BETWEEN_HANDS
    assert len(game.hand.plays) == 2
    assert len(game.seen_by("ann").cards) == 7


def test_nobody_brings_in_when_no_rival_has_chips():
    game = table(2, stacks={"bob": 1})
    assert game.hand.plays == ()
    assert game.awards == [{"ann": 2}]


def test_an_uncalled_bet_goes_back_to_its_owner():
    game = fifth_street().play("ann bets, bob folds, cat folds")
    assert game.awards == [{"ann": 15}]
    assert game.stacks == {"ann": 610, "bob": 595, "cat": 595}


def test_a_seat_that_cannot_cover_a_call_puts_in_all_it_has():
    game = fifth_street(bob=15).play("ann bets")
    assert game.prices == {"call": 15, "fold": 0}
    assert game.table.turn.find(Move.CALL).all_in


def test_a_seat_all_in_gets_every_remaining_card_without_betting():
    game = fifth_street(bob=15).play("ann bets, bob calls, cat calls")
    game.play("ann checks, cat checks, ann checks, cat checks")
    assert len(game.seen_by("bob").cards) == 7


def test_a_seat_all_in_for_the_ante_passes_the_bring_in_clockwise():
    game = table(4, stacks={"ann": 1, "bob": 1})
    assert (game.to_act, game.prices) == ("cat", {"bring-in": 4, "complete": 10})


def test_after_a_short_bring_in_the_others_still_pay_the_whole_bring_in():
    game = table(stacks={"ann": 3})
    assert game.prices == {"bring-in": 2}
    assert game.play("ann brings in").prices == {"call": 4, "complete": 10, "fold": 0}


def test_a_short_bring_in_that_nobody_calls_goes_back_and_is_not_asked_for_again():
    game = table(stacks={"ann": 3, "bob": 1}).play("ann brings in, cat folds")
    assert game.awards == [{"ann": 3}]


def test_after_an_all_in_bet_of_15_a_call_is_15_and_a_raise_is_to_35():
    assert fifth_street(ann=15).play("ann bets").prices == {"call": 15, "raise": 35, "fold": 0}


def test_after_an_all_in_bet_of_7_a_call_is_7_and_a_completion_is_to_20():
    assert fifth_street(ann=7).play("ann bets").prices == {"call": 7, "complete": 20, "fold": 0}


@pytest.mark.parametrize(("chips", "reopens"), [(9, False), (10, True)])
def test_half_a_bet_or_more_reopens_the_betting(chips, reopens):
    game = fifth_street(bob=chips).play("ann checks, bob bets, cat calls")
    assert (set(game.prices) > {"call", "fold"}) is reopens


@pytest.mark.parametrize(("chips", "capped"), [(69, False), (70, True)])
def test_half_a_bet_or_more_counts_toward_the_cap(chips, capped):
    game = fifth_street(4, dan=chips).play("ann bets, bob raises, cat raises, dan raises")
    assert (set(game.prices) == {"call", "fold"}) is capped


def test_all_ins_to_25_and_31_add_up_to_reopen_a_bet_of_20_and_a_raise_is_to_51():
    game = fifth_street(4, bob=25, cat=31).play("ann bets, bob raises")
    assert game.prices == {"call": 25, "complete": 31, "fold": 0}
    game.play("cat completes, dan calls")
    assert (game.to_act, game.table.turn.find(Move.RAISE).to) == ("ann", 51)


def test_an_all_in_to_25_alone_does_not_reopen_a_bet_of_20():
    game = fifth_street(bob=25).play("ann bets, bob raises, cat calls")
    assert game.prices == {"call": 5, "fold": 0}


def test_all_in_for_7_over_a_bring_in_of_4_is_the_bet_and_a_raise_is_to_17():
    game = table(stacks={"bob": 8}).play("ann brings in, bob completes")
    assert game.prices == {"call": 7, "raise": 17, "fold": 0}


def test_a_move_out_of_turn_names_the_seat_that_is_awaited():
    with pytest.raises(errors.OutOfTurn) as refusal:
        table().play("cat folds")
    assert refusal.value.waiting_for == 0


def test_a_late_call_of_4_never_calls_20():
    game = table().play("ann brings in")
    offered = game.table.turn.number
    game.play("bob calls, cat completes, ann raises")
    with pytest.raises(errors.StaleTurn):
        game.do(cmd.Act("bob", offered, Move.CALL))


def test_a_spectator_cannot_move():
    with pytest.raises(errors.NotSeated):
        table().play("zed folds")
