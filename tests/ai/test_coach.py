"""Outs, in games where they are not the usual ones."""

from ai.coach import outs
from engine.cards import Rank
from engine.facts import Street
from engine.ranking import Category
from engine.variants import FOLLOW_THE_QUEEN, HI_LO, RAZZ
from tests.poker import deal

BOB = "(Kc Kd) Js Jh Jd Jc"


def ranks_out(game, makes):
    found = {group.makes: group.cards for group in outs(game.seen_by("ann"))}
    return {card.rank for card in found.get(makes, ())}


def test_in_razz_any_new_rank_under_the_top_card_is_an_out():
    game = deal(RAZZ, ann="(Ac 2d) 3h 5s Qc", bob="(Kc Kd) Js Jh Jd").check_down(until=Street.FIFTH)
    assert ranks_out(game, None) == {4, 6, 7, 8, 9, 10, 11}


def test_in_hi_lo_a_low_that_cannot_be_finished_has_no_outs():
    assert ranks_out(deal(HI_LO, ann="(Ac 2d) 3h 5s Qc 9d", bob=BOB).check_down(6), None) == {
        4,
        6,
        7,
        8,
    }
    assert ranks_out(deal(HI_LO, ann="(Ac 2d) 3h Ts Qc 9d", bob=BOB).check_down(6), None) == set()


def test_a_card_that_would_follow_the_queen_counts_as_wild():
    game = deal(FOLLOW_THE_QUEEN, ann="(7s 7d) 2c", bob="(Kc Kd) Qc")
    assert Rank.TWO in ranks_out(game, Category.FOUR_OF_A_KIND)
