"""Each switch, in each position but its default."""

import pytest

from engine.facts import Street
from engine.rules import BeatenHands, BigBets, FoldedCards, HeadsUpCap, Raises, Tie
from engine.variants import HI_LO, STUD
from render.text import announcements
from tests.poker import cards, deal

PAIRED = {"ann": "(7c 8d) 2c 2d 9h", "bob": "(7d 8h) 5c 9d Th", "cat": "(7h 8s) 6c Td Jh"}
UNPAIRED = {**PAIRED, "ann": "(7c 8d) 2c Ad 9h"}
QUADS = "(As Ah) 2c Ad Ac 9s (Jc)"
FLUSH = "(Kh Qh) 5h 9h 3h 4s (6c)"
PAIR = "(Ts Td) 6d 8c 4d 2s (Qc)"


def fourth_street(big_bets, hands=PAIRED, variant=STUD, **options):
    return deal(variant, **hands, big_bets=big_bets, **options).check_down(until=Street.FOURTH)


def test_by_default_a_pair_on_fourth_street_changes_nothing():
    assert fourth_street(BigBets.FIFTH_STREET).prices == {"check": 0, "bet": 10}


def test_open_pair_lets_anyone_bet_or_raise_big():
    game = fourth_street(BigBets.OPEN_PAIR).play("ann checks")
    assert game.prices == {"check": 0, "bet": 10, "bet-big": 20}
    assert game.play("bob bets").prices == {"call": 10, "raise": 20, "raise-big": 30, "fold": 0}


def test_open_pair_after_a_big_wager_the_round_stays_big():
    game = fourth_street(BigBets.OPEN_PAIR).play("ann bets, bob raises big")
    assert game.prices == {"call": 30, "raise": 50, "fold": 0}


def test_open_pair_needs_a_pair():
    assert fourth_street(BigBets.OPEN_PAIR, UNPAIRED).prices == {"check": 0, "bet": 10}


def test_open_pair_offers_a_short_stack_one_all_in():
    assert fourth_street(BigBets.OPEN_PAIR, stacks={"ann": 13}).prices == {"check": 0, "bet": 8}
    game = fourth_street(BigBets.OPEN_PAIR, stacks={"ann": 20})
    assert game.prices == {"check": 0, "bet": 10, "bet-big": 15}
    assert game.play("ann bets big").prices == {"call": 15, "raise": 35, "fold": 0}


def test_open_pair_a_short_all_in_may_be_completed_to_either_size():
    game = fourth_street(BigBets.OPEN_PAIR, stacks={"ann": 8}).play("ann bets")
    assert game.prices == {"call": 3, "complete": 10, "complete-big": 20, "fold": 0}
    assert game.play("bob completes big").prices == {"call": 20, "raise": 40, "fold": 0}


def test_pairs_owner_alone_chooses_with_its_bet():
    game = fourth_street(BigBets.PAIRS_OWNER)
    assert game.prices == {"check": 0, "bet": 10, "bet-big": 20}
    assert game.play("ann bets").prices == {"call": 10, "raise": 20, "fold": 0}
    game = fourth_street(BigBets.PAIRS_OWNER).play("ann bets big")
    assert game.prices == {"call": 20, "raise": 40, "fold": 0}


def test_pairs_owner_a_check_keeps_the_round_small():
    game = fourth_street(BigBets.PAIRS_OWNER).play("ann checks")
    assert game.prices == {"check": 0, "bet": 10}
    assert game.play("bob bets, cat calls").prices == {"call": 10, "raise": 20, "fold": 0}


def test_pair_showing_keeps_every_street_small_while_no_live_seat_shows_one():
    game = fourth_street(BigBets.PAIR_SHOWING, UNPAIRED).check_down(until=Street.FIFTH)
    assert game.prices == {"check": 0, "bet": 10}


@pytest.mark.parametrize("variant", [STUD, HI_LO])
def test_pair_showing_then_allows_either_size_but_never_smaller_than_the_last(variant):
    game = fourth_street(BigBets.PAIR_SHOWING, variant=variant).check_down(until=Street.FIFTH)
    assert game.prices == {"check": 0, "bet": 10, "bet-big": 20}
    assert game.play("ann bets big").prices == {"call": 20, "raise": 40, "fold": 0}


