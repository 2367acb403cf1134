"""Who places where, which results count, and what is a comeback."""

import pytest
from msgspec.structs import replace

from engine import commands as cmd
from engine.facts import Comeback, Recap
from tests.poker import FLUSH, NOTHING, PAIR, QUADS, Game, deal, stacked


def four(**options):
    return deal(ann=QUADS, bob=FLUSH, cat=PAIR, dan=NOTHING, **options)


def won_by(game, winner):
    """Deal the next hand so that this player wins it, and check it down."""
    table, losers = game.table, [FLUSH, PAIR, NOTHING]
    dealer = next((s for s in table.contenders if s > table.hand.dealer), table.contenders[0])
    order = sorted(table.contenders, key=lambda seat: (seat <= dealer, seat))
    hands = [QUADS if game.name(seat) == winner else losers.pop() for seat in order]
    return game.deal_next(*hands).check_down()


def test_places_go_by_order_of_going_out():
    game = four(stacks={"bob": 10, "cat": 15, "dan": 5}).check_down()
    won_by(won_by(game, "ann"), "ann")
    assert game.standings == [(1, "ann"), (2, "cat"), (3, "bob"), (4, "dan")]


def test_in_one_hand_the_larger_starting_stack_places_higher_and_equal_stacks_tie():
    game = four(stacks={"bob": 3, "cat": 5, "dan": 3}).check_down()
    assert game.standings == [(1, "ann"), (2, "cat"), (3, "bob"), (3, "dan")]


def test_leaving_after_going_out_costs_no_place():
    game = won_by(four(stacks={"bob": 10, "cat": 15, "dan": 5}).check_down(), "ann")
    won_by(game.do(cmd.Leave("bob")), "ann")
    assert game.standings == [(1, "ann"), (2, "cat"), (3, "bob"), (4, "dan")]


def test_lasting_longer_on_a_second_buy_in_is_no_better_than_losing_one():
    game = four(stack=5, hands=2).do(cmd.SetRebuys("ann", True)).check_down()
    won_by(game.do(cmd.Rebuy("bob")), "ann")
    assert game.standings == [(1, "ann"), (2, "cat"), (2, "dan"), (4, "bob")]


def test_at_an_equal_loss_a_seat_with_chips_is_above_one_without():
    game = four(stack=5).do(cmd.SetRebuys("ann", True)).check_down()
    game.do(cmd.Rebuy("dan"), cmd.SetRebuys("ann", False), cmd.Leave("ann"))
    assert game.standings == [(1, "dan"), (2, "bob"), (2, "cat"), (4, "ann")]


def test_removing_the_only_rival_is_a_walkover_and_their_leaving_is_not():
    game = deal(ann=QUADS, bob=FLUSH).check_down().do(cmd.Remove("ann", "bob"))
    assert game.view.walkover
    assert game.log[-1].walkover
    assert not deal(ann=QUADS, bob=FLUSH).check_down().do(cmd.Leave("bob")).view.walkover


def test_removing_every_rival_in_turn_is_a_walkover():
    game = four().check_down().do(*(cmd.Remove("ann", name) for name in ("bob", "cat", "dan")))
    assert game.view.walkover


@pytest.mark.parametrize("then", [(), (cmd.AddComputer("ann"),)])
def test_removing_the_only_other_person_is_a_walkover_though_computers_play_on(then):
    game = Game(hands=3).do(cmd.Join("bob"), cmd.AddComputer("ann"))
    game.do(cmd.Start("ann", stacked(QUADS, FLUSH, PAIR))).check_down()
    assert won_by(won_by(game.do(cmd.Remove("ann", "bob"), *then), "ann"), "ann").view.walkover


def test_removing_a_leader_whom_the_winner_never_passes_is_a_walkover():
    game = won_by(won_by(won_by(four(hands=5).check_down(), "bob"), "bob"), "bob")
    assert won_by(game.do(cmd.Remove("ann", "bob")), "ann").view.walkover
    assert game.standings[0] == (1, "ann")


def test_removing_a_rival_to_take_the_deciding_pot_is_a_walkover():
    game = deal(ann=FLUSH, bob=QUADS, cat=PAIR, hands=1).check_down(until=7)
    game.do(cmd.Remove("ann", "bob")).play("cat checks, ann bets")
    assert game.check_down().standings[0] == (1, "ann")
    assert game.view.walkover


def test_removing_the_computer_that_leads_a_solo_match_is_a_walkover():
    game = Game(solo=True, hands=2).do(cmd.AddComputer("ann"), cmd.AddComputer("ann"))
    game.do(cmd.Start("ann", stacked(FLUSH, QUADS, PAIR))).check_down()
    assert won_by(game.do(cmd.Remove("ann", "computer-1")), "ann").view.walkover


def test_removing_someone_who_was_behind_or_out_spoils_nobodys_result():
    game = four(hands=2, stacks={"dan": 5}).check_down()
    won_by(game.do(cmd.Remove("ann", "dan"), cmd.Remove("ann", "cat")), "ann")
    assert (game.standings[0], game.view.walkover) == ((1, "ann"), False)


def test_a_removal_is_undone_if_they_are_invited_back_and_come():
    game = won_by(four(hands=4).check_down(), "bob").do(cmd.SetLateJoining("ann", True))
    game.do(*(cmd.Remove("ann", name) for name in ("bob", "cat")))
    game.do(cmd.Reserve("ann", ("bob", "cat")), cmd.Join("bob"), cmd.Join("cat"))
    assert game.table.removals == ()


@pytest.mark.parametrize(
    ("stack", "lowest", "net", "worthy"),
    [
        (600, -5, 20, False),
        (600, -99, 300, False),
        (600, -100, 0, True),
        (600, -500, -300, False),
        (600, -500, -250, True),
        (60, -30, 10, True),
    ],
)
def test_a_comeback_wins_back_five_big_bets_or_half_a_stack_and_half_the_loss(
    stack, lowest, net, worthy
):
    game = deal(ann=QUADS, bob=FLUSH, stack=stack).check_down().give(bob=stack + net)
    game.table = replace(game.table, recap=Recap(troughs={"ann": 0, "bob": lowest}))
    expected = Comeback(1, lowest, net) if worthy else None
    assert game.do(cmd.Close("ann")).view.comeback == expected
