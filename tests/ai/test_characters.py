"""The characters play differently, and each computer keeps its own character and name."""

from collections import Counter
from random import Random

import pytest

from ai import arena, expert
from ai.policy import LEVELS, find_policy
from engine.cards import DECK
from engine.characters import Character
from engine.facts import WAGERS, Move, Street
from engine.rules import Settings
from render.text.names import name_a_computer

COMPUTERS = [f"computer-{number}" for number in range(1, 64)]


def habits(level, game):
    """Return how often a level plays on from third street, and how many of its moves are wagers."""
    rng, counts = Random(0), Counter()

    def watched(view, dice):
        move = find_policy(level)(view, dice)
        counts.update(moves=1, wagers=move in WAGERS)
        counts.update(folds=move is Move.FOLD and view.hand.street is Street.THIRD)
        return move

    for luck in range(150):
        seats = [watched, expert.choose, expert.choose, expert.choose]
        arena.play_hand(Settings((game,)), seats, tuple(rng.sample(DECK, 52)), 4 * luck)
    return 1 - counts["folds"] / 150, counts["wagers"] / counts["moves"]


@pytest.mark.parametrize("game", ["stud", "baseball"])
def test_they_differ_in_how_often_they_play_and_raise(game):
    plays, raises = {}, {}
    for character in Character:
        plays[character], raises[character] = habits(character, game)
    assert plays["rock"] + 0.15 < plays["bluffer"] < min(plays["caller"], plays["maniac"]) - 0.1
    assert max(raises["caller"], raises["rock"]) + 0.1 < raises["bluffer"] < raises["maniac"] - 0.1


def test_a_mixed_table_plays_as_the_four_characters_in_turn():
    def stacks(levels):
        rng, seats = Random(0), list(map(find_policy, levels))
        decks = (tuple(rng.sample(DECK, 52)) for _ in range(10))
        return [arena.play_hand(Settings(), seats, deck, 0) for deck in decks]

    assert stacks(["mixed"] * 5) == stacks([*Character, "rock"]) != stacks(["rock"] * 5)


@pytest.mark.parametrize("level", LEVELS)
def test_no_two_computers_in_the_largest_tournament_share_a_name(level):
    assert len({name_a_computer(player, level) for player in COMPUTERS}) == len(COMPUTERS)


def test_a_name_belongs_to_one_character():
    names = [name_a_computer(p, level) for p in COMPUTERS for level in ("classic", *Character)]
    assert len(set(names)) == len(names)