def test_pair_showing_ends_when_the_pair_folds():
    game = fourth_street(BigBets.PAIR_SHOWING).play("ann checks, bob bets, cat raises, ann folds")
    assert game.prices == {"call": 10, "raise": 20, "fold": 0}


def wagers_until_capped(game):
    wagers = 0
    while wager := next((move for move in game.prices if move in ("complete", "bet", "raise")), ""):
        game.play(f"{game.to_act} {wager}s")
        wagers += 1
    return wagers


def test_four_raises():
    assert wagers_until_capped(deal(**PAIRED, raises=Raises.FOUR).play("ann brings in")) == 5


def test_three_raises_with_the_completion_counted_as_one():
    def table():
        return deal(**PAIRED, raises=Raises.THREE_WITH_COMPLETION)

    assert wagers_until_capped(table().play("ann brings in")) == 3
    assert wagers_until_capped(table()) == 4  # Opening for a full bet completes nothing.
    assert wagers_until_capped(table().check_down(until=Street.FOURTH)) == 4


def test_the_cap_may_be_kept_with_two_seats_left():
    assert wagers_until_capped(deal(ann=QUADS, bob=FLUSH, heads_up_cap=HeadsUpCap.KEPT)) == 4


def test_tied_boards_may_go_to_the_seat_nearest_the_dealers_left():
    game = deal(ann="(2c 3c) Kh 9s", bob="(2d 3d) 9c Ks", tied_boards=Tie.BY_SEAT)
    assert game.check_down(until=Street.FOURTH).to_act == "ann"


def test_tied_door_cards_may_too():
    hands = {"ann": "(2c 3c) 9s", "bob": "(2d 3d) 4s", "cat": "(2h 3h) 4c"}
    assert deal(**hands, tied_doors=Tie.BY_SEAT).to_act == "bob"
    assert deal(**hands, tied_boards=Tie.BY_SEAT).to_act == "cat"


def shown(game):
    return [game.name(hand.seat) for hand in game.hand.shown]


def test_a_hand_that_can_win_no_pot_when_its_turn_to_show_comes_is_mucked():
    game = deal(ann=QUADS, bob=FLUSH, cat=PAIR, beaten_hands=BeatenHands.MUCKED)
    game.check_down(until=Street.SEVENTH).play("ann checks, bob bets").check_down()
    assert shown(game) == ["bob", "ann"]
    assert announcements.showdown(game.view, game.hand, ["Ann", "Bob", "Cat"])[-1] == "Cat mucks."


def test_a_beaten_hand_still_shows_for_a_side_pot_or_a_low():
    mucking = {"beaten_hands": BeatenHands.MUCKED}
    game = deal(ann=QUADS, bob=PAIR, cat=FLUSH, stacks={"ann": 3}, **mucking).check_down()
    assert shown(game) == ["bob", "cat", "ann"]
    game = deal(HI_LO, ann=QUADS, bob="(2h 3d) 5h 7h 8h Ks (Qc)", **mucking).check_down()
    assert shown(game) == ["ann", "bob"]


def test_folded_up_cards_may_be_turned_over_for_all_but_their_owner():
    game = deal(**PAIRED, folded_cards=FoldedCards.TURNED_OVER)
    game.play("ann brings in, bob completes, cat folds, ann folds").deal_next(*PAIRED.values())
    game.play("bob brings in, cat completes, ann calls, bob raises, cat folds")
    assert (game.view.seats[2].up, game.view.seats[2].folded) == ((), True)
    assert game.seen_by("ann").table.seats[2].up == ()
    assert game.seen_by("cat").up == cards("5c")


def test_the_dealer_does_not_give_away_a_door_card_that_has_been_turned_over():
    game = deal(**PAIRED, folded_cards=FoldedCards.TURNED_OVER)
    game.play("ann brings in, bob completes, cat raises, ann folds")
    assert announcements.opening(game.view, game.hand, ["Ann", "Bob", "Cat"]) == "Ann brings it in."
