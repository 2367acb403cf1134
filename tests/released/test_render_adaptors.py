"""The released calls of `render` whose shape has changed still do what they did."""

from importlib import import_module

import pytest

from engine.ranking import Category, Value
from engine.totals import MadeHand, Standing, Totals
from render.paint import shapes, theme
from render.paint.canvas import Box, Canvas
from render.pictures import parts, scores, seats
from render.text.status import State, Status
from tests.poker import FLUSH, QUADS, deal

pytestmark = pytest.mark.filterwarnings("ignore:.*has moved to:DeprecationWarning")

TILE = Box(18, 18, parts.HALF, parts.COMPACT)


def old(module):
    return import_module(f"render.{module}")


def drawn(draw, *arguments):
    canvas = Canvas(300)
    draw(canvas, *arguments)
    return canvas.png()


def test_an_adaptor_warns_of_the_new_home():
    with pytest.warns(DeprecationWarning, match="Record has moved to engine.totals.Totals"):
        assert old("scores").Record().counts == (0, 0, 0, 0)


def test_status_is_a_word_and_an_amount_even_for_the_seat_to_act():
    game = deal(ann=QUADS, bob=FLUSH).play("ann brings in, bob completes")
    said = [old("words").status(game.hand, seat) for seat in game.view.seats]
    assert said == [("Bring-in", "4"), ("Complete", "10")]


@pytest.mark.parametrize(
    ("word", "state"), [("Turn", State.TO_ACT), ("All in", State.ALL_IN), ("Away", State.AWAY)]
)
def test_seat_status_takes_words(word, state):
    seat = deal(ann=QUADS, bob=FLUSH).view.seats[0]
    before = drawn(old("board").seat_status, TILE, seat, (word, ""))
    assert before == drawn(seats.seat_status, TILE, seat, Status(state))


def test_stats_take_a_best_hand_in_words():
    record, nines = old("scores").Record, Value(Category.FOUR_OF_A_KIND, (9, 2))
    people = record(1, 1, 1200, 2, "Four nines")
    before = old("scores").draw_stats("Ann", people, record(), {"classic": record(2)})
    now = Totals(1, 1, 1200, 2, MadeHand(nines, lowball=False))
    assert before == scores.draw_stats("Ann", now, Totals(), {"classic": Totals(2)})
    assert str(people) == "1 match, 1 win, 1,200 hands, 2 showdowns won"


def test_a_leaderboard_takes_records():
    row = old("scores").Standing(position=1, name="Ann", record=old("scores").Record(3, 2))
    now = scores.draw_leaderboard("All time", [Standing(1, "Ann", Totals(3, 2))])
    assert old("scores").draw_leaderboard("All time", [row]) == now


def test_a_shape_has_levels_and_can_be_made_from_them():
    disc = old("shapes").disc(20)
    assert max(disc.levels) == old("shapes").LEVELS - 1
    copy = old("shapes").Shape(levels=disc.levels, mask=disc.mask)
    stamped = drawn(Canvas.stamp, shapes.disc(20), 5, 5, theme.GOLD)
    assert drawn(Canvas.stamp, copy, 5, 5, theme.GOLD) == stamped


def test_font_is_pillows():
    font = old("shapes").font(40, shapes.BOLD)
    assert font.getlength("Raise") == pytest.approx(
        shapes.text_width("Raise", 40, shapes.BOLD), abs=3
    )


def test_a_panel_is_a_tile():
    assert drawn(old("parts").panel, TILE) == drawn(parts.tile, TILE)


def test_a_payout_has_its_six_fields():
    game, dealer = deal(ann=QUADS, bob=FLUSH).check_down(), old("dealer")
    assert dealer.payouts(game.view, game.hand, ["Ann", "Bob"]) == [
        dealer.Payout(
            "Pot", "", dealer.Headline("Ann", "wins"), 10, False, "Ann wins the pot of 10."
        )
    ]


def test_drawable_returns_strings():
    assert old("names").drawable(["Ann", "🎲"], "Player") == ["Ann", "Player"]
