"""The classic seat knows what wins and what is wild."""

from random import Random

import pytest

from ai.classic import choose
from engine import commands as cmd
from engine.cards import DECK
from engine.facts import Move
from engine.variants import BASEBALL, CHICAGO, DEUCES_WILD, HI_LO, RAZZ, STUD, VARIANTS
from tests.poker import Game, deal


@pytest.mark.parametrize(
    ("variant", "bob", "in_stud", "here"),
    [
        (RAZZ, "(2s 4d) 7h", "fold", "complete"),
        (RAZZ, "(Qs Qd) 7h", "complete", "fold"),
        (HI_LO, "(2s 4d) 7h", "fold", "call"),
        (DEUCES_WILD, "(2s 9d) 7h", "fold", "call"),
        (BASEBALL, "(3s 9d) 7h", "fold", "complete"),
        (CHICAGO, "(As 4d) 7h", "fold", "complete"),
    ],
)
def test_the_same_cards_are_played_by_what_they_are_worth_in_this_game(variant, bob, in_stud, here):
    for game, move in ((STUD, in_stud), (variant, here)):
        table = deal(game, ann=f"(Jc Tc) {'Kc' if game.lowball else '5c'}", bob=bob)
        assert choose(table.play("ann brings in").seen_by("bob"), Random(0)) == move


@pytest.mark.parametrize("key", VARIANTS)
@pytest.mark.parametrize("rival", [Move.CALL, Move.RAISE])
def test_it_wins_from_seats_that_always_call_or_always_raise(key, rival):
    wagers = (Move.COMPLETE, Move.BET, Move.RAISE) if rival is Move.RAISE else ()
    rng, won = Random(key), 0
    for _ in range(400):
        game = Game(games=(key,)).do(cmd.Join("bob"), cmd.Join("cat"))
        game.do(cmd.Start("ann", tuple(rng.sample(DECK, 52))))
        while turn := game.table.turn:
            move = turn.find(*wagers, Move.CALL, Move.CHECK, Move.BRING_IN).move
            if game.to_act == "ann":
                move = choose(game.seen_by("ann"), rng)
            game.do(cmd.Act(game.to_act, turn.number, move))
        won += game.stacks["ann"] - 600
    assert won > 0
