"""The characters play differently, and each computer keeps its own character and name."""

from random import Random

import pytest

from ai import arena
from ai.policy import LEVELS, find_policy
from benchmarks.characters import habits
from engine.cards import DECK
from engine.characters import Character
from engine.rules import Settings
from render.text.names import name_a_computer

COMPUTERS = [f"computer-{number}" for number in range(1, 64)]


def test_they_differ_in_how_often_they_play_and_raise():
    plays, raises = {}, {}
    for character in Character:
        plays[character], raises[character] = habits(character, "stud", 150)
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
