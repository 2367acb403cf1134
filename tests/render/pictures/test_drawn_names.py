import subprocess
import sys
from io import BytesIO

import pytest
from PIL import Image

from engine.totals import Standing, Totals
from render.paint import lettering, runs
from render.paint.canvas import Box, Canvas
from render.paint.shapes import BOLD
from render.pictures import parts
from render.pictures.board import draw_board
from render.pictures.drawn_names import drawable, for_canvas
from render.pictures.scores import draw_leaderboard, draw_stats
from render.text.names import named, seat_names
from tests.poker import FLUSH, QUADS, deal

SCRIPTS = [
    "さくら",
    "张伟",
    "李小龍",
    "김민준",
    "น้ำผึ้ง",
    "प्रिया",
    "محمد",
    "שרה",
    "ᴊᴏʜɴ",
    "Ann 李 علي",
]
PERSIAN = "\u200c".join(["علی", "رضا"])
TAMIL = "அருண்"


def glyphs(words):
    return [glyph.number for glyph in lettering.shaped(words, BOLD).glyphs]


def seen(line):
    return [run.text for run in runs.runs(line) if run.text.strip()]


@pytest.mark.parametrize("name", [*SCRIPTS, "Дмитрий", "Nguyễn", PERSIAN])
def test_a_name_is_drawn_as_itself_with_no_glyph_missing(name):
    assert drawable([name]) == [name]
    assert all(glyphs(*for_canvas([name])))


def test_arabic_letters_join_and_hindi_vowels_move_before_their_consonant():
    assert set(glyphs("محمد")).isdisjoint(glyphs("م ح د"))
    assert glyphs("कि")[1:] == glyphs("क")


def test_hebrew_reads_from_the_right():
    assert glyphs("שרה") == [glyphs(letter)[0] for letter in reversed("שרה")]


def test_right_to_left_names_do_not_reorder_the_sentence_around_them():
    sara, ali = for_canvas(["שרה 7", "علي"])
    assert seen(f"{sara}, {ali} 40 split") == ["7", "שרה", ", ", "علي", " 40 split"]


@pytest.mark.parametrize("name", ["علي", "पूरु", "ฤดูกุ้ง", "Ngọc y"])
def test_marks_below_a_name_end_above_the_cards(name):
    seat, line = deal(ann=QUADS, bob=FLUSH).view.seats[0], Box(0, 11, 300, 40)
    canvas = Canvas(100)
    parts.nameplate(canvas, line, seat, name, lit=False)
    _, top, _, bottom = Image.open(BytesIO(canvas.png())).getbbox()
    assert 5 <= top < bottom <= 56


def test_a_name_beyond_the_fonts_gives_way_to_the_username_and_then_the_seat():
    names = [named(TAMIL, "arun"), named("🎲", "dice"), TAMIL, "\U0001d4d4ve 🎲", "\u3164"]
    assert drawable(names) == ["arun", "dice", "Seat 3", "Eve", "Seat 5"]


def test_a_mark_that_its_letters_font_lacks_is_dropped_rather_than_drawn_as_a_box():
    assert drawable(["山\u034e田"]) == ["山田"]


def test_a_username_reaches_the_board_and_the_stats():
    view = deal(ann=QUADS, bob=FLUSH).view
    names = seat_names(view, {"ann": TAMIL, "bob": "Bob"}, {"ann": "arun"})
    assert names == [TAMIL, "Bob"]
    assert draw_board(view, names) == draw_board(view, ["arun", "Bob"])
    stats = (draw_stats(name, Totals(), Totals(), {}).png for name in (names[0], "arun"))
    assert len(set(stats)) == 1


def test_names_that_are_alike_only_as_drawn_are_told_apart():
    assert drawable([named(TAMIL, "sam"), "Sam"]) == ["sam (1)", "Sam (2)"]


@pytest.mark.parametrize("room", [100, 164, 300])
def test_the_seats_number_survives_shortening(room):
    name, _ = for_canvas(drawable(["Christopher Robin", "Christopher Robin"]))
    line, size = lettering.fitted(name, "", 54, BOLD, room)
    assert line.endswith("…\u2069 (1)")
    assert lettering.width(line, size, BOLD) <= room


def test_a_line_of_many_names_keeps_its_verb_and_fits():
    line, size = lettering.fitted(", ".join(for_canvas(SCRIPTS)), " split", 54, BOLD, 500)
    assert line.endswith(" split")
    assert lettering.width(line, size, BOLD) <= 500


@pytest.mark.parametrize(
    ("usernames", "told"),
    [(("a", "b"), ("Sam @a", "Sam @b")), (("", ""), ("Sam (1)", "Sam (2)"))],
)
def test_two_sams_are_told_apart_on_the_leaderboard(usernames, told):
    sams = [Standing(1, named("Sam", username), Totals()) for username in usernames]
    apart = [Standing(1, name, Totals()) for name in told]
    assert draw_leaderboard("All time", sams).alt == draw_leaderboard("All time", apart).alt
    assert draw_leaderboard("All time", sams).alt.count(told[1]) == 1


def test_latin_names_and_emoji_open_no_font_for_another_script():
    program = (
        "from render.paint import fonts; from render.pictures.drawn_names import drawable\n"
        "opened, path = set(), fonts._path\n"
        "fonts._path = lambda family: opened.add(family) or path(family)\n"
        "drawable(['Zo\\xeb', 'Eve \\U0001f3b2']); print(sorted(opened))"
    )
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "['Inter', 'Noto Sans']"


def test_brackets_in_a_right_to_left_name_stay_around_their_word():
    seen = [
        (run.text, run.right_to_left)
        for run in runs.runs(runs.isolate("דוד (Dave) 12"))
        if run.text
    ]
    assert [backwards for text, backwards in seen if "(" in text or ")" in text] == [True, True]
    assert seen[0] == ("12", False)


def test_names_that_print_alike_are_each_drawn_by_their_own_username():
    assert [drawable([named("🎲", user)]) for user in ("ann", "bob")] == [["ann"], ["bob"]]
