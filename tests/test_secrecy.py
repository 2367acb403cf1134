"""Changing a card that someone cannot see changes nothing that reaches them."""

from random import Random

import pytest
from msgspec.structs import replace

from ai.coach import outs
from ai.policy import LEVELS, find_policy
from engine import history
from engine.facts import Phase
from engine.phh.write import write
from engine.rules import MAX_STACKS
from engine.variants import VARIANTS
from engine.views import public_view, seat_view
from render.pictures.board import draw_board
from render.pictures.hand import draw_hand
from render.pictures.result import draw_result
from render.pictures.turn import draw_turn
from render.text import hand_history
from tests.effort import runs
from tests.poker import deal, random_match

NAMES = [f"Player {number}" for number in range(MAX_STACKS)]


def reshuffled(table, viewer, rng):
    """Deal again every card that the viewer has not seen, and drop their rivals' plans."""
    hand = table.hand
    known = {viewer, *(shown.seat for shown in hand.shown), *(hand.live if hand.tabled else ())}
    hidden = [c for i, held in enumerate(hand.holdings) if i not in known for c in held.down]
    pool = rng.sample([*hidden, *hand.deck], len(hidden) + len(hand.deck))
    holdings = tuple(
        held if i in known else replace(held, down=tuple(pool.pop() for _ in held.down))
        for i, held in enumerate(hand.holdings)
    )
    unshown = table.unshown and replace(table.unshown, down=(), values=())
    plans = tuple(plan for plan in table.plans if plan.seat == viewer)
    hand = replace(hand, holdings=holdings, deck=tuple(pool))
    return replace(table, hand=hand, unshown=unshown, plans=plans)


def tables(key, matches):
    """Yield tables of one game under random house rules."""
    for seed in range(matches):
        yield from (game.table for game in random_match(Random(f"{key} {seed}"), (key,)))


@pytest.mark.parametrize("key", VARIANTS)
def test_no_view_or_seeded_computer_decision_depends_on_a_hidden_card(key):
    rng, changed = Random(0), 0
    for table in tables(key, runs(8, 50)):
        assert public_view(reshuffled(table, None, rng)) == public_view(table)
        for number, seat in enumerate(table.seats):
            other = reshuffled(table, number, rng)
            changed += other != table
            views = seat_view(table, seat.player), seat_view(other, seat.player)
            assert views[0] == views[1]
            if table.turn and table.turn.seat == number:
                for policy in map(find_policy, LEVELS):
                    assert policy(views[0], Random(1)) == policy(views[1], Random(1))
                assert outs(views[0]) == outs(views[1])
    assert changed > 300


@pytest.mark.parametrize("key", VARIANTS)
def test_no_picture_alt_text_or_history_depends_on_a_hidden_card(key):
    def pictures(table, player):
        view, own = public_view(table), seat_view(table, player)
        draw = draw_result if view.hand.awards else draw_board
        private = (
            [draw_hand(own), draw_board(view, NAMES, own), draw_turn(own, NAMES)] if own else []
        )
        if table.phase is not Phase.HAND and view.hand.awards:
            (result,) = history.pages([table], player)
            private += [hand_history.tell([result, result], NAMES), write([result], NAMES)]
        return [draw(view, NAMES), *private]

    rng = Random(0)
    for i, table in enumerate(tables(key, runs(4, 16))):
        if i % 29 and table.phase is Phase.HAND:
            continue
        viewer = rng.randrange(len(table.seats))
        player = table.seats[viewer].player
        assert pictures(table, player) == pictures(reshuffled(table, viewer, rng), player)


def test_a_whole_hand_looks_the_same_whatever_a_rival_held():
    weak = deal(ann="(5s 9d) 5d 2c", bob="(Ts 4c) Kc 7d")
    strong = deal(ann="(5s 9d) 5d 2c", bob="(Ks Kh) Kc 7d")
    for move in ("ann brings in", "bob completes", "ann calls", "bob bets", "ann folds"):
        assert weak.play(move).seen_by("ann") == strong.play(move).seen_by("ann")
        assert draw_hand(weak.seen_by("bob")) != draw_hand(strong.seen_by("bob"))
