"""The cards, and who speaks first."""

import pytest

from engine import commands as cmd
from engine.cards import DECK
from engine.facts import Street
from engine.rules import Rules
from tests.poker import Game, cards, deal


def test_the_default_stakes_are_1_4_10_20():
    assert Rules() == Rules(ante=1, bring_in=4, small_bet=10, big_bet=20)


def test_two_down_and_one_up_then_three_up_then_one_down():
    game = deal(ann="(5s 9d) 5d 5h 2c 7h (7c)", bob="(Ts 4c) Kc 9s Qd Jh (Kd)")
    for street, down, up in [
        (Street.THIRD, "5s 9d", "5d"),
        (Street.FOURTH, "5s 9d", "5d 5h"),
        (Street.FIFTH, "5s 9d", "5d 5h 2c"),
        (Street.SIXTH, "5s 9d", "5d 5h 2c 7h"),
        (Street.SEVENTH, "5s 9d 7c", "5d 5h 2c 7h"),
    ]:
        ann = game.check_down(until=street).seen_by("ann")
        assert (ann.down, ann.seat.up) == (cards(down), cards(up))


def test_no_card_is_burnt():
    game = Game().do(cmd.Join("bob"), cmd.Start("ann", DECK)).check_down()
    assert {*game.seen_by("ann").cards, *game.seen_by("bob").cards} == set(DECK[:14])


def test_a_deck_with_a_card_twice_is_never_dealt():
    with pytest.raises(ValueError, match="52 cards once"):
        Game().do(cmd.Join("bob"), cmd.Start("ann", (DECK[1], *DECK[1:])))


def test_the_lowest_door_card_brings_in_and_the_ace_is_high():
    assert deal(ann="(2c 2d) Ac", bob="(Ks Kh) 3s", cat="(2h 2s) 9c").to_act == "bob"


@pytest.mark.parametrize(("higher", "lower"), [("4d", "4c"), ("4h", "4d"), ("4s", "4h")])
def test_equal_door_cards_go_by_suit_clubs_diamonds_hearts_spades(higher, lower):
    game = deal(ann=f"(As Ks) {higher}", bob=f"(Ah Kh) {lower}")
    assert game.to_act == "bob"
    assert game.hand.opening.tied


def test_from_fourth_street_the_best_hand_showing_speaks_first():
    game = deal(ann="(As Ah) 2c 9d", bob="(3c 4d) 5s Jh").check_down(until=Street.FOURTH)
    assert game.to_act == "bob"


def test_three_threes_beat_two_sevens_which_beat_ace_king_queen():
    game = deal(ann="(2c 4c) Ac Kd Qh", bob="(2d 4d) 7c 7d 8h", cat="(2h 4h) 3c 3d 3h")
    assert game.check_down(until=Street.FIFTH).to_act == "cat"
    game = deal(ann="(2c 4c) Ac Kd Qh", bob="(2d 4d) 7c 7d 8h")
    assert game.check_down(until=Street.FIFTH).to_act == "bob"


def test_straights_and_flushes_showing_do_not_count():
    game = deal(ann="(2c 4c) As Ks Qs Js", bob="(5d 4d) 2d 2h 7c 8h")
    assert game.check_down(until=Street.SIXTH).to_act == "bob"


def test_two_pair_showing_beats_a_higher_pair():
    game = deal(ann="(2c 4c) As Ah Ks Qs", bob="(5d 4d) 2d 2h 3c 3h")
    assert game.check_down(until=Street.SIXTH).to_act == "bob"


def test_boards_of_equal_ranks_go_by_the_suit_of_the_highest_card():
    game = deal(ann="(2c 3c) Kh 9s", bob="(2d 3d) 9c Ks").check_down(until=Street.FOURTH)
    assert game.to_act == "bob"


def test_a_folded_board_does_not_speak():
    game = deal(ann="(2c 3c) 4h 9s", bob="(2d 3d) As", cat="(2h 3h) 5s Td")
    assert game.play("ann brings in, bob folds, cat calls").to_act == "cat"


def test_when_the_best_board_is_all_in_the_next_seat_clockwise_starts():
    game = deal(ann="(2c 3c) 4h Ks", bob="(2d 3d) As Ah", cat="(2h 3h) 5s 6d", stacks={"bob": 5})
    assert game.check_down(until=Street.FOURTH).to_act == "cat"


def test_seventh_street_is_opened_as_sixth_was():
    game = deal(ann="(As Ah) 2c 3d 7h 8s (Ad)", bob="(4c 5d) 9c 9d Th Js (2h)")
    assert game.check_down(until=Street.SIXTH).to_act == "bob"
    assert game.check_down(until=Street.SEVENTH).to_act == "bob"


def full_table():
    guests = map(cmd.Join, ["bob", "cat", "dan", "eve", "fay", "gus", "hal"])
    return Game().do(*guests, cmd.Start("ann", DECK))


def fold_to(game, live):
    """Bet sixth street, and have all but `live` seats fold."""
    game.check_down(until=Street.SIXTH).play(f"{game.to_act} bets")
    for _ in range(8 - live):
        game.play(f"{game.to_act} folds")
    return game.check_down(until=Street.SEVENTH)


def test_with_fewer_cards_than_live_seats_one_common_card_is_turned_and_folds_do_not_return():
    game = fold_to(full_table(), live=5)
    assert game.hand.common == (DECK[48],)
    assert {seat.down_count for seat in game.view.seats} == {2}
    assert all(DECK[48] in game.seen_by(s.player).cards for s in game.view.seats if s.live)


def test_the_last_four_cards_are_dealt_down_to_four_live_seats():
    game = fold_to(full_table(), live=4)
    assert game.hand.common == ()
    assert [seat.down_count for seat in game.view.seats if seat.live] == [3, 3, 3, 3]
