"""Changing a card that someone cannot see changes nothing that reaches them."""

from itertools import islice
from random import Random

import pytest
from msgspec.structs import replace

from ai.policy import LEVELS
from engine.views import public_view, seat_view
from render.board import draw_board
from render.hand import draw_hand
from render.result import draw_result
from tests.poker import deal, random_match

NAMES = [f"Player {number}" for number in range(8)]


def reshuffled(table, viewer, rng):
    """Deal again every card that the viewer has not seen. None is a spectator."""
    hand = table.hand
    known = {viewer, *(shown.seat for shown in hand.shown)}
    hidden = [c for i, held in enumerate(hand.holdings) if i not in known for c in held.down]
    pool = rng.sample([*hidden, *hand.deck], len(hidden) + len(hand.deck))
    holdings = tuple(
        held if i in known else replace(held, down=tuple(pool.pop() for _ in held.down))
        for i, held in enumerate(hand.holdings)
    )
    return replace(table, hand=replace(hand, holdings=holdings, deck=tuple(pool)))


def tables(matches):
    return (game.table for seed in range(matches) for game in random_match(Random(seed)))


def test_no_view_or_seeded_computer_decision_depends_on_a_hidden_card():
    rng, changed = Random(0), 0
    for table in tables(60):
        assert public_view(reshuffled(table, None, rng)) == public_view(table)
        for number, seat in enumerate(table.seats):
            other = reshuffled(table, number, rng)
            changed += other != table
            views = seat_view(table, seat.player), seat_view(other, seat.player)
            assert views[0] == views[1]
            if table.turn and table.turn.seat == number:
                for policy in LEVELS.values():
                    assert policy(views[0], Random(1)) == policy(views[1], Random(1))
    assert changed > 5_000


@pytest.mark.parametrize("start", range(2))
def test_no_picture_or_alt_text_depends_on_a_hidden_card(start):
    def pictures(table, player):
        view, own = public_view(table), seat_view(table, player)
        draw = draw_result if view.hand.awards else draw_board
        private = [draw_hand(own), draw_board(view, NAMES, own)] if own else []
        return [draw(view, NAMES), *private]

    rng = Random(start)
    for table in islice(tables(30), start, None, 31):
        viewer = rng.randrange(len(table.seats))
        player = table.seats[viewer].player
        assert pictures(table, player) == pictures(reshuffled(table, viewer, rng), player)


def test_a_whole_hand_looks_the_same_whatever_a_rival_held():
    weak = deal(ann="(5s 9d) 5d 2c", bob="(Ts 4c) Kc 7d")
    strong = deal(ann="(5s 9d) 5d 2c", bob="(Ks Kh) Kc 7d")
    for move in ("ann brings in", "bob completes", "ann calls", "bob bets", "ann folds"):
        assert weak.play(move).seen_by("ann") == strong.play(move).seen_by("ann")
        assert draw_hand(weak.seen_by("bob")) != draw_hand(strong.seen_by("bob"))
