"""Rotation and dealer's choice."""

import pytest

from engine import commands as cmd
from engine import errors
from engine.cards import DECK
from engine.facts import Ending, Street
from engine.rules import BigBets, Mix, Rules
from tests.poker import Game, stacked

GAMES = ("stud", "baseball", "razz")


def table(mix, seats=2, games=GAMES, deck=DECK, **settings):
    guests = map(cmd.Join, ["bob", "cat", "dan", "eve", "fay", "gus"][: seats - 1])
    return Game(games=games, mix=mix, hands=50, **settings).do(*guests, cmd.Start("ann", deck))


def games_of(game, hands):
    played = []
    for _ in range(hands):
        played.append(game.hand.variant.key)
        game.check_down().deal_next()
    return played


def test_a_rotation_deals_an_orbit_of_each_game_and_comes_round_again():
    assert games_of(table(Mix.ROTATION), 7) == [*(g for g in GAMES for _ in range(2)), "stud"]


def test_a_table_too_large_for_baseball_skips_it():
    assert games_of(table(Mix.ROTATION, seats=7), 8)[-2:] == ["stud", "razz"]
    game = table(Mix.DEALERS_CHOICE, seats=7)
    with pytest.raises(errors.NotOffered):
        game.choose("baseball")


def test_open_pair_is_left_out_of_the_low_games_in_a_mix():
    deck = stacked("(7c 8d) 2c 2d", "(7d 8h) 5c 9d")
    rules = Rules(big_bets=BigBets.OPEN_PAIR)
    game = table(Mix.ROTATION, games=("hi-lo", "stud"), deck=deck, rules=rules)
    assert game.check_down(until=Street.FOURTH).prices == {"check": 0, "bet": 10}


def test_the_choice_lasts_an_orbit_and_passes_round_the_table():
    game = table(Mix.DEALERS_CHOICE, seats=3)
    for chooser, choice in zip(("ann", "bob", "cat", "ann"), (*GAMES, "razz"), strict=True):
        assert game.to_act == chooser
        assert games_of(game.choose(choice), 3) == [choice] * 3


def test_only_the_chooser_chooses_and_only_once():
    game = table(Mix.DEALERS_CHOICE)
    with pytest.raises(errors.OutOfTurn):
        game.do(cmd.Choose("bob", 1, "razz"))
    with pytest.raises(errors.NotDue):
        game.deal_next()
    with pytest.raises(errors.StaleTurn):
        game.choose("razz").do(cmd.Choose("ann", 1, "stud"))


def test_the_choice_has_a_clock_and_defaults_to_the_game_just_played():
    game = table(Mix.DEALERS_CHOICE)
    games_of(game.choose("razz"), 2)
    assert game.time_out().deal_next().hand.variant.key == "razz"


def test_a_leavers_choice_passes_on_or_the_match_ends():
    assert table(Mix.DEALERS_CHOICE, seats=3).do(cmd.Leave("ann")).to_act == "bob"
    assert table(Mix.DEALERS_CHOICE).do(cmd.Leave("ann")).table.ending is Ending.LAST_SEAT
