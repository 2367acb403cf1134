from io import BytesIO
from itertools import accumulate
from random import Random

import pytest
from PIL import Image

from engine import commands as cmd
from engine.cards import DECK
from engine.evolve import evolve
from engine.facts import Phase, Street
from engine.variants import VARIANTS
from engine.views import seat_view
from render.paint import theme
from render.pictures import heading
from render.pictures.turn import draw_turn
from render.text.poker_terms import card_name, card_sign
from tests.poker import FLUSH, QUADS, Game, deal, random_match
from tests.render.pictures.test_pictures import LONG_NAMES, NAMES, colours, opened, table


def visible_cards(own):
    return [*own.cards, *(card for seat in own.table.seats for card in seat.tabled + seat.up)]


def has_every_card(alt, own):
    return all(card_name(card) in alt or card_sign(card) in alt for card in visible_cards(own))


def prompt_colour(picture):
    return opened(picture).getpixel((heading.PROMPT.centre, heading.PROMPT.y + 5))


@pytest.mark.parametrize("seats", range(2, 9))
def test_it_fits_a_phone_and_spells_out_every_card_even_with_long_names(seats):
    own = table(seats, seed=seats).check_down(until=Street.SEVENTH).seen_by("ann")
    picture = draw_turn(own, LONG_NAMES[:seats])
    width, height = opened(picture).size
    assert height <= 1.15 * width
    assert len(picture.png) < 100_000
    assert len(picture.alt) <= 1024
    assert all(card_name(card) in picture.alt for card in visible_cards(own))


def test_it_gives_the_turn_the_price_the_pot_the_hand_and_every_stack():
    game = deal(ann=QUADS, bob=FLUSH).play("ann brings in")
    assert draw_turn(game.seen_by("bob"), NAMES).alt == (
        "Hand 1 of 10, third street. Your turn, 4 to call. Pot 6."
        " You (Bob), 599 chips: King high."
        " Down: king of hearts, queen of hearts. Up: five of hearts. High hand wins."
        " Ann, 595 chips, bring-in 4: two of clubs."
    )


def test_the_prompt_is_gold_only_on_ones_own_turn_with_play_running():
    game = deal(ann=QUADS, bob=FLUSH)
    own, rival = (draw_turn(game.seen_by(player), NAMES) for player in ("ann", "bob"))
    paused = draw_turn(game.do(cmd.Pause("ann", on=True)).seen_by("ann"), NAMES)
    assert list(map(prompt_colour, (own, rival, paused))) == [theme.GOLD, theme.MUTED, theme.MUTED]
    assert "Ann to act, bring-in 4." in rival.alt
    assert "Paused on your turn." in paused.alt


def test_it_does_not_depend_on_a_rivals_down_cards():
    weak, strong = deal(ann=QUADS, bob="(Ts 4c) Kc"), deal(ann=QUADS, bob="(Ks Kh) Kc")
    assert draw_turn(weak.seen_by("ann"), NAMES) == draw_turn(strong.seen_by("ann"), NAMES)
    assert draw_turn(weak.seen_by("bob"), NAMES).png != draw_turn(strong.seen_by("bob"), NAMES).png


def test_cards_kept_from_a_four_colour_picture_do_not_turn_up_in_a_two_colour_one():
    own = deal(ann="(3c 4d) 2c", bob="(3d 4c) 9d").seen_by("ann")
    extra = set(theme.SUITS.values()) - set(theme.TWO_COLOURS.values())
    assert extra <= colours(draw_turn(own, NAMES))
    assert not extra & colours(draw_turn(own, NAMES, theme.TWO_COLOURS))


@pytest.mark.parametrize("key", VARIANTS)
def test_every_game_fits_and_keeps_every_card_in_its_alt_text(key):
    drawn = 0
    for seed in range(3):
        for step, game in enumerate(random_match(Random(f"{key} {seed}"), (key,))):
            own = game.seen_by("p1")
            if step % 7 or own is None or own.table.phase is not Phase.HAND:
                continue
            chances = {seat.number: 0.5 for seat in own.table.seats if seat.tabled}
            png, alt = draw_turn(own, LONG_NAMES, chances=chances)
            drawn += 1
            assert Image.open(BytesIO(png)).height <= 1242
            assert len(alt) <= 1024
            assert has_every_card(alt, own)
    assert drawn


def test_an_eight_way_run_out_gives_every_card_and_chance():
    guests = [f"guest{number}" for number in range(1, 8)]
    game = Game().do(*map(cmd.Join, guests)).give(**dict.fromkeys(["ann", *guests], 1))
    before, seen = game.table, len(game.log)
    events = game.do(cmd.Start("ann", DECK)).log[seen:]
    states = accumulate(events, evolve, initial=before)
    *_, last = (state for state in states if state.phase is Phase.HAND and not state.hand.shown)
    own = seat_view(last, "ann")
    picture = draw_turn(own, LONG_NAMES, chances=dict.fromkeys(range(8), 0.25))

    assert len(set(visible_cards(own))) == 49
    assert opened(picture).height <= 1242
    assert len(picture.alt) <= 1024
    assert picture.alt.count("25%") == 8
    assert has_every_card(picture.alt, own)
