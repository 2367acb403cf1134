import pickle

import pytest
from msgspec.structs import replace

from engine import commands as cmd
from engine.history import pages
from render.text.hand_history import tell
from render.text.names import clean, isolated, seat_names, speakable
from tests.poker import FLUSH, QUADS, Game, deal


def with_computers(count):
    return Game().do(*(cmd.AddComputer("ann") for _ in range(count)))


def test_a_computer_keeps_its_name_when_another_goes():
    view = with_computers(3).view
    assert seat_names(view, {"ann": "Ann"}) == ["Ann", "Anchor", "Badger", "Comet"]
    ann, _, *others = view.seats
    moved_up = (replace(seat, number=seat.number - 1) for seat in others)
    assert seat_names(replace(view, seats=(ann, *moved_up)), {})[1:] == ["Badger", "Comet"]


def test_a_person_with_a_computers_name_is_the_one_who_is_marked():
    assert seat_names(with_computers(2).view, {"ann": "anchor"}) == [
        "anchor (1)",
        "Anchor",
        "Badger",
    ]


def test_computers_past_the_eighth_have_names_of_their_own():
    view = with_computers(3).view
    ids = "ann", "computer-1", "computer-9", "computer-18"
    seats = tuple(replace(seat, player=id_) for seat, id_ in zip(view.seats, ids, strict=True))
    assert seat_names(replace(view, seats=seats), {})[1:] == ["Anchor", "Anchor 2", "Badger 3"]


def seated(*typed, usernames=None):
    guests = [f"p{number}" for number in range(1, len(typed))]
    view = Game("p0").do(*map(cmd.Join, guests)).view
    return seat_names(view, dict(zip(["p0", *guests], typed, strict=True)), usernames)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Sam", "Sam"),
        ("Sam", "sam"),
        ("Sam", "Sam 🎲"),
        ("Sam", "ꜱᴀᴍ"),
        ("Christopher the First", "Christopher the Second"),
        ("山田太郎です", "山田太郎でした"),
    ],
)
def test_names_that_could_be_confused_get_their_seats_numbers(one, other):
    assert seated(one, "Ann", other) == [f"{one} (1)", "Ann", f"{other} (3)"]


@pytest.mark.parametrize(
    "pair", [("Sam", "Samantha"), ("Zoe", "Zoë"), ("राम", "रोम"), ("🎲", "🃏")]
)
def test_names_that_differ_are_left_alone(pair):
    assert seated(*pair) == list(pair)


def test_the_same_emoji_are_told_apart_though_pictures_would_show_usernames():
    assert seated("🎲", "🎲", usernames={"p0": "ann", "p1": "bob"}) == ["🎲 (1)", "🎲 (2)"]


def test_nobody_can_take_a_name_that_was_given_to_tell_two_apart():
    assert seated("Sam", "Sam", "Sam (2)", "Seat 5", "") == [
        "Sam (1)",
        "Sam (2)",
        "Sam (2) (3)",
        "Seat 5 (4)",
        "Seat 5 (5)",
    ]


def test_the_number_survives_cleaning_speech_and_pickling():
    first, _ = seated("x" * 32, "x" * 32, usernames={"p0": "ex"})
    assert clean(first) == speakable(first) == "x" * 28 + " (1)"
    copy = pickle.loads(pickle.dumps(first))
    assert (copy, copy.tag, copy.username) == (first, " (1)", "ex")


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("ᴊᴏʜɴ", "john"),
        ("ᴊᴇғғ", "jeff"),
        ("\U0001d4d4\U0001d4ff\U0001d4ee 🎲", "Eve"),
        ("Ⓢⓐⓜ™", "Sam"),
        ("🅰🅽🅽", "ANN"),
        ("🇧🇴🇧", "BOB"),
        ("Bob 🇬🇧", "Bob"),
        ("S\u0336a\u0336m\u0336", "Sam"),
        ("ｻﾄｳ", "サトウ"),
    ],
)
def test_decorative_alphabets_are_spoken_as_plain_letters(typed, spoken):
    assert speakable(typed) == spoken


@pytest.mark.parametrize(
    "name", ["น้ำ", "ㅋㅋ민준", "लड़ूं", "محمد", "שרה", "李小龍", "Ғани", "Nguyễn"]
)
def test_real_scripts_are_kept(name):
    assert speakable(name) == clean(name) == name


def test_only_a_right_to_left_name_is_isolated_in_text():
    assert isolated("Ann") == "Ann"
    game = deal(ann=QUADS, bob=FLUSH).check_down()
    told = tell(pages([game.table]), ["שרה", "Bob"])
    assert "Chips: \u2068שרה\u2069 600, Bob 600" in told
